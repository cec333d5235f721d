"""Collections and their documents."""

import sqlalchemy as sa

from pecia.shared.store.schema import Json, Key, UserText, schema

collections = sa.Table(
    "collections",
    schema,
    sa.Column("key", Key, primary_key=True),
    # Tells this collection's files from those of any other, also in another database.
    sa.Column("uid", sa.Text, nullable=False),
    sa.Column("name", UserText, nullable=False, unique=True),
    sa.Column("description", UserText, nullable=False),
    sa.Column("folding", Json, nullable=False),
    sa.Column("created", sa.Text, nullable=False),
    # Rises with every change to the documents.
    sa.Column("revision", sa.BigInteger, nullable=False),
    sa.Column("next_serial", sa.BigInteger, nullable=False),
    sa.Column("documents", sa.BigInteger, nullable=False),
    sa.Column("characters", sa.BigInteger, nullable=False),
    # Those of its thresholds for deposits that were set.
    sa.Column("thresholds", Json),
    # Whether `find` and `check` seek translations and meaning by default, where that was set.
    sa.Column("seeking", Json),
    sqlite_autoincrement=True,
)


def collection_column(*, primary_key: bool = False, nullable: bool = False) -> sa.Column[int]:
    """A column `collection`, whose rows are deleted with the collection."""
    owner = sa.ForeignKey(collections.c.key, ondelete="CASCADE")
    return sa.Column("collection", Key, owner, primary_key=primary_key, nullable=nullable)


_HAS_PLAIN_ID = sa.text("plain_id IS NOT NULL")

documents = sa.Table(
    "documents",
    schema,
    collection_column(primary_key=True),
    # Names one text for good. Serials rise in commit order, and a replacing text gets a new one.
    sa.Column("serial", sa.BigInteger, primary_key=True),
    sa.Column("id", UserText, nullable=False),
    # The place in the collection's order, which a replacing text inherits.
    sa.Column("position", sa.BigInteger, nullable=False),
    # The collection's revision when the text, the layout or the metadata last changed.
    sa.Column("revision", sa.BigInteger, nullable=False),
    sa.Column("characters", sa.BigInteger, nullable=False),
    sa.Column("digest", sa.LargeBinary, nullable=False),
    sa.Column("series", UserText),
    # What the date sorts by, and the ends of its interval, as shared.text.dates gives them.
    sa.Column("date_key", sa.BigInteger),
    sa.Column("first_day", sa.BigInteger),
    sa.Column("last_day", sa.BigInteger),
    sa.Column("added", sa.Text, nullable=False),
    sa.Column("metadata", Json, nullable=False),
    # The id composed and without spaces round it, for the few that are not so already.
    sa.Column("plain_id", UserText),
    sa.Index(
        None, "collection", "plain_id", sqlite_where=_HAS_PLAIN_ID, postgresql_where=_HAS_PLAIN_ID
    ),
    sa.UniqueConstraint("collection", "id"),
    sa.UniqueConstraint("collection", "position"),
)


def of_document(serial: str = "serial") -> sa.ForeignKeyConstraint:
    """Delete a row when the text that `collection` and `serial` name is deleted or replaced.

    Give the table an index that starts with those two columns.
    """
    owner = [documents.c.collection, documents.c.serial]
    return sa.ForeignKeyConstraint(["collection", serial], owner, ondelete="CASCADE")


# Apart from `documents`, so that listing and filtering never read a text.
texts = sa.Table(
    "texts",
    schema,
    sa.Column("collection", Key, primary_key=True),
    sa.Column("serial", sa.BigInteger, primary_key=True),
    sa.Column("text", UserText, nullable=False),
    sa.Column("layout", sa.LargeBinary),
    of_document(),
)

# The metadata once more, a row for each value that a filter can ask for.
document_fields = sa.Table(
    "document_fields",
    schema,
    sa.Column("collection", Key, nullable=False),
    sa.Column("serial", sa.BigInteger, nullable=False),
    sa.Column("digest", sa.BigInteger, nullable=False),
    sa.PrimaryKeyConstraint("collection", "serial", "digest"),
    of_document(),
    sqlite_with_rowid=False,
)

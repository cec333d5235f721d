"""Editions, their witnesses, and what reviewers have made of them."""

from typing import Any

import sqlalchemy as sa

from pecia.shared.store.schema import Json, Key, UserText, schema
from pecia.shared.store.tables.documents import collection_column, of_document

editions = sa.Table(
    "editions",
    schema,
    sa.Column("number", Key, primary_key=True),
    sa.Column("id", UserText, nullable=False, unique=True),
    collection_column(nullable=True),
    # The id of the key that made it.
    sa.Column("owner", sa.Text),
    # The job that made the present build, which so knows if it is run again.
    sa.Column("job", sa.Text, nullable=False),
    sa.Column("build", sa.Integer, nullable=False),
    sa.Column("options", Json, nullable=False),
    sa.Column("title", UserText, nullable=False),
    sa.Column("words", sa.BigInteger, nullable=False),
    sa.Column("created", sa.Text, nullable=False),
    sa.Column("changed", sa.Text, nullable=False),
    # Who has certified it, and a digest of the book that they saw.
    sa.Column("certificate", Json),
    sa.Index(None, "collection"),
    sqlite_autoincrement=True,
)


def _edition_column(*, primary_key: bool = True) -> sa.Column[int]:
    owner = sa.ForeignKey(editions.c.number, ondelete="CASCADE")
    return sa.Column("edition", Key, owner, primary_key=primary_key, nullable=False)


edition_texts = sa.Table(
    "edition_texts", schema, _edition_column(), sa.Column("text", sa.LargeBinary, nullable=False)
)

# A witness that is a stored document goes when that does. The edition's own text stays.
edition_witnesses = sa.Table(
    "edition_witnesses",
    schema,
    _edition_column(),
    sa.Column("place", sa.Integer, primary_key=True),
    sa.Column("collection", Key),
    sa.Column("serial", sa.BigInteger),
    # Its readings in the present build, unless it was left out of that.
    sa.Column("source", sa.LargeBinary),
    # As it was given, for the next build.
    sa.Column("document", sa.LargeBinary, nullable=False),
    of_document(),
    sa.Index(None, "collection", "serial"),
)

# These outlast a build, and go with their witness.
edition_images = sa.Table(
    "edition_images",
    schema,
    _edition_column(),
    sa.Column("witness", UserText, primary_key=True),
    sa.Column("page", sa.Integer, primary_key=True),
    sa.Column("collection", Key),
    sa.Column("serial", sa.BigInteger),
    # The page's size, and its words with their lines and boxes.
    sa.Column("layout", Json, nullable=False),
    sa.Column("image", sa.LargeBinary, nullable=False),
    of_document(),
    sa.Index(None, "collection", "serial"),
)


def _place_columns() -> list[sa.Column[Any]]:
    """Where a decision stands. `services/consensus/stored/places.py` keeps them up to date."""
    return [
        # Its first word in the present build; null if that lacks the passage.
        sa.Column("word", sa.BigInteger),
        sa.Column("words", sa.Integer, nullable=False),
        # After a rebuild: where it starts in its first word and stops in its last, and its rank
        # among the decisions.
        sa.Column("edges", Json),
        # While it has no place: the words that stood before it, in it and after it.
        sa.Column("context", Json),
    ]


edition_corrections = sa.Table(
    "edition_corrections",
    schema,
    sa.Column("id", Key, primary_key=True),
    _edition_column(primary_key=False),
    *_place_columns(),
    sa.Column("was", UserText, nullable=False),
    sa.Column("text", UserText, nullable=False),
    sa.Column("witness", UserText),
    # The correction that holds in its place, until that is taken back.
    sa.Column("replaced_by", Key),
    sa.Column("created", sa.Text, nullable=False),
    sa.Index(None, "edition", "word"),
    sqlite_autoincrement=True,
)

# Changes of structure. They are applied in the order of their ids.
edition_mends = sa.Table(
    "edition_mends",
    schema,
    sa.Column("id", Key, primary_key=True),
    _edition_column(primary_key=False),
    *_place_columns(),
    sa.Column("action", sa.Text, nullable=False),
    sa.Column("details", Json, nullable=False),
    sa.Column("created", sa.Text, nullable=False),
    sa.Index(None, "edition", "id"),
    sqlite_autoincrement=True,
)

edition_figures = sa.Table(
    "edition_figures",
    schema,
    _edition_column(),
    sa.Column("figure", sa.Text, primary_key=True),
    sa.Column("caption", UserText, nullable=False),
    sa.Column("description", UserText, nullable=False),
)

# What reviewers have done, in order, for undo.
edition_actions = sa.Table(
    "edition_actions",
    schema,
    sa.Column("id", Key, primary_key=True),
    _edition_column(primary_key=False),
    # The id of the key that did it.
    sa.Column("owner", sa.Text),
    sa.Column("kind", sa.Text, nullable=False),
    # What it was done to, such as a correction's or a figure's id, and how that was before.
    sa.Column("subject", sa.Text, nullable=False),
    sa.Column("before", Json),
    sa.Index(None, "edition", "id"),
    sqlite_autoincrement=True,
)

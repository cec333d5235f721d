"""Checks of deposits that were kept, and what reviewers have dismissed in them."""

import sqlalchemy as sa

from pecia.shared.store.schema import Json, Key, UserText, schema
from pecia.shared.store.tables.documents import collection_column, of_document

# The `match` of a dismissal that takes in a whole source.
WHOLE_SOURCE = 0

kept_checks = sa.Table(
    "kept_checks",
    schema,
    sa.Column("number", Key, primary_key=True),
    sa.Column("id", sa.Text, nullable=False, unique=True),
    collection_column(),
    sa.Column("deposit", UserText, nullable=False),
    # Shared by the deposits that were checked together, which may be one another's sources.
    sa.Column("batch", sa.Text, nullable=False, index=True),
    sa.Column("created", sa.Text, nullable=False),
    # These three follow the dismissals.
    sa.Column("verdict", sa.Text, nullable=False),
    sa.Column("coverage", sa.Float, nullable=False),
    sa.Column("reasons", Json, nullable=False),
    # The report as it was first made, compressed. It has the deposit's words, and no source's.
    sa.Column("report", sa.LargeBinary, nullable=False),
    sa.Index(None, "collection", "deposit"),
    sqlite_autoincrement=True,
)


def _check_column(*, primary_key: bool = False) -> sa.Column[int]:
    owner = sa.ForeignKey(kept_checks.c.number, ondelete="CASCADE")
    return sa.Column("kept_check", Key, owner, nullable=False, primary_key=primary_key)


# The texts that a check's offsets point into, for as long as they are stored.
check_sources = sa.Table(
    "check_sources",
    schema,
    _check_column(primary_key=True),
    sa.Column("collection", Key, nullable=False),
    sa.Column("serial", sa.BigInteger, primary_key=True),
    of_document(),
    sa.Index(None, "collection", "serial"),
)

check_dismissals = sa.Table(
    "check_dismissals",
    schema,
    sa.Column("number", Key, primary_key=True),
    _check_column(),
    sa.Column("source", UserText, nullable=False),
    sa.Column("match", sa.BigInteger, nullable=False),
    sa.Column("note", UserText, nullable=False),
    sa.Column("created", sa.Text, nullable=False),
    sa.Index(None, "kept_check"),
)

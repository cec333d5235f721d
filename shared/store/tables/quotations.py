"""Where each collection quotes another. They hold offsets only, and so no word of either."""

import sqlalchemy as sa

from pecia.shared.store.schema import Json, Key, schema
from pecia.shared.store.tables.documents import (
    collection_column,
    collections,
    documents,
    of_document,
)

quotation_runs = sa.Table(
    "quotation_runs",
    schema,
    collection_column(primary_key=True),
    sa.Column(
        "reference", Key, sa.ForeignKey(collections.c.key, ondelete="CASCADE"), primary_key=True
    ),
    # Documents from this serial on have not been searched.
    sa.Column("next_serial", sa.BigInteger, nullable=False),
    sa.Column("reference_revision", sa.BigInteger, nullable=False),
    sa.Column("options", Json, nullable=False),
    sa.Column("ended", sa.Text, nullable=False),
)

# A row for each source of each quoting place. Of those that deletions leave, the lowest rank is
# the best. `serial` and `source` are serials of documents in `collection` and in `reference`.
quotation_sources = sa.Table(
    "quotation_sources",
    schema,
    *(
        sa.Column(name, sa.BigInteger, primary_key=True)
        for name in ("collection", "serial", "reference", "place", "rank")
    ),
    *(
        sa.Column(name, sa.BigInteger, nullable=False)
        for name in ("source", "a_start", "a_end", "b_start", "b_end", "similarity")
    ),
    # The four offsets of each shared part; none if all is shared.
    sa.Column("parts", Json, nullable=False),
    # Of a match by meaning, as `store/languages.py` writes them.
    sa.Column("languages", sa.BigInteger, nullable=False, server_default="0"),
    of_document(),
    sa.ForeignKeyConstraint(
        ["reference", "source"], [documents.c.collection, documents.c.serial], ondelete="CASCADE"
    ),
    sa.Index(None, "reference", "source"),
)

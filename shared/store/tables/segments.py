"""The files that make up each collection's index."""

import sqlalchemy as sa

from pecia.shared.store.schema import schema
from pecia.shared.store.tables.documents import collection_column

segments = sa.Table(
    "segments",
    schema,
    sa.Column("name", sa.String(32), primary_key=True),
    collection_column(),
    sa.Column("first_serial", sa.BigInteger, nullable=False),
    sa.Column("end_serial", sa.BigInteger, nullable=False),
    sa.Column("characters", sa.BigInteger, nullable=False),
    sa.UniqueConstraint("collection", "first_serial"),
)

"""Each collection's word vectors."""

import sqlalchemy as sa

from pecia.shared.store.schema import schema
from pecia.shared.store.tables.documents import collection_column

vectors = sa.Table(
    "vectors",
    schema,
    # New with each model, so that a process may keep the one that it has read.
    sa.Column("uid", sa.String(32), primary_key=True),
    collection_column(),
    sa.Column("words", sa.Integer, nullable=False),
    sa.Column("subwords", sa.Integer, nullable=False),
    sa.Column("dimensions", sa.Integer, nullable=False),
    sa.Column("created", sa.Text, nullable=False),
    sa.Column("content", sa.LargeBinary, nullable=False),
    sa.UniqueConstraint("collection"),
)

"""Each collection's word vectors."""

import sqlalchemy as sa

from pecia.shared.store.schema import Key, UserText, schema
from pecia.shared.store.tables.documents import collection_column, of_document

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
    # If so, `content` is only the table of numbers, and `vector_names` says what its rows mean.
    sa.Column("names_apart", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.UniqueConstraint("collection"),
)

# Words and subwords that were learnt from a document, a line each, and their rows in the table as
# little-endian 32-bit integers.
vector_names = sa.Table(
    "vector_names",
    schema,
    sa.Column("collection", Key, primary_key=True),
    sa.Column("serial", sa.BigInteger, primary_key=True),
    sa.Column("names", UserText, nullable=False),
    sa.Column("rows", sa.LargeBinary, nullable=False),
    of_document(),
)

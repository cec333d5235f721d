"""The clusters that a job found in a collection."""

import sqlalchemy as sa

from pecia.shared.store.schema import Json, Key, UserText, schema
from pecia.shared.store.tables.documents import collection_column, of_document
from pecia.shared.store.tables.jobs import jobs

clusterings = sa.Table(
    "clusterings",
    schema,
    sa.Column("job", Key, sa.ForeignKey(jobs.c.number, ondelete="CASCADE"), primary_key=True),
    collection_column(),
    # The collection's revision when it was read.
    sa.Column("revision", sa.BigInteger, nullable=False),
    sa.Column("options", Json, nullable=False),
    sa.Column("spellings", sa.BigInteger, nullable=False),
    # The version of the hashing behind `cluster_keys`.
    sa.Column("key_format", sa.Integer, nullable=False),
)


def _clustering_column() -> sa.Column[int]:
    owner = sa.ForeignKey(clusterings.c.job, ondelete="CASCADE")
    return sa.Column("job", Key, owner, primary_key=True)


# A cluster is no more than its members, so deleting a document leaves nothing of it here.
cluster_members = sa.Table(
    "cluster_members",
    schema,
    _clustering_column(),
    # The place among the texts that were clustered. `nearest` is such a number too.
    sa.Column("number", sa.BigInteger, primary_key=True),
    sa.Column("collection", Key, nullable=False),
    sa.Column("serial", sa.BigInteger, nullable=False),
    sa.Column("start", sa.BigInteger, nullable=False),
    sa.Column("end", sa.BigInteger, nullable=False),
    sa.Column("cluster", sa.BigInteger, nullable=False),
    # The place in the cluster, where the first is the representative.
    sa.Column("place", sa.BigInteger, nullable=False),
    sa.Column("certainty", sa.Float, nullable=False),
    sa.Column("similarity", sa.Float, nullable=False),
    sa.Column("nearest", sa.BigInteger),
    sa.Column("nearest_similarity", sa.Float, nullable=False),
    # The text, folded for searching.
    sa.Column("letters", sa.Text, nullable=False),
    # The text itself, where it is only a part of its document.
    sa.Column("part", UserText),
    of_document(),
    sa.Index(None, "job", "cluster", "place"),
    sa.Index(None, "collection", "serial"),
)

# For looking up new texts: some members' numbers as 64-bit integers, and for each band a row of
# their 32-bit keys, all little-endian. Blocks below 0 hold seeds in place of bands.
cluster_keys = sa.Table(
    "cluster_keys",
    schema,
    _clustering_column(),
    sa.Column("block", sa.Integer, primary_key=True),
    sa.Column("members", sa.LargeBinary, nullable=False),
    sa.Column("bands", sa.LargeBinary, nullable=False),
)

"""Jobs and their results."""

import sqlalchemy as sa

from pecia.shared.store.schema import Json, Key, UserText, schema
from pecia.shared.store.tables.documents import collection_column, of_document

jobs = sa.Table(
    "jobs",
    schema,
    sa.Column("number", Key, primary_key=True),
    sa.Column("id", UserText, nullable=False, unique=True),
    sa.Column("kind", sa.Text, nullable=False),
    collection_column(nullable=True),
    # Jobs of one lane run one after another. Whoever runs one holds the lock of that name.
    sa.Column("lane", sa.Text, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    # Names the present attempt, so that a worker which has been replaced can change nothing.
    sa.Column("claim", sa.Text),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("progress", sa.Float, nullable=False),
    sa.Column("stage", sa.Text, nullable=False),
    sa.Column("created", sa.Text, nullable=False),
    sa.Column("started", sa.Text),
    sa.Column("ended", sa.Text),
    sa.Column("summary", Json, nullable=False),
    sa.Column("parts", Json, nullable=False),
    sa.Column("error", Json),
    # The id of the key that submitted it, and the `Caller` that it runs as.
    sa.Column("owner", sa.Text),
    sa.Column("caller", sa.Text),
    sa.Index(None, "state", "number"),
    sa.Index(None, "collection", "number"),
    sqlite_autoincrement=True,
)


def _job_column() -> sa.Column[int]:
    return sa.Column("job", Key, sa.ForeignKey(jobs.c.number, ondelete="CASCADE"), primary_key=True)


# A request may hold whole books, so it is kept apart, and only until its job ends.
job_requests = sa.Table(
    "job_requests", schema, _job_column(), sa.Column("request", sa.LargeBinary, nullable=False)
)

job_results = sa.Table(
    "job_results",
    schema,
    _job_column(),
    sa.Column("part", UserText, primary_key=True),
    sa.Column("number", sa.BigInteger, primary_key=True),
    sa.Column("collection", Key),
    sa.Column("serial", sa.BigInteger),
    sa.Column("record", sa.LargeBinary, nullable=False),
    of_document(),
    sa.Index(None, "collection", "serial"),
)

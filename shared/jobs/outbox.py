"""Queue a job's webhooks in the transaction that ends it, so that no crash loses one."""

import sqlalchemy as sa

from pecia.shared.store.tables.access import GONE, deliveries, webhooks
from pecia.shared.store.tables.jobs import jobs

_INTERESTED = webhooks.c.collection.is_(None) | (webhooks.c.collection == jobs.c.collection)
_QUEUE = deliveries.insert().from_select(
    ["job", "webhook", "attempts", "due"],
    sa.select(jobs.c.number, webhooks.c.number, sa.literal(0), jobs.c.ended)
    .join_from(jobs, webhooks, _INTERESTED)
    .where(jobs.c.number == sa.bindparam("ended_job"))
    .where(webhooks.c.last_outcome.is_distinct_from(GONE))
    # A webhook that is being deleted must not fail the job.
    .with_for_update(read=True, key_share=True, of=webhooks),
)


def announce_end(connection: sa.Connection, job_number: int | None) -> None:
    """Whether a webhook's key may see the job is checked when it is sent."""
    connection.execute(_QUEUE, {"ended_job": job_number})

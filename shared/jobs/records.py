"""Read jobs and their results."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa

from pecia.shared.caller import caller
from pecia.shared.contracts.jobs import Job
from pecia.shared.contracts.paging import PageRequest
from pecia.shared.errors import ConflictError, NotFoundError
from pecia.shared.store.access import visible_jobs
from pecia.shared.store.paging import page
from pecia.shared.store.tables.documents import collections
from pecia.shared.store.tables.jobs import job_results, jobs

JOBS = sa.select(jobs, collections.c.name).select_from(jobs.outerjoin(collections))
_BY_ID = JOBS.where(jobs.c.id == sa.bindparam("id"))
_FETCHED_AT_ONCE = 500


def job_from(row: Any) -> Job:
    fields = {name: getattr(row, name) for name in Job.model_fields if name != "reading"}
    return Job.model_validate(fields | {"collection": row.name})


def read_job(connection: sa.Connection, job_id: str) -> Job:
    query = _BY_ID if caller().collections is None else _BY_ID.where(visible_jobs())
    row = connection.execute(query, {"id": job_id}).first()
    if row is None:
        raise NotFoundError(f"there is no job {job_id!r}", field="id")
    return job_from(row)


def chosen_part(job: Job, part: str | None) -> str:
    """The part asked for, or the first. Results are there only once the job has succeeded."""
    if job.state != "succeeded":
        raise ConflictError(f"job {job.id} has no results, as its state is {job.state}", field="id")
    if not job.parts:
        raise NotFoundError(f"job {job.id} has a summary but no lists of results", field="id")
    if part is not None and part not in job.parts:
        raise NotFoundError(f"job {job.id} has only: {', '.join(job.parts)}", field="part")
    return part or job.parts[0]


def result_page(
    connection: sa.Connection, job: Job, part: str | None, request: PageRequest
) -> tuple[list[bytes], str]:
    """A page of records, each as JSON, and the next token."""
    rows, token = page(connection, _records(job, part), [job_results.c.number], request)
    return [row.record for row in rows], token


def all_results(connection: sa.Connection, job: Job, part: str | None) -> Iterator[bytes]:
    query = _records(job, part).order_by(job_results.c.number)
    return iter(connection.scalars(query.execution_options(yield_per=_FETCHED_AT_ONCE)))


def _records(job: Job, part: str | None) -> sa.Select[Any]:
    return (
        sa.select(job_results.c.record)
        .join(jobs, jobs.c.number == job_results.c.job)
        .where(jobs.c.id == job.id, job_results.c.part == chosen_part(job, part))
    )

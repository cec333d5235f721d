"""The operations on jobs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pydantic_core

from pecia.shared.context import Context
from pecia.shared.contracts import findings
from pecia.shared.contracts import jobs as api
from pecia.shared.contracts.operation import AnyOperation, File
from pecia.shared.errors import ConflictError
from pecia.shared.jobs.records import (
    JOBS,
    all_results,
    chosen_part,
    job_from,
    read_job,
    result_page,
)
from pecia.shared.store.access import visible_jobs
from pecia.shared.store.collections import collection_named
from pecia.shared.store.paging import page
from pecia.shared.store.tables.jobs import jobs
from pecia.shared.writers.downloads import records_file


def list_jobs(context: Context, request: api.ListJobsRequest) -> api.JobPage:
    with context.store.read() as connection:
        query = JOBS.where(visible_jobs())
        if request.collection is not None:
            collection = collection_named(connection, request.collection)
            query = query.where(jobs.c.collection == collection.key)
        if request.state:
            query = query.where(jobs.c.state == request.state)
        if request.kind:
            query = query.where(jobs.c.kind == request.kind)
        rows, token = page(connection, query, [-jobs.c.number], request)
    return api.JobPage(jobs=[job_from(row) for row in rows], next_page_token=token)


def get_job(context: Context, request: api.GetJobRequest) -> api.Job:
    return context.jobs.wait(request.id, request.wait)


def cancel_job(context: Context, request: api.JobRequest) -> api.Job:
    return context.jobs.cancel(request.id)


def delete_job(context: Context, request: api.JobRequest) -> api.Deleted:
    with context.store.write() as connection:
        if read_job(connection, request.id).state in api.UNFINISHED:
            raise ConflictError(f"job {request.id} has not ended. Cancel it first", field="id")
        connection.execute(jobs.delete().where(jobs.c.id == request.id))
        context.store.after_commit(context.store.scrub)
    return api.Deleted()


def list_results(context: Context, request: api.ListResultsRequest) -> api.ResultPage:
    with context.store.read() as connection:
        job = read_job(connection, request.id)
        if job.kind == findings.FIND_JOB.name:
            return _page_of_findings(context, job, request)
        records, token = result_page(connection, job, request.part, request)
    results = [pydantic_core.from_json(record) for record in records]
    return api.ResultPage(results=results, next_page_token=token)


@contextmanager
def download_results(context: Context, request: api.DownloadResultsRequest) -> Iterator[File]:
    with context.store.read() as connection:
        job = read_job(connection, request.id)
        part = chosen_part(job, request.part)
        if job.kind == findings.FIND_JOB.name:
            export: AnyOperation = (
                findings.EXPORT_MATCHES if part == "matches" else findings.EXPORT_FAMILIES
            )
            asked = export.request(collection=job.collection, format=request.format)
            with context.stream(export, asked) as file:
                yield file
        else:
            records = map(pydantic_core.from_json, all_results(connection, job, part))
            yield records_file(part, request.format, records)


def _page_of_findings(
    context: Context, job: api.Job, request: api.ListResultsRequest
) -> api.ResultPage:
    part = chosen_part(job, request.part)
    listing = findings.LIST_MATCHES if part == "matches" else findings.LIST_FAMILIES
    paging = request.model_dump(include={"page_size", "page_token"})
    found = _on_findings(context, listing, job, **paging).model_dump(mode="json")
    return api.ResultPage(results=found[part], next_page_token=found["next_page_token"])


def _on_findings(context: Context, operation: AnyOperation, job: api.Job, **fields: Any) -> Any:
    """`find` keeps its results with the collection, where later runs bring them up to date."""
    return context.call(operation, operation.request(collection=job.collection, **fields))

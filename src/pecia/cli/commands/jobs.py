"""Follow and cancel jobs, and fetch their results."""

from collections.abc import Iterable

import click

from pecia.cli.listing import download_command, list_command, print_fields, print_table
from pecia.cli.progress import showing_progress
from pecia.cli.running import Run, plain_command, print_json, runs
from pecia.shared.contracts import jobs as api


def _table(found: Iterable[api.Job]) -> None:
    rows = (
        (job.id, job.kind, job.collection, job.state, f"{job.progress:.0%}", job.created)
        for job in found
    )
    print_table(("id", "kind", "collection", "state", "progress", "created"), rows)


def _show(job: api.Job) -> None:
    shown = {"progress": f"{job.progress:.0%}", "error": job.error and job.error.detail}
    print_fields(job.model_dump(exclude={"summary"}) | shown | job.summary)


@click.command("wait")
@click.argument("id")
@runs
def _wait(run: Run, /, id: str) -> None:
    """Wait for a job to end. If nothing is working on it, do the work here."""
    with showing_progress():
        job = run.client.wait(id)
    print_json([job]) if run.as_json else _show(job)


command = click.Group(
    "jobs",
    [
        list_command(api.LIST_JOBS, "jobs", _table, "No jobs."),
        plain_command("show", api.GET_JOB, _show),
        _wait,
        plain_command("cancel", api.CANCEL_JOB, _show),
        plain_command("delete", api.DELETE_JOB, lambda _: click.echo("Deleted.")),
        list_command(api.LIST_RESULTS, "results", print_json, "The list is empty.", "results"),
        download_command("download", api.DOWNLOAD_RESULTS),
    ],
)

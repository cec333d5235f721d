"""`find --collection`, and what the commands on its stored results share."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pecia.cli.running import Run
from pecia.shared.contracts.exports import ExportFormat
from pecia.shared.contracts.findings import FIND_IN_COLLECTION, GET_FINDINGS

if TYPE_CHECKING:
    from pecia.shared.pages.places import Located

NOTHING_STORED = "none passes the filters, or `pecia find --collection` has not found any."


def find_in_collection(
    run: Run, collection: str, out: Path, export: tuple[ExportFormat, ...], **options: Any
) -> None:
    """Bring the collection's stored findings up to date, and write them into `out`."""
    job = run.wait(run.call(FIND_IN_COLLECTION, collection=collection, **options))
    if not job.summary["full"]:
        click.echo(
            f"New or changed documents since the last run: {job.summary['searched_documents']:,}. "
            f"New matches: {job.summary['new_matches']:,}. --full starts afresh.",
            err=True,
        )
    from pecia.cli.findings import write_findings

    stored = {"collection": collection, "export": export, "memory": options["memory"]}
    with run.stream(GET_FINDINGS, **stored) as findings:
        write_findings(run, findings, out, export)


def located(span: "Located") -> str:
    return f"{span.document} {span.start}–{span.end}"

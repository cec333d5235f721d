"""`find --collection`, and what the commands on its stored results share."""

from typing import TYPE_CHECKING, Any

import click

from pecia.cli.running import Run
from pecia.shared.contracts.findings import FIND_IN_COLLECTION, GET_FINDINGS
from pecia.shared.contracts.passages import Findings

if TYPE_CHECKING:
    from pecia.shared.formats.places import Located

NOTHING_STORED = "none passes the filters, or `pecia find --collection` has not found any."


def find_in_collection(
    run: Run, collection: str, export: tuple[str, ...], **options: Any
) -> Findings:
    """Bring the collection's stored findings up to date, and fetch them."""
    job = run.wait(run.call(FIND_IN_COLLECTION, collection=collection, **options))
    if not job.summary["full"]:
        click.echo(
            f"New or changed documents since the last run: {job.summary['searched_documents']:,}. "
            f"New matches: {job.summary['new_matches']:,}. --full starts afresh.",
            err=True,
        )
    return run.call(GET_FINDINGS, collection=collection, export=export)


def located(span: "Located") -> str:
    return f"{span.document} {span.start}–{span.end}"

"""`find --collection`, and what the commands on its stored results share."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pecia.cli.options import given
from pecia.cli.running import Run
from pecia.shared.contracts.findings import FIND_IN_COLLECTION, GET_FINDINGS
from pecia.shared.contracts.memory import CorpusMemoryOptions
from pecia.shared.contracts.operation import checked
from pecia.shared.transport.local import LocalTransport

if TYPE_CHECKING:
    from pecia.shared.pages.places import Located

NOTHING_STORED = "none passes the filters, or `pecia find --collection` has not found any."


def find_in_collection(
    run: Run, collection: str, out: Path, export: tuple[str, ...], **options: Any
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

    if not isinstance(here := run.client.transport, LocalTransport):
        write_findings(run, run.call(GET_FINDINGS, collection=collection, export=export), out)
        return
    from pecia.services.alignment.findings.run.reading import stored_findings

    request = checked(GET_FINDINGS.request, {"collection": collection, "export": export})
    limits = checked(CorpusMemoryOptions, given({"memory": options["memory"]}))
    with stored_findings(here.context, request, limits) as outcome:
        write_findings(run, outcome, out)


def located(span: "Located") -> str:
    return f"{span.document} {span.start}–{span.end}"

"""`find --collection`, and what the commands on its stored results share."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

from pecia.cli.options import given
from pecia.cli.running import Run, print_json
from pecia.shared.contracts.exports import ExportFormat
from pecia.shared.contracts.families import FamilyChoice
from pecia.shared.contracts.findings import FIND_IN_COLLECTION, GET_FINDINGS
from pecia.shared.contracts.jobs import Job
from pecia.shared.contracts.operation import checked
from pecia.shared.contracts.passages import FindSummary
from pecia.shared.errors import BadInputError
from pecia.shared.text.counts import counted

if TYPE_CHECKING:
    from pecia.shared.pages.places import Located

NOTHING_STORED = "none passes the filters, or `pecia find --collection` has not found any."
# So many matches take a few seconds.
_SLOW_TO_WRITE = 100_000


def find_in_collection(
    run: Run, collection: str, out: Path | None, export: tuple[ExportFormat, ...], **options: Any
) -> None:
    """Bring the collection's stored findings up to date, and write them into any `out`."""
    choice = {name: options.pop(name) for name in FamilyChoice.model_fields}
    job = run.wait(run.call(FIND_IN_COLLECTION, collection=collection, **options))
    if not job.summary["full"]:
        click.echo(
            f"New or changed documents since the last run: {job.summary['searched_documents']:,}. "
            f"New matches: {job.summary['new_matches']:,}. --full starts afresh.",
            err=True,
        )
    summary = FindSummary.model_validate(job.summary, extra="ignore")
    if out is None:
        matches = counted(summary.matches, "match", "matches")
        families = counted(summary.families, "family", "families")
        _say_stored(run, job, f"{matches} in {families}", summary.notes)
        return
    if not job.summary["full"] and summary.matches > _SLOW_TO_WRITE:
        click.echo("Writing all results again. --store-only leaves that out.", err=True)
    from pecia.cli.findings import write_findings

    stored = {"collection": collection, "export": export, "memory": options["memory"]}
    with run.stream(GET_FINDINGS, **stored, **choice) as findings:
        write_findings(run, findings, out, export)


def find_quotations(
    run: Run,
    collection: str,
    against: tuple[str, ...],
    out: Path | None,
    export: tuple[ExportFormat, ...],
    **options: Any,
) -> None:
    """Bring the collection's quotations of another up to date, and write them into any `out`."""
    from pecia.cli.findings import write_findings
    from pecia.shared.contracts import stored_quotations as api

    if len(against) > 1 or "/" in against[0]:
        raise BadInputError(
            "with --collection, name one other collection. `pecia add` makes one of files",
            field="--against",
        )
    if unfit := given(options).keys() - api.FindQuotationsRequest.model_fields.keys():
        option = min(unfit).replace("_", "-")
        raise BadInputError("does not apply to quotations", field=f"--{option}")
    stored = {"collection": collection, "against": against[0]}
    checked(api.QuotationFindingsRequest, stored | {"export": export})
    job = run.wait(run.call(api.FIND_QUOTATIONS, **stored, **options))
    if not job.summary["full"]:
        new = job.summary["searched_documents"]
        click.echo(f"New documents since the last run: {new:,}. --full starts afresh.", err=True)
    if out is None:
        _say_stored(run, job, counted(cast(int, job.summary["quotations"]), "quotation"))
        return
    with run.stream(api.GET_QUOTATION_FINDINGS, **stored, export=export) as findings:
        write_findings(run, findings, out, export)


def _say_stored(run: Run, job: Job, found: str, notes: Sequence[str] = ()) -> None:
    if run.as_json:
        print_json([job.summary])
    else:
        click.echo("\n".join([f"The collection has {found}.", *notes]))


def located(span: "Located") -> str:
    return f"{span.document} {span.start}–{span.end}"

"""`find --collection`, and what the commands on its stored results share."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pecia.cli.options import given
from pecia.cli.running import Run
from pecia.shared.contracts.exports import ExportFormat
from pecia.shared.contracts.families import FamilyChoice
from pecia.shared.contracts.findings import FIND_IN_COLLECTION, GET_FINDINGS
from pecia.shared.contracts.operation import checked
from pecia.shared.errors import BadInputError

if TYPE_CHECKING:
    from pecia.shared.pages.places import Located

NOTHING_STORED = "none passes the filters, or `pecia find --collection` has not found any."


def find_in_collection(
    run: Run, collection: str, out: Path, export: tuple[ExportFormat, ...], **options: Any
) -> None:
    """Bring the collection's stored findings up to date, and write them into `out`."""
    choice = {name: options.pop(name) for name in FamilyChoice.model_fields}
    job = run.wait(run.call(FIND_IN_COLLECTION, collection=collection, **options))
    if not job.summary["full"]:
        click.echo(
            f"New or changed documents since the last run: {job.summary['searched_documents']:,}. "
            f"New matches: {job.summary['new_matches']:,}. --full starts afresh.",
            err=True,
        )
    from pecia.cli.findings import write_findings

    stored = {"collection": collection, "export": export, "memory": options["memory"]}
    with run.stream(GET_FINDINGS, **stored, **choice) as findings:
        write_findings(run, findings, out, export)


def find_quotations(
    run: Run,
    collection: str,
    against: tuple[str, ...],
    out: Path,
    export: tuple[ExportFormat, ...],
    **options: Any,
) -> None:
    """Bring the collection's quotations of another up to date, and write them into `out`."""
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
    with run.stream(api.GET_QUOTATION_FINDINGS, **stored, export=export) as findings:
        write_findings(run, findings, out, export)


def located(span: "Located") -> str:
    return f"{span.document} {span.start}–{span.end}"

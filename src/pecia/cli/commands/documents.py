"""List, read, upload, delete and export a collection's documents."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from pecia.cli.dependents import show_touched, touched_by
from pecia.cli.listing import download_command, list_command, print_fields, print_table
from pecia.cli.options import request_options
from pecia.cli.running import Run, plain_command, print_json, runs
from pecia.cli.terminal import printable
from pecia.shared.contracts import collections as api
from pecia.shared.contracts.describing import COUNT_SERIES, DESCRIBE_DOCUMENTS, SeriesCounts
from pecia.shared.contracts.operation import File
from pecia.shared.contracts.uploads import UPLOAD_DOCUMENT


def _table(found: Iterable[api.StoredDocument]) -> None:
    def dated(one: api.StoredDocument) -> str | None:
        return one.date or (one.date_as_written and f"undated: {one.date_as_written}")

    rows = ((one.id, one.characters, dated(one), one.series, one.title) for one in found)
    print_table(("id", "characters", "date", "series", "title"), rows)


def _show(document: api.StoredDocument) -> None:
    fields = document.model_dump(exclude={"text", "layout", "metadata"})
    print_fields(fields | {f"metadata.{name}": one for name, one in document.metadata.items()})
    click.echo(f"\n{printable(document.text or '')}")


@click.command("delete", help=api.DELETE_DOCUMENTS.summary)
@request_options(api.DeleteDocumentsRequest)
@runs
def _delete(run: Run, /, **fields: Any) -> None:
    job = run.client.wait(run.call(api.DELETE_DOCUMENTS, **fields))
    if run.as_json:
        print_json([job])
    else:
        click.echo(f"{job.summary['deleted']:,} deleted.")
        show_touched(touched_by(job))


@click.command("upload", help=UPLOAD_DOCUMENT.summary)
@request_options(UPLOAD_DOCUMENT.request, without=["files"])
@click.argument(
    "paths", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@runs
def _upload(run: Run, /, paths: tuple[Path, ...], **fields: Any) -> None:
    files = [File(name=path.name, content=path.read_bytes()) for path in paths]
    job = run.client.wait(run.call(UPLOAD_DOCUMENT, files=files, **fields))
    if run.as_json:
        print_json([job])
    else:
        click.echo(f"1 {next(name for name in api.ADD_COUNTS if job.summary[name])}.")
        show_touched(touched_by(job))


@click.command("describe", help=DESCRIBE_DOCUMENTS.summary)
@request_options(DESCRIBE_DOCUMENTS.request, without=["metadata"])
@click.option(
    "--metadata",
    type=click.Path(exists=True, dir_okay=False),
    help="In place of --id: a table that gives documents a date or more, by id.",
)
@runs
def _describe(run: Run, /, **fields: Any) -> None:
    reply = run.call(DESCRIBE_DOCUMENTS, **fields)
    print_json([reply]) if run.as_json else click.echo(f"{reply.updated:,} updated.")


def _show_series(found: SeriesCounts) -> None:
    print_table(("series", "documents"), ((one.series, one.documents) for one in found.series))


command = click.Group(
    "documents",
    [
        list_command(
            api.LIST_DOCUMENTS,
            "documents",
            _table,
            "No documents: the collection is empty, or none passes the filters.",
        ),
        plain_command("show", api.GET_DOCUMENT, _show),
        download_command("export", api.EXPORT_DOCUMENTS),
        plain_command("series", COUNT_SERIES, _show_series),
        _upload,
        _describe,
        _delete,
    ],
    epilog="`pecia add` adds documents, and with --replace replaces them.",
)

"""Commands that list, show or download what is stored."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from pecia.cli.options import request_options
from pecia.cli.running import Run, print_json, runs
from pecia.cli.terminal import one_line
from pecia.shared.contracts.operation import AnyOperation
from pecia.shared.contracts.paging import MAX_PAGE_SIZE, PageRequest
from pecia.shared.contracts.shapes import shapes_of
from pecia.shared.writers.output import atomic_output

# A table's columns are as wide as these first rows need, so that a long list starts at once.
_MEASURED_ROWS = 200


def list_command(
    operation: AnyOperation,
    items: str,
    show: Callable[[Iterable[Any]], None],
    nothing: str,
    name: str = "list",
) -> click.Command:
    """Go through every page's field `items`. `nothing` says why the list may be empty."""

    @click.command(name, help=operation.summary)
    @request_options(operation.request, without=PageRequest.model_fields)
    @click.option("--limit", type=click.IntRange(1), help="Stop after this many.")
    @runs
    def command(run: Run, /, limit: int | None, **fields: Any) -> None:
        size = min(limit or MAX_PAGE_SIZE, MAX_PAGE_SIZE)
        pages = run.each_page(operation, page_size=size, **fields)
        found = islice((item for page in pages for item in getattr(page, items)), limit)
        if first := list(islice(found, 1)):
            (print_json if run.as_json else show)(chain(first, found))
        else:
            click.echo(nothing, err=True)

    return command


def download_command(name: str, operation: AnyOperation) -> click.Command:
    @click.command(name, help=operation.summary)
    @request_options(operation.request)
    @click.option(
        "--out",
        type=click.Path(dir_okay=False, path_type=Path),
        help="The file to write, whose extension gives the format.  [default: standard output]",
    )
    @runs
    def command(run: Run, /, out: Path | None, **fields: Any) -> None:
        if out and not fields["format"]:
            fields["format"] = out.suffix.lower().removeprefix(".") or None
            formats = shapes_of(operation.request)["format"].choices
            if fields["format"] not in (None, *formats):
                endings = ", ".join(f".{one}" for one in formats)
                raise click.UsageError(f"End --out in one of {endings}, or give --format.")
        with (
            run.stream(operation, **fields) as file,
            atomic_output(out) if out else nullcontext(sys.stdout.buffer) as stream,
        ):
            file.write(stream)

    return command


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Numbers stand on the right of their column."""
    from rich.cells import cell_len

    remaining = iter(rows)
    first = list(islice(remaining, _MEASURED_ROWS))
    columns = list(zip(headings, *first, strict=True))
    widths = [max(cell_len(_cell(value)) for value in column) for column in columns]
    numeric = [isinstance(column[-1], int | float) for column in columns]
    for row in chain([headings], first, remaining):
        cells = []
        for text, width, right in zip(map(_cell, row), widths, numeric, strict=True):
            padding = " " * (width - cell_len(text))
            cells.append(padding + text if right else text + padding)
        click.secho("  ".join(cells).rstrip(), bold=row is headings)


def print_fields(fields: Mapping[str, object]) -> None:
    shown = {
        one_line(name): value for name, value in fields.items() if value not in (None, "", {}, [])
    }
    width = max(map(len, shown), default=0)
    for name, value in shown.items():
        click.echo(f"{name:{width}}  {_cell(value)}")


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    if isinstance(value, float):
        return f"{value:.2f}"
    return "" if value is None else one_line(str(value))

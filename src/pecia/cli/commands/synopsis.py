"""Show versions of a passage in parallel columns."""

from collections.abc import Iterator
from typing import Any

import click

from pecia.cli.corpus import reading_options
from pecia.cli.options import request_options
from pecia.cli.running import Run, model_option, print_json, runs
from pecia.cli.terminal import one_line
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.synopsis import SYNOPSIS, Stretch, SynopsisRequest
from pecia.shared.readers.corpus import read_document


def _styled(stretch: Stretch) -> Iterator[tuple[str, str]]:
    text = one_line(stretch.text or " […] ")
    if stretch.change == "translated":
        yield from ((text, ""), (f" [{one_line(stretch.instead_of or '')}]", "dim"))
    else:
        yield text, "underline" if stretch.change == "misreading" else "bold red" * stretch.differs


@click.command("synopsis")
@click.argument("files", nargs=-1, required=True, type=click.Path(allow_dash=True))
@request_options(SynopsisRequest, without=["texts"])
@model_option
@reading_options
@runs
def command(run: Run, /, files: tuple[str, ...], reading: ReadOptions, **options: Any) -> None:
    texts = [read_document(file, reading).text for file in files]
    synopsis = run.call(SYNOPSIS, texts=texts, **options)
    if run.as_json:
        print_json([synopsis])
        return
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    caption = "The texts go on. Raise --max-length to see more." if synopsis.cut_short else None
    table = Table(caption=caption, box=box.SIMPLE_HEAD, expand=True)
    for file in files:
        table.add_column(Text(one_line(file)), ratio=1, overflow="fold")
    for row in synopsis.rows:
        cells = [[part for one in cell.stretches for part in _styled(one)] for cell in row.cells]
        table.add_row(*(Text.assemble(*cell) for cell in cells))
    Console(highlight=False).print(table)

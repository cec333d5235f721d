"""List every occurrence of a phrase in its context."""

from itertools import chain, islice
from typing import Any

import click

from pecia.cli.options import request_options
from pecia.cli.rankings import print_notes
from pecia.cli.running import Run, print_json, runs
from pecia.cli.terminal import one_line
from pecia.shared.contracts.paging import MAX_PAGE_SIZE, PageRequest
from pecia.shared.contracts.search import CONCORDANCE, Occurrence
from pecia.shared.text.counts import counted


@click.command("concordance")
@request_options(CONCORDANCE.request, without=PageRequest.model_fields)
@click.option("--limit", type=click.IntRange(1), help="Stop after this many.")
@runs
def command(run: Run, /, limit: int | None, **fields: Any) -> None:
    pages = run.each_page(
        CONCORDANCE, page_size=min(limit or MAX_PAGE_SIZE, MAX_PAGE_SIZE), **fields
    )
    first = next(pages)
    lines = islice((line for page in chain([first], pages) for line in page.lines), limit)
    if run.as_json:
        print_json(lines)
    else:
        _show(first.lines, lines)
        click.echo(f"{first.total:,} in {counted(first.documents, 'document')}.", err=True)
    print_notes(first)


def _show(measured: list[Occurrence], lines: "islice[Occurrence]") -> None:
    """Set the matches under one another, as far in as the first page needs."""
    from rich.cells import cell_len

    def parts(line: Occurrence) -> tuple[str, str, str, str]:
        before, match, after = map(one_line, line.in_context())
        return one_line(line.document), before, match, after

    width = max((cell_len("".join(parts(line)[:2])) for line in measured), default=0)
    for name, before, match, after in map(parts, lines):
        padding = " " * (width - cell_len(name + before))
        click.echo(f"{name}  {padding}{before}{click.style(f'[{match}]', fg='yellow')}{after}")

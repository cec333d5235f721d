"""Find the documents that have a line, however it is spelt."""

from typing import Any

import click

from pecia.cli.corpus import reading_options
from pecia.cli.options import request_options
from pecia.cli.rankings import heading, print_rankings, read_queries
from pecia.cli.running import Run, runs
from pecia.cli.terminal import one_line
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.search import SEARCH, SearchHit


@click.command("search")
@click.argument("collection")
@click.argument("query", nargs=-1)
@click.option(
    "--queries",
    type=click.Path(allow_dash=True),
    help="JSON Lines or a table of queries, each with `id` and `text`.",
)
@request_options(SEARCH.request, without=["collection", "q"])
@reading_options
@runs
def command(
    run: Run, /, query: tuple[str, ...], queries: str | None, reading: ReadOptions, **fields: Any
) -> None:
    """Find the documents that have a line, however it is spelt, misread or half remembered."""
    if bool(query) == bool(queries):
        raise click.UsageError("Give either a query or --queries.")
    line = " ".join(query)
    asked = read_queries(queries, reading, with_texts=True) if queries else [(line, line)]
    print_rankings(run, SEARCH, fields, "q", asked, _show)


def _show(hit: SearchHit) -> None:
    before, match, after = map(one_line, hit.in_context())
    how = f"  (by meaning, {hit.fit:.0%} alike)" if hit.by == "meaning" else ""
    click.echo(f"{hit.score:.3f}  {heading(hit)}  {hit.start}–{hit.end}{how}")
    click.echo(f"       {before}{click.style(f'[{match}]', fg='yellow')}{after}")

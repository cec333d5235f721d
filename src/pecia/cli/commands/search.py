"""Find the documents that have a line, however it is spelt."""

from typing import Any

import click

from pecia.cli.options import request_options
from pecia.cli.rankings import heading, print_rankings, read_queries
from pecia.cli.running import Run, runs
from pecia.cli.terminal import one_line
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
@runs
def command(run: Run, /, query: tuple[str, ...], queries: str | None, **fields: Any) -> None:
    """Find the documents that have a line, however it is spelt, misread or half remembered."""
    asked = read_queries(" ".join(query) if query else None, queries, "text")
    print_rankings(run, SEARCH, fields, "q", asked, _show)


def _show(hit: SearchHit) -> None:
    before, match, after = map(one_line, hit.in_context())
    click.echo(f"{hit.score:.3f}  {heading(hit)}  {hit.start}–{hit.end}")
    click.echo(f"       {before}{click.style(f'[{match}]', fg='yellow')}{after}")

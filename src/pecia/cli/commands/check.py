"""Find what new texts share with a collection, storing nothing."""

from typing import TYPE_CHECKING, Any

import click

from pecia.cli.boilerplate import boilerplate_option
from pecia.cli.corpus import corpus_argument
from pecia.cli.listing import print_fields
from pecia.cli.options import request_options
from pecia.cli.rankings import heading, print_notes, shared_line
from pecia.cli.running import Run, print_json, runs
from pecia.cli.terminal import one_line
from pecia.shared.contracts.deposits import CHECK, SUBMIT_CHECK, CheckOptions, DepositCheck

if TYPE_CHECKING:
    from pecia.shared.readers.corpus import Corpus

_SOURCES_SHOWN = 20
_MATCHES_SHOWN = 3
_VERBS = {
    "duplicate": "is a duplicate of",
    "version": "is a version of",
    "contains": "contains",
    "contained": "is contained in",
    "quotes": "quotes",
}


@click.command("check")
@click.argument("collection")
@corpus_argument()
@request_options(CheckOptions, without=["boilerplate"])
@boilerplate_option
@click.option("--job", is_flag=True, help="Run as a job, whose results the store keeps.")
@runs
def command(run: Run, /, corpus: "Corpus", job: bool, **fields: Any) -> None:
    if job:
        ended = run.wait(run.call(SUBMIT_CHECK, documents=list(corpus), **fields))
        print_json([ended]) if run.as_json else print_fields({"job": ended.id} | ended.summary)
        return
    for deposit in corpus:
        check = run.call(CHECK, id=deposit.id, text=deposit.text, layout=deposit.layout, **fields)
        print_json([check]) if run.as_json else _show(check, deposit.text)


def _show(check: DepositCheck, text: str) -> None:
    found = f"{check.coverage:.1%} of it is in the collection" if check.sources else "no sources"
    click.echo(f"{click.style(one_line(check.id), underline=True)}: {found}")
    for source in check.sources[:_SOURCES_SHOWN]:
        click.echo(
            f"  {_VERBS[source.relation]} {heading(source)}  "
            f"({source.coverage:.0%} of the deposit, {source.source_coverage:.0%} of the source)"
        )
        if source.paraphrase and source.paraphrase.reused:
            click.echo(f"      judged copied or reworded (score {source.paraphrase.score:.2f})")
        longest = sorted(source.matches, key=lambda match: match.a.start - match.a.end)
        for match in longest[:_MATCHES_SHOWN]:
            click.echo(f"      {shared_line(match, text[match.a.start : match.a.end])}")
        if longest[_MATCHES_SHOWN:]:
            click.echo(f"      and {len(longest) - _MATCHES_SHOWN:,} more")
    if check.sources[_SOURCES_SHOWN:]:
        click.echo(f"  and {len(check.sources) - _SOURCES_SHOWN:,} more, which --json lists")
    print_notes(check)

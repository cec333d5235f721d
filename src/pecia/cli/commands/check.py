"""Find what new texts share with a collection, storing nothing."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from pecia.cli.boilerplate import boilerplate_option
from pecia.cli.corpus import corpus_argument
from pecia.cli.listing import print_fields
from pecia.cli.options import request_options
from pecia.cli.rankings import heading, print_notes, shared_line
from pecia.cli.running import Run, print_json, runs
from pecia.cli.terminal import one_line
from pecia.shared.contracts.deposits import (
    CHECK_BATCH,
    SUBMIT_CHECK,
    CheckOptions,
    DepositCheck,
    Source,
)
from pecia.shared.contracts.documents import Document
from pecia.shared.readers.deposits import deposit_corpus, unread_files

if TYPE_CHECKING:
    from pecia.shared.readers.corpus import Corpus

# With their layouts, about as many as one request to a server can carry.
_BATCH_CHARACTERS = 20_000_000
_SOURCES_SHOWN = 20
_MATCHES_SHOWN = 3
_VERBS = {
    "duplicate": "is a duplicate of",
    "version": "is a version of",
    "contains": "contains",
    "contained": "is contained in",
    "quotes": "quotes",
}
_LEFT_OUT = {"references": "references", "furniture": "page furniture", "template": "template text"}


@click.command("check")
@click.argument("collection")
@corpus_argument()
@request_options(CheckOptions, without=["boilerplate"])
@boilerplate_option
@click.option("--job", is_flag=True, help="Run as a job, whose results the store keeps.")
@runs
def command(run: Run, /, corpus: "Corpus", job: bool, **fields: Any) -> None:
    corpus = deposit_corpus(corpus.inputs, corpus.options)
    if job:
        fields |= {"documents": list(corpus), "unreadable": unread_files(corpus)}
        ended = run.wait(run.call(SUBMIT_CHECK, **fields))
        if run.as_json:
            print_json([ended])
        else:
            rows: Iterator[Any] = run.client.each_result(ended.id, part="deposits")
            verdicts = Counter(f"verdict {row['verdict']}" for row in rows)
            print_fields({"job": ended.id} | ended.summary | verdicts)
        return
    for deposits, is_last in _batches(corpus):
        unreadable = unread_files(corpus) if is_last else []
        checks = run.call(CHECK_BATCH, documents=deposits, unreadable=unreadable, **fields).checks
        if run.as_json:
            print_json(checks)
        else:
            for at, check in enumerate(checks):
                _show(check, deposits[at].text if at < len(deposits) else "")
        if not is_last:
            message = "The batch is full: the next deposits are not compared with these."
            click.echo(f"{message} Give --job to compare them all.", err=True)


def _batches(corpus: "Corpus") -> Iterator[tuple[list[Document], bool]]:
    """Each batch, and whether it is the last."""
    batch: list[Document] = []
    size = 0
    for deposit in corpus:
        if batch and size + len(deposit.text) > _BATCH_CHARACTERS:
            yield batch, False
            batch, size = [], 0
        batch.append(deposit)
        size += len(deposit.text)
    yield batch, True


def _show(check: DepositCheck, text: str) -> None:
    found = f", {check.coverage:.1%} of it is in the collection" if check.sources else ""
    name = click.style(one_line(check.id), underline=True)
    click.echo(f"{name}: {click.style(check.verdict, bold=True)}{found}")
    slight = (flag.description for flag in check.flags if not flag.serious)
    for line in (*check.reasons, *slight):
        click.echo(f"  {one_line(line)}")
    for sources, where in ((check.sources, ""), (check.batch, "in this batch, ")):
        for source in sources[:_SOURCES_SHOWN]:
            _show_source(source, where, text)
        if more := len(sources[_SOURCES_SHOWN:]):
            click.echo(f"  and {more:,} more, which --json lists")
    shared: Counter[str] = Counter()
    for one in check.left_out:
        shared[_LEFT_OUT[one.kind]] += one.shared_letters
    if kinds := ", ".join(f"{kind} ({letters:,} letters)" for kind, letters in (+shared).items()):
        click.echo(f"  left out: {kinds}. With them, {check.total_coverage:.1%} is shared")
    if check.note != check.unread:
        print_notes(check)


def _show_source(source: Source, where: str, text: str) -> None:
    click.echo(
        f"  {where}{_VERBS[source.relation]} {heading(source)}  "
        f"({source.coverage:.0%} of the deposit, {source.source_coverage:.0%} of the source)"
    )
    if source.shared_authors:
        click.echo(f"      also by {one_line('; '.join(source.shared_authors))}")
    if source.paraphrase and source.paraphrase.reused:
        click.echo(f"      judged copied or reworded (score {source.paraphrase.score:.2f})")
    longest = sorted(source.matches, key=lambda match: match.a.start - match.a.end)
    for match in longest[:_MATCHES_SHOWN]:
        line = shared_line(match, text[match.a.start : match.a.end])
        click.echo(f"      {line}{'  [quotation]' * match.quoted}")
    if longest[_MATCHES_SHOWN:]:
        click.echo(f"      and {len(longest) - _MATCHES_SHOWN:,} more")

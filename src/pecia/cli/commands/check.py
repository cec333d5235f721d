"""Find what new texts share with a collection."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pecia.cli.boilerplate import boilerplate_option
from pecia.cli.corpus import corpus_argument
from pecia.cli.deposits import report_path, show_check, show_report
from pecia.cli.listing import print_fields
from pecia.cli.meaning import MEANING, meaning_options
from pecia.cli.options import request_options
from pecia.cli.running import Run, print_json, runs
from pecia.shared.contracts.deposits import (
    CHECK_BATCH,
    SUBMIT_CHECK,
    CheckOptions,
)
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.kept_checks import KEEP_CHECKS, REPORT_CHECKS, CheckReport
from pecia.shared.readers.deposits import deposit_corpus, unread_files
from pecia.shared.readers.isolation import while_readers_start
from pecia.shared.writers.output import atomic_output

if TYPE_CHECKING:
    from pecia.shared.readers.corpus import Corpus

# With their layouts, about as many as one request to a server can carry.
_BATCH_CHARACTERS = 20_000_000


@click.command("check")
@click.argument("collection")
@corpus_argument()
@request_options(CheckOptions, without=["boilerplate", *MEANING])
@meaning_options
@boilerplate_option
@click.option("--job", is_flag=True, help="Run as a job, whose results the store keeps.")
@click.option("--keep", is_flag=True, help="Keep each check with its text, to review it later.")
@click.option("--out", callback=report_path, metavar="FILE.html", help="Write a person's report.")
@runs
def command(
    run: Run, /, corpus: "Corpus", job: bool, keep: bool, out: Path | None, **fields: Any
) -> None:
    if job and (keep or out):
        raise click.UsageError("A job writes no report and keeps no check. Leave out --job.")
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
    operation = REPORT_CHECKS if keep or out else CHECK_BATCH
    click.get_current_context().with_resource(while_readers_start(lambda: run.load(operation)))
    reports: list[CheckReport] = []
    for deposits, is_last in _batches(corpus):
        fields |= {"documents": deposits, "unreadable": unread_files(corpus) if is_last else []}
        if keep or out:
            reports += _reported(run, fields, keep=keep)
        elif run.as_json:
            print_json(run.call(CHECK_BATCH, **fields).checks)
        else:
            for at, check in enumerate(run.call(CHECK_BATCH, **fields).checks):
                show_check(check, deposits[at].text if at < len(deposits) else "")
        if not is_last:
            message = "The batch is full: the next deposits are not compared with these."
            click.echo(f"{message} Give --job to compare them all.", err=True)
    if out:
        from pecia.shared.writers.report.check import report_file

        with atomic_output(out) as stream:
            report_file(reports).write(stream)


def _reported(run: Run, fields: dict[str, Any], *, keep: bool) -> list[CheckReport]:
    if keep:
        kept = run.call(KEEP_CHECKS, **fields).checks
        reports = [run.client.get_kept_check(fields["collection"], one.id) for one in kept]
    else:
        reports = run.call(REPORT_CHECKS, **fields).reports
    for one in reports:
        print_json([dict(one.check) | {"kept": one.id}]) if run.as_json else show_report(one)
    return reports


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

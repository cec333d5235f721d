"""Find every parallel passage in a corpus."""

from pathlib import Path
from typing import Any

import click

from pecia.cli.boilerplate import boilerplate_option
from pecia.cli.corpus import corpus_argument
from pecia.cli.findings import write_findings
from pecia.cli.options import request_options
from pecia.cli.running import Run, runs
from pecia.shared.contracts.exports import ExportOptions
from pecia.shared.contracts.passages import FIND, FindOptions
from pecia.shared.errors import BadInputError
from pecia.shared.formats.corpus import Corpus, read_corpus


@click.command("find")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="found",
    show_default=True,
    help="The folder for matches.jsonl, families.jsonl and report.html.",
)
@click.option(
    "--against",
    multiple=True,
    type=click.Path(),
    help="A second corpus. Only passages that the two corpora share are reported.",
)
@request_options(ExportOptions)
@request_options(FindOptions, without=["boilerplate"])
@boilerplate_option
@corpus_argument()
@runs
def command(
    run: Run, /, corpus: Corpus, against: tuple[str, ...], out: Path, **options: Any
) -> None:
    others = list(read_corpus(against, corpus.options)) if against else []
    if against and not others:
        raise BadInputError("holds no documents", field="--against")
    write_findings(run, run.call(FIND, documents=list(corpus), against=others, **options), out)

"""Find every parallel passage in a corpus."""

from pathlib import Path
from typing import Any

import click

from pecia.cli.boilerplate import boilerplate_option
from pecia.cli.corpus import corpus_argument
from pecia.cli.findings import check_folder, write_findings
from pecia.cli.options import request_options
from pecia.cli.running import Run, runs
from pecia.cli.stored_find import find_in_collection
from pecia.shared.contracts.exports import ExportOptions
from pecia.shared.contracts.findings import FindInCollectionRequest
from pecia.shared.contracts.memory import CorpusMemoryOptions
from pecia.shared.contracts.passages import FIND, FamilyTextOptions, FindOptions
from pecia.shared.errors import BadInputError
from pecia.shared.readers.corpus import Corpus, read_corpus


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
@click.option("--collection", metavar="NAME", help="Search a collection, and store what is found.")
@click.option("--full", is_flag=True, help=FindInCollectionRequest.model_fields["full"].description)
@request_options(ExportOptions)
@request_options(FamilyTextOptions)
@request_options(FindOptions, without=["boilerplate"])
@request_options(CorpusMemoryOptions)
@boilerplate_option
@corpus_argument(required=False)
@runs
def command(
    run: Run, /, corpus: Corpus, against: tuple[str, ...], out: Path, **options: Any
) -> None:
    collection, full = options.pop("collection"), options.pop("full")
    if bool(corpus.inputs) == bool(collection):
        raise BadInputError("Give either files or --collection.")
    check_folder(out, options["export"])
    if collection:
        if against:
            raise BadInputError("applies only to files", field="--against")
        find_in_collection(run, collection, out, full=full, **options)
        return
    others = read_corpus(against, corpus.options) if against else None
    with run.stream(FIND, documents=corpus, against=others, **options) as findings:
        write_findings(run, findings, out, options["export"])

"""Find every parallel passage in a corpus."""

from pathlib import Path
from typing import Any

import click

from pecia.cli.boilerplate import boilerplate_option
from pecia.cli.corpus import corpus_argument
from pecia.cli.findings import check_folder, write_findings
from pecia.cli.meaning import MEANING, meaning_options
from pecia.cli.options import request_options
from pecia.cli.running import Run, runs
from pecia.cli.stored_find import find_in_collection, find_quotations
from pecia.shared.contracts.collections import EXPORT_DOCUMENTS
from pecia.shared.contracts.exports import ExportOptions
from pecia.shared.contracts.families import FamilyChoice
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
    help="A reference work or second corpus: files, or with --collection another collection. "
    "Only what the two share is reported, with an index of the passages quoted.",
)
@click.option("--against-collection", metavar="NAME", help="A collection to set files against.")
@click.option("--collection", metavar="NAME", help="Search a collection, and store what is found.")
@click.option("--full", is_flag=True, help=FindInCollectionRequest.model_fields["full"].description)
@click.option(
    "--store-only",
    is_flag=True,
    help="With --collection, write no files. Those of a large one take longer than a rerun.",
)
@request_options(ExportOptions)
@request_options(FamilyTextOptions)
@request_options(FindOptions, without=["boilerplate", *MEANING])
@meaning_options
@request_options(FamilyChoice)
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
    reference = options.pop("against_collection")
    if reference and against:
        raise BadInputError("Give either --against or --against-collection.")
    folder = None if options.pop("store_only") else out
    if folder:
        check_folder(folder, options["export"], quoting=bool(against or reference))
    elif not collection or options["export"]:
        raise BadInputError("needs --collection, and cannot --export", field="--store-only")
    if collection and (against or reference):
        find_quotations(run, collection, against or (reference,), folder, full=full, **options)
        return
    if collection:
        find_in_collection(run, collection, folder, full=full, **options)
        return
    others = read_corpus(against, corpus.options) if against else None
    if reference:
        others = read_corpus([run.call(EXPORT_DOCUMENTS, collection=reference)])
        options["preset"] = options["preset"] or "quotations"
    with run.stream(FIND, documents=corpus, against=others, **options) as findings:
        write_findings(run, findings, out, options["export"])

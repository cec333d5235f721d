"""Store documents in a collection and index them."""

from typing import TYPE_CHECKING, Any

import click

from pecia.cli.corpus import corpus_argument
from pecia.cli.options import request_options
from pecia.cli.progress import showing_progress
from pecia.cli.running import Run, print_json, runs
from pecia.shared.contracts.collections import ADD_COUNTS, AddDocumentsRequest
from pecia.shared.contracts.memory import CorpusMemoryOptions

if TYPE_CHECKING:
    from pecia.shared.readers.corpus import Corpus


@click.command("add")
@click.argument("collection")
@corpus_argument()
@click.option(
    "--replace", is_flag=True, help=AddDocumentsRequest.model_fields["replace"].description
)
@request_options(CorpusMemoryOptions)
@runs
def command(run: Run, /, collection: str, corpus: "Corpus", replace: bool, **limits: Any) -> None:
    """Store documents in a collection and index them.

    The collection is created if need be. Adding the same documents again changes nothing.
    """
    with showing_progress():
        job = run.client.add(collection, corpus, replace=replace, **limits)
    if run.as_json:
        print_json([job])
        return
    counts = ", ".join(f"{job.summary[name]:,} {name}" for name in ADD_COUNTS if job.summary[name])
    held = run.client.get_collection(collection).documents
    click.echo(f"{counts}. {collection} holds {held:,} document{'s' * (held != 1)}.")

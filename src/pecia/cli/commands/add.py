"""Store documents in a collection and index them."""

from typing import TYPE_CHECKING, Any

import click

from pecia.cli.corpus import corpus_argument
from pecia.cli.dependents import show_touched, touched_by
from pecia.cli.options import given, request_options
from pecia.cli.progress import showing_progress
from pecia.cli.running import Run, print_json, runs
from pecia.shared.contracts.collections import ADD_COUNTS, AddDocumentsRequest
from pecia.shared.contracts.memory import CorpusMemoryOptions
from pecia.shared.text.counts import counted

if TYPE_CHECKING:
    from pecia.shared.readers.corpus import Corpus

_CHOICES = {"replace", "force", "clear_metadata"}


@click.command("add")
@click.argument("collection")
@corpus_argument()
@request_options(AddDocumentsRequest, without=AddDocumentsRequest.model_fields.keys() - _CHOICES)
@request_options(CorpusMemoryOptions)
@runs
def command(run: Run, /, collection: str, corpus: "Corpus", **fields: Any) -> None:
    """Store documents in a collection and index them.

    The collection is created if need be. Adding the same documents again changes nothing.
    """
    with showing_progress():
        job = run.client.add(collection, corpus, **given(fields))
    if run.as_json:
        print_json([job])
        return
    counts = ", ".join(f"{job.summary[name]:,} {name}" for name in ADD_COUNTS if job.summary[name])
    held = run.client.get_collection(collection).documents
    click.echo(f"{counts}. {collection} holds {counted(held, 'document')}.")
    show_touched(touched_by(job))

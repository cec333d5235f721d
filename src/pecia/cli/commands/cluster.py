"""Group near-duplicate texts."""

from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any, get_args

import click

from pecia.cli.cluster_output import format_of, output, show_clusters, show_summary
from pecia.cli.corpus import corpus_argument
from pecia.cli.options import given, request_options
from pecia.cli.progress import showing_progress
from pecia.cli.running import Run, print_json, runs
from pecia.shared.contracts.clusters import (
    CLUSTER,
    Cluster,
    ClusterFormat,
    ClusterOutput,
    ClusterSummary,
)
from pecia.shared.contracts.collections import DocumentFilter
from pecia.shared.contracts.operation import checked
from pecia.shared.contracts.stored_clusters import (
    CLUSTER_COLLECTION,
    EXPORT_CLUSTERS,
    LIST_CLUSTERS,
)
from pecia.shared.errors import BadInputError
from pecia.shared.readers.corpus import Corpus
from pecia.shared.transport.local import LocalTransport

_CLUSTERS_SHOWN = 10

Outcome = tuple[ClusterSummary, list[Cluster]]


@click.command()
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A table (.csv, .tsv, .xlsx, .parquet) with a row for each text, .jsonl with each "
    "cluster in full, or .graphml.",
)
@request_options(ClusterOutput, without=["export", "limit"])
@click.option("--collection", metavar="NAME", help="Cluster a collection, and keep the clusters.")
@request_options(DocumentFilter)
@corpus_argument(required=False)
@runs
def command(run: Run, /, corpus: Corpus, out: Path | None, **fields: Any) -> None:
    """Group near-duplicate texts.

    Without --out it shows the largest clusters, or with --json prints every cluster. With both
    --out and --json it prints a summary.
    """
    if bool(corpus.inputs) == bool(fields["collection"]):
        raise BadInputError("Give either files or --collection.")
    if corpus.inputs and (filters := given(fields).keys() & DocumentFilter.model_fields):
        raise BadInputError(f"--{min(filters).replace('_', '-')} applies only to a --collection.")
    export = format_of(out, get_args(ClusterFormat)) if out else "jsonl" if run.as_json else None
    fields |= {"export": export, "limit": 0 if export else _CLUSTERS_SHOWN}
    with output(out, corpus.inputs) as stream:
        here = isinstance(run.client.transport, LocalTransport)
        work = _in_collection if fields["collection"] else _here if here else _on_server
        summary, largest = work(run, corpus, fields, stream)
    if run.as_json and out:
        print_json([summary])
        return
    show_summary(summary, aside=run.as_json)
    show_clusters(largest)


def _here(run: Run, corpus: Corpus, fields: dict[str, Any], stream: IO[bytes]) -> Outcome:
    """Stream from the files to the output, where a request would hold every text at once."""
    from pecia.services.clustering.export import needs_texts, write_clusters
    from pecia.services.clustering.results import cluster_rows

    options = checked(ClusterOutput, given(fields))
    with ExitStack() as stack:
        stack.enter_context(showing_progress())
        keep_rows = not options.export or needs_texts(options.export, options.detailed)
        results = stack.enter_context(cluster_rows(corpus.rows(), options, keep_rows=keep_rows))
        if options.export:
            write_clusters(stream, options.export, results, options.detailed)
        return results.summary, list(results.largest(options.limit))


def _on_server(run: Run, corpus: Corpus, fields: dict[str, Any], stream: IO[bytes]) -> Outcome:
    reply = run.call(CLUSTER, documents=list(corpus), **fields)
    if reply.export:
        stream.write(reply.export.content)
    return reply.summary, reply.clusters


def _in_collection(run: Run, corpus: Corpus, fields: dict[str, Any], stream: IO[bytes]) -> Outcome:
    export, limit, details = (fields.pop(name) for name in ("export", "limit", "details"))
    job = run.wait(run.call(CLUSTER_COLLECTION, **fields))
    summary = ClusterSummary.model_validate(job.summary)
    stored = {"collection": fields["collection"], "job": job.id}
    if export:
        stream.write(run.call(EXPORT_CLUSTERS, format=export, details=details, **stored).content)
        return summary, []
    return summary, run.call(LIST_CLUSTERS, page_size=limit, **stored).clusters

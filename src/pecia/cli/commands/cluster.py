"""Group near-duplicate texts."""

from pathlib import Path
from typing import IO, Any, get_args

import click

from pecia.cli.cluster_output import format_of, output, show_clusters, show_summary
from pecia.cli.corpus import corpus_argument
from pecia.cli.options import given, request_options
from pecia.cli.running import Run, model_option, print_json, runs, with_reading
from pecia.shared.contracts.clusters import (
    CLUSTER,
    Cluster,
    ClusterFormat,
    ClusterOutput,
    ClusterSummary,
)
from pecia.shared.contracts.collections import DocumentFilter
from pecia.shared.contracts.stored_clusters import (
    CLUSTER_COLLECTION,
    EXPORT_CLUSTERS,
    LIST_CLUSTERS,
)
from pecia.shared.errors import BadInputError
from pecia.shared.readers.corpus import Corpus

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
@model_option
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
        work = _in_collection if fields["collection"] else _in_files
        summary, largest = work(run, corpus, fields, stream)
    if run.as_json and out:
        print_json([with_reading(summary, corpus.report())])
        return
    show_summary(summary, aside=run.as_json)
    show_clusters(largest)


def _in_files(run: Run, corpus: Corpus, fields: dict[str, Any], stream: IO[bytes]) -> Outcome:
    with run.stream(CLUSTER, documents=corpus, **fields) as reply:
        if reply.export:
            reply.export.write(stream)
        return reply.summary, list(reply.clusters)


def _in_collection(run: Run, corpus: Corpus, fields: dict[str, Any], stream: IO[bytes]) -> Outcome:
    export, limit, details = (fields.pop(name) for name in ("export", "limit", "details"))
    job = run.wait(run.call(CLUSTER_COLLECTION, **fields))
    summary = ClusterSummary.model_validate(job.summary)
    stored = {"collection": fields["collection"], "job": job.id}
    if export:
        with run.stream(EXPORT_CLUSTERS, format=export, details=details, **stored) as file:
            file.write(stream)
        return summary, []
    return summary, run.call(LIST_CLUSTERS, page_size=limit, **stored).clusters

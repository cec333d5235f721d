"""Cluster the texts of a request."""

from collections.abc import Iterable
from itertools import starmap

from pecia.services.clustering.export import as_file
from pecia.services.clustering.members import with_differences
from pecia.services.clustering.results import cluster_rows, row_of
from pecia.services.clustering.sweep import sweep
from pecia.shared.compute.memory_tuning import making_many_records
from pecia.shared.context import Context
from pecia.shared.contracts.clusters import (
    Assignment,
    ClusterReply,
    ClusterRequest,
    SweepReply,
    SweepRequest,
    TextsToCluster,
)
from pecia.shared.errors import BadInputError
from pecia.shared.readers.corpus import read_corpus
from pecia.shared.readers.rows import Row


def cluster(context: Context, request: ClusterRequest) -> ClusterReply:
    with cluster_rows(_rows(request), request) as results, making_many_records():
        clusters = results.largest(request.limit)
        return ClusterReply.model_construct(
            summary=results.summary,
            assignments=list(starmap(Assignment, results.assignments())),
            clusters=list(with_differences(clusters) if request.differences else clusters),
            export=request.export and as_file(request.export, results, request.detailed),
        )


def sweep_clusters(context: Context, request: SweepRequest) -> SweepReply:
    return sweep(_rows(request), request)


def _rows(request: TextsToCluster) -> Iterable[Row]:
    if request.files:
        return read_corpus(request.files, request).rows()
    seen: set[str] = set()
    for document in request.documents:
        if document.id in seen:
            raise BadInputError(f'the id "{document.id}" is used twice', field="documents")
        seen.add(document.id)
    if request.documents:
        return map(row_of, request.documents)
    return ((str(number), text, {}) for number, text in enumerate(request.texts, 1))

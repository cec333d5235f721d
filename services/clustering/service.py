"""Cluster the texts of a request."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import starmap

from pecia.services.clustering.export import as_file, needs_texts
from pecia.services.clustering.members import with_differences
from pecia.services.clustering.results import cluster_rows, model_for, row_of
from pecia.services.clustering.sweep import sweep
from pecia.shared.context import Context
from pecia.shared.contracts.clusters import (
    Assignment,
    ClusterReply,
    ClusterRequest,
    SweepReply,
    SweepRequest,
    TextsToCluster,
)
from pecia.shared.contracts.documents import Document
from pecia.shared.errors import BadInputError
from pecia.shared.readers.corpus import Corpus, read_corpus
from pecia.shared.readers.rows import Row


@contextmanager
def cluster(context: Context, request: ClusterRequest) -> Iterator[ClusterReply]:
    keep_rows = request.limit != 0 or needs_texts(request.export, request.detailed)
    model = model_for(context, request)
    with cluster_rows(_rows(request), request, model, keep_rows=keep_rows) as results:
        clusters = results.largest(request.limit)
        yield ClusterReply.model_construct(
            summary=results.summary,
            assignments=starmap(Assignment, results.assignments()),
            clusters=with_differences(clusters) if request.differences else clusters,
            export=request.export and as_file(request.export, results, request.detailed),
        )


def sweep_clusters(context: Context, request: SweepRequest) -> SweepReply:
    return sweep(_rows(request), request)


def _rows(request: TextsToCluster) -> Iterable[Row]:
    if request.files:
        return read_corpus(request.files, request).rows()
    if isinstance(request.documents, Corpus):
        return request.documents.rows()
    if request.documents:
        return map(row_of, _each_id_once(request.documents))
    return ((str(number), text, {}) for number, text in enumerate(request.texts, 1))


def _each_id_once(documents: Iterable[Document]) -> Iterator[Document]:
    seen: set[str] = set()
    for document in documents:
        if document.id in seen:
            raise BadInputError(f'the id "{document.id}" is used twice', field="documents")
        seen.add(document.id)
        yield document

"""Read a clustering that has just been made, row by row or cluster by cluster."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pecia.services.clustering.evaluation import TrueGroups
from pecia.services.clustering.members import DECIMALS, cluster_of, flat_metadata
from pecia.services.clustering.pipeline import Clustering, clustered
from pecia.services.clustering.units import ORIGIN, in_units
from pecia.shared.compute.arrays import Int64s
from pecia.shared.context import Context
from pecia.shared.contracts.cluster_options import ClusterOptions
from pecia.shared.contracts.clusters import Cluster, ClusterMember, ClusterSummary
from pecia.shared.contracts.documents import DESCRIPTIVE_FIELDS, Document
from pecia.shared.contracts.layout import Layout
from pecia.shared.readers.rows import Row
from pecia.shared.text.dates import AS_WRITTEN

if TYPE_CHECKING:
    from pecia.shared.meaning.model import Model

_VALUES_AT_ONCE = 1 << 14


class Results:
    def __init__(self, clustering: Clustering, truth: TrueGroups | None) -> None:
        self.clustering = clustering
        self.summary = ClusterSummary(
            texts=len(clustering.cluster),
            clusters=len(clustering.sizes),
            lone=int(np.count_nonzero(clustering.sizes == 1)),
            blank=int(np.count_nonzero(clustering.corpus.form_of < 0)),
            largest=int(clustering.sizes.max(initial=0)),
            scores=truth.score(clustering.cluster) if truth else None,
        )

    def assignments(self) -> Iterator[tuple[str, int, float]]:
        found = self.clustering
        columns = values_of(found.cluster), values_of(found.certainty)
        return zip(found.corpus.ids(), *columns, strict=True)

    def members(self) -> Iterator[ClusterMember]:
        """In the order given, and without their nearest."""
        return self._members(self.clustering.corpus.rows(), np.arange(self.summary.texts))

    def field_names(self) -> set[str]:
        rows = self.clustering.corpus.rows()
        return {name for _, _, fields in rows for name in flat_metadata(fields)} - {ORIGIN}

    def clusters(self, count: int | None = None) -> Iterator[Cluster]:
        """The largest clusters, or all."""
        found, sizes = self.clustering, self.clustering.sizes[:count]
        order = self.by_cluster()[: sizes.sum()]
        members = self._members(found.corpus.take_rows(order), order)
        links = zip(values_of(order), values_of(found.nearest[order]), strict=True)
        for size in values_of(sizes):
            held, nearest = list(islice(members, size)), dict(islice(links, size))
            ids = {row: member.id for row, member in zip(nearest, held, strict=True)}
            for member, row in zip(held, nearest.values(), strict=True):
                member.nearest = ids.get(row)
            yield cluster_of(held)

    def largest(self, limit: int | None) -> Iterator[Cluster]:
        """Clusters of two or more texts."""
        count = self.summary.clusters - self.summary.lone
        count = count if limit is None else min(limit, count)
        return self.clusters(count) if count else iter(())

    def by_cluster(self) -> Int64s:
        """The rows of each cluster in turn: its representative, then by falling certainty."""
        found = self.clustering
        rank = -found.certainty
        rank[found.representatives] = -np.inf
        return np.lexsort((rank, found.cluster))

    def _members(self, rows: Iterable[Row], order: Int64s) -> Iterator[ClusterMember]:
        found = self.clustering
        columns = found.cluster, found.certainty, found.similarity, found.nearest_similarity
        figures = zip(*(values_of(column[order]) for column in columns), strict=True)
        for (name, text, fields), (cluster, *fit) in zip(rows, figures, strict=True):
            document, start = fields.pop(ORIGIN, (name, 0))
            place = document, start, start + len(text)
            yield ClusterMember(
                name, cluster, text, fit[0], fit[1], fit[2], *place, flat_metadata(fields), []
            )


@contextmanager
def cluster_rows(
    rows: Iterable[Row],
    options: ClusterOptions,
    model: "Model | None" = None,
    *,
    keep_rows: bool = True,
) -> Iterator[Results]:
    """Cluster documents. Without `keep_rows`, only the summary and assignments can be read."""
    if keep_rows:
        rows = map(_without_layout, rows)
    rows = in_units(rows, options.unit)
    truth = TrueGroups(options.truth) if options.truth else None
    rows = truth.noted(rows) if truth else rows
    with clustered(rows, options, keep_rows=keep_rows, model=model) as found:
        yield Results(found, truth)


def model_for(context: Context, options: ClusterOptions) -> "Model | None":
    if not options.meaning:
        return None
    from pecia.shared.meaning.model import model_of

    return model_of(context)


def row_of(document: Document) -> Row:
    names = (*DESCRIPTIVE_FIELDS, AS_WRITTEN)
    known = {name: value for name in names if (value := getattr(document, name))}
    return document.id, document.text, known | {"metadata": document.metadata}


def _without_layout(row: Row) -> Row:
    if type(row[2].get("layout")) is Layout:
        del row[2]["layout"]
    return row


def values_of(column: NDArray[Any]) -> Iterator[Any]:
    """A column as Python's numbers, rounded for people, and never all at once."""
    pieces = (column[at : at + _VALUES_AT_ONCE] for at in range(0, len(column), _VALUES_AT_ONCE))
    if column.dtype.kind == "f":
        pieces = (piece.astype(np.float64).round(DECIMALS) for piece in pieces)
    return chain.from_iterable(piece.tolist() for piece in pieces)

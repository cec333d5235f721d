"""Gather the sides of matches into passages, and the passages into families."""

from dataclasses import dataclass

import numpy as np

from pecia.services.alignment.passages.finding import Found
from pecia.shared.compute.arrays import Int32s, Int64s
from pecia.shared.compute.kernels import kernel
from pecia.shared.compute.union_find import flatten, unite

# Two spans of a document are one passage if they share this much of the longer. It is over a
# half, so a span that holds two passages side by side can never be one with both.
_SAME_PASSAGE = 0.6
_LOOK_BACK = 256


@dataclass(frozen=True)
class Families:
    """`passages` has rows of (document, start, end). Family `f` is rows `bounds[f]:bounds[f + 1]`,
    in time order, and the largest family is first. `sides[m]` are the two rows of match `m`."""

    passages: Int64s
    bounds: Int64s
    sides: Int64s

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def of_matches(self) -> Int64s:
        return self.bounds.searchsorted(self.sides[:, 0], side="right") - 1


def gather_families(found: Found, order: list[int]) -> Families:
    """`order` is the documents' `time_order`."""
    ranks = np.argsort(order).astype(np.int64)
    spans = np.column_stack([ranks[found.documents.ravel()], found.offsets.reshape(-1, 2)])
    parents = np.arange(len(spans), dtype=np.int32)
    _connect(spans, np.lexsort((-spans[:, 2], spans[:, 0] << 32 | spans[:, 1])), parents)
    flatten(parents)

    by_family = np.lexsort((spans[:, 1], parents.astype(np.int64) << 32 | spans[:, 0]))
    passage_of = np.empty(len(spans), np.int64)
    _number_passages(spans, parents, by_family, passage_of)
    firsts = np.flatnonzero(np.diff(passage_of[by_family], prepend=-1))
    passages = spans[by_family[firsts]]
    # A passage's ends are the medians of those its matches give it.
    counts = np.diff(firsts, append=len(spans))
    for column, middle in ((1, (counts - 1) // 2), (2, counts // 2)):
        passages[:, column] = (
            np.sort(passage_of << 32 | spans[:, column])[firsts + middle] & 0xFFFFFFFF
        )

    starts = np.flatnonzero(np.diff(parents[by_family[firsts]], prepend=-1))
    sizes, earliest = np.diff(starts, append=len(passages)), passages[starts]
    ranked = np.lexsort((earliest[:, 1], earliest[:, 0], earliest[:, 1] - earliest[:, 2], -sizes))
    rows = np.argsort(np.repeat(np.argsort(ranked), sizes), kind="stable")
    passages[:, 0] = np.array(order, np.int64)[passages[:, 0]]
    bounds = np.append(0, np.cumsum(sizes[ranked]))
    return Families(passages[rows], bounds, np.argsort(rows)[passage_of].reshape(-1, 2))


@kernel
def _connect(spans: Int64s, by_start: Int64s, parents: Int32s) -> None:
    """Unite the two sides of each match, and each span with the leader that it is most like.

    A span like no leader becomes one. Comparing with leaders alone stops a chain of slightly
    shifted spans from creeping through a document.
    """
    leaders = 0  # they are gathered at the front of `by_start`
    for at in range(len(by_start)):
        span = by_start[at]
        unite(parents, span, span ^ 1)
        start, end = spans[span, 1], spans[span, 2]
        best, best_share = -1, _SAME_PASSAGE
        for earlier in range(leaders - 1, max(leaders - _LOOK_BACK, 0) - 1, -1):
            leader = by_start[earlier]
            if spans[leader, 0] != spans[span, 0] or start - spans[leader, 1] > end - start:
                break
            longer = max(end - start, spans[leader, 2] - spans[leader, 1])
            share = (min(end, spans[leader, 2]) - start) / longer
            if share >= best_share:
                best, best_share = leader, share
        if best >= 0:
            unite(parents, span, best)
        else:
            by_start[leaders] = span
            leaders += 1


@kernel
def _number_passages(spans: Int64s, family: Int32s, by_family: Int64s, passage_of: Int64s) -> None:
    """Spans of one family that mostly overlap in a document are one copy."""
    number, first, reached = -1, 0, 0
    for span in by_family:
        start, end = spans[span, 1], spans[span, 2]
        together = family[span] == family[first] and spans[span, 0] == spans[first, 0]
        if (
            number < 0
            or not together
            or 2 * (reached - start) < min(end - start, reached - spans[first, 1])
        ):
            number, first, reached = number + 1, span, end
        reached = max(reached, end)
        passage_of[span] = number

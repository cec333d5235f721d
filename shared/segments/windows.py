"""Choose the stretches of stored documents that are worth matching against a text."""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int64s
from pecia.shared.compute.kernels import kernel
from pecia.shared.segments import fitted
from pecia.shared.segments.diagonals import Places
from pecia.shared.segments.index import Index


class Windows(NamedTuple):
    """Letters `starts:ends` of documents, sorted and apart."""

    documents: Int64s
    starts: Int64s
    ends: Int64s

    @classmethod
    def over(cls, index: Index, documents: Int64s, starts: Int64s, ends: Int64s) -> "Windows":
        """From stretches that may overlap, or pass the ends of their documents."""
        starts, ends = (
            np.sort(documents << 32 | np.clip(one, 0, index.lengths[documents]))
            for one in (starts, ends)
        )
        opens = starts - np.append(-fitted.BRIDGE - 1, ends[:-1]) > fitted.BRIDGE
        starts, ends = starts[opens], ends[np.roll(opens, -1)]
        return cls(starts >> 32, starts & 0xFFFFFFFF, ends & 0xFFFFFFFF)

    def only(self, which: Bools | slice) -> "Windows":
        return Windows(self.documents[which], self.starts[which], self.ends[which])


def windows_around(index: Index, places: Places, copies: int) -> tuple[Windows, bool]:
    """Windows for at most `copies` places of each piece, and whether strong ones were left."""
    support = places.bits.copy()
    _add_support(*places, support)
    totals = np.bincount(places.documents, places.bits)[places.documents]
    order = np.lexsort((index.lengths[places.documents], -totals, -support, places.pieces))
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order)) - places.pieces[order].searchsorted(places.pieces[order])
    strong = support >= fitted.STRONG_BITS
    taken = (strong & (ranks < copies)) | (
        (ranks < fitted.WEAK_PLACES) & (support >= fitted.LEAST_BITS)
    )
    # A document that is read at all is read wherever it is strong, or its coverage would be wrong.
    taken |= strong & np.isin(places.documents, places.documents[taken])
    documents, pieces, shifts, _ = places.only(taken)
    firsts = pieces * fitted.PIECE + shifts
    margins = np.where(strong[taken], fitted.STRONG_MARGIN, fitted.WEAK_MARGIN)
    windows = Windows.over(index, documents, firsts - margins, firsts + fitted.PIECE + margins)
    return windows, bool((strong & ~taken).any())


@kernel
def _add_support(
    documents: Int64s, pieces: Int64s, shifts: Int64s, bits: Float64s, support: Float64s
) -> None:
    for at in range(len(documents)):
        for other in range(at + 1, len(documents)):
            apart = pieces[other] - pieces[at]
            if documents[other] != documents[at] or apart > fitted.SUPPORTING_PIECES:
                break
            if abs(shifts[other] - shifts[at]) <= fitted.SUPPORTING_DRIFT * apart:
                support[at] += bits[other]
                support[other] += bits[at]

"""The passages that a text shares with stored documents.

The index says where to look. Those windows are then matched as `find` would match them.
"""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from pecia.shared.arrays import Bools, Float64s, Int64s
from pecia.shared.kernels import kernel
from pecia.shared.parallel import batches
from pecia.shared.segments.diagonals import Places
from pecia.shared.segments.index import Index
from pecia.shared.segments.neighbours import PIECE
from pecia.shared.sequences.matching import Rules, match_texts
from pecia.shared.sequences.rarity import Rarity, weigh
from pecia.shared.text.folding import Folded, join
import os
X=lambda n,d: float(os.environ.get(n,d))

# A place is supported by those of the next few pieces on either side that keep to its diagonal.
_SUPPORTING_PIECES = 2
_DRIFT = 64
# About 35 letters in a row. Every such place is read, with room for its passage to go on.
_STRONG_BITS = X('STRONG',450)
_STRONG_MARGIN = 3 * PIECE
# The best few places of each piece are read however weak, down to about ten letters in a row.
_WEAK_PLACES = X('WEAK',4)
_LEAST_BITS = X('LEAST',60)
_WEAK_MARGIN = PIECE // 2
# Windows this near are read as one, so that a match may cross what lies between them.
_BRIDGE = 4 * PIECE
# Letters of windows matched in one go, which bounds the memory.
_BATCH = 1 << 22
# What is common in a collection is judged from this many stretches of it.
_SAMPLES, _SAMPLE_LETTERS = 512, 512

_rarities: WeakKeyDictionary[Index, Rarity] = WeakKeyDictionary()


class Passages(NamedTuple):
    """Sorted by document. `spans[m, side]` is in letters and `offsets[m, side]` in characters,
    where side 0 is the text and side 1 the document."""

    documents: Int64s
    spans: Int64s
    offsets: Int64s
    similarity: Float64s
    bits: Float64s

    def only(self, which: Bools | Int64s | slice) -> "Passages":
        documents, spans, offsets, similarity, bits = self
        return Passages(documents[which], spans[which], offsets[which], similarity[which], bits[which])

    def by_document(self) -> dict[int, "Passages"]:
        cuts = np.flatnonzero(np.diff(self.documents, prepend=-1, append=-1)).tolist()
        return {int(self.documents[a]): self.only(slice(a, b)) for a, b in zip(cuts, cuts[1:])}


class Windows(NamedTuple):
    """Letters `starts:ends` of documents, sorted and apart. `crowded` says that some piece of
    the text has more copies than were taken."""

    documents: Int64s
    starts: Int64s
    ends: Int64s
    crowded: bool


def windows_around(index: Index, places: Places, copies: int) -> Windows:
    """Where to look, given at most `copies` places for each piece of the text."""
    support = places.bits.copy()
    _add_support(*places, support)
    totals = np.bincount(places.documents, places.bits)
    order = np.lexsort((index.lengths[places.documents], -totals[places.documents], -support, places.pieces))
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order)) - places.pieces[order].searchsorted(places.pieces[order])
    strong = support >= _STRONG_BITS
    taken = (strong & (ranks < copies)) | ((ranks < _WEAK_PLACES) & (support >= _LEAST_BITS))
    # A document that is read at all is read wherever it is strong, or its coverage would be wrong.
    taken |= strong & np.isin(places.documents, places.documents[taken])
    documents, pieces, shifts, _ = places.only(taken)
    firsts, margins = pieces * PIECE + shifts, np.where(strong[taken], _STRONG_MARGIN, _WEAK_MARGIN)
    origins, lengths = documents << 32, index.lengths[documents]
    starts = np.sort(origins + np.clip(firsts - margins, 0, lengths))
    ends = np.sort(origins + np.clip(firsts + PIECE + margins, 0, lengths))
    opens = starts - np.append(-_BRIDGE - 1, ends[:-1]) > _BRIDGE
    starts, ends = starts[opens], ends[np.roll(opens, -1)]
    return Windows(starts >> 32, starts & 0xFFFFFFFF, ends & 0xFFFFFFFF, bool((strong & ~taken).any()))


def shared_passages(index: Index, text: Folded, windows: Windows, rules: Rules) -> Passages:
    def match(run: range) -> Passages:
        documents, starts, ends = (column[run.start : run.stop] for column in windows[:3])
        read = map(index.folded, documents.tolist(), starts.tolist(), ends.tolist())
        folded = join([text, *read])
        is_text = np.arange(len(folded)) == 0
        matches = match_texts(
            folded,
            rules,
            apart=[is_text.astype(np.int32)],
            wanted=is_text,
            rarity=_rarity(index) if X('RAR',1) else None,
            searched=index.size,
        )
        window, spans = matches.texts[:, 1] - 1, matches.spans.copy()
        spans[:, 1] += starts[window, None]
        return Passages(documents[window], spans, matches.offsets(folded), matches.similarity, matches.bits)

    runs = batches((windows.ends - windows.starts).tolist(), _BATCH)
    no_spans = np.empty((0, 2, 2), np.int64)
    nothing = Passages(np.empty(0, np.int64), no_spans, no_spans, np.empty(0), np.empty(0))
    found = Passages(*map(np.concatenate, zip(nothing, *map(match, runs), strict=True)))
    return found.only(np.lexsort((found.spans[:, 1, 0], found.spans[:, 0, 0], found.documents)))


def _rarity(index: Index) -> Rarity:
    """From stretches spread evenly over the live letters, or from all of a small collection."""
    if index not in _rarities:
        lengths = np.where(index.live, index.lengths, 0)
        ends = lengths.cumsum()
        places = np.arange(0, index.size, max(index.size // _SAMPLES, _SAMPLE_LETTERS))
        homes = ends.searchsorted(places, "right")
        starts = places - (ends - lengths)[homes]
        letters = np.concatenate(
            [index.letters(home)[start : start + _SAMPLE_LETTERS] for home, start in zip(homes.tolist(), starts.tolist(), strict=True)]
        )
        _rarities[index] = weigh(letters, np.array([0, len(letters)])).rarity
    return _rarities[index]


@kernel
def _add_support(
    documents: Int64s, pieces: Int64s, shifts: Int64s, bits: Float64s, support: Float64s
) -> None:
    for at in range(len(documents)):
        for other in range(at + 1, len(documents)):
            apart = pieces[other] - pieces[at]
            if documents[other] != documents[at] or apart > _SUPPORTING_PIECES:
                break
            if abs(shifts[other] - shifts[at]) <= _DRIFT * apart:
                support[at] += bits[other]
                support[other] += bits[at]

"""Which documents a text of any length may share passages with, and where."""

from dataclasses import dataclass

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int64s, UInt16s
from pecia.shared.compute.kernels import kernel
from pecia.shared.compute.parallel import parallel_map
from pecia.shared.segments import fitted
from pecia.shared.segments.codes import GRAM
from pecia.shared.segments.diagonals import MAX_LETTERS, Places, densest_places
from pecia.shared.segments.index import Found, Index
from pecia.shared.segments.seeds import VOTES_PER_BIT, rare_grams

# Places kept for each piece besides the notable ones, so that memory follows the text's length.
_WEAK_PLACES = 128


@dataclass(frozen=True)
class Neighbours:
    """`perfect` is the chain score that a copy of the text would have."""

    places: Places
    perfect: float

    def chain_scores(self, count: int) -> Float64s:
        """For each of `count` documents, from 0 to 1, how much of the text it follows."""
        documents, pieces, _, bits = self.places
        # Only a piece's best place in a document counts, or a refrain would count many times.
        opens = np.diff(documents << 32 | pieces, prepend=-1) > 0
        best = np.maximum.reduceat(bits, np.flatnonzero(opens))[opens.cumsum() - 1]
        kept = np.flatnonzero(bits == best)
        kept = kept[np.diff(opens.cumsum()[kept], prepend=0) > 0]
        documents, pieces, shifts, bits = self.places.only(kept)
        scores = np.zeros(count)
        _chain(documents, pieces * fitted.PIECE, shifts, np.sqrt(bits), scores)
        return np.minimum(scores / max(self.perfect, 1), 1)


def find_neighbours(
    index: Index, text: UInt16s, allowed: Bools, known: Found | None = None
) -> Neighbours:
    """`known` are the text's 7-grams, if they have been looked up."""

    def place(first: int) -> tuple[Places, float]:
        part = text[first : first + MAX_LETTERS + GRAM - 1]
        grams = known[first : first + MAX_LETTERS] if known else index.grams(part)
        seeds = rare_grams(index, part, grams, fitted.BUDGET)
        found = densest_places(
            seeds, index.leaves(seeds.found), fitted.BAND, fitted.PIECE_BITS, fitted.NOTABLE_BITS
        )
        found = _likeliest(found, allowed)
        # A seed shorter than a 7-gram may begin after the last of them.
        bits = np.append(np.where(grams.counts, 0, np.log2(1 + index.size)), np.zeros(GRAM))
        bits[seeds.starts] = seeds.votes / VOTES_PER_BIT
        perfect = np.sqrt(np.add.reduceat(bits, np.arange(0, len(bits), fitted.PIECE))).sum()
        return found._replace(
            pieces=found.pieces + first // fitted.PIECE, shifts=found.shifts - first
        ), perfect

    firsts = range(0, len(text) - GRAM + 1, MAX_LETTERS)
    parts = parallel_map(place, firsts, stage="Looking up" if len(firsts) > 1 else None)
    nothing = np.empty(0, np.int64)
    columns = zip(
        Places(nothing, nothing, nothing, np.empty(0)), *(one for one, _ in parts), strict=True
    )
    places = Places(*map(np.concatenate, columns))
    if len(parts) > 1:
        places = places.only(np.argsort(places.documents, kind="stable"))
    return Neighbours(places, sum(perfect for _, perfect in parts))


def _likeliest(places: Places, allowed: Bools) -> Places:
    """Drop the weak places of the allowed documents that have least in this part of the text."""
    totals = np.bincount(places.documents, places.bits, len(allowed)) * allowed
    least = np.sort(totals[totals > 0])[-_WEAK_PLACES:][:1]
    likely = totals >= least.max(initial=0)
    kept = places.only(likely.take(places.documents) | (places.bits >= fitted.NOTABLE_BITS))
    return kept.only(allowed[kept.documents])


@kernel
def _chain(
    documents: Int64s, starts: Int64s, shifts: Int64s, totals: Float64s, scores: Float64s
) -> None:
    """`totals` holds each place's own worth before, and that of its best chain after."""
    for at in range(len(documents)):
        document = documents[at]
        before = max(scores[document] - fitted.JUMP_COST, 0.0)
        for other in range(at - 1, max(at - fitted.LOOK_BACK, -1), -1):
            if documents[other] != document:
                break
            free = fitted.FREE_DRIFT * (starts[at] - starts[other])
            drift = abs(shifts[at] - shifts[other]) - free
            before = max(before, totals[other] - fitted.DRIFT_COST * max(drift, 0.0))
        totals[at] += before
        scores[document] = max(scores[document], totals[at])

"""Choose the n-grams of a text that are worth following to their occurrences.

Frequent n-grams cost most and tell least, so each choice spends a budget of occurrences.
"""

from typing import NamedTuple

import numpy as np

from pecia.shared.arrays import Bools, Float64s, Int64s, UInt16s
from pecia.shared.segments.index import Found, Index
from pecia.shared.segments.tree import DEPTH, GRAM

# Each stretch of this many letters has a budget of its own, so that none goes without seeds.
_STRETCH = 128
# A stretch that can afford fewer of its 7-grams than this share needs longer n-grams.
_STARVED = 1 / 8


class Seeds(NamedTuple):
    """N-grams of a text: where each starts, its length, and its nodes."""

    starts: Int64s
    lengths: Int64s
    found: Found

    def only(self, which: Bools) -> "Seeds":
        return Seeds(self.starts[which], self.lengths[which], self.found[which])

    def bits(self, index: Index) -> Float64s:
        """How surprising it is to meet each at a given place."""
        return np.log2(1 + index.size / self.found.counts)


def shortest_rare(paths: Found, budget: int) -> Seeds:
    """From each letter, the shortest n-gram that is within its share of the budget.

    The longest n-gram that occurs at all is taken however frequent it is, since a text with
    thousands of copies has no rare one.
    """
    counts = paths.counts[:, 1:]
    starts = np.arange(len(counts))
    lengths = np.minimum((counts > budget // len(counts)).sum(axis=1) + 1, DEPTH)
    chosen = counts[starts, lengths - 1]
    taken = (chosen > 0) & (chosen <= budget // len(counts))
    longest = np.count_nonzero(counts, axis=1)
    best = np.lexsort((counts[starts, longest - 1], -longest))[0]
    if longest[best] and not taken[best]:
        taken[best], lengths[best] = True, longest[best]
    return Seeds(starts[taken], lengths[taken], paths[starts[taken], lengths[taken]])


def rare_grams(index: Index, text: UInt16s, grams: Found, per_letter: int) -> Seeds:
    """The rarest of the text's `grams`, with about `per_letter` occurrences for each letter."""
    size, budget = len(grams.counts), per_letter * _STRETCH
    counts = np.zeros((-(-size // _STRETCH), _STRETCH), np.int64)
    counts.flat[:size] = grams.counts
    order = np.argsort(counts, axis=1, kind="stable")
    affordable = np.empty(counts.shape, np.bool_)
    spent = np.take_along_axis(counts, order, 1).cumsum(axis=1)
    np.put_along_axis(affordable, order, spent <= budget, 1)
    taken = affordable & (counts > 0)
    starved = taken.sum(axis=1) < _STARVED * np.count_nonzero(counts, axis=1)
    taken[starved] = False
    starts = np.flatnonzero(taken)
    parts = [Seeds(starts, np.full(len(starts), GRAM), grams[starts])]
    for first in np.flatnonzero(starved) * _STRETCH:
        paths = index.paths(text[first : first + _STRETCH + DEPTH - 1])
        longer = shortest_rare(paths[:_STRETCH], budget)
        parts.append(longer._replace(starts=longer.starts + first))
    if len(parts) == 1:
        return parts[0]
    all_starts, lengths, found = zip(*parts, strict=True)
    return Seeds(np.concatenate(all_starts), np.concatenate(lengths), Found.joined(found))

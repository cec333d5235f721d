"""Choose the n-grams of a text that are worth following to their occurrences.

Frequent n-grams cost most and tell least, so each choice spends a budget of occurrences.
"""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Int64s, UInt16s
from pecia.shared.segments.index import Found, Index
from pecia.shared.segments.tree import DEPTH, GRAM

# Each stretch of this many letters has a budget of its own, so that none goes without seeds.
_STRETCH = 128
# A stretch that can afford fewer of its 7-grams than this share needs longer n-grams.
_STARVED = 1 / 8
# With kana.
_IDEOGRAPHS = range(0x3000, 0xA000)
# A much copied passage gives one long n-gram for each block of letters, which votes for half.
_MANY_COPIES = 100
_BLOCK = 16
_COMPANY = 4
VOTES_PER_BIT = 16


class Seeds(NamedTuple):
    """N-grams of a text: where each starts, its length, its nodes, and its evidence.

    Votes are whole numbers, so that their sums do not depend on the order of adding.
    """

    starts: Int64s
    lengths: Int64s
    found: Found
    votes: Int64s

    @classmethod
    def of(
        cls, size: int, starts: Int64s, lengths: Int64s, found: Found, times: int = 1
    ) -> "Seeds":
        """Each votes with the surprise of meeting it at a given one of `size` places."""
        bits = times * np.log2(1 + size / found.counts)
        return cls(starts, lengths, found, (VOTES_PER_BIT * bits).astype(np.int64))

    def only(self, which: Bools) -> "Seeds":
        return Seeds(self.starts[which], self.lengths[which], self.found[which], self.votes[which])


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
    starts, lengths = starts[taken], lengths[taken]
    return Seeds.of(int(paths.counts[0, 0]), starts, lengths, paths[starts, lengths])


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
    starved |= _in_ideographs(text, len(counts))
    taken[starved] = False
    # An n-gram that outnumbers the documents many times over is a pattern, as in a table.
    most = budget + 2 * int(np.count_nonzero(index.live))
    starts = np.flatnonzero(taken)
    parts = [Seeds.of(index.size, starts, np.full(len(starts), GRAM), grams[starts])]
    for first in np.flatnonzero(starved) * _STRETCH:
        paths = index.paths(text[first : first + _STRETCH + DEPTH - 1])
        other = shortest_rare(paths[:_STRETCH], budget)
        other = other.only(other.found.counts < most)
        parts.append(other._replace(starts=other.starts + first))
    passed_over = ((counts > 0) & ~taken).ravel()
    if copied := _much_copied(index, text, passed_over, most):
        parts = [one.only(~np.isin(one.starts, copied.starts)) for one in parts] + [copied]
    if len(parts) == 1:
        return parts[0]
    all_starts, lengths, found, votes = zip(*parts, strict=True)
    joined = np.concatenate(all_starts), np.concatenate(lengths), Found.joined(found)
    return Seeds(*joined, np.concatenate(votes))


def _in_ideographs(text: UInt16s, stretches: int) -> Bools:
    """Where seven letters are a whole clause, so that shorter n-grams are needed."""
    firsts = np.arange(stretches) * _STRETCH
    dense = np.add.reduceat(
        (text >= _IDEOGRAPHS.start) & (text < _IDEOGRAPHS.stop), firsts, dtype=int
    )
    sizes = np.full(stretches, _STRETCH)
    sizes[-1:] = len(text) - firsts[-1:]
    return np.asarray(2 * dense > sizes)


def _much_copied(index: Index, text: UInt16s, passed_over: Bools, most: int) -> Seeds | None:
    """A passage with hundreds of copies has no rare n-gram, but several long ones near together."""
    blocks = passed_over.reshape(-1, _BLOCK)[:, : DEPTH - GRAM + 1].all(axis=1)
    starts = _in_company(np.flatnonzero(blocks)) * _BLOCK
    if not len(starts):
        return None
    found = index.paths(text, starts)[:, DEPTH]
    copies = (found.counts > _MANY_COPIES) & (found.counts < most)
    kept = np.isin(starts, _in_company(starts[copies] // _BLOCK) * _BLOCK)
    lengths = np.full(np.count_nonzero(kept), DEPTH)
    return (
        Seeds.of(index.size, starts[kept], lengths, found[kept], _BLOCK // 2)
        if kept.any()
        else None
    )


def _in_company(blocks: Int64s) -> Int64s:
    """Those that are one of `_COMPANY` within a stretch. Fewer are a stock phrase."""
    near = blocks[_COMPANY - 1 :] - blocks[: 1 - _COMPANY] < _STRETCH // _BLOCK
    return blocks.take(np.unique(np.flatnonzero(near)[:, None] + np.arange(_COMPANY)))

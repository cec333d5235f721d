"""Choose the n-grams of a text that are worth following to their occurrences.

Frequent n-grams cost most and tell least, so each choice spends a budget of occurrences.
"""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Int64s, UInt16s
from pecia.shared.segments import fitted
from pecia.shared.segments.codes import DEPTH, GRAM
from pecia.shared.segments.index import Found, Index

# With kana.
_IDEOGRAPHS = range(0x3000, 0xA000)
VOTES_PER_BIT = 16
_IN_STRETCH = np.arange(fitted.STRETCH)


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

    def only(self, kept: Bools) -> "Seeds":
        which = kept.nonzero()[0]
        return Seeds(self.starts[which], self.lengths[which], self.found[which], self.votes[which])


def shortest_rare(paths: Found, size: int, budget: int) -> Seeds:
    """From each letter, the shortest n-gram that is within its share of the budget.

    The longest n-gram that occurs at all is taken however frequent it is, since a text with
    thousands of copies has no rare one.
    """
    counts = paths.counts
    starts = np.arange(len(counts))
    lengths = np.minimum((counts > budget // len(counts)).sum(axis=1) + 1, DEPTH)
    chosen = counts[starts, lengths - 1]
    taken = (chosen > 0) & (chosen <= budget // len(counts))
    longest = np.count_nonzero(counts, axis=1)
    best = np.lexsort((counts[starts, longest - 1], -longest))[0]
    if longest[best] and not taken[best]:
        taken[best], lengths[best] = True, longest[best]
    starts, lengths = starts[taken], lengths[taken]
    return Seeds.of(size, starts, lengths, paths[starts, lengths - 1])


def rare_grams(index: Index, text: UInt16s, grams: Found, per_letter: int) -> Seeds:
    """The rarest of the text's `grams`, with about `per_letter` occurrences for each letter."""
    budget = per_letter * fitted.STRETCH
    stretches = -(-len(grams.counts) // fitted.STRETCH)
    counts = np.zeros(stretches * fitted.STRETCH, np.int64)
    counts[: len(grams.counts)] = grams.counts
    # Each count with its place, so that of equals the earlier is afforded.
    keys = (counts * fitted.STRETCH).reshape(-1, fitted.STRETCH) + _IN_STRETCH
    ordered = np.sort(keys)
    spent = (ordered // fitted.STRETCH).cumsum(axis=1)
    dearest = (ordered * (spent <= budget) - (spent > budget)).max(axis=1, initial=-1)
    occurs = keys >= fitted.STRETCH
    taken = (keys <= dearest[:, None]) & occurs
    too_common = taken.sum(axis=1) < fitted.LEAST_AFFORDED * occurs.sum(axis=1)
    if text.max(initial=0) >= _IDEOGRAPHS.start:
        too_common |= _in_ideographs(text, stretches)
    taken[too_common] = False
    # An n-gram that outnumbers the documents many times over is a pattern, as in a table.
    most = budget + 2 * int(np.count_nonzero(index.live))
    starts = taken.ravel().nonzero()[0]
    parts = [Seeds.of(index.size, starts, np.full(len(starts), GRAM), grams[starts])]
    for first in too_common.nonzero()[0] * fitted.STRETCH:
        paths = index.paths(text[first : first + fitted.STRETCH + DEPTH - 1])
        other = shortest_rare(paths[: fitted.STRETCH], index.size, budget)
        other = other.only(other.found.counts < most)
        parts.append(other._replace(starts=other.starts + first))
    passed_over = (occurs & ~taken).ravel()
    if copied := _much_copied(index, text, passed_over, most):
        parts = [one.only(~np.isin(one.starts, copied.starts)) for one in parts] + [copied]
    if len(parts) == 1:
        return parts[0]
    all_starts, lengths, found, votes = zip(*parts, strict=True)
    joined = np.concatenate(all_starts), np.concatenate(lengths), Found.joined(found)
    return Seeds(*joined, np.concatenate(votes))


def _in_ideographs(text: UInt16s, stretches: int) -> Bools:
    """Where seven letters are a whole clause, so that shorter n-grams are needed."""
    firsts = np.arange(stretches) * fitted.STRETCH
    dense = np.add.reduceat(
        (text >= _IDEOGRAPHS.start) & (text < _IDEOGRAPHS.stop), firsts, dtype=int
    )
    sizes = np.full(stretches, fitted.STRETCH)
    sizes[-1:] = len(text) - firsts[-1:]
    return np.asarray(2 * dense > sizes)


def _much_copied(index: Index, text: UInt16s, passed_over: Bools, most: int) -> Seeds | None:
    """A passage with hundreds of copies has no rare n-gram, but several long ones near together."""
    blocks = passed_over.reshape(-1, fitted.COPIED_BLOCK)[:, : DEPTH - GRAM + 1].all(axis=1)
    starts = _near_together(np.flatnonzero(blocks)) * fitted.COPIED_BLOCK
    if not len(starts):
        return None
    found = index.find(text, starts, DEPTH)
    copies = (found.counts > fitted.MANY_COPIES) & (found.counts < most)
    kept = np.isin(
        starts, _near_together(starts[copies] // fitted.COPIED_BLOCK) * fitted.COPIED_BLOCK
    )
    lengths = np.full(np.count_nonzero(kept), DEPTH)
    return (
        Seeds.of(index.size, starts[kept], lengths, found[kept], fitted.COPIED_BLOCK // 2)
        if kept.any()
        else None
    )


def _near_together(blocks: Int64s) -> Int64s:
    """Those that are one of `LEAST_COPIED_BLOCKS` within a stretch."""
    least = fitted.LEAST_COPIED_BLOCKS
    near = blocks[least - 1 :] - blocks[: 1 - least] < fitted.STRETCH // fitted.COPIED_BLOCK
    if not near.any():
        return blocks[:0]
    return blocks.take(np.unique(np.flatnonzero(near)[:, None] + np.arange(least)))

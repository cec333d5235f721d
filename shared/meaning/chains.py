"""Join pairs of sentences that follow each other in both texts into passages."""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Float64s, Int32s, Int64s
from pecia.shared.compute.kernels import kernel
from pecia.shared.meaning import fitted
from pecia.shared.meaning.sides import Sides
from pecia.shared.meaning.tiles import Pairs

# A passage goes on over so many sentences of either side that have no partner.
LONGEST_GAP = 5


class Chain(NamedTuple):
    score: float
    pairs: Pairs


def chains_of(sides: Sides, pairs: Pairs, least: float) -> list[Chain]:
    """The best first. No two of them have sentences of both sides in common."""
    a, b, least = sides.a, sides.b, max(float(least), 0.0)
    ends = pairs.spans[:, 0, 1].astype(np.int64) << 32 | pairs.spans[:, 1, 1]
    order = np.argsort(ends, kind="stable")
    pairs = pairs.take(order)
    totals, before = _best_paths(
        a.runs, b.runs, pairs, ends[order], fitted.GAP_OPEN, fitted.GAP_COST
    )
    good = np.flatnonzero(totals >= least)
    good = good[np.argsort(-totals[good], kind="stable")]
    members, bounds, scores = _trace(totals, before, good, least)
    chains = []
    taken: dict[tuple[int, int], list[list[int]]] = {}
    for at in np.argsort(-scores, kind="stable").tolist():
        rows = members[bounds[at] : bounds[at + 1]][::-1]
        spans = pairs.spans[rows]
        (top, left), (bottom, right) = spans[0, :, 0].tolist(), spans[-1, :, 1].tolist()
        others = taken.setdefault((a.runs[top, 0], b.runs[left, 0]), [])
        if not any(top < o[1] and o[0] < bottom and left < o[3] and o[2] < right for o in others):
            others.append([top, bottom, left, right])
            chains.append(Chain(float(scores[at]), pairs.take(rows)))
    return chains


@kernel
def _best_paths(
    a_runs: Int64s, b_runs: Int64s, pairs: Pairs, ends: Int64s, opening: float, cost: float
) -> tuple[Float64s, Int32s]:
    """For each pair, the score of the best chain that ends with it, and the pair before it."""
    totals, before = np.zeros(len(ends)), np.full(len(ends), -1, np.int32)
    for at in range(len(ends)):
        i, j = np.int64(pairs.spans[at, 0, 0]), np.int64(pairs.spans[at, 1, 0])
        left = max(j - LONGEST_GAP, b_runs[j, 0] + 1)
        for row in range(max(i - LONGEST_GAP, a_runs[i, 0] + 1), i + 1):
            other = np.searchsorted(ends[:at], row << 32 | left)
            while other < at and ends[other] <= row << 32 | j:
                gap = i - row + j - pairs.spans[other, 1, 1]
                total = totals[other] - (opening + cost * gap if gap else 0.0)
                if total > totals[at]:
                    totals[at], before[at] = total, other
                other += 1
        totals[at] += pairs.scores[at]
    return totals, before


@kernel
def _trace(
    totals: Float64s, before: Int32s, lasts: Int64s, least: float
) -> tuple[Int64s, Int64s, Float64s]:
    """Chain `c` is `members[bounds[c]:bounds[c + 1]]`, backwards. It ends at a better one."""
    used = np.zeros(len(totals), np.bool_)
    members, bounds = np.empty(len(totals), np.int64), np.zeros(len(lasts) + 1, np.int64)
    scores, count = np.empty(len(lasts)), 0
    for last in lasts:
        at, end, score, reached = last, bounds[count], 0.0, bounds[count]
        while at >= 0 and not used[at]:
            used[at], members[reached] = True, at
            reached, at = reached + 1, before[at]
            own = totals[last] - (totals[at] if at >= 0 else 0.0)
            if own > score:
                score, end = own, reached
        if score > least:
            scores[count], bounds[count + 1] = score, end
            count += 1
    return members, bounds[: count + 1], scores[:count]

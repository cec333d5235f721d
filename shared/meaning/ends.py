"""Cut off the ends of a chain that agree far less than the rest of it does.

A loose translation is weak throughout. Beside a close one, a weak pair is only a neighbour.
"""

from collections.abc import Iterator

import numpy as np

from pecia.shared.meaning import fitted
from pecia.shared.meaning.chains import Chain
from pecia.shared.meaning.sides import Sides


def trimmed(sides: Sides, chains: list[Chain], least: float, share: float) -> list[Chain]:
    """The best stretch of each chain, and any other of it that scores `least` by itself.

    Ends must score this share of what is typical of their chain.
    """
    return [part for chain in chains for part in _stretches(sides, chain, least, share)]


def _stretches(sides: Sides, chain: Chain, least: float, share: float) -> Iterator[Chain]:
    spans, scores = chain.pairs
    sizes = np.sqrt(np.diff(sides.a.bounds[spans[:, 0]]) + np.diff(sides.b.bounds[spans[:, 1]]))
    typical = np.average(scores / sizes.ravel(), weights=scores.clip(1e-6))
    gaps = np.append(0, (spans[1:, :, 0] - spans[:-1, :, 1]).sum(axis=1))
    gap_costs = np.where(gaps, fitted.GAP_OPEN + fitted.GAP_COST * gaps, 0)
    totals = np.cumsum(scores - share * typical * sizes.ravel() - gap_costs)
    before = np.append(0, totals[:-1]) - gap_costs
    left = [(0, len(scores))]
    while left:
        first, end = left.pop()
        if scores[first:end].clip(0).sum() < least:
            continue
        last = first + int(np.argmax(totals[first:end] - np.minimum.accumulate(before[first:end])))
        start = first + int(np.argmin(before[first : last + 1]))
        score = scores[start : last + 1].sum() - gap_costs[start + 1 : last + 1].sum()
        if end - first == len(scores):
            yield Chain(chain.score, chain.pairs.take(np.arange(start, last + 1)))
        elif score >= least:
            yield Chain(float(score), chain.pairs.take(np.arange(start, last + 1)))
        else:
            continue
        left += [(a, b) for a, b in ((first, start), (last + 1, end)) if a < b]

"""Cut off the ends of a chain that agree far less than the rest of it does.

A loose translation is weak throughout. Beside a close one, a weak pair is only a neighbour.
"""

from collections.abc import Iterator

import numpy as np

from pecia.shared.meaning import fitted
from pecia.shared.meaning.chains import Chain
from pecia.shared.meaning.sides import Sides
from pecia.shared.meaning.tiles import SHAPES, Pairs, scores_of


def trimmed(sides: Sides, chains: list[Chain], least: float, share: float) -> list[Chain]:
    """The best stretch of each chain, and any other of it that scores `least` by itself.

    Ends must score this share of what is typical of their chain.
    """
    return [part for chain in chains for part in _stretches(sides, chain, least, share)]


def without_strays(sides: Sides, chain: Chain) -> Chain:
    """A headline with no stop runs into the sentence after it. The other side's sentence before
    the passage then makes up the length, though none of its words belong."""
    spans = chain.pairs.spans.copy()
    for end, pair in enumerate((spans[0], spans[-1])):
        shapes = np.array([one for one in SHAPES if (one <= np.diff(pair).ravel()).all()])
        if len(shapes) > 1:
            shorter = np.repeat(pair[None], len(shapes), axis=0)
            shorter[..., end] = pair[:, 1 - end] + (2 * end - 1) * shapes
            pair[:] = shorter[::-1][scores_of(sides, shorter, fitted.END_PAIRS)[::-1].argmax()]
    return Chain(chain.score, Pairs(spans, chain.pairs.scores))


def _stretches(sides: Sides, chain: Chain, least: float, share: float) -> Iterator[Chain]:
    spans, scores = chain.pairs
    pieces = np.diff(sides.a.bounds[spans[:, 0]]) + np.diff(sides.b.bounds[spans[:, 1]])
    # Two illegible sentences within a passage have no pieces.
    sizes = np.sqrt(pieces.ravel().clip(1))
    typical = np.average(scores / sizes, weights=scores.clip(1e-6))
    gaps = np.append(0, (spans[1:, :, 0] - spans[:-1, :, 1]).sum(axis=1))
    gap_costs = np.where(gaps, fitted.GAP_OPEN + fitted.GAP_COST * gaps, 0)
    totals = np.cumsum(scores - share * typical * sizes - gap_costs)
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

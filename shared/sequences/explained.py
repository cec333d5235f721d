"""How well other matches explain a match's letters.

Two texts may each use a formula ("and the rest of his acts, are they not written…") without one
copying the other. Each then agrees as well, or better, with some third place.
"""

import numpy as np

from pecia.shared.compute.arrays import Bools, Float32s, Float64s, Int64s
from pecia.shared.compute.kernels import kernel
from pecia.shared.sequences import fitted
from pecia.shared.sequences.paths import A_START, B_END, B_START, SCORE, spans_of

# Letters are taken 2**4 at a time.
_CELL_BITS = 4


def more_than_formulas(matches: Int64s, similarity: Float64s, margin: Float64s) -> Bools:
    """`margin` is each match's evidence over what it would need alone.

    A close match is never a formula, as it may be the most reprinted of texts.
    """
    more = fitted.EXPLAINED * explained_shares(matches) * (1 - similarity)
    return np.asarray((similarity >= fitted.CLOSE) | (margin >= 1 + more))


def explained_shares(matches: Int64s) -> Float64s:
    """From 0, where no other match meets it, to 1, where both sides have as good a one."""
    matches, shares = _closed_up(matches), np.zeros(len(matches))
    cells = (spans_of(matches).max(initial=0) >> _CELL_BITS) + 1
    _explain(matches, np.zeros((cells, 2), np.float32), shares)
    return shares


def _closed_up(matches: Int64s) -> Int64s:
    """Without the cells that no match has, so that the memory does not grow with the corpus."""
    spans = spans_of(matches).reshape(-1, 2)
    order, moved = spans[:, 0].argsort(), np.empty(len(spans), np.int64)
    firsts, lasts = (spans[order] - (0, 1)).T >> _CELL_BITS
    reached = np.append(0, np.maximum.accumulate(lasts) + 1)[:-1]
    moved[order] = (firsts - reached).clip(0).cumsum() << _CELL_BITS
    closed = matches.copy()
    closed[:, A_START : B_END + 1] -= moved.repeat(2).reshape(-1, 4)
    return closed


@kernel
def _explain(matches: Int64s, best: Float32s, shares: Float64s) -> None:
    """`best[cell]` are the two highest scores a letter among the matches over that cell."""
    for match in range(len(matches)):
        for side in range(A_START, B_START + 1, B_START - A_START):
            start, end = matches[match, side], matches[match, side + 1]
            own = np.float32(matches[match, SCORE] / (end - start))
            for cell in range(start >> _CELL_BITS, ((end - 1) >> _CELL_BITS) + 1):
                best[cell, 1] = max(best[cell, 1], min(best[cell, 0], own))
                best[cell, 0] = max(best[cell, 0], own)
    for match in range(len(matches)):
        for side in range(A_START, B_START + 1, B_START - A_START):
            start, end = matches[match, side], matches[match, side + 1]
            own = np.float32(matches[match, SCORE] / (end - start))
            first, last, total = start >> _CELL_BITS, (end - 1) >> _CELL_BITS, 0.0
            for cell in range(first, last + 1):
                total += min(1.0, best[cell, int(best[cell, 0] == own)] / own)
            shares[match] += total / (last - first + 1) / 2

"""Barton-Sternberg multiple alignment of one window.

An alignment is `rows[witness, column]`, holding symbols from 0 and GAP.
"""

import numpy as np

from pecia.services.consensus.fitted import BAND, BAND_SHARE, GAP_OPENING, INDEL, KINDRED
from pecia.shared.compute.arrays import Float64s, Int32s, Int64s
from pecia.shared.compute.kernels import inner_kernel

GAP = -1
_BOTH, _COLUMN, _SYMBOL = 0, 1, 2


@inner_kernel
def align_window(symbols: Int32s, bounds: Int64s, weights: Float64s, kinds: Int32s) -> Int32s:
    """Add each sequence `symbols[bounds[i] : bounds[i + 1]]` to the profile of those before it,
    then take each out and align it again to all the others.
    """
    count = len(bounds) - 1
    rows = np.empty((count, 0), np.int32)
    for step in range(count if count < 3 else 2 * count - 1):
        row = step % count
        sequence = symbols[bounds[row] : bounds[row + 1]]
        rows = _realign(rows, row, min(step + 1, count), sequence, weights, kinds)
    return rows


@inner_kernel
def _realign(
    rows: Int32s, row: int, placed: int, sequence: Int32s, weights: Float64s, kinds: Int32s
) -> Int32s:
    # savings[column, symbol] and savings[column, alphabet + kind]: weight that agrees with it.
    alphabet = len(kinds)
    savings = np.zeros((rows.shape[1], 2 * alphabet))
    filled = np.zeros(rows.shape[1] + 1)
    kept = np.empty(rows.shape[1], np.int32)
    width, total = 0, 0.0
    for other in range(placed):
        total += weights[other] if other != row else 0.0
    for column in range(rows.shape[1]):
        for other in range(placed):
            symbol = rows[other, column]
            if other != row and symbol != GAP:
                savings[width, symbol] += weights[other] * KINDRED
                savings[width, alphabet + kinds[symbol]] += weights[other] * (1 - KINDRED)
                filled[width] += weights[other]
        kept[width] = column
        width += filled[width] > 0
    moves = _cheapest_moves(savings, filled[:width], total, sequence, kinds)
    merged = np.full((len(rows), len(moves)), GAP, np.int32)
    column = at = 0
    for out in range(len(moves)):
        move = moves[len(moves) - 1 - out]
        if move != _SYMBOL:
            for other in range(placed):
                merged[other, out] = rows[other, kept[column]]
            column += 1
        merged[row, out] = GAP if move == _COLUMN else sequence[at]
        at += move != _COLUMN
    return merged


@inner_kernel
def _cheapest_moves(
    savings: Float64s, filled: Float64s, total: float, sequence: Int32s, kinds: Int32s
) -> Int32s:
    """Banded Needleman-Wunsch of a sequence against a profile; its moves, last first."""
    width, length, alphabet = len(filled), len(sequence), len(kinds)
    stray = BAND + min(width, length) // BAND_SHARE
    below, above = min(0, length - width) - stray, max(0, length - width) + stray
    came = np.empty((width + 1, length + 1), np.uint8)
    costs = np.full(length + 1, np.inf)
    for at in range(min(length, above) + 1):
        costs[at], came[0, at] = total * (at * INDEL + GAP_OPENING * (at > 0)), _SYMBOL
    came[0, 0] = _BOTH
    for column in range(1, width + 1):
        here = filled[column - 1]
        unmatched = here + (total - here) * INDEL
        first = max(0, column + below)
        diagonal, sideways = costs[first - 1] if first else np.inf, np.inf
        for at in range(first, min(length, column + above) + 1):
            best, move = diagonal + unmatched, _BOTH
            if at:
                symbol = sequence[at - 1]
                best -= savings[column - 1, symbol] + savings[column - 1, alphabet + kinds[symbol]]
            diagonal = costs[at]
            down = diagonal + here * (INDEL + GAP_OPENING * (came[column - 1, at] != _COLUMN))
            if down < best:
                best, move = down, _COLUMN
            if sideways < best:
                best, move = sideways, _SYMBOL
            costs[at], came[column, at] = best, move
            sideways = best + total * (INDEL + GAP_OPENING * (move != _SYMBOL))
    moves = np.empty(width + length, np.int32)
    column, at, count = width, length, 0
    while column or at:
        move = came[column, at]
        moves[count] = move
        column, at, count = column - (move != _SYMBOL), at - (move != _COLUMN), count + 1
    return moves[:count]

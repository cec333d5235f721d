"""The book's own vocabulary and habits, as counts of the character n-grams in a draft of it.

An n-gram counts as much as the least certain of its columns, so a doubtful reading teaches little.

table[slot]   a check word from the n-gram's hash, and its count in 1/UNIT
hashes[n]     the hash of the last n symbols
weights[n]    what the last n symbols count for; weights[0] carries doubt across deleted columns
"""

import numpy as np

from pecia.services.consensus.model.multiple import GAP
from pecia.shared.compute.arrays import Float32s, Int32s, Int64s, UInt32s, UInt64s
from pecia.shared.compute.kernels import kernel, lean_kernel

UNIT = 16
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
# A full table drops the n-gram rather than search on.
_PROBES = 8


def order_for(bits: float) -> int:
    """About a word and its edges: 8 letters of English, 4 characters of Chinese."""
    return min(max(round(36 / bits), 3), 8)


def count_grams(draft: Int32s, certainty: Float32s, order: int) -> UInt32s:
    # Long texts repeat themselves, so they need fewer slots a character.
    slots = max(min(2 * order * len(draft), 1 << 22), 2 * len(draft), 2)
    table = np.zeros((1 << (slots - 1).bit_length(), 2), np.uint32)
    _count(draft, certainty, order, table)
    return table


@lean_kernel
def extend(hashes: UInt64s, symbol: int, extended: UInt64s) -> None:
    for n in range(len(hashes) - 1, 0, -1):
        mixed = (hashes[n - 1] + np.uint64(symbol + 1)) * _MULTIPLIER
        extended[n] = mixed ^ (mixed >> np.uint64(32))


@lean_kernel
def advance(hashes: UInt64s, weights: Int64s, symbol: int, certainty: float) -> None:
    """Read one column of the draft."""
    weights[0] = min(weights[0], int(certainty * UNIT + 0.5))
    if symbol != GAP:
        extend(hashes, symbol, hashes)
        for n in range(len(weights) - 1, 0, -1):
            weights[n] = min(weights[n - 1], weights[0])
        weights[0] = UNIT


@lean_kernel
def slot_of(table: UInt32s, gram: np.uint64) -> int:
    """The n-gram's slot, an empty one where it would go, or -1."""
    check, first = np.uint32(gram >> np.uint64(32)) | np.uint32(1), np.int64(gram >> np.uint64(1))
    for probe in range(_PROBES):
        slot = int(first + probe) & (len(table) - 1)
        if table[slot, 0] == check or table[slot, 0] == 0:
            return slot
    return -1


@kernel
def _count(draft: Int32s, certainty: Float32s, order: int, table: UInt32s) -> None:
    hashes, weights = np.zeros(order + 1, np.uint64), np.zeros(order + 1, np.int64)
    for column in range(len(draft)):
        advance(hashes, weights, draft[column], certainty[column])
        for n in range(1, order + 1 if draft[column] != GAP else 0):
            slot = slot_of(table, hashes[n]) if weights[n] else -1
            if slot >= 0:
                table[slot, 0] = np.uint32(hashes[n] >> np.uint64(32)) | np.uint32(1)
                table[slot, 1] += weights[n]

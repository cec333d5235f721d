"""The words of a vocabulary that are a letter away from a misread or inflected one."""

from collections.abc import Sequence

import numpy as np

from pecia.shared.compute.arrays import Int32s, Int64s, UInt32s, UInt64s
from pecia.shared.compute.kernels import kernel

# Shorter words are a letter away from too many.
SHORTEST = 5
_PIECE_BITS = np.uint64(22)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def spelling_table(vocabulary: Sequence[str]) -> UInt64s:
    """In order, the hashes of each word and of what it is without each letter, over its number."""
    pieces = np.flatnonzero([len(one) >= SHORTEST and one.isalpha() for one in vocabulary])
    keys, bounds = _keys([vocabulary[piece] for piece in pieces.tolist()])
    return np.sort(keys | pieces.astype(np.uint64).repeat(np.diff(bounds)))


def near_spellings(table: UInt64s, words: Sequence[str]) -> Int32s:
    """For each word the nearest, and of those the commonest, or -1."""
    keys, bounds = _keys(words)
    order = np.argsort(keys)
    found = np.empty_like(keys)
    found[order] = table[table.searchsorted(keys[order]).clip(max=len(table) - 1)] ^ keys[order]
    best = np.minimum.reduceat(found, bounds[:-1])
    return np.where(best >> _PIECE_BITS, -1, best.astype(np.int32))


def _keys(words: Sequence[str]) -> tuple[UInt64s, Int64s]:
    lower = [f"{word.lower()} " for word in words]
    bounds = np.cumsum([0, *map(len, lower)])
    codes = np.frombuffer("".join(lower).encode("utf-32-le"), np.uint32)
    return _hashes(codes, bounds), bounds


@kernel
def _hashes(codes: UInt32s, bounds: Int64s) -> UInt64s:
    """For each character, the hash of its word without it. Each word ends in a space."""
    hashes = np.empty(len(codes), np.uint64)
    for word in range(len(bounds) - 1):
        for without in range(bounds[word], bounds[word + 1]):
            hashed = np.uint64(0)
            for at in range(bounds[word], bounds[word + 1] - 1):
                if at != without:
                    hashed = ((hashed ^ hashed >> np.uint64(32)) + codes[at]) * _MULTIPLIER
            hashes[without] = hashed >> _PIECE_BITS << _PIECE_BITS
    return hashes

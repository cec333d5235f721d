"""Find where in each document a short text's seeds fall together."""

from typing import NamedTuple

import numpy as np

from pecia.shared.arrays import Int32s, Int64s
from pecia.shared.kernels import kernel
from pecia.shared.segments.index import Index
from pecia.shared.segments.seeds import Seeds

# A key is a document, a diagonal and a seed's number, so one sort brings neighbours together.
# A text may thus have 4,096 seeds, and a document 2**28 letters.
_SEED_BITS = 12
MAX_SEEDS = 1 << _SEED_BITS
_DIAGONAL_BITS = 28
# Votes are whole numbers, so that their sums do not depend on the order of adding.
VOTES_PER_BIT = 16


class Places(NamedTuple):
    """For each document with a seed: its best votes, and where the text would begin there."""

    documents: Int64s
    votes: Int64s
    starts: Int64s


def densest_places(index: Index, seeds: Seeds, band: int) -> Places:
    """Each seed votes with its rarity. Seeds agree if their diagonals are within `band`."""
    weights = (seeds.bits(index) * VOTES_PER_BIT).astype(np.int64)
    leaves = index.leaves(seeds.found)
    keys = np.empty(len(leaves.nodes), np.uint64)
    _pack(*leaves, seeds.starts, keys.view(np.int64))
    keys.sort()
    out = np.zeros((3, min(len(keys), len(index.live))), np.int64)
    return Places(*out[:, : _vote(keys.view(np.int64), weights, band, out)])


@kernel
def _pack(seeds: Int32s, documents: Int32s, places: Int32s, starts: Int64s, keys: Int64s) -> None:
    for at in range(len(keys)):
        diagonal = places[at] - starts[seeds[at]] + MAX_SEEDS
        keys[at] = (documents[at] << _DIAGONAL_BITS | diagonal) << _SEED_BITS | seeds[at]


@kernel
def _vote(keys: Int64s, weights: Int64s, band: int, out: Int64s) -> int:
    """Write the rows of `Places`, and return their length. A seed votes once in a band."""
    held = np.zeros(len(weights), np.int64)
    count = low = votes = 0
    for high in range(len(keys)):
        while (keys[high] >> _SEED_BITS) - (keys[low] >> _SEED_BITS) > band:
            seed = keys[low] & MAX_SEEDS - 1
            held[seed] -= 1
            votes -= weights[seed] * (held[seed] == 0)
            low += 1
        seed = keys[high] & MAX_SEEDS - 1
        votes += weights[seed] * (held[seed] == 0)
        held[seed] += 1
        document = keys[high] >> _SEED_BITS + _DIAGONAL_BITS
        count += count == 0 or out[0, count - 1] != document
        if votes > out[1, count - 1]:
            middle = keys[(low + high) >> 1] >> _SEED_BITS & (1 << _DIAGONAL_BITS) - 1
            out[0, count - 1], out[1, count - 1] = document, votes
            out[2, count - 1] = middle - MAX_SEEDS
    return count

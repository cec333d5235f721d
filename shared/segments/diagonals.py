"""Find where in each document the seeds of a text, or of each piece of it, fall together."""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int32s, Int64s, unsigned
from pecia.shared.compute.kernels import kernel
from pecia.shared.segments.index import Leaves
from pecia.shared.segments.seeds import VOTES_PER_BIT, Seeds

# A key is a document, a piece, a diagonal and the seed's start in its piece, so that one sort
# brings neighbours together. That leaves room for 2**24 documents.
_START_BITS = 12
MAX_LETTERS = 1 << _START_BITS
_DIAGONAL_BITS = 28
_DIAGONAL_MASK = (1 << _DIAGONAL_BITS) - 1


class Places(NamedTuple):
    """The best place for a piece of the text in a document, sorted by document and piece.

    A letter of the piece stands there at its own position plus `shifts`.
    """

    documents: Int64s
    pieces: Int64s
    shifts: Int64s
    bits: Float64s

    def only(self, which: Bools | Int64s) -> "Places":
        at = which.nonzero()[0] if which.dtype == np.bool_ else which
        return Places(self.documents[at], self.pieces[at], self.shifts[at], self.bits[at])


def densest_places(
    seeds: Seeds, leaves: Leaves, band: int, piece_bits: int = _START_BITS, enough: int = 1 << 40
) -> Places:
    """Each seed votes with its rarity. Seeds agree if their diagonals are within `band`.

    The text has at most `MAX_LETTERS`, and a piece `2**piece_bits`. A place with `enough` bits
    is listed even if its document has a better one.
    """
    weights = np.zeros(MAX_LETTERS, np.int64)
    weights[seeds.starts] = seeds.votes
    keys = np.empty(len(leaves.nodes), np.uint64)
    _pack(*leaves, seeds.starts, piece_bits, keys.view(np.int64))
    keys.sort()
    out = np.empty((3, len(keys)), np.int64)
    latest, enough = np.full(MAX_LETTERS, -1), enough * VOTES_PER_BIT
    count = _vote(keys.view(np.int64), weights, band, piece_bits, enough, latest, out)
    groups, bits = out[0, :count], _START_BITS - piece_bits
    shifts, votes = out[1, :count].copy(), out[2, :count]
    return Places(groups >> bits, groups & (1 << bits) - 1, shifts, votes / VOTES_PER_BIT)


@kernel
def _pack(
    seeds: Int32s, documents: Int32s, places: Int32s, starts: Int64s, piece_bits: int, keys: Int64s
) -> None:
    for at in range(len(keys)):
        start = starts[np.uint32(seeds[at])]
        group = (documents[at] << _START_BITS | start) >> piece_bits
        diagonal = places[at] - start + MAX_LETTERS & _DIAGONAL_MASK
        in_piece = start & (1 << piece_bits) - 1
        keys[at] = (group << _DIAGONAL_BITS | diagonal) << piece_bits | in_piece


@kernel
def _vote(
    keys: Int64s,
    weights: Int64s,
    band: int,
    piece_bits: int,
    enough: int,
    latest: Int64s,
    out: Int64s,
) -> int:
    """Write each group, its shift and its votes as a column of `out`, and count the columns.

    A seed votes once in a band, however often it is there. `latest` has each seed's last key.
    """
    in_piece, group_mask = (1 << piece_bits) - 1, (1 << 64 - _DIAGONAL_BITS - piece_bits) - 1
    count = low = votes = 0
    last_group = best = shift = -1
    for high in range(len(keys)):
        # Without its seed's start, a key is a group and a diagonal.
        line = keys[high] >> piece_bits
        group = line >> _DIAGONAL_BITS & group_mask
        if line - (keys[max(high - 1, 0)] >> piece_bits) > band or group != last_group:
            low, votes = high, 0
            fresh = int((group != last_group) | (best >= enough))
            count, best, last_group = count + fresh, best | -fresh, group
        origin = group << piece_bits & MAX_LETTERS - 1
        while line - (keys[unsigned(low)] >> piece_bits) > band:
            start = unsigned(origin + (keys[unsigned(low)] & in_piece))
            votes -= weights[start] * (latest[start] == low)
            low += 1
        start = unsigned(origin + (keys[high] & in_piece))
        votes += weights[start] * (latest[start] < low)
        latest[start] = high
        middle = keys[unsigned(low + high >> 1)] >> piece_bits & _DIAGONAL_MASK
        # Whether this is the best so far cannot be predicted, so arithmetic chooses.
        shift += middle - MAX_LETTERS - shift & -int(votes > best)
        best, at = max(best, votes), unsigned(count - 1)
        out[0, at], out[1, at], out[2, at] = group, shift, best
    return count

"""Find where in each document the seeds of a text, or of each piece of it, fall together."""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int32s, Int64s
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
        return Places(
            self.documents[which], self.pieces[which], self.shifts[which], self.bits[which]
        )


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
    held, enough = np.zeros_like(weights), enough * VOTES_PER_BIT
    count = _vote(keys.view(np.int64), weights, band, piece_bits, enough, held, out)
    groups, shifts, votes = out[:, :count]
    documents, pieces = np.divmod(groups, MAX_LETTERS >> piece_bits)
    return Places(documents, pieces, shifts.copy(), votes / VOTES_PER_BIT)


@kernel
def _pack(
    seeds: Int32s, documents: Int32s, places: Int32s, starts: Int64s, piece_bits: int, keys: Int64s
) -> None:
    for at in range(len(keys)):
        start = starts[seeds[at]]
        group = (documents[at] << _START_BITS | start) >> piece_bits
        diagonal = places[at] - start + MAX_LETTERS & _DIAGONAL_MASK
        keys[at] = (group << _DIAGONAL_BITS | diagonal) << piece_bits | start & (
            1 << piece_bits
        ) - 1


@kernel
def _vote(
    keys: Int64s,
    weights: Int64s,
    band: int,
    piece_bits: int,
    enough: int,
    held: Int64s,
    out: Int64s,
) -> int:
    """Write each group, its shift and its votes as a column of `out`, and count the columns.

    A seed votes once in a band, however often it is `held` there.
    """
    count = low = votes = 0
    in_piece, group_mask = (1 << piece_bits) - 1, (1 << 64 - _DIAGONAL_BITS - piece_bits) - 1
    origin = 0
    for high in range(len(keys)):
        group = keys[high] >> piece_bits + _DIAGONAL_BITS & group_mask
        while abs((keys[high] >> piece_bits) - (keys[low] >> piece_bits)) > band:
            start = origin + (keys[low] & in_piece)
            held[start] -= 1
            votes -= weights[start] * (held[start] == 0)
            low += 1
        if (
            count == 0
            or out[0, count - 1] != group
            or (low == high and out[2, count - 1] >= enough)
        ):
            out[0, count], out[2, count] = group, -1
            origin = group << piece_bits & MAX_LETTERS - 1
            count += 1
        start = origin + (keys[high] & in_piece)
        votes += weights[start] * (held[start] == 0)
        held[start] += 1
        if votes > out[2, count - 1]:
            middle = keys[(low + high) >> 1] >> piece_bits & _DIAGONAL_MASK
            out[1, count - 1], out[2, count - 1] = middle - MAX_LETTERS, votes
    return count

"""Where two texts run alike, and what each has that the other lacks, in linear time.

The first text is cut into pieces of a few words. Each is sought in the second by edit distance:
just after the piece before it, or else where a run of its letters recurs. So noise does not hide
a piece, and neither does another order of the paragraphs.
"""

from typing import NamedTuple

import numpy as np

from pecia.services.clustering import fitted
from pecia.services.clustering.letters import SPREAD, Letters
from pecia.services.clustering.shingles import weighed_lengths
from pecia.shared.compute.arrays import Bools, Float64s, Int32s, Int64s, UInt16s, UInt64s
from pecia.shared.compute.kernels import kernel, lean_kernel

# A bit of a mask stands for one of this many equal parts of a text.
PARTS = 64
_ONE = np.uint64(1)
_LOST = -1


class Overlaps(NamedTuple):
    """Of each pair: the share of the longer text's letters that the other has in their places,
    and in `own[pair, side]` a mask of the parts of that side which the other lacks."""

    agreement: Float64s
    own: UInt64s


class _Scratch(NamedTuple):
    """`masks` is zero between searches. `runs` is a hash table of places in the second text.
    The others have an entry for each piece: where it ends in the second text, or `_LOST`; its
    least edit distance; and whether it is shared."""

    masks: UInt64s
    runs: Int32s
    ends: Int64s
    errors: Int64s
    shared: Bools


def overlaps(letters: Letters, firsts: Int64s, seconds: Int64s) -> Overlaps:
    found = Overlaps(np.empty(len(firsts)), np.empty((len(firsts), 2), np.uint64))
    if not len(firsts):
        return found
    lengths = letters.lengths()
    longest = int(lengths.max(initial=0))
    # Pieces are of a size that leaves few letters over.
    sizes = lengths[firsts] // np.rint(weighed_lengths(letters)[firsts] / fitted.PIECE).astype(int)
    pieces = longest // int(sizes.min(initial=fitted.PIECE)) + 2
    scratch = _Scratch(
        np.zeros(1 << 16, np.uint64),
        np.empty(4 * longest, np.int32),
        np.empty(pieces, np.int64),
        np.empty(pieces, np.int64),
        np.empty(pieces, np.bool_),
    )
    _compare(letters.codes, letters.bounds, firsts, seconds, sizes, scratch, found)
    return found


@kernel
def _compare(
    codes: UInt16s,
    bounds: Int64s,
    firsts: Int64s,
    seconds: Int64s,
    sizes: Int64s,
    scratch: _Scratch,
    found: Overlaps,
) -> None:
    ends, errors, shared = scratch.ends, scratch.errors, scratch.shared
    for pair, size in enumerate(sizes):
        a = codes[bounds[firsts[pair]] : bounds[firsts[pair] + 1]]
        b = codes[bounds[seconds[pair]] : bounds[seconds[pair] + 1]]
        count, theirs = len(a) // size, len(b) // size
        _place_pieces(a, b, size, scratch)
        agreed = 0
        for piece in range(count):
            # A piece found by itself is a stock phrase.
            after = piece + 1 < count and ends[piece + 1] != _LOST
            shared[piece] = ends[piece] != _LOST and (after or (piece > 0 and shared[piece - 1]))
            agreed += size - errors[piece]
            if not shared[piece]:
                ends[piece] = _LOST
        found.own[pair, 0] = _own_parts(shared[:count])
        for piece in range(theirs):
            shared[piece] = False
        for end in ends[:count]:
            if end != _LOST:
                shared[min(max(end - size // 2, 0) // size, theirs - 1)] = True
        found.own[pair, 1] = _own_parts(shared[:theirs])
        found.agreement[pair] = agreed / (size * max(count, theirs))


@lean_kernel
def _place_pieces(a: UInt16s, b: UInt16s, size: int, scratch: _Scratch) -> None:
    masks, runs, ends, errors, _ = scratch
    count, expected, bits = len(a) // size, 0, 0
    is_han = size < 0.75 * fitted.PIECE
    allowed = size * (fitted.HAN_PIECE_ERRORS if is_han else fitted.PIECE_ERRORS)
    for piece in range(count):
        letters = a[piece * size : (piece + 1) * size]
        distance, end = _nearest(letters, b, expected, masks)
        if distance > allowed:
            bits = bits or _index_runs(b, size // 3, runs)
            elsewhere, end = _anywhere(letters, b, bits, scratch)
            distance = min(distance, elsewhere)
        ends[piece], errors[piece] = end, distance
        expected = expected + size if end == _LOST else end
    for piece in range(count - 2, -1, -1):
        if ends[piece] == _LOST and ends[piece + 1] != _LOST:
            letters = a[piece * size : (piece + 1) * size]
            distance, end = _nearest(letters, b, ends[piece + 1] - 2 * size, masks)
            if distance <= allowed:
                ends[piece], errors[piece] = end, distance


@lean_kernel
def _nearest(piece: UInt16s, text: UInt16s, start: int, masks: UInt64s) -> tuple[int, int]:
    """The least edit distance of a piece to a stretch that begins near `start`, and its end.

    This is Myers's search of 1999, for a piece of up to 64 letters.
    """
    size = len(piece)
    slack = size // 2
    for row in range(size):
        masks[piece[row]] |= _ONE << np.uint64(row)
    up, down, last = ~np.uint64(0), np.uint64(0), np.uint64(size - 1)
    distance, best, end = size, size, _LOST
    for column in range(max(start - slack, 0), min(start + size + slack, len(text))):
        equal = masks[text[np.uint64(column)]]
        vertical = equal | down
        horizontal = (((equal & up) + up) ^ up) | equal
        right, left = down | ~(horizontal | up), up & horizontal
        distance += int(np.int64(right >> last & _ONE) - np.int64(left >> last & _ONE))
        right, left = right << _ONE, left << _ONE
        up, down = left | ~(vertical | right), right & vertical
        if distance < best:
            best, end = distance, column + 1
    for row in range(size):
        masks[piece[row]] = 0
    return best, end


@lean_kernel
def _slot(text: UInt16s, start: int, length: int, bits: int) -> np.uint64:
    value = np.uint64(0)
    for at in range(start, start + length):
        value = (value << np.uint64(7)) + np.uint64(text[np.uint64(at)])
    return value * SPREAD >> np.uint64(64 - bits)


@lean_kernel
def _index_runs(text: UInt16s, length: int, runs: Int32s) -> int:
    """Note a place of each run of `length` letters, and return the bits of the table's size."""
    bits = 1
    while 1 << bits < 2 * len(text):
        bits += 1
    for slot in range(1 << bits):
        runs[slot] = _LOST
    for start in range(len(text) - length + 1):
        runs[_slot(text, start, length, bits)] = start
    return bits


@lean_kernel
def _anywhere(piece: UInt16s, text: UInt16s, bits: int, scratch: _Scratch) -> tuple[int, int]:
    size, length, tried = len(piece), len(piece) // 3, -len(piece)
    for at in range(size - length + 1):
        place = scratch.runs[_slot(piece, at, length, bits)]
        if place == _LOST or place - at == tried:
            continue
        if text[place] == piece[at] and text[place + length - 1] == piece[at + length - 1]:
            tried = place - at
            distance, end = _nearest(piece, text, tried, scratch.masks)
            if distance <= fitted.DISTANT_PIECE_ERRORS * size:
                return distance, end
    return size, _LOST


@lean_kernel
def _own_parts(shared: Bools) -> np.uint64:
    """The parts whose middles lie in a long run of unshared pieces."""
    own, count, start = np.uint64(0), len(shared), 0
    shortest = max(min(fitted.OWN_RUN_SHARE * count, fitted.OWN_RUN), 2)
    for end in range(count + 1):
        if end < count and not shared[end]:
            continue
        if end - start >= shortest:
            for part in range(round(start * PARTS / count), round(end * PARTS / count)):
                own |= _ONE << np.uint64(part)
        start = end + 1
    return own

"""Walk one segment's generalised suffix tree.

`suffixes` lists the places of all letters, sorted by what follows. A node of the tree is a run
of that list: its width is the n-gram's count, and its entries are the leaves. `slots` is a hash
table of the nodes at depth `GRAM`; a slot packs a tag, the node's first rank and its width.
`owners[place >> BLOCK_SHIFT]` is the document in which that block of letters begins.
"""

import numpy as np

from pecia.shared.compute.arrays import Bools, Int32s, Int64s, UInt16s, UInt32s
from pecia.shared.compute.kernels import kernel, lean_kernel

# The paper's longest n-gram, and the order of its models for related documents.
DEPTH = 15
GRAM = 7
BLOCK_SHIFT = 8
# Lookups made together, so that their cache misses overlap.
_STRIDE = 256
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@lean_kernel
def gram_hash(letters: UInt16s, at: int) -> int:
    """A 63-bit hash of the n-gram at `at`, or -1 if it runs over the end of a document."""
    value, whole = np.uint64(0), True
    for step in range(GRAM):
        letter = letters[at + step]
        whole &= letter != 0
        value = (value + np.uint64(letter)) * _MIXER
    value = (value ^ value >> np.uint64(32)) * _MIXER
    return np.int64(value >> np.uint64(1)) if whole else -1  # type: ignore[return-value]


@lean_kernel
def home_slot(value: int, size: int) -> int:
    return (value >> 32) * size >> 31


@lean_kernel
def gram_tag(value: int, bits: int) -> int:
    """What is left of a slot beside two fields of `bits` each."""
    return value >> 8 & (1 << min(63 - 2 * bits, 16)) - 1


@lean_kernel
def _probe(slots: Int64s, slot: int, tag: int, bits: int) -> int:
    while slots[slot] and slots[slot] >> 2 * bits != tag:
        slot = slot + 1 if slot + 1 < len(slots) else 0
    return slot


@kernel
def hash_grams(text: UInt16s, hashes: Int64s) -> None:
    for at in range(len(hashes)):
        hashes[at] = gram_hash(text, at)


@kernel
def find_grams(
    letters: UInt16s,
    suffixes: UInt32s,
    slots: Int64s,
    bits: int,
    text: UInt16s,
    hashes: Int64s,
    firsts: Int64s,
    widths: Int64s,
) -> None:
    """The node of each of `text`'s n-grams. Tags only filter: the letters decide."""
    field = (1 << bits) - 1
    for begin in range(0, len(hashes), _STRIDE):
        end = min(begin + _STRIDE, len(hashes))
        # The first three loops only bring the memory near that the last one reads.
        for at in range(begin, end):
            widths[at] = slots[home_slot(max(hashes[at], 0), len(slots))]
        for at in range(begin, end):
            value = max(hashes[at], 0)
            firsts[at] = _probe(slots, home_slot(value, len(slots)), gram_tag(value, bits), bits)
        for at in range(begin, end):
            widths[at] = letters[suffixes[slots[firsts[at]] >> bits & field]]
        for at in range(begin, end):
            slot, entry = firsts[at], 0
            while hashes[at] >= 0 and slots[slot]:
                place, unlike = suffixes[slots[slot] >> bits & field], 0
                for step in range(GRAM):
                    unlike |= letters[place + step] ^ text[at + step]
                if not unlike:
                    entry = slots[slot]
                    break
                slot = _probe(slots, (slot + 1) % len(slots), gram_tag(hashes[at], bits), bits)
            firsts[at], widths[at] = entry >> bits & field, entry & field


@lean_kernel
def _first_from(
    letters: UInt16s, suffixes: UInt32s, low: int, high: int, depth: int, letter: int
) -> int:
    """The first rank of a node whose letter at `depth` is `letter` or later."""
    while low < high:
        middle = (low + high) >> 1
        if letters[suffixes[middle] + depth] < letter:
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def descend(
    letters: UInt16s,
    suffixes: UInt32s,
    text: UInt16s,
    starts: Int64s,
    firsts: Int64s,
    widths: Int64s,
) -> None:
    """Set `[i, n]` of the zeroed outputs to the node of `n` letters from `starts[i]`.

    Each start has two binary searches at each depth, for its letter and for the next above it.
    All take their steps together and without a branch, so that their cache misses overlap.
    """
    lows, sizes, sought = np.empty((3, 2 * _STRIDE), np.int64)
    for begin in range(0, len(starts), _STRIDE):
        count = min(_STRIDE, len(starts) - begin)
        for at in range(begin, begin + count):
            widths[at, 0] = len(suffixes)
        for depth in range(firsts.shape[1] - 1):
            widest = 0
            for search in range(2 * count):
                at = begin + (search >> 1)
                lows[search] = sizes[search] = 0
                if starts[at] + depth < len(text):
                    lows[search], sizes[search] = firsts[at, depth], widths[at, depth]
                    sought[search] = text[starts[at] + depth] + (search & 1)
                    widest = max(widest, sizes[search])
            if not widest:
                break
            while widest:
                for search in range(2 * count):
                    size, half = sizes[search], sizes[search] >> 1
                    going = np.int64(size > 0)
                    place = suffixes[np.uint64((lows[search] + half) * going)] + depth * going
                    below = going & np.int64(letters[np.uint64(place)] < sought[search])
                    lows[search] += below * (half + 1)
                    sizes[search] = half - (below & ~size)
                widest >>= 1
            for at in range(count):
                width = lows[2 * at + 1] - lows[2 * at]
                if width > 0:
                    firsts[begin + at, depth + 1] = lows[2 * at]
                    widths[begin + at, depth + 1] = width


@kernel
def children(
    letters: UInt16s, suffixes: UInt32s, low: int, high: int, depth: int, firsts: Int64s
) -> int:
    """Write where each child of a node begins, and return how many there are."""
    count = 0
    while low < high:
        firsts[count] = low
        count += 1
        low = _first_from(letters, suffixes, low, high, depth, letters[suffixes[low] + depth] + 1)
    return count


@kernel
def leaves(
    suffixes: UInt32s,
    owners: Int32s,
    bounds: Int64s,
    live: Bools,
    firsts: Int64s,
    widths: Int64s,
    out: Int32s,
) -> int:
    """Write the node's number, the document and the place in it of each live leaf as a column
    of `out`, node by node. Returns how many there are."""
    count = 0
    for node in range(len(firsts)):
        for rank in range(firsts[node], firsts[node] + widths[node]):
            place = suffixes[rank]
            document = owners[place >> BLOCK_SHIFT] + 0
            # One step is common and cannot be predicted; more are rare.
            document += bounds[document + 1] <= place
            while bounds[document + 1] <= place:
                document += 1
            out[0, count], out[1, count], out[2, count] = node, document, place - bounds[document]
            count += live[document]
    return count

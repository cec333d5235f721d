"""Walk one segment's generalised suffix tree.

`suffixes` lists the places of all letters, sorted by what follows. A node of the tree is a run
of that list: its width is the n-gram's count, and its entries are the leaves. `samples` has the
first eight bytes of every `SAMPLED`th suffix, so that most of a search reads no text.

Places are read from a file that may have decayed since it was last checked, so they are capped.
"""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Int32s, Int64s, UInt8s, UInt32s
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.compute.prefetching import prefetch
from pecia.shared.segments.codes import PADDING, word_at

SAMPLED = 32
# Binary searches made together, so that their cache misses overlap.
_TOGETHER = 256
# Nodes lie anywhere in memory, so each is asked for this many nodes ahead.
_NODES_AHEAD, _RANKS_A_CACHE_LINE = 4, 16


class Tree(NamedTuple):
    codes: UInt8s
    suffixes: UInt32s
    samples: Int64s


def samples_of(codes: UInt8s, shift: int, suffixes: UInt32s, first_rank: int = 0) -> Int64s:
    """The samples of a part of the suffix array."""
    places = suffixes[-first_rank % SAMPLED :: SAMPLED].astype(np.int64) << shift
    _read_words(codes, places)
    return places


@kernel
def _read_words(codes: UInt8s, places: Int64s) -> None:
    for at in range(len(places)):
        places[at] = word_at(codes, places[at])


@lean_kernel
def _count_below(samples: Int64s, keys: Int64s, counts: Int64s, searches: int) -> None:
    """How many samples are less than each key."""
    for search in range(searches):
        counts[search] = 0
    size = len(samples)
    while size:
        half = max(size >> 1, 1)
        for search in range(searches):
            below = samples[np.uint64(counts[search] + half - 1)] < keys[search]
            counts[search] += half & -np.int64(below)
        size -= half


@lean_kernel
def _compare(codes: UInt8s, place: int, sought: UInt8s, start: int, size: int) -> int:
    """Whether `size` bytes of the codes come before (-1) or after (1) those sought, or neither."""
    while size > 8 and word_at(codes, place) == word_at(sought, start):
        place, start, size = place + 8, start + 8, size - 8
    beyond = 8 * max(8 - size, 0)
    met, wanted = word_at(codes, place) >> beyond, word_at(sought, start) >> beyond
    return int(met > wanted) - int(met < wanted)


@kernel
def find_nodes(
    codes: UInt8s,
    suffixes: UInt32s,
    samples: Int64s,
    shift: int,
    sought: UInt8s,
    starts: Int64s,
    lengths: Int64s,
    ranks: Int64s,
) -> None:
    """Write each n-gram's first rank, and the rank after its last, side by side in `ranks`.

    N-gram `i` is `lengths[i]` letters of `sought` from `starts[i]`, at least 1 and at most
    `SORTED`. Search `2 * i` looks for its first rank, and the next search for its end.
    """
    work = np.empty((5, _TOGETHER), np.int64)
    keys, lows, sizes, going, places = work[0], work[1], work[2], work[3], work[4]
    last_place = (len(codes) >> shift) - PADDING
    for begin in range(0, len(starts), _TOGETHER // 2):
        count = min(_TOGETHER // 2, len(starts) - begin)
        for at in range(count):
            beyond = 8 * max(8 - (lengths[begin + at] << shift), 0)
            prefix = word_at(sought, starts[begin + at] << shift) >> beyond
            keys[2 * at], keys[2 * at + 1] = prefix << beyond, prefix + 1 << beyond
        _count_below(samples, keys, lows, 2 * count)
        active = 0
        for at in range(count):
            # After the very last prefix comes an overflow.
            first, end = lows[2 * at], max(lows[2 * at], lows[2 * at + 1])
            long = lengths[begin + at] << shift > 8
            for side in range(2):
                search = 2 * at + side
                lows[search] = max(((end if side and not long else first) - 1) * SAMPLED + 1, 0)
                high = min((end if side or long else first) * SAMPLED, len(suffixes))
                sizes[search], going[active] = high - lows[search], search
                active += high > lows[search]
        while active:
            # The first two loops only bring the memory near that the last one reads.
            for at in range(active):
                own = np.uint64(going[at])
                place = suffixes[np.uint64(lows[own] + (sizes[own] >> 1))]
                places[at] = min(place + 0, last_place) << shift
            for at in range(active):
                keys[at] = word_at(codes, places[at])
            for at in range(active):
                own, gram = np.uint64(going[at]), np.uint64(begin + (going[at] >> 1))
                start, size = starts[gram] << shift, lengths[gram] << shift
                below = np.int64(_compare(codes, places[at], sought, start, size) < going[at] & 1)
                half = sizes[own] >> 1
                lows[own] += -below & half + 1
                sizes[own] = keys[at] = half - (below & ~sizes[own])
            stepped, active = active, 0
            for at in range(stepped):
                going[np.uint64(active)] = going[at]
                active += keys[at] > 0
        for search in range(2 * count):
            ranks[2 * begin + search] = lows[search]


@kernel
def leaves(
    suffixes: UInt32s,
    owners: Int32s,
    block_shift: int,
    bounds: Int64s,
    wanted: Bools,
    base: int,
    ranks: Int64s,
    out: Int32s,
    count: int,
) -> int:
    """Add a column to the `count` in `out` for each leaf in a wanted document, node by node.

    A column has the node's number, the document's number from `base`, and the place in it.
    `owners[place >> block_shift]` is the document in which that block of letters begins. If
    `wanted` is empty all are; if not, `out` needs room for the whole of any one node besides.
    """
    last_place = bounds[len(bounds) - 1] - 1
    for node in range(len(ranks)):
        ahead = ranks[min(node + _NODES_AHEAD, len(ranks) - 1), 0]
        prefetch(suffixes, ahead)
        prefetch(suffixes, ahead + _RANKS_A_CACHE_LINE)
        first = count
        for rank in range(np.uint64(ranks[node, 0]), np.uint64(ranks[node, 1])):
            place = min(suffixes[rank] + 0, last_place)
            document = np.uint32(owners[np.uint64(place >> block_shift)])
            # One step is common and cannot be predicted; more are rare.
            document = np.uint32(document + (bounds[np.uint32(document + 1)] <= place))
            while bounds[np.uint32(document + 1)] <= place:
                document = np.uint32(document + 1)
            at = np.uint64(count)
            out[0, at], out[1, at], out[2, at] = node, base + document, place - bounds[document]
            count += 1
        # Choosing in the loop above would make each write wait for the reads before it.
        if len(wanted):
            written, count = count, first
            for leaf in range(np.uint64(first), np.uint64(written)):
                own, to = out[1, leaf], np.uint64(count)
                out[1, to], out[2, to] = own, out[2, leaf]
                count += wanted[np.uint32(own)]
    return count

"""Sort the places of a segment's letters by the `SORTED` letters from each, and ties by place.

Places are dealt into buckets by two bytes at a time, until the buckets are small enough to sort
within the processor's cache. Only a range of the first buckets is in memory at once.
"""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from pecia.shared.compute.arrays import Int64s, UInt8s, UInt16s, UInt32s
from pecia.shared.compute.kernels import kernel
from pecia.shared.compute.parallel import batches, parallel_map, thread_count
from pecia.shared.progress import report
from pecia.shared.segments.codes import PADDING, SORTED, word_at

_DEALT_BYTES = 2
_BUCKETS = 1 << 8 * _DEALT_BYTES
# A key has six bytes of a suffix, and then the suffix's number among those being sorted.
_KEY_BYTES = 6
_NUMBER_BITS = 16
_NUMBER_MASK = (1 << _NUMBER_BITS) - 1
_MOST_SORTED = 1 << _NUMBER_BITS


def sorted_suffixes(codes: UInt8s, shift: int, at_once: int) -> Iterator[UInt32s]:
    """The suffix array, in parts of about `at_once` places. Each overwrites the one before."""
    size = (len(codes) >> shift) - PADDING
    if size <= _MOST_SORTED:
        numbers = codes.view(np.uint16) if shift else codes
        places = np.flatnonzero(numbers).astype(np.uint32)
        _sort(codes, shift, places, 0)
        yield places
        return
    shares = list(pairwise(np.linspace(0, size, thread_count() + 1).astype(int).tolist()))
    counts = np.zeros((len(shares), _BUCKETS), np.int64)
    parallel_map(lambda at: _count(codes, shift, *shares[at], counts[at]), range(len(shares)))
    # These begin with the 0 that ends a document.
    counts[:, : _BUCKETS >> (8 << shift)] = 0
    used = np.flatnonzero(counts.any(axis=0))
    totals = counts.sum(axis=0)[used]
    runs = [slice(run.start, run.stop) for run in batches(totals.tolist(), at_once)]
    room = np.empty(max((totals[run].sum() for run in runs), default=0) + 1, np.uint32)
    for done, run in enumerate(runs):
        report("Sorting", done, len(runs))
        buckets, own = used[run], counts[:, used[run]]
        # A thread's places in a bucket follow those of the threads before it.
        cursors = np.zeros_like(counts)
        cursors[:, buckets] = own.T.cumsum().reshape(own.T.shape).T - own
        deal = partial(_deal_text, codes, shift, int(buckets[0]), int(buckets[-1]), room)
        parallel_map(
            lambda task: task(),
            [partial(deal, *a, b) for a, b in zip(shares, cursors, strict=True)],
        )
        parts = sorted(_parts(room, totals[run], 0), key=lambda part: -len(part[0]))
        parallel_map(lambda part: _sort(codes, shift, *part), parts)
        yield room[: own.sum()]


def _parts(places: UInt32s, sizes: Int64s, depth: int) -> Iterator[tuple[UInt32s, int]]:
    """Each large bucket and each run of small ones, with the bytes that its suffixes share."""
    bounds = np.append(0, sizes.cumsum())
    first = 0
    while first < len(sizes):
        end = max(int(bounds.searchsorted(bounds[first] + _MOST_SORTED, "right")) - 1, first + 1)
        yield places[bounds[first] : bounds[end]], depth + _DEALT_BYTES * (end - first == 1)
        first = end


def _sort(codes: UInt8s, shift: int, places: UInt32s, depth: int) -> None:
    """Sort, in place, suffixes that share `depth` bytes."""
    left = (SORTED << shift) - depth
    if left <= 0 or len(places) < 2:
        return
    if len(places) > _MOST_SORTED:
        sizes = np.zeros(_BUCKETS, np.int64)
        buckets = np.empty(len(places), np.uint16)
        _deal(codes, shift, depth, places.copy(), buckets, sizes, np.empty_like(sizes), places)
        del buckets
        for part in _parts(places, sizes[sizes > 0], depth):
            _sort(codes, shift, *part)
        return
    digits = np.empty((len(places), -(-left // _KEY_BYTES)), np.int64)
    _read_digits(codes, shift, depth, places, digits)
    keys = np.arange(len(places))
    order, before = np.empty_like(keys), keys.copy()
    # The last digit first. A key's number keeps ties in the order that they have.
    for digit in reversed(range(digits.shape[1])):
        _next_keys(digits, digit, before, keys, order)
        keys.sort()
        order, before = before, order
    keys &= _NUMBER_MASK
    places[:] = places.take(before.take(keys))


@kernel
def _count(codes: UInt8s, shift: int, first: int, end: int, counts: Int64s) -> None:
    for place in range(first, end):
        counts[np.uint64((word_at(codes, place << shift) >> 48) + _BUCKETS // 2)] += 1


@kernel
def _deal_text(
    codes: UInt8s,
    shift: int,
    lowest: int,
    highest: int,
    places: UInt32s,
    first: int,
    end: int,
    cursors: Int64s,
) -> None:
    """Write each place whose bucket is within the bounds where that bucket's cursor is."""
    # Picking them out first takes the place of a branch that cannot be predicted.
    picked = np.empty(1024, np.int64)
    for begin in range(first, end, len(picked)):
        count = 0
        for place in range(begin, min(begin + len(picked), end)):
            bucket = (word_at(codes, place << shift) >> 48) + _BUCKETS // 2
            picked[np.uint64(count)] = place << 16 | bucket
            count += np.uint64(bucket - lowest) <= np.uint64(highest - lowest)  # type: ignore[assignment]
        for at in range(count):
            own = np.uint64(picked[at] & _BUCKETS - 1)
            places[np.uint64(cursors[own])] = picked[at] >> 16
            cursors[own] += 1


@kernel
def _deal(
    codes: UInt8s,
    shift: int,
    depth: int,
    places: UInt32s,
    buckets: UInt16s,
    sizes: Int64s,
    cursors: Int64s,
    dealt: UInt32s,
) -> None:
    """Put the places in the order of their two bytes at `depth`, and count each pair."""
    for at in range(len(places)):
        buckets[at] = (word_at(codes, (places[at] + 0 << shift) + depth) >> 48) + _BUCKETS // 2
    for at in range(len(places)):
        sizes[buckets[at]] += 1
    total = 0
    for bucket in range(_BUCKETS):
        cursors[bucket] = total
        total += sizes[bucket]
    for at in range(len(places)):
        dealt[np.uint64(cursors[buckets[at]])] = places[at]
        cursors[buckets[at]] += 1


@kernel
def _read_digits(codes: UInt8s, shift: int, depth: int, places: UInt32s, digits: Int64s) -> None:
    """Each suffix's bytes from `depth` up to its `SORTED`th letter, in keys without numbers."""
    last = digits.shape[1] - 1
    beyond = 8 * (depth + last * _KEY_BYTES + 8 - (SORTED << shift))
    # A few hundred at a time, so that the first digit's cache misses overlap and serve the rest.
    for begin in range(0, len(places), 256):
        for digit in range(last + 1):
            mask = -1 << (beyond if digit == last else _NUMBER_BITS)
            for at in range(np.uint64(begin), np.uint64(min(begin + 256, len(places)))):
                first = (places[at] + 0 << shift) + depth + digit * _KEY_BYTES
                digits[at, np.uint64(digit)] = word_at(codes, first) & mask


@kernel
def _next_keys(digits: Int64s, digit: int, before: Int64s, keys: Int64s, order: Int64s) -> None:
    """Carry the order `before` through the sorted keys, and make the keys of the next digit."""
    for at in range(len(keys)):
        order[at] = before[np.uint64(keys[at] & _NUMBER_MASK)]
        keys[at] = digits[np.uint64(order[at]), np.uint64(digit)] | at

"""Tie two long sequences together at k-grams that are unique in each and in the same order."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pecia.shared.compute.arrays import Int32s, Int64s, UInt64s
from pecia.shared.compute.kernels import inner_kernel, kernel

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_UNSEEN, _REPEATED = -1, -2


class Runs(NamedTuple):
    """Equal stretches, `a[i : i + n] == b[j : j + n]`, in order in both and never overlapping."""

    a: Int64s
    b: Int64s
    length: Int64s


def anchored_runs(a: NDArray[np.integer], b: NDArray[np.integer], k: int, every: int = 1) -> Runs:
    """The longest chain of shared unique k-grams, each grown for as long as `a` and `b` agree.

    With `every` above 1, about one k-gram in so many is tried, the same ones in both sequences.
    """
    first, second = (np.ascontiguousarray(side, np.int32) for side in (a, b))
    in_a, in_b = _unique_pairs(*_hashes(first, k, every), *_hashes(second, k, every))
    chain = longest_increasing(in_b)
    return Runs(*_grow(first, second, in_a[chain], in_b[chain], k))


def windows(runs: Runs, a_length: int, b_length: int, size: int) -> Int64s:
    """Cuts `(i, j)` from `(0, 0)` to the ends, each in the middle of a run.

    Neighbouring cuts are at least `size` apart in `a`, and further where there is no run.
    """
    middles = np.stack([runs.a, runs.b], axis=1) + runs.length[:, None] // 2
    in_a = np.ascontiguousarray(middles[:, 0])
    cuts = [(0, 0)]
    while (at := np.searchsorted(in_a, cuts[-1][0] + size)) < len(in_a):
        cuts.append(middles[at].tolist())
    return np.array([*cuts, (a_length, b_length)], np.int64)


@kernel
def _hashes(sequence: Int32s, k: int, every: int) -> tuple[UInt64s, Int32s]:
    """The hash and start of each sampled k-gram."""
    hashes = np.empty(len(sequence), np.uint64)
    starts = np.empty(len(sequence), np.int32)
    oldest = np.uint64(1)
    for _ in range(k):
        oldest *= _MULTIPLIER
    rolling, found = np.uint64(0), 0
    ceiling = np.uint64(0xFFFFFFFFFFFFFFFF) // np.uint64(every)
    for at in range(len(sequence)):
        rolling = rolling * _MULTIPLIER + np.uint64(sequence[at])
        if at >= k:
            rolling -= oldest * np.uint64(sequence[at - k])
        mixed = (rolling ^ (rolling >> np.uint64(29))) * _MULTIPLIER
        hashes[found], starts[found] = mixed, at - k + 1
        found += int((at >= k - 1) & (mixed <= ceiling))
    return hashes[:found], starts[:found]


@inner_kernel
def _slot(owners: Int32s, hashes: UInt64s, wanted: np.uint64) -> int:
    """Where a hash stands, or would stand, in an open table of indices into `hashes`."""
    slot = int(np.int64(wanted >> np.uint64(20))) & (len(owners) - 1)
    while owners[slot] != _UNSEEN and hashes[owners[slot]] != wanted:
        slot = (slot + 1) & (len(owners) - 1)
    return slot


@kernel
def _unique_pairs(
    a_hashes: UInt64s,
    a_starts: Int32s,
    b_hashes: UInt64s,
    b_starts: Int32s,
) -> tuple[Int32s, Int32s]:
    """The starts of k-grams that occur once on each side, in the order of `a`."""
    size = 2
    while size < 2 * len(a_hashes):
        size *= 2
    owners = np.full(size, _UNSEEN, np.int32)
    partners = np.full(len(a_hashes), _UNSEEN, np.int32)
    for index in range(len(a_hashes)):
        slot = _slot(owners, a_hashes, a_hashes[index])
        if owners[slot] == _UNSEEN:
            owners[slot] = index
        else:
            partners[owners[slot]] = _REPEATED
    for index in range(len(b_hashes)):
        owner = owners[_slot(owners, a_hashes, b_hashes[index])]
        if owner != _UNSEEN:
            partners[owner] = b_starts[index] if partners[owner] == _UNSEEN else _REPEATED
    in_a, found = np.empty(len(partners), np.int32), 0
    for index in range(len(partners)):
        if partners[index] >= 0:
            in_a[found], partners[found] = a_starts[index], partners[index]
            found += 1
    return in_a[:found], partners[:found]


@kernel
def longest_increasing(values: Int32s) -> Int32s:
    """Indices of a longest increasing subsequence, by patience sorting."""
    tails = np.empty(len(values), np.int32)
    before = np.empty(len(values), np.int32)
    length = 0
    for index in range(len(values)):
        low, high = 0, length
        if length and values[tails[length - 1]] < values[index]:
            low = length
        while low < high:
            middle = (low + high) // 2
            if values[tails[middle]] < values[index]:
                low = middle + 1
            else:
                high = middle
        tails[low], before[index] = index, tails[low - 1] if low else -1
        length += low == length
    for at in range(length - 1, 0, -1):
        tails[at - 1] = before[tails[at]]
    return tails[:length]


@kernel
def _grow(
    a: Int32s,
    b: Int32s,
    in_a: Int32s,
    in_b: Int32s,
    k: int,
) -> Int64s:
    """Rows of starts in `a`, starts in `b` and lengths. Overlaps go to the earlier run."""
    runs = np.empty((3, len(in_a)), np.int64)
    found = a_end = b_end = 0
    for index in range(len(in_a)):
        overlap = max(0, a_end - in_a[index], b_end - in_b[index])
        i, j = in_a[index] + overlap, in_b[index] + overlap
        if overlap >= k or a[i] != b[j]:
            continue
        while i > a_end and j > b_end and a[i - 1] == b[j - 1]:
            i, j = i - 1, j - 1
        a_end, b_end = i, j
        while a_end < len(a) and b_end < len(b) and a[a_end] == b[b_end]:
            a_end, b_end = a_end + 1, b_end + 1
        runs[0, found], runs[1, found], runs[2, found] = i, j, a_end - i
        found += 1
    return runs[:, :found]

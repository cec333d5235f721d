"""Seeds, and the index of where each recurs.

A seed is the shortest run of letters from a position that holds a given number of bits. So it is
about eight letters of English or three of Chinese, and longer over common letters than rare ones.
"""

import math
from dataclasses import dataclass

import numpy as np

from pecia.shared.arrays import Bools, Int32s, Int64s, UInt8s, UInt16s, UInt32s, UInt64s
from pecia.shared.kernels import kernel, lean_kernel
from pecia.shared.parallel import parallel_map

# Information is counted in eighths of a bit, so that it fits small integers.
BIT = 8
NO_SEED = 0
# A seed found in up to this many places links them all. Past it, each links to a few hubs.
MAX_LINKED = 64
_HUBS = 3
# Letters or seeds handled in one go.
CHUNK = 1 << 18
_MAX_SEED_LETTERS = 64
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_POWERS = np.cumprod(np.full(_MAX_SEED_LETTERS + 1, _MULTIPLIER))
_FILTER_BITS = 22


@dataclass(frozen=True)
class SeedIndex:
    """`links[position]` is `first << 16 | count << 8 | rarity`: the position is to be compared
    with `places[first:first + count]`, and its seed is that rare, in units of `BIT`."""

    links: Int64s
    places: UInt32s


def chunks(size: int) -> list[range]:
    return [range(start, min(start + CHUNK, size)) for start in range(0, size, CHUNK)]


def seed_hashes(
    letters: UInt16s, bounds: Int64s, letter_bits: UInt8s, seed_bits: int, chunk: range
) -> UInt64s:
    """The hash of the seed at each position of `chunk`; `NO_SEED` where its text ends first."""
    hashes = np.zeros(len(chunk), np.uint64)
    _hash_seeds(letters, bounds, letter_bits, seed_bits, chunk.start, hashes)
    return hashes


def index_seeds(
    letters: UInt16s,
    bounds: Int64s,
    letter_bits: UInt8s,
    seed_bits: int,
    groups: Int32s,
    wanted: Bools,
) -> SeedIndex:
    """Link the places of every seed that occurs in a `wanted` text.

    Texts of one group are not compared, so hubs are taken from more than one.
    """
    position_bits = len(letters).bit_length()
    occurring = np.full(1 if wanted.all() else 1 << _FILTER_BITS, wanted.all())
    for text in np.flatnonzero(wanted) if len(occurring) > 1 else ():
        whole = range(bounds[text], bounds[text + 1])
        hashes = seed_hashes(letters, bounds, letter_bits, seed_bits, whole)
        occurring[hashes >> np.uint64(64 - _FILTER_BITS)] = True

    def sorted_keys(chunk: range) -> UInt64s:
        keys = seed_hashes(letters, bounds, letter_bits, seed_bits, chunk)
        keys = keys[: _make_keys(keys, chunk.start, position_bits, occurring)]
        return np.sort(keys)

    runs = parallel_map(sorted_keys, chunks(len(letters)), stage="Indexing")
    total = sum(map(len, runs))
    part_bits = (total // CHUNK).bit_length()
    prefixes = np.array([part << 64 - part_bits for part in range(1 << part_bits)], np.uint64)
    cuts = np.array([[*np.searchsorted(run, prefixes), len(run)] for run in runs])
    index = SeedIndex(np.zeros(len(letters), np.int64), np.empty(total, np.uint32))
    sizes = np.arange(1, MAX_LINKED + 2)
    rarities = (BIT * (math.log2(len(letters)) - np.log2(sizes))).clip(BIT, 255).astype(np.uint8)

    def link(part: int) -> None:
        held = [run[cut[part] : cut[part + 1]] for run, cut in zip(runs, cuts, strict=True)]
        keys = np.concatenate(held)
        keys.sort()
        first = int(cuts[:, part].sum())
        _link(keys, position_bits, bounds, groups, rarities, first, index.links, index.places)

    parallel_map(link, range(len(prefixes)), stage="Linking")
    return index


@lean_kernel
def text_at(bounds: Int64s, position: int) -> int:
    low, high = 0, len(bounds) - 1
    while high - low > 1:
        middle = (low + high) >> 1
        if bounds[middle] <= position:
            low = middle
        else:
            high = middle
    return low


@kernel
def _hash_seeds(
    letters: UInt16s,
    bounds: Int64s,
    letter_bits: UInt8s,
    seed_bits: int,
    first: int,
    hashes: UInt64s,
) -> None:
    last = first + len(hashes)
    for text in range(text_at(bounds, first), len(bounds) - 1):
        start = max(first, bounds[text])
        if start >= last:
            break
        rolling, bits = np.uint64(0), 0
        for end in range(start, bounds[text + 1]):
            rolling = (rolling + np.uint64(letters[end])) * _MULTIPLIER
            bits += letter_bits[letters[end]]
            while bits >= seed_bits:
                if start == last:
                    return
                hashes[start - first] = (rolling ^ rolling >> np.uint64(29)) * _MULTIPLIER
                rolling -= np.uint64(letters[start]) * _POWERS[end - start]
                bits -= letter_bits[letters[start]]
                start += 1


@kernel
def _make_keys(hashes: UInt64s, first: int, position_bits: int, occurring: Bools) -> int:
    """Put each position in the low bits of its hash, keeping only seeds that are wanted."""
    kept, shift = 0, np.uint64(position_bits)
    for at in range(len(hashes)):
        seed = hashes[at]
        slot = np.int64(seed >> np.uint64(64 - _FILTER_BITS)) & (len(occurring) - 1)
        hashes[kept] = seed >> shift << shift | np.uint64(first + at)
        kept += seed != NO_SEED and occurring[slot]
    return kept


@kernel
def _link(
    keys: UInt64s,
    position_bits: int,
    bounds: Int64s,
    groups: Int32s,
    rarities: UInt8s,
    first: int,
    links: Int64s,
    places: UInt32s,
) -> None:
    shift, mask = np.uint64(position_bits), (1 << position_bits) - 1
    start = 0
    while start < len(keys):
        end = start + 1
        while end < len(keys) and keys[end] >> shift == keys[start] >> shift:
            end += 1
        size, slot = end - start, first + start
        link = slot << 16 | rarities[min(size - 1, MAX_LINKED)]
        if size > MAX_LINKED:
            leader = groups[text_at(bounds, int(np.int64(keys[start])) & mask)]
            hubs = others = 0
            for at in range(start, end):
                place = int(np.int64(keys[at])) & mask
                other = groups[text_at(bounds, place)] != leader
                if other or hubs < _HUBS:
                    places[slot + hubs] = place
                    hubs += 1
                    others += other
                if hubs >= _HUBS and others >= _HUBS - 1:
                    break
            for at in range(start, end):
                links[np.int64(keys[at]) & mask] = link | hubs << 8
        elif size > 1:
            for earlier in range(size):
                place = places[slot + earlier] = int(np.int64(keys[start + earlier])) & mask
                links[place] = link | earlier << 8
        start = end

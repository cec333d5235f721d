"""Seeds, and the index of where each recurs.

A seed is the shortest run of letters from a position that holds a given number of bits. So it is
about eight letters of English or three of Chinese, and longer over common letters than rare ones.
"""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pecia.shared.compute.arrays import Bools, Int32s, Int64s, UInt8s, UInt16s, UInt32s, UInt64s
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.compute.workspace import BLOCK_BITS, CHUNK, IN_MEMORY, Workspace, cut, gather
from pecia.shared.sequences.radix import sorted_by_bits
from pecia.shared.sequences.routing import Routes, SeedIndex, pack_link, route

# Information is counted in eighths of a bit, so that it fits small integers.
BIT = 8
NO_SEED = 0
# A seed found in up to this many places links them all. Past it, each links to a few hubs.
MAX_LINKED = 64
_HUBS = 3
_MAX_SEED_LETTERS = 64
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_POWERS = np.cumprod(np.full(_MAX_SEED_LETTERS + 1, _MULTIPLIER))
_FILTER_BITS = 22
# A key is the top of a hash above a position, which in a run counts from the start of its block.
# A hash is kept this much longer than a position, so that few seeds meet by accident. Where a key
# has no room for that, it drops the first bits, which all keys of its part share.
_SPARE_HASH_BITS = 4
# A position's places may take 260 bytes, so chains are followed in this share of a block.
_STRETCHES_A_BLOCK = 4


@dataclass(frozen=True)
class _Runs:
    """The keys of each block of a corpus of `size` letters, by part and then by position."""

    keys: list[UInt64s]
    block: int
    size: int

    @property
    def position_bits(self) -> int:
        return self.size.bit_length()

    @property
    def dropped_bits(self) -> int:
        short = 2 * self.position_bits + _SPARE_HASH_BITS - 64
        return max(0, min(short, self.position_bits - BLOCK_BITS))

    @property
    def part_bits(self) -> int:
        return max((self.size // self.block).bit_length(), self.dropped_bits)


def seed_hashes(
    letters: UInt16s, bounds: Int64s, letter_bits: UInt8s, seed_bits: int, chunk: range
) -> UInt64s:
    """The hash of the seed at each position of `chunk`; `NO_SEED` where its text ends first."""
    hashes = np.zeros(len(chunk), np.uint64)
    texts = np.asarray(letters), np.asarray(bounds)
    _hash_seeds(*texts, letter_bits, seed_bits, chunk.start, hashes)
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
    runs, parts = _sort_keys(letters, bounds, letter_bits, seed_bits, wanted, IN_MEMORY)
    total = sum(map(len, runs.keys))
    index = SeedIndex(np.zeros(len(letters), np.int64), np.empty(total, _place_type(runs.size)))

    def link(cuts: Int64s) -> None:
        positions, part = _link_part(runs, bounds, groups, cuts)
        first = int(cuts[:, 0].sum())
        index.places[first : first + len(positions)] = part.places
        _scatter(positions, part.links, first, index.links)

    IN_MEMORY.map(link, parts, "Linking")
    return index


def route_seeds(
    letters: UInt16s,
    bounds: Int64s,
    letter_bits: UInt8s,
    seed_bits: int,
    groups: Int32s,
    wanted: Bools,
    space: Workspace,
) -> list[Routes]:
    """The links of `index_seeds`, a stretch at a time, for a corpus whose index fits nowhere."""
    runs, parts = _sort_keys(letters, bounds, letter_bits, seed_bits, wanted, space)
    stretch = max(space.block // _STRETCHES_A_BLOCK, CHUNK)
    task = partial(_route_part, runs, bounds, space.keep(groups), space, stretch)
    streams, starts = map(list, zip(*space.map(task, parts, "Linking"), strict=True))
    space.discard(runs.keys)
    cuts = np.array(starts)
    stretches = cut(range(len(letters)), stretch)
    return [Routes(streams, cuts[:, at : at + 2], one) for at, one in enumerate(stretches)]


def _sort_keys(
    letters: UInt16s,
    bounds: Int64s,
    letter_bits: UInt8s,
    seed_bits: int,
    wanted: Bools,
    space: Workspace,
) -> tuple[_Runs, list[Int64s]]:
    """The runs, and for each part of the hashes the rows that it has in each."""
    hashes_of = partial(seed_hashes, letters, bounds, letter_bits, seed_bits)
    occurring = np.full(1 if wanted.all() else 1 << _FILTER_BITS, wanted.all())
    for text in np.flatnonzero(wanted) if len(occurring) > 1 else ():
        occurring[hashes_of(range(*bounds[text : text + 2])) >> np.uint64(64 - _FILTER_BITS)] = True
    runs = _Runs([], space.block, len(letters))
    low_bits = min(runs.position_bits, BLOCK_BITS)
    task = partial(_sort_block, hashes_of, low_bits, runs.part_bits, space.keep(occurring), space)
    keys, starts = zip(*space.map(task, space.blocks(len(letters)), "Indexing"), strict=True)
    runs.keys.extend(keys)
    cuts = np.array(starts)
    return runs, [cuts[:, part : part + 2] for part in range(1 << runs.part_bits)]


def _sort_block(
    hashes_of: partial[UInt64s],
    low_bits: int,
    part_bits: int,
    occurring: Bools,
    space: Workspace,
    block: range,
) -> tuple[UInt64s, Int64s]:
    keys = hashes_of(block)
    keys = keys[: _make_keys(keys, low_bits, np.asarray(occurring))]
    keys = sorted_by_bits(keys, 64 - part_bits, 64)
    prefixes = np.arange(1 << part_bits, dtype=np.uint64) << np.uint64(64 - part_bits)
    return space.keep(keys), np.append(keys.searchsorted(prefixes), len(keys))


def _link_part(
    runs: _Runs, bounds: Int64s, groups: Int32s, cuts: Int64s
) -> tuple[Int64s, SeedIndex]:
    """The positions of one part's seeds, and a link for each of them."""
    keys, bits = gather(runs.keys, cuts), runs.position_bits
    low_bits = min(bits, BLOCK_BITS)
    _widen_keys(keys, cuts[:, 1] - cuts[:, 0], runs.block, low_bits, runs.dropped_bits, bits)
    keys = sorted_by_bits(keys, bits, 64 - runs.part_bits + runs.dropped_bits)
    sizes = np.arange(1, MAX_LINKED + 2)
    rarities = (BIT * (math.log2(runs.size) - np.log2(sizes))).clip(BIT, 255).astype(np.uint8)
    part = SeedIndex(np.zeros(len(keys), np.int64), np.empty(len(keys), _place_type(runs.size)))
    _link(keys, bits, np.asarray(bounds), np.asarray(groups), rarities, part.links, part.places)
    keys &= np.uint64((1 << bits) - 1)
    return keys.view(np.int64), part


def _route_part(
    runs: _Runs, bounds: Int64s, groups: Int32s, space: Workspace, stretch: int, cuts: Int64s
) -> tuple[NDArray[Any], Int64s]:
    return route(space, *_link_part(runs, bounds, groups, cuts), stretch, runs.size)


def _place_type(size: int) -> Any:
    return np.uint32 if size < 1 << 32 else np.int64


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
def _make_keys(hashes: UInt64s, position_bits: int, occurring: Bools) -> int:
    """Put each position in the low bits of its hash, keeping only seeds that are wanted."""
    kept, shift = 0, np.uint64(position_bits)
    for at in range(len(hashes)):
        seed = hashes[at]
        slot = np.int64(seed >> np.uint64(64 - _FILTER_BITS)) & (len(occurring) - 1)
        hashes[kept] = seed >> shift << shift | np.uint64(at)
        kept += seed != NO_SEED and occurring[slot]
    return kept


@kernel
def _widen_keys(
    keys: UInt64s, sizes: Int64s, block: int, low_bits: int, dropped: int, position_bits: int
) -> None:
    """`sizes[r]` keys came from run `r`. Give each its position in the whole corpus."""
    low, wide, first = np.uint64(low_bits), np.uint64(position_bits), 0
    for run in range(len(sizes)):
        for at in range(first, first + sizes[run]):
            top = keys[at] >> low << low
            position = keys[at] - top + np.uint64(run * block)
            keys[at] = top << np.uint64(dropped) >> wide << wide | position
        first += sizes[run]


@kernel
def _scatter(positions: Int64s, found: Int64s, first: int, links: Int64s) -> None:
    for at in range(len(positions)):
        if found[at]:
            links[positions[at]] = found[at] + pack_link(first, 0, 0)


@kernel
def _link(
    keys: UInt64s,
    position_bits: int,
    bounds: Int64s,
    groups: Int32s,
    rarities: UInt8s,
    links: Int64s,
    places: UInt32s,
) -> None:
    shift, mask = np.uint64(position_bits), (1 << position_bits) - 1
    start = 0
    while start < len(keys):
        end = start + 1
        while end < len(keys) and keys[end] >> shift == keys[start] >> shift:
            end += 1
        size = end - start
        rarity = rarities[min(size - 1, MAX_LINKED)]
        if size > MAX_LINKED:
            leader = groups[text_at(bounds, int(np.int64(keys[start])) & mask)]
            hubs = others = 0
            for at in range(start, end):
                place = int(np.int64(keys[at])) & mask
                other = groups[text_at(bounds, place)] != leader
                if other or hubs < _HUBS:
                    places[start + hubs] = place
                    hubs += 1
                    others += other
                if hubs >= _HUBS and others >= _HUBS - 1:
                    break
            for at in range(start, end):
                links[at] = pack_link(start, hubs, rarity)
        elif size > 1:
            for earlier in range(size):
                places[start + earlier] = int(np.int64(keys[start + earlier])) & mask
                links[start + earlier] = pack_link(start, earlier, rarity)
        start = end

"""The index of where each seed recurs.

A seed that has several places gets a record: a header, its hubs if any, and its places in order.
A place is compared with the hubs, or else with the places before it.
"""

import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Int32s, Int64s, UInt8s, UInt32s, UInt64s, unsigned
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.compute.workspace import IN_MEMORY, Pool
from pecia.shared.sequences.keys import map_parts
from pecia.shared.sequences.seeds import BIT, Seeds, text_at

# A seed found in up to this many places links them all. Past it, each links to a few hubs.
MAX_LINKED = 64
HUBS = 3
# A seed with more places than this has several records, each with the hubs.
_MAX_PLACES = 1 << 12


class SeedIndex(NamedTuple):
    """`links[position - origin]` is 0, or the row of `records` after its seed's header."""

    links: UInt32s
    records: UInt32s
    origin: int = 0


class Linking(NamedTuple):
    """Of a corpus of `size` letters.

    Texts of one of the `groups` are not compared, so hubs are taken from more than one.
    """

    bounds: Int64s
    groups: Int32s
    size: int

    def records(self, keys: UInt64s) -> UInt32s:
        records = np.empty(_most_rows(len(keys)), place_type(self.size))
        texts = np.asarray(self.bounds), np.asarray(self.groups)
        rarities = seed_rarities(self.size)
        return records[: _record(keys, self.size.bit_length(), *texts, rarities, records)]


def seed_rarities(size: int) -> UInt8s:
    """Among `size` letters, for a seed with 1 to `MAX_LINKED` places, and then for any commoner."""
    places = np.arange(1, MAX_LINKED + 2)
    rarities: UInt8s = (BIT * (math.log2(size) - np.log2(places))).clip(BIT, 255).astype(np.uint8)
    return rarities


def index_seeds(seeds: Seeds, linking: Linking, wanted: Bools) -> SeedIndex:
    """Link the places of every seed that occurs in a `wanted` text, in memory."""
    pool = Pool(_most_rows(linking.size), place_type(linking.size))

    def keep(keys: UInt64s) -> range:
        records = linking.records(keys)
        first = pool.put(records)
        return range(first, first + len(records))

    parts = map_parts(keep, seeds, wanted, IN_MEMORY)
    index = SeedIndex(np.zeros(linking.size, pool.values.dtype), pool.values)
    IN_MEMORY.map(partial(link, index), parts, "Linking")
    return index


def link(index: SeedIndex, rows: range) -> None:
    """Point the positions that have a row of `links` at their records among these rows."""
    _link(*index, rows.start, rows.stop)


def place_type(size: int) -> Any:
    return np.uint32 if _most_rows(size) < 1 << 32 else np.int64


def _most_rows(places: int) -> int:
    return places * 3 // 2


@lean_kernel
def pack_header(places: int, hubs: int, rarity: int) -> int:
    """`rarity` is the seed's, in units of `BIT`."""
    return places << 16 | hubs << 8 | rarity


@lean_kernel
def read_header(records: UInt32s, row: int) -> tuple[int, int, int]:
    header = int(np.int64(records[unsigned(row)]))
    return header >> 16, header >> 8 & 255, header & 255


@kernel
def _link(links: UInt32s, records: UInt32s, origin: int, row: int, last: int) -> None:
    while row < last:
        places, hubs, _ = read_header(records, row)
        first, row = row + 1, row + 1 + hubs + places
        for slot in range(first + hubs, row):
            at = unsigned(np.int64(records[unsigned(slot)]) - origin)
            if at < unsigned(len(links)):
                links[at] = first


@kernel
def _record(
    keys: UInt64s,
    position_bits: int,
    bounds: Int64s,
    groups: Int32s,
    rarities: UInt8s,
    records: UInt32s,
) -> int:
    """Write the records of sorted keys, and count their rows."""
    shift, mask = np.uint64(position_bits), np.uint64((1 << position_bits) - 1)
    start = size = known = found = 0
    while start < len(keys):
        end, seed = start + 1, keys[unsigned(start)] >> shift
        while end < len(keys) and keys[unsigned(end)] >> shift == seed:
            end += 1
        for first in range(start, end if end - start > 1 else 0, _MAX_PLACES):
            hubs, last = 0, min(first + _MAX_PLACES, end)
            if end - start > MAX_LINKED:
                if first == start:
                    known = size + 1
                    found = _choose_hubs(keys[start:end], mask, bounds, groups, records[known:])
                hubs = found
                for at in range(hubs):
                    records[size + 1 + at] = records[known + at]
            rarity = rarities[unsigned(min(end - start - 1, MAX_LINKED))]
            records[unsigned(size)] = pack_header(last - first, hubs, rarity)
            size += 1 + hubs
            for at in range(first, last):
                records[unsigned(size)] = keys[unsigned(at)] & mask
                size += 1
        start = end
    return size


@lean_kernel
def _choose_hubs(
    keys: UInt64s, mask: np.uint64, bounds: Int64s, groups: Int32s, hubs: UInt32s
) -> int:
    """The first few places, and then as many as it takes to have two from other groups."""
    leader = count = others = 0
    for key in keys:
        group = groups[text_at(bounds, int(np.int64(key & mask)))]
        leader = leader if count else group
        if group != leader or count < HUBS:
            hubs[count] = key & mask
            count, others = count + 1, others + (group != leader)
        if count >= HUBS and others >= HUBS - 1:
            break
    return count

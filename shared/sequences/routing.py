"""Carry links from the task that made them, by hash, to the task that follows them, by position.

A route is a stream of records: a position, its link less `first`, and its places.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pecia.shared.compute.arrays import Int64s, UInt32s
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.compute.workspace import Workspace, gather

# Chains are picked up this far before a stretch, so its links begin that much early.
RUN_UP = 256
_HEADER = 2


class SeedIndex(NamedTuple):
    """`links[position - origin]` packs `first`, `count` and `rarity`: the position is to be
    compared with `places[first:first + count]`, and its seed is that rare, in units of `BIT`."""

    links: Int64s
    places: UInt32s
    origin: int = 0


@dataclass(frozen=True)
class Routes:
    """The records for one `stretch` of positions are `cuts[r, 0]:cuts[r, 1]` of `streams[r]`."""

    streams: list[NDArray[Any]]
    cuts: Int64s
    stretch: range

    def index(self) -> SeedIndex:
        records, origin = gather(self.streams, self.cuts), self.stretch.start - RUN_UP
        links = np.zeros(self.stretch.stop - origin, np.int64)
        _unpack(records, origin, links)
        return SeedIndex(links, records, origin)


@lean_kernel
def pack_link(first: int, count: int, rarity: int) -> int:
    return first << 16 | count << 8 | rarity


@lean_kernel
def read_link(link: int) -> tuple[int, int, int]:
    return link >> 16, link >> 8 & 255, link & 255


def route(
    space: Workspace, positions: Int64s, linked: SeedIndex, stretch: int, size: int
) -> tuple[NDArray[Any], Int64s]:
    """A stream in the order of the stretches, and where each begins.

    `linked` has a link for each of the `positions`. `stretch` is a power of two.
    """
    shift, given = stretch.bit_length() - 1, (positions, linked.links, linked.places)
    sizes = np.zeros(((size + RUN_UP) >> shift) + 1, np.int64)
    _route(*given, shift, sizes, linked.places[:0])
    starts = np.append(0, np.cumsum(sizes))
    stream = np.empty(starts[-1], linked.places.dtype)
    _route(*given, shift, starts.copy(), stream)
    return space.keep(stream), starts


@kernel
def _route(
    positions: Int64s, links: Int64s, places: UInt32s, shift: int, ends: Int64s, stream: UInt32s
) -> None:
    """With an empty `stream`, only count."""
    for at in range(len(positions)):
        here, link = positions[at], links[at]
        first, count, rarity = read_link(link)
        for stretch in range(here >> shift, ((here + RUN_UP) >> shift) + 1 if link else 0):
            end = ends[stretch]
            ends[stretch] = end + _HEADER + count
            if len(stream):
                stream[end], stream[end + 1] = here, pack_link(0, count, rarity)
                for place in range(count):
                    stream[end + _HEADER + place] = places[first + place]


@kernel
def _unpack(records: UInt32s, origin: int, links: Int64s) -> None:
    at = 0
    while at < len(records):
        _, count, rarity = read_link(int(np.int64(records[at + 1])))
        links[np.int64(records[at]) - origin] = pack_link(at + _HEADER, count, rarity)
        at += _HEADER + count

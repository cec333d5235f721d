"""Carry links from the task that made them, by hash, to the task that follows them, by position.

A route is a stream of records: a position, the low 16 bits of its link, and its places.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pecia.shared.compute.arrays import Int64s, UInt32s
from pecia.shared.compute.kernels import kernel
from pecia.shared.compute.workspace import Workspace, gather

# Chains are picked up this far before a stretch, so its links begin that much early.
RUN_UP = 256
_HEADER = 2


@dataclass(frozen=True)
class SeedIndex:
    """`links[position - origin]` is `first << 16 | count << 8 | rarity`: the position is to be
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
        first, count = link >> 16, link >> 8 & 255
        for stretch in range(here >> shift, ((here + RUN_UP) >> shift) + 1 if link else 0):
            end = ends[stretch]
            ends[stretch] = end + _HEADER + count
            if len(stream):
                stream[end], stream[end + 1] = here, link & 0xFFFF
                for place in range(count):
                    stream[end + _HEADER + place] = places[first + place]


@kernel
def _unpack(records: UInt32s, origin: int, links: Int64s) -> None:
    at = 0
    while at < len(records):
        link = int(np.int64(records[at + 1]))
        links[np.int64(records[at]) - origin] = (at + _HEADER) << 16 | link
        at += _HEADER + (link >> 8)

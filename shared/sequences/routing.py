"""Carry the records of seeds from the task that made them, by hash, to those that follow them, by
position. Each stretch of the corpus gets as much of a record as its own places need."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from pecia.shared.compute.arrays import Bools, Int64s, UInt32s, UInt64s
from pecia.shared.compute.kernels import kernel
from pecia.shared.compute.workspace import CHUNK, Workspace, cut, gather
from pecia.shared.sequences.keys import map_parts
from pecia.shared.sequences.links import Linking, SeedIndex, link, pack_header, read_header
from pecia.shared.sequences.seeds import Seeds

# Chains are picked up this far before a stretch, so its links begin that much early.
RUN_UP = 256
# A position's places may take 260 bytes, so chains are followed in this share of a block.
_STRETCHES_A_BLOCK = 4


@dataclass(frozen=True)
class Routes:
    """The records for one `stretch` of positions are `cuts[r, 0]:cuts[r, 1]` of `streams[r]`."""

    streams: list[UInt32s]
    cuts: Int64s
    stretch: range

    def index(self) -> SeedIndex:
        records, origin = gather(self.streams, self.cuts), self.stretch.start - RUN_UP
        index = SeedIndex(np.zeros(self.stretch.stop - origin, records.dtype), records, origin)
        link(index, range(len(records)))
        return index


def route_seeds(seeds: Seeds, linking: Linking, wanted: Bools, space: Workspace) -> list[Routes]:
    """The links of `index_seeds`, a stretch at a time, for a corpus whose index fits nowhere."""
    stretch = max(space.block // _STRETCHES_A_BLOCK, CHUNK)
    routed = map_parts(partial(_route_part, linking, space, stretch), seeds, wanted, space)
    streams, cuts = [stream for stream, _ in routed], np.array([starts for _, starts in routed])
    stretches = cut(range(linking.size), stretch)
    return [Routes(streams, cuts[:, at : at + 2], one) for at, one in enumerate(stretches)]


def _route_part(
    linking: Linking, space: Workspace, stretch: int, keys: UInt64s
) -> tuple[UInt32s, Int64s]:
    """A stream in the order of the stretches, and where each begins. `stretch` is a power of 2."""
    records, shift = linking.records(keys), stretch.bit_length() - 1
    sizes = np.zeros(((linking.size + RUN_UP) >> shift) + 1, np.int64)
    _route(records, shift, sizes, records[:0])
    starts = np.append(0, np.cumsum(sizes))
    stream = np.empty(starts[-1], records.dtype)
    _route(records, shift, starts.copy(), stream)
    return space.keep(stream), starts


@kernel
def _route(records: UInt32s, shift: int, ends: Int64s, stream: UInt32s) -> None:
    """With an empty `stream`, only count."""
    row = 0
    while row < len(records):
        places, hubs, rarity = read_header(records, row)
        first = last = row + 1 + hubs
        routed = 0
        for slot in range(first, first + places):
            here = int(np.int64(records[slot]))
            for stretch in range(max(routed, here >> shift), ((here + RUN_UP) >> shift) + 1):
                while last < first + places and np.int64(records[last]) >> shift <= stretch:
                    last += 1
                start, end, routed = slot if hubs else first, ends[stretch], stretch + 1
                ends[stretch] = end + 1 + hubs + last - start
                if len(stream):
                    stream[end] = pack_header(last - start, hubs, rarity)
                    for at in range(hubs):
                        stream[end + 1 + at] = records[row + 1 + at]
                    for at in range(last - start):
                        stream[end + 1 + hubs + at] = records[start + at]
        row = first + places

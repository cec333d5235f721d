"""Carry the records of seeds from the task that made them, by hash, to those that follow them, by
position. Each stretch of the corpus gets as much of a record as its own places need."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from pecia.shared.compute.arrays import Bools, Int64s, UInt32s, UInt64s, unsigned
from pecia.shared.compute.kernels import kernel
from pecia.shared.compute.parallel import batches
from pecia.shared.compute.workspace import CHUNK, Workspace, cut, gather
from pecia.shared.progress import as_part
from pecia.shared.sequences.keys import map_parts
from pecia.shared.sequences.links import Linking, SeedIndex, link, pack_header, read_header
from pecia.shared.sequences.seeds import Seeds

Result = TypeVar("Result")

_STAGE = "Chaining"
# Chains are picked up this far before a stretch, so its links begin that much early.
RUN_UP = 256
# A position's places may take 260 bytes, so chains are followed in this share of a block.
_STRETCHES_A_BLOCK = 4
# Routed records take several times the room of the rest, so they are made for some stretches at a
# time: about a row for so many letters of the corpus. Each round reads all the records again.
_LETTERS_A_ROW, _MOST_ROUNDS = 2, 12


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


def map_stretches(
    function: Callable[[Routes], Result],
    seeds: Seeds,
    linking: Linking,
    wanted: Bools,
    space: Workspace,
) -> list[Result]:
    """Apply a function to the links of each stretch, for a corpus whose index fits nowhere."""
    shift = max(space.block // _STRETCHES_A_BLOCK, CHUNK).bit_length() - 1
    stretches, results = cut(range(linking.size), 1 << shift), []
    parts = map_parts(partial(_keep_part, linking, space, shift), seeds, wanted, space)
    rows = np.sum([sizes for _, sizes in parts], axis=0)[: len(stretches)].tolist()
    rounds = batches(rows, max(linking.size // _LETTERS_A_ROW, sum(rows) // _MOST_ROUNDS))
    for turn, some in enumerate(rounds):
        cuts = np.array([np.append(0, sizes[some].cumsum()) for _, sizes in parts])
        tasks = [(records, starts) for (records, _), starts in zip(parts, cuts, strict=True)]
        with as_part(_STAGE, 2 * turn, 2 * len(rounds)):
            streams = space.map(partial(_route_part, space, shift, some.start), tasks, _STAGE)
        routes = [
            Routes(streams, cuts[:, at : at + 2], stretches[one]) for at, one in enumerate(some)
        ]
        with as_part(_STAGE, 2 * turn + 1, 2 * len(rounds)):
            results += space.map(function, routes, _STAGE)
        space.discard(streams)
    space.discard(records for records, _ in parts)
    return results


def _keep_part(
    linking: Linking, space: Workspace, shift: int, keys: UInt64s
) -> tuple[UInt32s, Int64s]:
    """A part's records, and the rows that they give each stretch of `2**shift` letters."""
    records, sizes = linking.records(keys), np.zeros((linking.size >> shift) + 1, np.int64)
    _route(records, shift, 0, sizes, records[:0])
    return space.keep(records), sizes


def _route_part(space: Workspace, shift: int, first: int, part: tuple[UInt32s, Int64s]) -> UInt32s:
    """A stream for the stretches from the `first`, given the row at which each begins."""
    records, starts = part
    stream = np.empty(starts[-1], records.dtype)
    if len(stream):
        _route(np.asarray(records), shift, first, starts[:-1].copy(), stream)
    return space.keep(stream)


@kernel
def _route(records: UInt32s, shift: int, lowest: int, ends: Int64s, stream: UInt32s) -> None:
    """`ends` has a row for each stretch from the `lowest`. With an empty `stream`, only count."""
    row, low, high = 0, (lowest << shift) - RUN_UP, (lowest + len(ends)) << shift
    while row < len(records):
        places, hubs, rarity = read_header(records, row)
        first = last = row + 1 + hubs
        routed, stop = lowest, first + places
        for slot in range(first, stop):
            here = int(np.int64(records[unsigned(slot)]))
            if unsigned(here - low) >= unsigned(high - low):
                continue
            furthest = min(here + RUN_UP, high - 1) >> shift
            for stretch in range(max(routed, here >> shift), furthest + 1):
                last = max(last, slot + 1)
                while last < stop and np.int64(records[unsigned(last)]) >> shift <= stretch:
                    last += 1
                start, end = slot if hubs else first, ends[unsigned(stretch - lowest)]
                ends[unsigned(stretch - lowest)] = end + 1 + hubs + last - start
                routed = stretch + 1
                if len(stream):
                    stream[unsigned(end)] = pack_header(last - start, hubs, rarity)
                    for at in range(hubs):
                        stream[unsigned(end + 1 + at)] = records[unsigned(row + 1 + at)]
                    for at in range(last - start):
                        stream[unsigned(end + 1 + hubs + at)] = records[unsigned(start + at)]
        row = stop

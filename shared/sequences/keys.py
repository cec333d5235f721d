"""Bring equal seeds together: deal each block's keys into parts by hash, then sort each part.

A key is the top of a seed's hash above its position. In a block's run of keys, positions count
from the start of the block.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from pecia.shared.compute.arrays import Bools, Int64s, UInt64s, unsigned
from pecia.shared.compute.kernels import kernel
from pecia.shared.compute.prefetching import prefetch
from pecia.shared.compute.workspace import BLOCK_BITS, Pool, Workspace, cut, gather
from pecia.shared.progress import as_part
from pecia.shared.sequences.radix import sorted_by_bits
from pecia.shared.sequences.seeds import NO_SEED, Seeds

Result = TypeVar("Result")

_STAGE = "Indexing"
_FILTER_BITS = 22
# A hash is kept this much longer than a position, so that few seeds meet by accident. Where a key
# has no room for that, it drops the first bits, which all keys of its part share.
_SPARE_HASH_BITS = 4
# Keys are the largest array of all. Past so many letters, half of them are made at a time, and
# on disk a quarter.
_LETTERS_IN_ONE_ROUND = 1 << 22
# In memory, blocks grow so that each has about 2**6 keys or more for a part.
_PIECE_BITS = 8


@dataclass(frozen=True)
class _Layout:
    """Of the keys of `size` letters, in blocks of `block`, made in `2**round_bits` rounds."""

    size: int
    block: int
    round_bits: int

    @property
    def position_bits(self) -> int:
        return self.size.bit_length()

    @property
    def low_bits(self) -> int:
        """Of a position in a run."""
        return min(self.position_bits, BLOCK_BITS)

    @property
    def dropped_bits(self) -> int:
        short = 2 * self.position_bits + _SPARE_HASH_BITS - 64
        return max(0, min(short, self.position_bits - BLOCK_BITS))

    @property
    def part_bits(self) -> int:
        return max((self.size // self.block).bit_length(), self.dropped_bits, self.round_bits)


def map_parts(
    function: Callable[[UInt64s], Result], seeds: Seeds, wanted: Bools, space: Workspace
) -> list[Result]:
    """Apply a function to the sorted keys of each part. A position takes as many bits as the
    number of letters does. Seeds that no `wanted` text has may be left out."""
    size = len(seeds.letters)
    block = space.block if space.folder else 1 << (size.bit_length() + _PIECE_BITS) // 2
    round_bits = (2 if space.folder else 1) * (size > _LETTERS_IN_ONE_ROUND)
    layout = _Layout(size, min(max(block, space.block), 1 << BLOCK_BITS), round_bits)
    blocks, occurring = cut(range(size), layout.block), space.keep(_occurring(seeds, wanted))
    pool, results = None if space.folder else Pool(size, np.uint64), []
    for turn in range(1 << round_bits):
        deal = partial(_deal_block, seeds, layout, occurring, turn, pool or space)
        with as_part(_STAGE, 2 * turn, 2 << round_bits):
            runs, starts = zip(*space.map(deal, blocks, _STAGE), strict=True)
        cuts = np.array(starts)
        parts = [cuts[:, at : at + 2] for at in range(cuts.shape[1] - 1)]
        sort = partial(_sort_part, function, layout, pool.values if pool else list(runs))
        with as_part(_STAGE, 2 * turn + 1, 2 << round_bits):
            results += space.map(sort, parts, _STAGE)
        space.discard(runs)
        if pool:
            pool.clear()
    return results


def _occurring(seeds: Seeds, wanted: Bools) -> Bools:
    occurring = np.full(1 if wanted.all() else 1 << _FILTER_BITS, wanted.all())
    for text in np.flatnonzero(wanted) if len(occurring) > 1 else ():
        hashes = seeds.hashes(range(*seeds.bounds[text : text + 2]))
        occurring[hashes >> np.uint64(64 - _FILTER_BITS)] = True
    return occurring


def _deal_block(
    seeds: Seeds, layout: _Layout, occurring: Bools, turn: int, to: Pool | Workspace, block: range
) -> tuple[UInt64s | None, Int64s]:
    """The run, unless it goes into a pool, and where each part of this round begins."""
    keys, bits, rounds = seeds.hashes(block), layout.part_bits, layout.round_bits
    keys = keys[: _make_keys(keys, layout.low_bits, np.asarray(occurring), rounds, turn)]
    keys = sorted_by_bits(keys, 64 - bits, 64 - rounds)
    parts = np.arange(turn << bits - rounds, turn + 1 << bits - rounds, dtype=np.uint64)
    starts = np.append(keys.searchsorted(parts << np.uint64(64 - bits)), len(keys))
    return (None, starts + to.put(keys)) if isinstance(to, Pool) else (to.keep(keys), starts)


def _sort_part(
    function: Callable[[UInt64s], Result],
    layout: _Layout,
    runs: UInt64s | list[UInt64s],
    cuts: Int64s,
) -> Result:
    sizes = cuts[:, 1] - cuts[:, 0]
    if isinstance(runs, list):
        source, starts = gather(runs, cuts), sizes.cumsum() - sizes
    else:
        source, starts = runs, cuts[:, 0].copy()
    keys, bits, dropped = (
        np.empty(sizes.sum(), np.uint64),
        layout.position_bits,
        layout.dropped_bits,
    )
    _widen_keys(source, starts, sizes, layout.block, (layout.low_bits, dropped, bits), keys)
    return function(sorted_by_bits(keys, bits, 64 - layout.part_bits + dropped))


@kernel
def _make_keys(hashes: UInt64s, low_bits: int, occurring: Bools, round_bits: int, turn: int) -> int:
    """Put each position in the low bits of its hash, keeping the wanted seeds of this round."""
    kept, shift = 0, np.uint64(low_bits)
    for at in range(len(hashes)):
        seed = hashes[at]
        top = np.int64(seed >> np.uint64(64 - _FILTER_BITS))
        hashes[unsigned(kept)] = seed >> shift << shift | np.uint64(at)
        is_wanted = occurring[unsigned(top & len(occurring) - 1)]
        kept += (seed != NO_SEED) & is_wanted & (top >> _FILTER_BITS - round_bits == turn)
    return kept


@kernel
def _widen_keys(
    source: UInt64s,
    starts: Int64s,
    sizes: Int64s,
    block: int,
    bits: tuple[int, int, int],
    keys: UInt64s,
) -> None:
    """Gather each run's keys, with their positions in the whole corpus. `bits` are those of a
    position in a run, those dropped, and those of a whole position."""
    low, dropped, wide, first = np.uint64(bits[0]), np.uint64(bits[1]), np.uint64(bits[2]), 0
    for run in range(len(sizes)):
        following = starts[min(run + 2, len(sizes) - 1)]
        for at in range(0, 128, 8):
            prefetch(source, following + at)
        for at in range(sizes[run]):
            key = source[unsigned(starts[run] + at)]
            top = key >> low << low
            position = key - top + np.uint64(run * block)
            keys[unsigned(first + at)] = top << dropped >> wide << wide | position
        first += sizes[run]

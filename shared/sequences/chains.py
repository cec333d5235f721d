"""Chains: seeds that follow one another closely on nearly one diagonal.

Each chain is followed as the text is read, in a small table of the diagonals met lately, so no
anchor is ever stored or sorted. A chain that gathers enough evidence gives a lead to extend.
"""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Int32s, Int64s, UInt8s, UInt16s
from pecia.shared.compute.kernels import kernel
from pecia.shared.compute.workspace import CHUNK, cut
from pecia.shared.sequences import fitted
from pecia.shared.sequences.routing import RUN_UP, SeedIndex, read_link
from pecia.shared.sequences.seeds import BIT, text_at

# Diagonals within 2**5 of each other share a cell of the table.
_BAND_BITS = 5
_CELLS = 1 << 13


class Search(NamedTuple):
    """A chain that scores `needed` is a lead, if either of its texts is `wanted`. `groups` has a
    row for each way of grouping the texts; two of one group (but -1) are not compared."""

    letters: UInt16s
    bounds: Int64s
    letter_bits: UInt8s
    seed_bits: int
    needed: int
    groups: Int32s
    wanted: Bools


def find_leads(search: Search, index: SeedIndex, stretch: range) -> Int64s:
    """Rows of (pair of texts, position in the first, position in the second), sorted by pair.

    A pair is `first * texts + second`, with `first <= second`.
    """
    search = Search._make(one if isinstance(one, int) else np.asarray(one) for one in search)

    def follow(chunk: range) -> Int64s:
        room, count = 0, CHUNK
        while count > room:
            room = count
            leads, cells = np.empty((room, 3), np.int64), np.zeros((_CELLS, 4), np.int32)
            count = _follow(search, index, chunk.start, chunk.stop, cells, leads)
        return leads[:count].copy()

    leads = np.concatenate([follow(chunk) for chunk in cut(stretch, CHUNK)])
    return leads[np.argsort(leads[:, 0], kind="stable")]


@kernel
def _follow(
    search: Search, index: SeedIndex, start: int, stop: int, cells: Int32s, leads: Int64s
) -> int:
    """Count the leads, and write as many as fit. A cell is (band, last position, score)."""
    letters, bounds, letter_bits, seed_bits, needed, groups, wanted = search
    links, places, origin = index
    count = 0
    for here in range(max(0, start - RUN_UP), stop):
        (first, size, rarity), now = read_link(links[here - origin]), here - start
        # Seeds that overlap say much the same thing, so a letter more counts half its share.
        gain = rarity * letter_bits[letters[here]] // (2 * seed_bits)
        for slot in range(first, first + size):
            there = int(np.int64(places[slot]))
            band = (here - there) >> _BAND_BITS
            cell = before = band & (_CELLS - 1)
            if cells[cell, 0] != band or now - cells[cell, 1] > RUN_UP:
                nearest = band + ((here - there) >> (_BAND_BITS - 1) & 1) * 2 - 1
                before = nearest & (_CELLS - 1)
                if cells[before, 0] != nearest:
                    cells[cell, 0], cells[cell, 1], cells[cell, 2] = band, now, rarity
                    continue
            step, score = now - cells[before, 1], cells[before, 2]
            if 2 * step * gain < rarity:
                score += step * gain
            else:
                cost = BIT * fitted.BREAK_COST + step * BIT // fitted.LETTERS_A_BIT
                score = rarity + max(0, score - cost)
            if score >= needed:
                score = 0
                a, b = min(here, there), max(here, there)
                text_a, text_b = text_at(bounds, a), text_at(bounds, b)
                allowed = now >= 0 and a != b and (wanted[text_a] or wanted[text_b])
                for way in range(len(groups)):
                    group = groups[way, text_a]
                    allowed &= group < 0 or group != groups[way, text_b]
                if allowed and count < len(leads):
                    leads[count, 0] = text_a * (len(bounds) - 1) + text_b
                    leads[count, 1], leads[count, 2] = a, b
                count += allowed
            cells[cell, 0], cells[cell, 1], cells[cell, 2] = band, now, score
    return count

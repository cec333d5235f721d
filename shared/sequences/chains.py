"""Chains: seeds that follow one another closely on nearly one diagonal.

Each chain is followed as the text is read, in a small table of the diagonals met lately, so no
anchor is ever stored or sorted. A chain that gathers enough evidence gives a lead to extend.
"""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Int32s, Int64s, UInt8s, UInt16s, unsigned
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.compute.prefetching import prefetch
from pecia.shared.compute.workspace import CHUNK, cut
from pecia.shared.sequences import fitted
from pecia.shared.sequences.links import SeedIndex, read_header
from pecia.shared.sequences.routing import RUN_UP
from pecia.shared.sequences.scoring import Scoring
from pecia.shared.sequences.seeds import BIT, text_at

# Diagonals within 2**5 of each other share a cell of the table.
_BAND_BITS = 5
_CELLS = 1 << 13
_BAND, _LAST_SEEN, _SCORE = range(3)
# A record lies anywhere in memory, so its first lines are asked for this many positions ahead.
_AHEAD, _LINES_AHEAD, _ROWS_A_CACHE_LINE = 64, 3, 16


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


def find_leads(search: Search, index: SeedIndex, stretch: range) -> tuple[Int64s, UInt8s]:
    """Rows of (pair of texts, position in the first, position in the second), sorted by pair.
    Then the rarity of the seed at each position, or 0 if it has no other place.

    A pair is `first * texts + second`, with `first <= second`.
    """
    search = Search._make(one if isinstance(one, int) else np.asarray(one) for one in search)
    rarities = np.zeros(len(stretch), np.uint8)

    def follow(chunk: range) -> Int64s:
        room, count, own = 0, CHUNK, rarities[chunk.start - stretch.start :][: len(chunk)]
        while count > room:
            room = count
            leads, cells = np.empty((room, 3), np.int64), np.zeros((_CELLS, 4), np.int32)
            count = _follow(search, index, chunk.start, cells, own, leads)
        return leads[:count].copy()

    leads = np.concatenate([follow(chunk) for chunk in cut(stretch, CHUNK)])
    return leads[np.argsort(leads[:, 0], kind="stable")], rarities


def leading_anchors(
    places: Int32s, others: Int64s, rarities: UInt8s, letter_bits: UInt8s, scoring: Scoring
) -> Int64s:
    """Which anchors are leads, where they were not found by `links`.

    Each ties one of the `places` of a text to one of the `others`. They come in runs, each in the
    order of the text. For each place, there is its seed's rarity and its letter's bits.
    """
    gains = rarities.astype(np.int64) * letter_bits // (2 * scoring.seed)
    cells, leading = np.zeros((_CELLS, 4), np.int32), np.empty(len(places), np.bool_)
    _mark_leads(places, others, rarities.astype(np.int64), gains, scoring.lead, cells, leading)
    return np.flatnonzero(leading)


@kernel
def _mark_leads(
    places: Int32s,
    others: Int64s,
    rarities: Int64s,
    gains: Int64s,
    needed: int,
    cells: Int32s,
    leading: Bools,
) -> None:
    before = 0
    for at in range(len(places)):
        here = int(np.int64(places[at]))
        if here < before:
            for cell in range(len(cells)):
                cells[cell, _BAND] = 0
        rarity, gain, before = rarities[unsigned(here)], gains[unsigned(here)], here
        leading[at] = _goes_on(cells, here - others[at], here, rarity, gain, needed)


@kernel
def _follow(
    search: Search, index: SeedIndex, start: int, cells: Int32s, rarities: UInt8s, leads: Int64s
) -> int:
    """Count the leads of the positions that `rarities` is for, and write as many as fit."""
    letters, bounds, letter_bits, seed_bits, needed, groups, wanted = search
    links, records, origin = index
    count = 0
    for here in range(max(0, start - RUN_UP), start + len(rarities)):
        ahead = np.int64(links[unsigned(min(here + _AHEAD - origin, len(links) - 1))])
        for line in range(_LINES_AHEAD):
            prefetch(records, ahead - 1 + line * _ROWS_A_CACHE_LINE)
        first, now = int(np.int64(links[unsigned(here - origin)])), here - start
        if not first:
            continue
        places, hubs, rarity = read_header(records, first - 1)
        if now >= 0:
            rarities[unsigned(now)] = rarity
        # Seeds that overlap say much the same thing, so a letter more counts half its share.
        gain = rarity * letter_bits[letters[unsigned(here)]] // (2 * seed_bits)
        for slot in range(first, first + (hubs or places)):
            there = int(np.int64(records[unsigned(slot)]))
            if there == here and not hubs:
                break
            if _goes_on(cells, here - there, now, rarity, gain, needed):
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
    return count


@lean_kernel
def _goes_on(cells: Int32s, diagonal: int, now: int, rarity: int, gain: int, needed: int) -> bool:
    """Add a seed to the chain on its diagonal, and say if that makes a lead, which starts it anew.

    Most seeds follow one at the letter before. For the rest, whether they have a chain cannot be
    predicted, so the choices are made by arithmetic.
    """
    band = diagonal >> _BAND_BITS
    cell = unsigned(band & _CELLS - 1)
    longer = cells[cell, _SCORE] + gain
    follows = (cells[cell, _BAND] == band) & (cells[cell, _LAST_SEEN] == now - 1)
    if follows & (2 * gain < rarity) & (longer < needed):
        cells[cell, _LAST_SEEN], cells[cell, _SCORE] = now, longer
        return False
    is_own = (cells[cell, _BAND] == band) & (now - cells[cell, _LAST_SEEN] <= RUN_UP)
    chained = band + ((diagonal >> _BAND_BITS - 1 & 1) * 2 - 1) * (1 - is_own)
    before = unsigned(chained & _CELLS - 1)
    has_chain = cells[before, _BAND] == chained
    step, score = now - cells[before, _LAST_SEEN], cells[before, _SCORE]
    cost = BIT * fitted.BREAK_COST + step * BIT // fitted.LETTERS_A_BIT
    after_break = rarity + max(0, score - cost) * has_chain
    overlaps = (2 * step * gain < rarity) & has_chain
    score = after_break + (score + step * gain - after_break) * overlaps
    is_lead = (score >= needed) & has_chain
    cells[cell, _BAND], cells[cell, _LAST_SEEN] = band, now
    cells[cell, _SCORE] = score * (1 - is_lead)
    return is_lead  # type: ignore[no-any-return]

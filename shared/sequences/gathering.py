"""Gather matches that are one passage, though no path runs through them in order.

A clause may have moved, or a summary may take sentences from all over its source.
"""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int64s, UInt8s, UInt16s
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.sequences import fitted
from pecia.shared.sequences.paths import (
    A_END,
    A_START,
    B_END,
    B_START,
    PAIR,
    SCORE,
    Texts,
    density_of,
)
from pecia.shared.sequences.rarity import Weighed
from pecia.shared.sequences.scoring import Scoring
from pecia.shared.sequences.seeds import BIT

_LOOK_BACK = 64
# No longer text keeps to the subject of one paragraph.
_LONGEST_SOURCE = 1 << 14


class Groups(NamedTuple):
    """For each match, the strongest of its group. For such a leader: the row of the whole group,
    the similarity of its loosest member, and whether it is a summary."""

    leaders: Int64s
    rows: Int64s
    similarity: Float64s
    summaries: Bools


class _Seeds(NamedTuple):
    """The code of each position, the bits of each code, and a mark for each code, left clear."""

    codes: UInt16s
    bits: UInt8s
    marked: Bools


def gather_matches(
    texts: Texts,
    weighed: Weighed,
    rows: Int64s,
    similarity: Float64s,
    apart: Bools,
    scoring: Scoring,
) -> Groups:
    """For rows in the order of their first text. Those that are `apart` stay alone."""
    groups = Groups(np.arange(len(rows)), rows.copy(), similarity.copy(), np.zeros_like(apart))
    bits = weighed.rarity.code_bits
    seeds = _Seeds(np.asarray(weighed.codes), bits, np.zeros(len(bits), np.bool_))
    _gather(texts, seeds, rows, apart, scoring, groups)
    while (groups.leaders[groups.leaders] != groups.leaders).any():
        groups.leaders[:] = groups.leaders[groups.leaders]
    return groups


@kernel
def _gather(
    texts: Texts, seeds: _Seeds, matches: Int64s, apart: Bools, scoring: Scoring, groups: Groups
) -> None:
    leaders, rows, similarity, summaries = groups
    for newest in range(len(rows)):
        nearby = matches[max(0, newest - _LOOK_BACK) : newest + _LOOK_BACK]
        match = other = newest
        while other > max(0, newest - _LOOK_BACK) and rows[other - 1, PAIR] == rows[newest, PAIR]:
            other -= 1
            if leaders[other] != other or other == match or apart[other] or apart[match]:
                continue
            strong, weak = (
                (match, other) if rows[match, SCORE] > rows[other, SCORE] else (other, match)
            )
            one, two, loosest = rows[strong], rows[weak], min(similarity[strong], similarity[weak])
            # A close copy is not hidden inside a loose match.
            inside = max(_gap(one, two, A_START), _gap(one, two, B_START)) < 0
            if inside and similarity[weak] >= fitted.LOOSE > similarity[strong]:
                continue
            if not _has_moved(one, two, density_of(texts, one), scoring.reach):
                if loosest >= fitted.CLOSE or not _summarise(
                    texts, seeds, nearby, one, two, scoring
                ):
                    continue
                summaries[strong] = True
            for start in (A_START, B_START):
                one[start], one[start + 1] = _hull(one, two, start)
            one[SCORE] += two[SCORE]
            summaries[strong] |= summaries[weak]
            # The group has grown, so it is held against all the others again.
            leaders[weak], similarity[strong], match, other = strong, loosest, strong, newest + 1


@lean_kernel
def _gap(one: Int64s, two: Int64s, side: int) -> int:
    return int(max(one[side], two[side]) - min(one[side + 1], two[side + 1]))


@lean_kernel
def _hull(one: Int64s, two: Int64s, side: int) -> tuple[int, int]:
    return min(one[side], two[side]), max(one[side + 1], two[side + 1])


@lean_kernel
def _has_moved(one: Int64s, two: Int64s, density: float, reach: float) -> bool:
    """Whether one is a sentence or two, and lies near the other in both texts."""
    far = max(_gap(one, two, A_START), _gap(one, two, B_START))
    shortest = min(one[A_END] - one[A_START], one[B_END] - one[B_START])
    shortest = min(shortest, two[A_END] - two[A_START], two[B_END] - two[B_START])
    return bool(2 * far * density <= reach and shortest * density <= fitted.MOVED)


@lean_kernel
def _summarise(
    texts: Texts, seeds: _Seeds, nearby: Int64s, one: Int64s, two: Int64s, scoring: Scoring
) -> bool:
    """Whether two matches stand together in one text, and the other keeps to their subject."""
    in_a = _gap(one, two, A_START) < _gap(one, two, B_START)
    side, source = (A_START, B_START) if in_a else (B_START, A_START)
    (start, end), text = _hull(one, two, side), divmod(one[PAIR], len(texts.density))[int(in_a)]
    whole = texts.bounds[text], texts.bounds[text + 1]
    is_too_long = whole[1] - whole[0] > _LONGEST_SOURCE
    if is_too_long or (end - start) * density_of(texts, one) > scoring.summary:
        return False
    # A summary does not take the same words from two places, as a citation meets two footers.
    shorter = min(one[side + 1] - one[side], two[side + 1] - two[side])
    if _gap(one, two, side) == -shorter and _gap(one, two, source) > 2 * (end - start):
        return False
    expected = 0.0
    for code in seeds.codes[start:end]:
        if code and seeds.bits[code] >= fitted.RARE_BITS * BIT and not seeds.marked[code]:
            seeds.marked[code], expected = True, expected + 0.5 ** (seeds.bits[code] / BIT)
    met = _share_marked(seeds, whole, nearby, one[PAIR], source)
    for code in seeds.codes[start:end]:
        seeds.marked[code] = False
    return met > fitted.SAME_SUBJECT * expected


@lean_kernel
def _share_marked(
    seeds: _Seeds, text: tuple[int, int], matches: Int64s, pair: int, side: int
) -> float:
    """The share of marked seeds in a text, outside its `side` of the pair's matches."""
    (at, end), met, read = text, 0, 0
    while at < end:
        stop, resume = end, end
        for row in matches:
            if row[PAIR] == pair and at < row[side + 1] and row[side] < stop:
                stop, resume = row[side], row[side + 1]
        for code in seeds.codes[at:stop]:
            met, read = met + seeds.marked[code], read + 1
        at = resume
    return met / max(read, 1)

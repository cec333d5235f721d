"""Gather matches that are one passage, though no path runs through them in order.

A clause may have moved, or a summary may take sentences from all over its source.
"""

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int64s, UInt8s, UInt16s
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.sequences import fitted
from pecia.shared.sequences.paths import A_START, B_START, PAIR, SCORE, Texts, density_of
from pecia.shared.sequences.rarity import Weighed
from pecia.shared.sequences.scoring import Scoring
from pecia.shared.sequences.seeds import BIT

_LOOK_BACK = 64
# No longer text keeps to the subject of one paragraph.
_LONGEST_SOURCE = 1 << 14


def gather_matches(
    texts: Texts, weighed: Weighed, rows: Int64s, similarity: Float64s, scoring: Scoring
) -> tuple[Int64s, Int64s, Bools]:
    """For rows in the order of their first text: the leader of each, which is the strongest of
    its group, and for the leaders the rows of their groups and whether those are summaries."""
    leaders, groups, summaries = np.arange(len(rows)), rows.copy(), np.zeros(len(rows), np.bool_)
    subject = np.asarray(weighed.codes), weighed.rarity.code_bits, np.zeros(1 << 16, np.bool_)
    _gather(texts, subject, rows, similarity.copy(), scoring, leaders, groups, summaries)
    while (leaders[leaders] != leaders).any():
        leaders = leaders[leaders]
    return leaders, groups, summaries


# The code of each position, the bits of each code, and a mark for each code.
Subject = tuple[UInt16s, UInt8s, Bools]


@kernel
def _gather(
    texts: Texts,
    subject: Subject,
    rows: Int64s,
    similarity: Float64s,
    scoring: Scoring,
    leaders: Int64s,
    groups: Int64s,
    summaries: Bools,
) -> None:
    for newest in range(len(rows)):
        match = other = newest
        while other > max(0, newest - _LOOK_BACK) and rows[other - 1, PAIR] == rows[newest, PAIR]:
            other -= 1
            if leaders[other] != other or other == match:
                continue
            strong, weak = (
                (match, other) if groups[match, SCORE] > groups[other, SCORE] else (other, match)
            )
            one, two = groups[strong], groups[weak]
            side = A_START if _gap(one, two, A_START) < _gap(one, two, B_START) else B_START
            density = density_of(texts, one)
            loosest = min(similarity[strong], similarity[weak])
            near, far = _gap(one, two, side) * density, _gap(one, two, _other(side)) * density
            shorter = min(one[side + 1] - one[side], two[side + 1] - two[side]) * density
            used_twice = -2 * near > shorter and far >= 0 and loosest > fitted.LOOSE
            would_hide = (
                far < 0 and similarity[weak] >= fitted.CLOSE and similarity[strong] < fitted.LOOSE
            )
            if used_twice or would_hide:
                continue
            if far > scoring.reach / 2 or shorter > fitted.MOVED:
                hull = max(one[side + 1], two[side + 1]) - min(one[side], two[side])
                packed = near <= 2 * scoring.reach and hull * density <= scoring.summary
                nearby = rows[max(0, newest - _LOOK_BACK) : newest + _LOOK_BACK]
                if not (
                    packed
                    and loosest < fitted.CLOSE
                    and _summarises(texts, subject, nearby, one, two, side)
                ):
                    continue
                summaries[strong] = True
            for start in (A_START, B_START):
                one[start], one[start + 1] = (
                    min(one[start], two[start]),
                    max(one[start + 1], two[start + 1]),
                )
            one[SCORE] += two[SCORE]
            summaries[strong] |= summaries[weak]
            leaders[weak], similarity[strong], match, other = strong, loosest, strong, newest + 1


@lean_kernel
def _other(side: int) -> int:
    return A_START + B_START - side


@lean_kernel
def _gap(one: Int64s, two: Int64s, side: int) -> int:
    gap: int = max(one[side], two[side]) - min(one[side + 1], two[side + 1])
    return gap


@lean_kernel
def _summarises(
    texts: Texts, subject: Subject, nearby: Int64s, one: Int64s, two: Int64s, side: int
) -> bool:
    """Whether the other text, outside its matches, keeps using the rare seeds of these two."""
    (codes, bits, marked), source = subject, _other(side)
    text = divmod(one[PAIR], len(texts.density))[int(source == B_START)]
    at, end = texts.bounds[text], texts.bounds[text + 1]
    if end - at > _LONGEST_SOURCE:
        return False
    summary, expected = codes[min(one[side], two[side]) : max(one[side + 1], two[side + 1])], 0.0
    for code in summary:
        if code and bits[code] >= fitted.RARE_BITS * BIT and not marked[code]:
            marked[code], expected = True, expected + 0.5 ** (bits[code] / BIT)
    met = read = 0
    while at < end:
        stop, resume = end, end
        for row in nearby:
            if row[PAIR] == one[PAIR] and at < row[source + 1] and row[source] < stop:
                stop, resume = row[source], row[source + 1]
        for code in codes[at:stop]:
            met, read = met + marked[code], read + 1
        at = resume
    for code in summary:
        marked[code] = False
    return met > fitted.SAME_SUBJECT * expected * read

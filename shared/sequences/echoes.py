"""A refrain in a reprinted text meets each of its other places in the reprint.

Such a match says nothing new: stronger matches of the same two texts have its letters in both.
One that they have in a single text is a passage used twice, and one that they have only loosely
is a closer copy. Both stay.
"""

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int64s
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.sequences import fitted
from pecia.shared.sequences.paths import (
    A_END,
    A_START,
    B_END,
    B_START,
    FIRST,
    LAST,
    PAIR,
    SCORE,
    Paths,
    agreed_within,
)
from pecia.shared.sequences.runs import LENGTH, A, B

# A match is held against this many of the strongest of its pair of texts.
_STRONGEST = 1024


def echoes(paths: Paths, evidence: Int64s, needed: int) -> tuple[Bools, Float64s, Bools]:
    """Which paths are no echoes, the share of each that is new, and which are second uses."""
    order = np.lexsort((paths.rows[:, FIRST], -paths.rows[:, SCORE], paths.rows[:, PAIR]))
    (kept, again), new = np.empty((2, len(order)), np.bool_), np.empty(len(order))
    _compare(paths, evidence, needed, order, kept, new, again)
    return kept, new, again


@kernel
def _compare(
    paths: Paths,
    evidence: Int64s,
    needed: int,
    order: Int64s,
    kept: Bools,
    new: Float64s,
    again: Bools,
) -> None:
    (rows, runs), strongest = paths, 0
    for rank, path in enumerate(order):
        one = rows[path]
        if one[PAIR] != rows[order[strongest], PAIR]:
            strongest = rank
        in_a = in_b = most = 0
        for earlier in order[strongest : min(rank, strongest + _STRONGEST)]:
            other = rows[earlier]
            meet_a = other[A_START] < one[A_END] and one[A_START] < other[A_END]
            meet_b = other[B_START] < one[B_END] and one[B_START] < other[B_END]
            if kept[earlier] and (meet_a or meet_b):
                has_a = _held(one, other, runs, A) if meet_a else 0
                has_b = _held(one, other, runs, B) if meet_b else 0
                most = max(most, has_a, has_b)
                # The places of one sentence are all alike, and none is an echo of the others.
                if (meet_a and meet_b) or other[SCORE] > 2 * one[SCORE]:
                    in_a, in_b = in_a + has_a, in_b + has_b
        agreed = max(1, agreed_within(one, runs, A, one[A_START], one[A_END]))
        new[path], again[path] = 1 - min(in_a, in_b) / agreed, 2 * most > agreed
        kept[path] = new[path] > 1 - fitted.ECHO and new[path] * evidence[path] >= needed


@lean_kernel
def _held(one: Int64s, other: Int64s, runs: Int64s, side: int) -> int:
    """The letters that the other path agrees on, where this one does not pass over half a line."""
    held, start = 0, runs[one[FIRST], side]
    for run in range(one[FIRST], one[LAST]):
        end = runs[run, side] + runs[run, LENGTH]
        if run + 1 == one[LAST] or 2 * (runs[run + 1, side] - end) >= fitted.UNSHARED:
            held += agreed_within(other, runs, side, start, end)
            start = runs[min(run + 1, one[LAST] - 1), side]
    return held

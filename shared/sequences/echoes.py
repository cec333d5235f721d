"""A refrain in a reprinted text meets each of its other places in the reprint.

Such a match says nothing new: stronger matches of the same two texts have its letters in both.
One that they have in a single text is a passage used twice, and one that they have only loosely
is a closer copy. Both stay.
"""

import numpy as np

from pecia.shared.compute.arrays import Bools, Int64s
from pecia.shared.compute.kernels import kernel
from pecia.shared.sequences import fitted
from pecia.shared.sequences.paths import (
    A_END,
    A_START,
    B_END,
    B_START,
    FIRST,
    PAIR,
    SCORE,
    Paths,
    agreed_within,
)
from pecia.shared.sequences.runs import A, B
from pecia.shared.sequences.scoring import Scoring

# A match is held against this many of the strongest of its pair of texts.
_STRONGEST = 1024


def without_echoes(paths: Paths, evidence: Int64s, scoring: Scoring) -> Bools:
    order = np.lexsort((paths.rows[:, FIRST], -paths.rows[:, SCORE], paths.rows[:, PAIR]))
    kept = np.empty(len(order), np.bool_)
    _keep(paths, evidence, order, scoring, kept)
    return kept


@kernel
def _keep(paths: Paths, evidence: Int64s, order: Int64s, scoring: Scoring, kept: Bools) -> None:
    (rows, runs), strongest = paths, 0
    for rank in range(len(order)):
        one = rows[order[rank]]
        if one[PAIR] != rows[order[strongest], PAIR]:
            strongest = rank
        in_a = in_b = 0
        for earlier in order[strongest : min(rank, strongest + _STRONGEST)]:
            other = rows[earlier]
            meet_a = other[A_START] < one[A_END] and one[A_START] < other[A_END]
            meet_b = other[B_START] < one[B_END] and one[B_START] < other[B_END]
            # The places of one sentence are all alike, and none is an echo of the others.
            if kept[earlier] and (
                (meet_a and meet_b) or ((meet_a or meet_b) and other[SCORE] > 2 * one[SCORE])
            ):
                in_a += agreed_within(other, runs, A, one[A_START], one[A_END])
                in_b += agreed_within(other, runs, B, one[B_START], one[B_END])
        old = min(in_a, in_b) / agreed_within(one, runs, A, one[A_START], one[A_END])
        kept[order[rank]] = old < fitted.ECHO and (1 - old) * evidence[order[rank]] >= scoring.close

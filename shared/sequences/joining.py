"""Cut paths where their texts part, and join the pieces into the best-scoring matches.

A join must pay for its gap, so a match never scores less than a piece of it. No join is made
across a stretch that is out of reach, however much agrees on either side.
"""

import numpy as np

from pecia.shared.compute.arrays import Int32s, Int64s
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
    PATH_COLUMNS,
    SCORE,
    Paths,
    Texts,
    density_of,
    describe,
    gaps_before,
)
from pecia.shared.sequences.runs import LENGTH, WORTH, A, B, gap_cost
from pecia.shared.sequences.scoring import Scoring
from pecia.shared.sequences.seeds import BIT

# A piece is tried after this many that end before it, found among so many that end sooner.
_LOOK_BACK, _OVERLAPPING = 64, 1024
# In place of the piece before or after: there is none, or the piece is in no match yet.
_NONE, _FREE = -1, -2


def cut_paths(texts: Texts, paths: Paths, scoring: Scoring) -> Paths:
    """The pieces between the places where the texts part, without those that could be chance."""
    pieces = np.empty(
        (int((paths.rows[:, LAST] - paths.rows[:, FIRST]).sum()), PATH_COLUMNS), np.int64
    )
    return Paths(pieces[: _cut(texts, paths, scoring, pieces)], paths.runs)


def join_paths(texts: Texts, paths: Paths, scoring: Scoring) -> Paths:
    pieces = cut_paths(texts, paths, scoring).rows
    pieces = pieces[np.lexsort((pieces[:, A_END], pieces[:, PAIR]))]
    totals, before, unshared = np.empty((3, len(pieces)), np.int64)
    _chain(texts, pieces, scoring, totals, before, unshared)
    joined = Paths(np.empty_like(pieces), np.empty_like(paths.runs))
    order, after = np.lexsort((-totals, pieces[:, PAIR])), np.full(len(pieces), _FREE)
    count = _collect(Paths(pieces, paths.runs), before, order, scoring.costs, after, joined)
    return Paths(joined.rows[:count], joined.runs)


@lean_kernel
def parts_before(runs: Int64s, run: int, unshared: float) -> bool:
    """Whether the texts part before this run: for a line of both, or half a line of one."""
    gap_a, gap_b = gaps_before(runs, run)
    return min(gap_a, gap_b) + 2 * abs(gap_a - gap_b) >= unshared


@kernel
def _cut(texts: Texts, paths: Paths, scoring: Scoring, pieces: Int64s) -> int:
    count, runs, least = 0, paths.runs, min(BIT * fitted.PIECE, scoring.path)
    for path in range(len(paths.rows)):
        row = paths.rows[path]
        density = density_of(texts, row)
        first = row[FIRST]
        for run in range(first + 1, row[LAST] + 1):
            if run == row[LAST] or parts_before(runs, run, scoring.unshared / density):
                describe(pieces[count], row[PAIR], runs, first, run, scoring.costs)
                count, first = count + (pieces[count, SCORE] >= least), run
    return count


@kernel
def _chain(
    texts: Texts, pieces: Int64s, scoring: Scoring, totals: Int64s, before: Int64s, unshared: Int64s
) -> None:
    """For each piece, the best chain of pieces in the order of both texts that ends with it.

    A weak piece makes up for only some of the letters passed over before it. The rest stay
    `unshared`, so a word here and there is no way across unrelated text.
    """
    for piece in range(len(pieces)):
        one, best, passed, before[piece] = pieces[piece], 0, 0, _NONE
        length, tried = one[A_END] - one[A_START], 0
        reach = scoring.reach / density_of(texts, one)
        for other in range(piece - 1, max(piece - _OVERLAPPING, 0) - 1, -1):
            earlier = pieces[other]
            gap_a, gap_b = one[A_START] - earlier[A_END], one[B_START] - earlier[B_END]
            tried += gap_a > 0
            if earlier[PAIR] != one[PAIR] or tried > _LOOK_BACK:
                break
            overlap = max(0, -gap_a, -gap_b)
            if 2 * overlap > min(length, earlier[A_END] - earlier[A_START]):
                continue
            apart = unshared[other] + max(gap_a, gap_b) + overlap
            if apart > reach:
                continue
            cost = gap_cost(scoring.costs, gap_a + overlap, gap_b + overlap)
            total = totals[other] - cost - one[SCORE] * overlap // length
            if total > best:
                best, before[piece] = total, other
                passed = apart - fitted.MADE_UP * max(0, one[SCORE] - cost) // BIT
        totals[piece] = best + one[SCORE]
        unshared[piece] = max(0, passed)


@kernel
def _collect(
    pieces: Paths, before: Int64s, order: Int64s, costs: Int32s, after: Int64s, joined: Paths
) -> int:
    """Take the best chains first. One that runs into a taken piece begins after it."""
    count = size = 0
    for piece in order:
        if after[piece] != _FREE:
            continue
        after[piece], pair, first = _NONE, pieces.rows[piece, PAIR], size
        while before[piece] != _NONE and after[before[piece]] == _FREE:
            after[before[piece]], piece = piece, before[piece]
        reached_a = reached_b = 0
        while piece != _NONE:
            for run in range(pieces.rows[piece, FIRST], pieces.rows[piece, LAST]):
                old, new = pieces.runs[run], joined.runs[size]
                overlap = max(0, reached_a - old[A], reached_b - old[B])
                if overlap < old[LENGTH]:
                    new[A], new[B], new[LENGTH] = (
                        old[A] + overlap,
                        old[B] + overlap,
                        old[LENGTH] - overlap,
                    )
                    new[WORTH] = old[WORTH] * new[LENGTH] // old[LENGTH]
                    reached_a, reached_b, size = (
                        old[A] + old[LENGTH],
                        old[B] + old[LENGTH],
                        size + 1,
                    )
            piece = after[piece]
        describe(joined.rows[count], pair, joined.runs, first, size, costs)
        count += 1
    return count

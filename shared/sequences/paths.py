"""A path is how two texts line up: runs of equal letters, in the order of both.

Extension gives paths, joining cuts and joins them, and each match is one in the end.
"""

from typing import NamedTuple

from pecia.shared.compute.arrays import Bools, Float64s, Int32s, Int64s, UInt8s, UInt16s
from pecia.shared.compute.kernels import lean_kernel
from pecia.shared.sequences import fitted
from pecia.shared.sequences.runs import LENGTH, WORTH, A, B, gap_cost

# Columns of a path, whose runs are rows FIRST up to LAST. Positions are in the whole corpus.
PAIR, A_START, A_END, B_START, B_END, SCORE, FIRST, LAST = range(8)
PATH_COLUMNS = 8


class Texts(NamedTuple):
    """The columns of `Folded`. Then for each text, how many letters of an alphabet one of its
    letters is worth, and whether it is a work that the others are held against."""

    letters: UInt16s
    breaks: UInt8s
    bounds: Int64s
    density: Float64s
    reference: Bools


class Paths(NamedTuple):
    """`runs` has the columns A, B, LENGTH and WORTH."""

    rows: Int64s
    runs: Int64s


def spans_of(rows: Int64s) -> Int64s:
    """`[row, side]` is a start and an end."""
    return rows[:, A_START : B_END + 1].reshape(-1, 2, 2)


@lean_kernel
def density_of(texts: Texts, row: Int64s) -> float:
    density: float = texts.density[row[PAIR] // len(texts.density)]
    return density


@lean_kernel
def gaps_before(runs: Int64s, run: int) -> tuple[int, int]:
    """The letters of each text between a run and the one before it."""
    length = runs[run - 1, LENGTH]
    return runs[run, A] - runs[run - 1, A] - length, runs[run, B] - runs[run - 1, B] - length


@lean_kernel
def cost_before(runs: Int64s, run: int, costs: Int32s) -> int:
    gap_a, gap_b = gaps_before(runs, run)
    return gap_cost(costs, gap_a, gap_b) if gap_a or gap_b else 0


@lean_kernel
def describe(row: Int64s, pair: int, runs: Int64s, first: int, last: int, costs: Int32s) -> None:
    """Fill in the `row` of the path that has these runs."""
    score = runs[first, WORTH]
    for run in range(first + 1, last):
        score += runs[run, WORTH] - cost_before(runs, run, costs)
    row[PAIR], row[SCORE], row[FIRST], row[LAST] = pair, score, first, last
    row[A_START], row[A_END] = runs[first, A], runs[last - 1, A] + runs[last - 1, LENGTH]
    row[B_START], row[B_END] = runs[first, B], runs[last - 1, B] + runs[last - 1, LENGTH]


@lean_kernel
def run_at(row: Int64s, runs: Int64s, side: int, position: int) -> int:
    """The last run to begin at or before a position of text A or B, or else the first run."""
    low: int = row[FIRST]
    high = row[LAST]
    while high - low > 1:
        middle = (low + high) >> 1
        if runs[middle, side] <= position:
            low = middle
        else:
            high = middle
    return low


@lean_kernel
def agreed_within(row: Int64s, runs: Int64s, side: int, start: int, end: int) -> int:
    """How many of the letters `start:end` of text A or B lie in the path's runs."""
    agreed = 0
    for run in range(run_at(row, runs, side, start), row[LAST]):
        if runs[run, side] >= end:
            break
        stop = min(end, runs[run, side] + runs[run, LENGTH])
        agreed += max(0, stop - max(start, runs[run, side]))
    return agreed


@lean_kernel
def looseness(row: Int64s, runs: Int64s) -> tuple[float, float]:
    """The share of a path's letters in gaps, and how long a gap its average letter lies in.

    Misreadings leave short gaps and rewording leaves long ones, so the second tells them apart.
    What one text alone has is left out of both, and so is a line that they do not share.
    """
    agreed, passed, squares = runs[row[FIRST], LENGTH], 0, 0
    for run in range(row[FIRST] + 1, row[LAST]):
        gap = min(gaps_before(runs, run))
        gap *= gap < fitted.UNSHARED
        agreed, passed, squares = agreed + runs[run, LENGTH], passed + gap, squares + gap * gap
    return passed / (agreed + passed), squares / (agreed + passed)

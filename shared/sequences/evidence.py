"""Whether a path is more than chance, and how much of it belongs to the match.

Its best stretch decides, so nothing that lies beside a close copy can tell against it.
"""

import numpy as np

from pecia.shared.compute.arrays import Int32s, Int64s, UInt8s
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
    cost_before,
    describe,
    looseness,
)
from pecia.shared.sequences.runs import LENGTH, WORTH, A, B
from pecia.shared.sequences.scoring import Scoring, gap_costs
from pecia.shared.sequences.seeds import BIT
from pecia.shared.text.scanning import CLAUSE

# A run may pass the end of a copy by so many letters that agree by chance: "The", "And".
CHANCE_LETTERS = 5


def proven(texts: Texts, paths: Paths, scoring: Scoring) -> tuple[Paths, Int64s, Paths]:
    """The paths that may be matches without their doubtful ends, their evidence, and those ends."""
    evidence = paths.rows[:, SCORE].copy()
    if not scoring.quoting:
        _weigh(texts, paths, gap_costs(), evidence)
    kept = evidence >= scoring.close
    paths, ends = (
        Paths(paths.rows[kept], paths.runs),
        np.zeros((2 * kept.sum(), PATH_COLUMNS), np.int64),
    )
    _trim(paths, scoring, ends)
    # Context would make a quotation of any chance word beside one.
    ends = ends[ends[:, SCORE] >= (scoring.match if scoring.quoting else scoring.path)]
    return paths, evidence[kept], Paths(ends, paths.runs)


def halved(paths: Paths, costs: Int32s) -> Paths:
    """Each path of several runs as two, without its dearest gap."""
    rows = paths.rows[paths.rows[:, LAST] - paths.rows[:, FIRST] > 1].repeat(2, axis=0)
    _halve(rows, paths.runs, costs)
    return Paths(rows, paths.runs)


@kernel
def _weigh(texts: Texts, paths: Paths, costs: Int32s, evidence: Int64s) -> None:
    """A path is a close copy somewhere, or else a loose one at length."""
    runs, bounds = paths.runs, texts.bounds
    for path in range(len(paths.rows)):
        row, total, best = paths.rows[path], 0.0, 0.0
        for run in range(row[FIRST], row[LAST]):
            if run > row[FIRST]:
                total -= fitted.CLOSE_GAPS * cost_before(runs, run, costs)
            opening, closing = _clause_bits(texts.breaks, runs[run])
            total = max(total, opening) + runs[run, WORTH]
            best = max(best, total + closing)
        text_a, text_b = divmod(row[PAIR], len(bounds) - 1)
        whole = (row[A_END] - row[A_START]) / (bounds[text_a + 1] - bounds[text_a])
        whole *= (row[B_END] - row[B_START]) / (bounds[text_b + 1] - bounds[text_b])
        evidence[path] = max(best, fitted.LOOSE_SHARE * row[SCORE]) + BIT * fitted.WHOLE * whole


@lean_kernel
def _clause_bits(breaks: UInt8s, run: Int64s) -> tuple[int, int]:
    """Copies mostly begin and end with a clause, and stock phrases do not."""
    opening = closing = 0
    for inside in range(min(CHANCE_LETTERS, run[LENGTH])):
        lost, end = inside * run[WORTH] // run[LENGTH], run[LENGTH] - inside
        if breaks[run[A] + inside] & breaks[run[B] + inside] & CLAUSE:
            opening = max(opening, BIT * fitted.CLAUSE_START - lost)
        if breaks[run[A] + end] & CLAUSE and (
            run[B] + end == len(breaks) or breaks[run[B] + end] & CLAUSE
        ):
            closing = max(closing, BIT * fitted.CLAUSE_END - lost)
    return opening, closing


@kernel
def _trim(paths: Paths, scoring: Scoring, ends: Int64s) -> None:
    runs, costs = paths.runs, scoring.costs
    for path in range(len(paths.rows)):
        row = paths.rows[path]
        first, last = sure_runs(runs, row[FIRST], row[LAST], looseness(row, runs)[0], scoring)
        if row[FIRST] < first:
            describe(ends[2 * path], row[PAIR], runs, row[FIRST], first, costs)
        if last < row[LAST]:
            describe(ends[2 * path + 1], row[PAIR], runs, last, row[LAST], costs)
        describe(row, row[PAIR], runs, first, last, costs)


@lean_kernel
def sure_runs(
    runs: Int64s, first: int, last: int, loose: float, scoring: Scoring
) -> tuple[int, int]:
    """A chance word beside a faithful copy is not part of it, though it would be of a loose one.

    So the less `loose` a copy is, the dearer the gaps at its ends. An end with the evidence of a
    match always stays.
    """
    strictness, best = 1 + fitted.STRICTNESS * (1 - loose) ** 2, first
    for run in range(first, last):
        if runs[run, WORTH] > runs[best, WORTH]:
            best = run
    first = _sure_end(runs, first, best, strictness, scoring)
    return first, _sure_end(runs, last - 1, best, strictness, scoring) + 1


@lean_kernel
def _sure_end(runs: Int64s, end: int, best: int, strictness: float, scoring: Scoring) -> int:
    """The run, from the `end` inwards to the `best` one, beyond which the path loses most."""
    step, plain, strict = 1 if end < best else -1, 0, 0.0
    for run in range(end, best, step):
        plain += runs[run, WORTH]
        if plain >= scoring.match:
            break
        cost = cost_before(runs, max(run, run + step), scoring.costs)
        plain, strict = plain - cost, strict + runs[run, WORTH] - strictness * cost
        if strict < 0:
            end, strict = run + step, 0.0
    return end


@kernel
def _halve(rows: Int64s, runs: Int64s, costs: Int32s) -> None:
    """Each path is given twice. Of equal gaps the middle one is taken, so that few rounds do."""
    for path in range(0, len(rows), 2):
        pair, first, last = rows[path, PAIR], rows[path, FIRST], rows[path, LAST]
        dearest, cut = -1, first
        for run in range(first + 1, last):
            cost = cost_before(runs, run, costs)
            if cost > dearest or (cost == dearest and run + cut < first + last):
                dearest, cut = cost, run
        describe(rows[path], pair, runs, first, cut, costs)
        describe(rows[path + 1], pair, runs, cut, last, costs)

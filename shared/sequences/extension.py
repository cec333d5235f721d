"""Extend each lead both ways, window by window, for as long as the texts keep agreeing."""

from dataclasses import dataclass

import numpy as np

from pecia.shared.compute.arrays import Int32s, Int64s, UInt8s, UInt16s
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.sequences import fitted
from pecia.shared.sequences.rarity import Weighed
from pecia.shared.sequences.runs import (
    LENGTH,
    MAX_WINDOW,
    RUNS_SHAPE,
    SLOTS,
    WORTH,
    A,
    B,
    chain_runs,
    gap_cost,
    list_runs,
)
from pecia.shared.sequences.seeds import BIT
from pecia.shared.text.folding import Folded

# Columns of a piece, and of the matches joined from pieces. Positions are in the whole corpus.
# AGREED counts the letters in runs, and GAPS adds up the squares of the gaps between them.
# FIRST and LAST bound its rows of waypoints.
PAIR, A_START, A_END, B_START, B_END, SCORE, AGREED, GAPS, FIRST, LAST = range(10)
PIECE_COLUMNS = 10

# Most leads go nowhere, so the window starts small and grows a letter for each bit of evidence.
_MIN_WINDOW = 40
# The edit distance is exact between waypoints. They lie this far apart, in runs too rare to doubt.
_WAYPOINT_SPACING = 384
_SURE_RUN = 24 * BIT
# A verse or an inscription cannot hold much evidence. It needs this for each letter, or half.
_SHORT_TEXT_BITS = BIT
# Recent pieces of a pair that a lead is tested against.
_RECENT = 64


@dataclass(frozen=True)
class Pieces:
    """Stretches that agree without a long break, and points (a, b) on their alignments."""

    rows: Int64s
    waypoints: Int64s


def _gap_costs(tolerance: float | None) -> Int32s:
    """What a gap costs: about the bits it takes to say where the next run begins."""
    letters = np.arange(MAX_WINDOW + 1)
    both = fitted.GAP_OPENING + fitted.GAP_DOUBLING * np.log2(np.maximum(letters, 1))
    drift = fitted.DRIFT_DOUBLING * np.log2(1 + letters) + fitted.DRIFT_LETTER * letters
    costs = np.array([both + fitted.GAP_LETTER * letters, drift])
    if tolerance is not None:
        # A letter that agrees is worth some 3 bits, so text past the tolerance loses more than
        # it gains. About half the letters between runs agree too.
        per_error = 3 * (1 - tolerance) / max(tolerance, 1e-4)
        costs = np.maximum(costs, per_error * np.array([np.ceil(letters / 2), letters]))
    return np.asarray(BIT * costs, np.int32)


def extend_leads(
    folded: Folded, weighed: Weighed, leads: Int64s, tolerance: float | None, needed: int
) -> Pieces:
    """The pieces that score at least `needed`, sorted by pair and start."""
    letters, bounds, costs = folded.letters, folded.bounds, _gap_costs(tolerance)
    texts = np.divmod(leads[:, 0], len(bounds) - 1)
    longest = int(np.minimum(*(bounds[text + 1] - bounds[text] for text in texts)).max())
    path = np.empty((2 * longest + 3, 4), np.int64)
    table, runs = np.zeros(SLOTS + MAX_WINDOW, np.int32), np.empty(RUNS_SHAPE, np.int64)
    rows = np.empty((len(leads), PIECE_COLUMNS), np.int64)
    room = len(leads) + longest // _WAYPOINT_SPACING
    while True:
        waypoints = np.empty((room, 2), np.int64)
        count, marked = _extend(
            *(letters, weighed.codes, weighed.worth, bounds, leads, costs, needed),
            *(table, runs, path, rows, waypoints),
        )
        if marked <= room:
            rows = rows[:count]
            return Pieces(rows[np.lexsort((rows[:, A_START], rows[:, PAIR]))], waypoints)
        room = marked


@kernel
def _extend(
    letters: UInt16s,
    codes: UInt16s,
    worth: UInt8s,
    bounds: Int64s,
    leads: Int64s,
    costs: Int32s,
    needed: int,
    table: Int32s,
    runs: Int64s,
    path: Int64s,
    pieces: Int64s,
    waypoints: Int64s,
) -> tuple[int, int]:
    count = marked = 0
    for lead in range(len(leads)):
        pair, a, b = leads[lead, 0], leads[lead, 1], leads[lead, 2]
        if _is_covered(pieces, count, pair, a, b):
            continue
        text_a, text_b = divmod(pair, len(bounds) - 1)
        score = size = 0
        # Forwards first, as the lead's own seed lies ahead. Then the path is turned round.
        for direction in (1, -1):
            at_a, at_b = a - (direction < 0), b - (direction < 0)
            edge = text_a + (direction > 0), text_b + (direction > 0)
            room_a, room_b = abs(bounds[edge[0]] - a), abs(bounds[edge[1]] - b)
            while True:
                window = min(_MIN_WINDOW + score // BIT, MAX_WINDOW)
                found = list_runs(
                    *(letters, codes, worth, at_a, at_b, room_a, room_b),
                    *(direction, window, table, runs),
                )
                before = size
                size, gain = chain_runs(runs, found, costs, path, size)
                if size == before:
                    break
                score += gain
                gone_a = path[size - 1, A] + path[size - 1, LENGTH]
                gone_b = path[size - 1, B] + path[size - 1, LENGTH]
                for run in range(before, size):
                    back = path[run, LENGTH] - 1 if direction < 0 else 0
                    path[run, A] = at_a + direction * path[run, A] - back
                    path[run, B] = at_b + direction * path[run, B] - back
                at_a, at_b = at_a + direction * gone_a, at_b + direction * gone_b
                room_a, room_b = room_a - gone_a, room_b - gone_b
            _reverse(path, size)
        shorter = min(bounds[text_a + 1] - bounds[text_a], bounds[text_b + 1] - bounds[text_b])
        if size and score >= min(needed, max(needed // 2, _SHORT_TEXT_BITS * shorter)):
            pieces[count, PAIR] = pair
            marked = _summarise(path, size, costs, pieces, count, waypoints, marked)
            count += 1
    return count, marked


@lean_kernel
def _is_covered(pieces: Int64s, count: int, pair: int, a: int, b: int) -> bool:
    for piece in range(count - 1, max(count - _RECENT, 0) - 1, -1):
        if pieces[piece, PAIR] != pair:
            break
        row = pieces[piece]
        if row[A_START] <= a < row[A_END] and row[B_START] <= b < row[B_END]:
            return True
    return False


@lean_kernel
def _reverse(path: Int64s, size: int) -> None:
    for run in range(size // 2):
        other = size - 1 - run
        for column in range(4):
            path[run, column], path[other, column] = path[other, column], path[run, column]


@lean_kernel
def _summarise(
    path: Int64s,
    size: int,
    costs: Int32s,
    pieces: Int64s,
    piece: int,
    waypoints: Int64s,
    marked: int,
) -> int:
    """Trim a path's ends and write it as a piece.

    A chance word beside a faithful copy is not part of it, though it would be of a loose one.
    So the more of the path agrees, the dearer the gaps at its ends.
    """
    agreed = 0
    for run in range(size):
        agreed += path[run, LENGTH]
    faithful = agreed / (path[size - 1, A] + path[size - 1, LENGTH] - path[0, A])
    strictness = fitted.LOOSE_STRICTNESS + fitted.EXACT_STRICTNESS * faithful**4.0
    first = last = start = 0
    best = total = 0.0
    for run in range(size):
        if run:
            total -= strictness * _cost_before(path, run, costs)
        if total < 0 and best < BIT * fitted.FALSE_START * strictness:
            total, start = 0.0, run
        total += path[run, WORTH]
        if total > best:
            best, first, last = total, start, run
    score = agreed = gaps = 0
    reached, pieces[piece, FIRST] = path[first, A], marked
    for run in range(first, last + 1):
        if run > first:
            score -= _cost_before(path, run, costs)
            gap = min(_gap_before(path, run, A), _gap_before(path, run, B))
            gaps += gap * gap
        score += path[run, WORTH]
        agreed += path[run, LENGTH]
        if path[run, WORTH] >= _SURE_RUN:
            inset = max(reached + _WAYPOINT_SPACING - path[run, A], min(path[run, LENGTH] // 2, 8))
            while inset < path[run, LENGTH]:
                reached = path[run, A] + inset
                if marked < len(waypoints):
                    waypoints[marked, 0], waypoints[marked, 1] = reached, path[run, B] + inset
                marked, inset = marked + 1, inset + _WAYPOINT_SPACING
    pieces[piece, A_START], pieces[piece, B_START] = path[first, A], path[first, B]
    pieces[piece, A_END] = path[last, A] + path[last, LENGTH]
    pieces[piece, B_END] = path[last, B] + path[last, LENGTH]
    pieces[piece, SCORE], pieces[piece, AGREED] = score, agreed
    pieces[piece, GAPS], pieces[piece, LAST] = gaps, marked
    return marked


@lean_kernel
def _gap_before(path: Int64s, run: int, side: int) -> int:
    gap: int = path[run, side] - path[run - 1, side] - path[run - 1, LENGTH]
    return gap


@lean_kernel
def _cost_before(path: Int64s, run: int, costs: Int32s) -> int:
    gap_a, gap_b = _gap_before(path, run, A), _gap_before(path, run, B)
    return gap_cost(costs, gap_a, gap_b) if gap_a or gap_b else 0

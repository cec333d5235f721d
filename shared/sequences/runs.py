"""One step of extension: the best chain of short runs of equal letters in a small window."""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Int32s, Int64s, UInt8s, UInt16s
from pecia.shared.compute.kernels import lean_kernel
from pecia.shared.sequences.seeds import BIT

MAX_WINDOW = 160
# Columns of a run. In a window, A and B count from the origin, in the direction of travel.
A, B, LENGTH, WORTH, _SCORE, _BEFORE = range(6)
_MAX_RUNS, _SLOTS = 256, 1024
# More places than this for one seed in a window are a repeated pattern, and tell nothing new.
_MAX_PLACES = 8
_LOOK_BACK = 24
# Below this, equal codes are a collision of hashes or the stump of a run.
_MIN_WORTH = 5 * BIT


class Window(NamedTuple):
    """The `codes` and `worth` of `Weighed`, a hash table of one window, and room for its runs."""

    codes: UInt16s
    worth: UInt8s
    table: Int32s
    runs: Int64s


def new_window(codes: UInt16s, worth: UInt8s) -> Window:
    table, runs = np.zeros(_SLOTS + MAX_WINDOW, np.int32), np.empty((_MAX_RUNS, 6), np.int64)
    return Window(np.asarray(codes), np.asarray(worth), table, runs)


@lean_kernel
def gap_cost(costs: Int32s, gap_a: int, gap_b: int) -> int:
    """`costs[0]` is by the letters passed over in both texts, `costs[1]` by the drift."""
    longest = costs.shape[1] - 1
    both, drift = min(gap_a, gap_b, longest), min(abs(gap_a - gap_b), longest)
    cost: int = costs[0, both] + costs[1, drift]
    return cost


@lean_kernel
def list_runs(
    letters: UInt16s,
    window: Window,
    a: int,
    b: int,
    room_a: int,
    room_b: int,
    direction: int,
    width: int,
) -> int:
    """List the runs that begin within `width` letters of (`a`, `b`), nearest in `a` first.

    `a` and `b` are the first letters in `direction`, and each text has `room` letters from
    there. The window's table is left as it was found.
    """
    codes, worth, table, runs = window
    reach_b, count = min(width, room_b), 0
    for y in range(reach_b - 1, -1, -1):
        slot = codes[b + y * direction] & (_SLOTS - 1)
        table[_SLOTS + y], table[slot] = table[slot], y + 1
    for x in range(min(width, room_a)):
        code = codes[a + x * direction]
        entry, tried = table[code & (_SLOTS - 1)], 0
        while entry and tried < _MAX_PLACES and count < len(runs):
            y = entry - 1
            entry, tried = table[_SLOTS + y], tried + 1
            at_a, at_b = a + x * direction, b + y * direction
            if codes[at_b] != code or (
                x and y and codes[at_a - direction] == codes[at_b - direction]
            ):
                continue
            behind = ahead = value = 0
            while ahead < min(room_a - x, room_b - y) and letters[at_a] == letters[at_b]:
                value += min(worth[at_a], worth[at_b])
                ahead, at_a, at_b = ahead + 1, at_a + direction, at_b + direction
            at_a, at_b = a + (x - 1) * direction, b + (y - 1) * direction
            while behind < min(x, y) and letters[at_a] == letters[at_b]:
                value += min(worth[at_a], worth[at_b])
                behind, at_a, at_b = behind + 1, at_a - direction, at_b - direction
            if value >= _MIN_WORTH:
                runs[count, A], runs[count, B] = x - behind, y - behind
                runs[count, LENGTH], runs[count, WORTH] = behind + ahead, value
                count += 1
    for y in range(reach_b):
        table[codes[b + y * direction] & (_SLOTS - 1)] = 0
    return count


@lean_kernel
def chain_runs(runs: Int64s, count: int, costs: Int32s, path: Int64s, size: int) -> tuple[int, int]:
    """Append the best chain from the origin to `path`. Give the path's size and the gain."""
    best, gain = -1, 0
    for run in range(count):
        x, y, length, value = runs[run, A], runs[run, B], runs[run, LENGTH], runs[run, WORTH]
        score, before = value - gap_cost(costs, x, y), -1
        for other in range(max(0, run - _LOOK_BACK), run):
            gap_a = x - runs[other, A] - runs[other, LENGTH]
            gap_b = y - runs[other, B] - runs[other, LENGTH]
            overlap = max(0, -gap_a, -gap_b)
            if overlap < length and runs[other, _SCORE] + value > score:
                through = runs[other, _SCORE] + value
                through -= gap_cost(costs, gap_a + overlap, gap_b + overlap)
                if overlap:
                    through -= value * overlap // length
                if through > score:
                    score, before = through, other
        runs[run, _SCORE], runs[run, _BEFORE] = score, before
        if score > gain:
            best, gain = run, score
    run = best
    while run >= 0:
        size, run = size + 1, runs[run, _BEFORE]
    run, at = best, size
    while run >= 0:
        at, before, overlap = at - 1, runs[run, _BEFORE], 0
        if before >= 0:
            lead = max(runs[before, A] - runs[run, A], runs[before, B] - runs[run, B])
            overlap = max(0, lead + runs[before, LENGTH])
        path[at, A], path[at, B] = runs[run, A] + overlap, runs[run, B] + overlap
        path[at, LENGTH] = runs[run, LENGTH] - overlap
        path[at, WORTH] = runs[run, WORTH] * path[at, LENGTH] // runs[run, LENGTH]
        run = before
    return size, gain

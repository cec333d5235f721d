"""One step of extension: the best chain of short runs of equal letters in a small window."""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Int32s, Int64s, UInt8s, UInt16s, unsigned
from pecia.shared.compute.kernels import lean_kernel
from pecia.shared.sequences.seeds import BIT

MAX_WINDOW = 160
# Columns of a run. In a window, A and B count from the origin, in the direction of travel.
A, B, LENGTH, WORTH, _SCORE, _BEFORE = range(6)
_MAX_RUNS = 256
# A window's table has the first place (from 1) for each slot, then the next for each place, and
# then the places in the first text that are worth a look.
_CHAINS = _SLOTS = 1 << 13
_SIFTED = _CHAINS + MAX_WINDOW + 1
# More places than this for one seed in a window are a repeated pattern, and tell nothing new.
_MAX_PLACES = 8
_LOOK_BACK = 24
# Below this, equal codes are a collision of hashes or the stump of a run.
_MIN_WORTH = 5 * BIT


class Window(NamedTuple):
    """The `codes` and `worth` of `Weighed`, a hash table of one window, and room for its runs."""

    codes: UInt16s
    worth: UInt8s
    table: UInt8s
    runs: Int64s


def new_window(codes: UInt16s, worth: UInt8s) -> Window:
    table, runs = np.zeros(_SIFTED + MAX_WINDOW, np.uint8), np.empty((_MAX_RUNS, 6), np.int64)
    return Window(np.asarray(codes), np.asarray(worth), table, runs)


@lean_kernel
def gap_cost(costs: Int32s, gap_a: int, gap_b: int) -> int:
    """`costs[0]` is by the letters passed over in both texts, `costs[1]` by the drift."""
    longest = costs.shape[1] - 1
    both, drift = min(gap_a, gap_b, longest), min(abs(gap_a - gap_b), longest)
    cost: int = costs[0, unsigned(both)] + costs[1, unsigned(drift)]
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
        slot = unsigned(codes[unsigned(b + y * direction)] & _SLOTS - 1)
        table[unsigned(_CHAINS + y + 1)], table[slot] = table[slot], y + 1
    # Most letters have no partner, or only the one that goes on with a run. Sifting them out by
    # arithmetic saves a mispredicted branch wherever the texts part or meet.
    sifted = 0
    for x in range(min(width, room_a) if reach_b else 0):
        entry = table[unsigned(codes[unsigned(a + x * direction)] & _SLOTS - 1)]
        code, behind = codes[unsigned(a + max(x - 1, 0) * direction)], max(entry - 2, 0)
        goes_on = (x > 0) & (entry > 1) & (codes[unsigned(b + behind * direction)] == code)
        table[unsigned(_SIFTED + sifted)] = x
        sifted += (entry > 0) & (not goes_on) | (table[unsigned(_CHAINS + entry)] > 0)
    for at in range(sifted):
        x = int(table[unsigned(_SIFTED + at)])
        code = codes[unsigned(a + x * direction)]
        entry, tried = table[unsigned(code & _SLOTS - 1)], 0
        while entry and tried < _MAX_PLACES and count < len(runs):
            y = entry - 1
            entry, tried = table[unsigned(_CHAINS + entry)], tried + 1
            at_a, at_b = a + x * direction, b + y * direction
            # Within one text, a path must not wander onto the diagonal where all agrees.
            if codes[unsigned(at_b)] != code or at_a >= at_b:
                continue
            if x and y and codes[unsigned(at_a - direction)] == codes[unsigned(at_b - direction)]:
                continue
            ahead, value = _agreeing(
                letters, worth, at_a, at_b, direction, min(room_a - x, room_b - y)
            )
            behind, more = _agreeing(
                letters, worth, at_a - direction, at_b - direction, -direction, min(x, y)
            )
            runs[count, A], runs[count, B] = x - behind, y - behind
            runs[count, LENGTH], runs[count, WORTH] = behind + ahead, value + more
            count += value + more >= _MIN_WORTH
    for y in range(reach_b):
        table[unsigned(codes[unsigned(b + y * direction)] & _SLOTS - 1)] = 0
    return count


@lean_kernel
def _agreeing(
    letters: UInt16s, worth: UInt8s, a: int, b: int, direction: int, most: int
) -> tuple[int, int]:
    """How many letters agree from these places, and their worth."""
    length = value = 0
    while length < most and letters[unsigned(a)] == letters[unsigned(b)]:
        value += min(worth[unsigned(a)], worth[unsigned(b)])
        length, a, b = length + 1, a + direction, b + direction
    return length, value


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
            through = runs[other, _SCORE] + value
            through -= gap_cost(costs, gap_a + overlap, gap_b + overlap)
            if 0 < overlap < length:
                through -= value * overlap // length
            is_better = (through > score) & (overlap < length)
            score, before = (through, other) if is_better else (score, before)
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

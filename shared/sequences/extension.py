"""Extend each lead both ways, window by window, for as long as the texts keep agreeing."""

import numpy as np

from pecia.shared.compute.arrays import Int32s, Int64s, UInt16s
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.compute.prefetching import prefetch
from pecia.shared.sequences.paths import (
    A_END,
    A_START,
    B_END,
    B_START,
    LAST,
    PAIR,
    PATH_COLUMNS,
    Paths,
    Texts,
    agreed_within,
    describe,
    run_at,
)
from pecia.shared.sequences.rarity import Weighed
from pecia.shared.sequences.runs import (
    LENGTH,
    MAX_WINDOW,
    A,
    B,
    Window,
    chain_runs,
    list_runs,
    new_window,
)
from pecia.shared.sequences.scoring import Scoring
from pecia.shared.sequences.seeds import BIT

# Most leads go nowhere, so the window starts small and grows a letter for each bit of evidence.
_MIN_WINDOW = 40
# A lead is tested against this many of the paths that it may lie on.
_OPEN_PATHS = 256
# A lead between the ends of a path is followed if, of so many letters, so many more agree its way.
_SAMPLE, _CLOSER = 32, 12
# The letters around a lead are asked for this many leads before.
_AHEAD = 2
_NO_PATH, _KNOWN = -1, -2


def extend_leads(texts: Texts, weighed: Weighed, leads: Int64s, scoring: Scoring) -> Paths:
    """The paths through leads, which are sorted by pair and by position in the first text."""
    sides = np.divmod(leads[:, 0], len(texts.bounds) - 1)
    longest = int(
        np.minimum(*(texts.bounds[side + 1] - texts.bounds[side] for side in sides)).max()
    )
    rows, room = np.empty((len(leads), PATH_COLUMNS), np.int64), 4 * len(leads) + 2 * longest
    window, still_open = new_window(weighed.codes, weighed.worth), np.empty(len(leads), np.int64)
    while True:
        runs = np.empty((room, 4), np.int64)
        count = _extend(texts, window, leads, scoring, still_open, Paths(rows, runs))
        if count >= 0:
            return Paths(rows[:count], runs[: rows[count - 1, LAST] if count else 0])
        room *= 4


@kernel
def _extend(
    texts: Texts, window: Window, leads: Int64s, scoring: Scoring, still_open: Int64s, paths: Paths
) -> int:
    """The number of paths, or -1 if their runs may not fit."""
    (rows, runs), bounds = paths, texts.bounds
    count = size = opened = 0
    for lead in range(len(leads)):
        pair, a, b = leads[lead, 0], leads[lead, 1], leads[lead, 2]
        for side in range(1, 3):
            ahead = leads[min(lead + _AHEAD, len(leads) - 1), side]
            for step in range(-_MIN_WINDOW, 2 * _MIN_WINDOW, 32):
                prefetch(texts.letters, ahead + step)
                prefetch(window.codes, ahead + step)
                prefetch(window.worth, ahead + step)
        kept = max(0, opened - _OPEN_PATHS)
        for at in range(kept, opened):
            path = still_open[kept] = still_open[at]
            kept += rows[path, PAIR] == pair and a < rows[path, A_END]
        opened = kept
        around = _path_around(
            texts.letters, paths, still_open[max(0, kept - _OPEN_PATHS) : kept], pair, a, b
        )
        if around == _KNOWN:
            continue
        text_a, text_b = divmod(pair, len(bounds) - 1)
        if size + min(
            bounds[text_a + 1] - bounds[text_a], bounds[text_b + 1] - bounds[text_b]
        ) > len(runs):
            return -1
        end, score = _follow(texts, window, scoring.costs, leads[lead], paths, around, size)
        if end > size and score >= scoring.path:
            describe(rows[count], pair, runs, size, end, scoring.costs)
            still_open[opened] = count
            count, size, opened = count + 1, end, opened + 1
    return count


@lean_kernel
def _path_around(letters: UInt16s, paths: Paths, among: Int64s, pair: int, a: int, b: int) -> int:
    """A path whose ends are on either side of the lead, or `_KNOWN` if one accounts for it.

    A refrain leads from each of its places to every other. But a sentence that has moved, or
    that is exact here and reworded along the path, is news.
    """
    around, runs = _NO_PATH, paths.runs
    for path in among:
        row = paths.rows[path]
        if row[PAIR] != pair or not (
            row[A_START] <= a < row[A_END] and row[B_START] <= b < row[B_END]
        ):
            continue
        if _is_on(row, runs, a, b):
            return _KNOWN
        size, same = min(_SAMPLE, row[A_END] - a, row[B_END] - b), 0
        for step in range(size):
            same += letters[a + step] == letters[b + step]
        in_a = agreed_within(row, runs, A, a, a + size)
        if same < min(in_a, agreed_within(row, runs, B, b, b + size)) + _CLOSER:
            return _KNOWN
        if around == _NO_PATH:
            around = path
    return around


@lean_kernel
def _is_on(row: Int64s, runs: Int64s, a: int, b: int) -> bool:
    run = run_at(row, runs, A, a)
    return bool(row[A_START] <= a < row[A_END] and runs[run, B] - runs[run, A] == b - a)


@lean_kernel
def _follow(
    texts: Texts, window: Window, costs: Int32s, lead: Int64s, paths: Paths, around: int, first: int
) -> tuple[int, int]:
    """Write the lead's runs from row `first`, up to where they meet the path `around` it.

    Give the row after them, and their score.
    """
    runs, bounds, a, b = paths.runs, texts.bounds, lead[1], lead[2]
    text_a, text_b = divmod(lead[0], len(bounds) - 1)
    score, size = 0, first
    # Forwards first, as the lead's own seed lies ahead. Then the path is turned round.
    for direction in (1, -1):
        at_a, at_b = a - (direction < 0), b - (direction < 0)
        room_a = abs(bounds[text_a + (direction > 0)] - a)
        room_b = abs(bounds[text_b + (direction > 0)] - b)
        met = False
        while not met:
            width, before = min(_MIN_WINDOW + score // BIT, MAX_WINDOW), size
            found = list_runs(texts.letters, window, at_a, at_b, room_a, room_b, direction, width)
            size, gain = chain_runs(window.runs, found, costs, runs, size)
            if size == before:
                break
            score += gain
            gone_a = runs[size - 1, A] + runs[size - 1, LENGTH]
            gone_b = runs[size - 1, B] + runs[size - 1, LENGTH]
            for run in range(before, size):
                back = runs[run, LENGTH] - 1 if direction < 0 else 0
                runs[run, A] = at_a + direction * runs[run, A] - back
                runs[run, B] = at_b + direction * runs[run, B] - back
                if around >= 0 and _is_on(paths.rows[around], runs, runs[run, A], runs[run, B]):
                    size, met = run, True
                    break
            at_a, at_b = at_a + direction * gone_a, at_b + direction * gone_b
            room_a, room_b = room_a - gone_a, room_b - gone_b
        _reverse(runs[first:size])
    return size, score


@lean_kernel
def _reverse(runs: Int64s) -> None:
    for run in range(len(runs) // 2):
        other = len(runs) - 1 - run
        for column in range(4):
            runs[run, column], runs[other, column] = runs[other, column], runs[run, column]

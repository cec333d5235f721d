"""Stretches of a text, as rows of start and end or as a mask."""

from collections.abc import Iterable

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int64s


def as_rows(spans: Iterable[tuple[int, int]]) -> Int64s:
    return np.array(list(spans), np.int64).reshape(-1, 2)


def covered(spans: Int64s) -> int:
    """How many places lie in any of these rows."""
    starts, ends = np.sort(spans[:, 0]), np.sort(spans[:, 1])
    return int((ends - np.maximum(starts, np.append(0, ends[:-1]))).sum())


def covered_before(spans: Int64s, places: Int64s) -> Int64s:
    """How many places before each of these lie in any of the rows."""
    starts, ends = np.sort(spans[:, 0]), np.append(0, np.sort(spans[:, 1]))
    sums = np.append(0, (ends[1:] - np.maximum(starts, ends[:-1])).cumsum())
    begun = starts.searchsorted(places)
    before: Int64s = sums[begun] - np.maximum(ends[begun] - places, 0)
    return before


def mask_of(spans: Int64s, size: int) -> Bools:
    mask = np.zeros(size, np.bool_)
    for start, end in spans.tolist():
        mask[start:end] = True
    return mask


def runs_of(mask: Bools) -> Int64s:
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)


def best_runs(scores: Float64s, least: float) -> list[tuple[int, int]]:
    """The runs whose scores sum to most, at a price of `least` for each run.

    So each scores more than `least`, and none crosses a stretch that loses as much.
    """
    runs: list[tuple[int, int]] = []
    start = end = 0
    total = best = 0.0
    for at, score in enumerate([*scores.tolist(), -np.inf]):
        total += score
        if total > best:
            best, end = total, at + 1
        elif total <= max(best - least, 0):
            if best > least:
                runs.append((start, end))
            start, total, best = at + 1, 0.0, 0.0
    return runs

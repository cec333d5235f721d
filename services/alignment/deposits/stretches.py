"""Stretches of a text, as rows of start and end or as a mask."""

from collections.abc import Iterable

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int64s


def as_rows(spans: Iterable[tuple[int, int]]) -> Int64s:
    return np.array(list(spans), np.int64).reshape(-1, 2)


def covered(spans: Int64s) -> int:
    """How many places lie in any of these rows."""
    # There are mostly a few, for which NumPy would take ten times as long.
    total = reached = 0
    for start, end in sorted(spans.tolist()):
        if end > reached:
            total, reached = total + end - max(start, reached), end
    return total


def covered_before(spans: Int64s, places: Int64s) -> Int64s:
    """How many places before each of these lie in any of the rows."""
    edges = np.zeros((2, len(spans) + 1), np.int64)
    edges[:, 1:] = spans.T
    edges.sort()
    starts, ends = edges[0], edges[1]
    begun = starts[1:].searchsorted(places)
    starts[1:] = np.maximum(starts[1:], ends[:-1])
    before: Int64s = (ends - starts).cumsum()[begun] - np.maximum(ends[begun] - places, 0)
    return before


def covered_within(spans: Int64s, stretches: Int64s) -> Int64s:
    """How many places of each stretch lie in any of the rows."""
    before = covered_before(spans, stretches)
    return before[..., 1] - before[..., 0]


def mask_of(spans: Int64s, size: int) -> Bools:
    mask = np.zeros(size, np.bool_)
    for start, end in spans.tolist():
        mask[start:end] = True
    return mask


def runs_of(mask: Bools) -> Int64s:
    padded = np.zeros(len(mask) + 2, np.bool_)
    padded[1:-1] = mask
    edges: Int64s = (padded[1:] != padded[:-1]).nonzero()[0]
    return edges.reshape(-1, 2)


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

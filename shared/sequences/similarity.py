"""A match's similarity, from edit distances between points that surely lie on its alignment."""

import numpy as np

from pecia.shared.compute.arrays import Float64s, Int32s, Int64s, UInt16s, UInt64s
from pecia.shared.compute.kernels import kernel
from pecia.shared.sequences.distance import distance_scratch, edit_distance
from pecia.shared.sequences.paths import (
    A_END,
    A_START,
    B_END,
    B_START,
    FIRST,
    LAST,
    Paths,
    spans_of,
)
from pecia.shared.sequences.runs import LENGTH, WORTH, A, B
from pecia.shared.sequences.seeds import BIT

# The points lie this far apart, in runs too rare to doubt. Nearer ones would understate it.
_SPACING = 384
_SURE_RUN = 24 * BIT


def similarities(letters: UInt16s, paths: Paths) -> Float64s:
    spans = spans_of(paths.rows)
    lengths, distances = np.diff(spans).max(axis=(1, 2)), np.empty(len(spans), np.int64)
    _measure(letters, paths, *distance_scratch(int(lengths.max(initial=0))), distances)
    shares: Float64s = distances / np.maximum(lengths, 1)
    return (1 - shares).clip(0)


@kernel
def _measure(
    letters: UInt16s, paths: Paths, masks: UInt64s, steps: Int32s, distances: Int64s
) -> None:
    runs = paths.runs
    for path in range(len(paths.rows)):
        row, distance = paths.rows[path], 0
        a, b, end_a, end_b = row[A_START], row[B_START], row[A_END], row[B_END]
        for run in range(row[FIRST], row[LAST]):
            inset = max(a + _SPACING - runs[run, A], min(runs[run, LENGTH] // 2, 8))
            while runs[run, WORTH] >= _SURE_RUN and inset < runs[run, LENGTH]:
                to_a, to_b, inset = runs[run, A] + inset, runs[run, B] + inset, inset + _SPACING
                if to_a < end_a and b < to_b < end_b:
                    distance += edit_distance(letters, a, to_a, b, to_b, masks, steps)
                    a, b = to_a, to_b
        distances[path] = distance + edit_distance(letters, a, end_a, b, end_b, masks, steps)

"""Edit distance, 64 letters at a time (Myers 1999, in Hyyrö's blocks)."""

import numpy as np

from pecia.shared.compute.arrays import Int32s, UInt16s, UInt64s, unsigned
from pecia.shared.compute.kernels import kernel, lean_kernel

_ONE = np.uint64(1)
# The diagonals on either side that are tried first. They hold a path with twice as many edits.
_FIRST_SLACK = 24


def distance_scratch(longest: int) -> tuple[UInt64s, Int32s]:
    """The `masks` and `steps` of `edit_distance`, for stretches of up to `longest` letters."""
    return np.zeros(1 << 16, np.uint64), np.empty(longest + 1, np.int32)


@kernel
def edit_distance(
    letters: UInt16s, a: int, a_end: int, b: int, b_end: int, masks: UInt64s, steps: Int32s
) -> int:
    """The Levenshtein distance between two stretches of `letters`.

    A narrow band gives a bound, and the bound a band that must hold the best path (Ukkonen 1985).
    """
    while a < a_end and b < b_end and letters[a] == letters[b]:
        a, b = a + 1, b + 1
    columns, slack = b_end - b, _FIRST_SLACK
    more = columns - (a_end - a)
    while True:
        for column in range(columns):
            steps[column] = 1
        for block in range(a, a_end, 64):
            rows = min(64, a_end - block)
            for row in range(rows):
                masks[letters[unsigned(block + row)]] |= _ONE << np.uint64(row)
            up, down, last = ~np.uint64(0), np.uint64(0), np.uint64(rows - 1)
            first = max(block - a + min(more, 0) - slack, 0)
            for column in range(first, min(block - a + rows + max(more, 0) + slack, columns)):
                equal, step = masks[letters[unsigned(b + column)]], steps[unsigned(column)]
                up, down, _, steps[unsigned(column)] = next_column(equal, up, down, step, last)
            for row in range(rows):
                masks[letters[unsigned(block + row)]] = 0
        distance = a_end - a
        for column in range(columns):
            distance += steps[column]
        if distance <= abs(more) + 2 * slack:
            return distance
        slack = (distance - abs(more) + 1) // 2


@lean_kernel
def next_column(
    equal: np.uint64, up: np.uint64, down: np.uint64, step: int, last: np.uint64
) -> tuple[np.uint64, np.uint64, np.uint64, int]:
    """One column of a block, a bit for each row.

    `equal` has the rows with the column's letter, and `up` and `down` those whose distance is more
    or less than the row before's. `step` is how much the distance grows with this column above the
    block. Give the new `up` and `down`, the rows where a diagonal move adds nothing, and the step
    in the `last` row.
    """
    rise, fall = np.uint64(step > 0), np.uint64(step < 0)
    vertical = equal | down
    equal |= fall
    level = (((equal & up) + up) ^ up) | equal | down
    right, left = down | ~(level | up), up & level
    below = int(np.int64(right >> last & _ONE) - np.int64(left >> last & _ONE))
    right, left = right << _ONE | rise, left << _ONE | fall
    return left | ~(vertical | right), right & vertical, level, below

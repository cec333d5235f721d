"""Edit distance, 64 letters at a time (Myers 1999, in Hyyrö's blocks)."""

import numpy as np

from pecia.shared.compute.arrays import Int32s, UInt16s, UInt64s
from pecia.shared.compute.kernels import kernel

_ONE = np.uint64(1)


def distance_scratch(longest: int) -> tuple[UInt64s, Int32s]:
    """The `masks` and `steps` of `edit_distance`, for stretches of up to `longest` letters."""
    return np.zeros(1 << 16, np.uint64), np.empty(longest + 1, np.int32)


@kernel
def edit_distance(
    letters: UInt16s, a: int, a_end: int, b: int, b_end: int, masks: UInt64s, steps: Int32s
) -> int:
    """The Levenshtein distance between two stretches of `letters`."""
    while a < a_end and b < b_end and letters[a] == letters[b]:
        a, b = a + 1, b + 1
    columns = b_end - b
    for column in range(columns):
        steps[column] = 1
    for block in range(a, a_end, 64):
        rows = min(64, a_end - block)
        for row in range(rows):
            masks[letters[block + row]] |= _ONE << np.uint64(row)
        up, down, last = ~np.uint64(0), np.uint64(0), np.uint64(rows - 1)
        for column in range(columns):
            rise, fall = np.uint64(steps[column] > 0), np.uint64(steps[column] < 0)
            equal = masks[letters[b + column]]
            vertical = equal | down
            equal |= fall
            horizontal = (((equal & up) + up) ^ up) | equal
            right, left = down | ~(horizontal | up), up & horizontal
            steps[column] = np.int64(right >> last & _ONE) - np.int64(left >> last & _ONE)
            right, left = right << _ONE | rise, left << _ONE | fall
            up, down = left | ~(vertical | right), right & vertical
        for row in range(rows):
            masks[letters[block + row]] = 0
    distance = a_end - a
    for column in range(columns):
        distance += steps[column]
    return distance

"""The rule of Harris, Levene, Zhang and Levene, "Comparing parallel passages in digital archives".

Every shared 3-gram grows by a letter to the left, then to the right, until its two sides would
break ed <= floor(m * tolerance), where m is their length.
"""

import numpy as np

from pecia.shared.compute.arrays import Float64s, Int32s, Int64s, UInt16s, UInt64s
from pecia.shared.compute.kernels import kernel
from pecia.shared.errors import TooLargeError
from pecia.shared.sequences.distance import distance_scratch, edit_distance
from pecia.shared.text.folding import Folded

TOLERANCE = 0.2
# Any two texts share thousands of 3-grams that never grow past a word.
MIN_LENGTH = 20
_SEED = 3
# The rule's time grows with the product of the lengths, or faster.
_MAX_LETTERS = 30_000


def extend_trigrams(folded: Folded, tolerance: float) -> tuple[Int64s, Float64s]:
    """The spans, in the folded letters of each of two texts, and their similarities.

    A passage that lies within a longer one in both texts is left out.
    """
    longest, middle = int(np.diff(folded.bounds).max()), int(folded.bounds[1])
    if longest > _MAX_LETTERS:
        raise TooLargeError(
            f"samtla takes up to {_MAX_LETTERS:,} letters a text; the default method has no limit",
            field="method",
        )
    allowed = np.floor(np.arange(longest + 2) * tolerance + 1e-9).astype(np.int64)
    rows = np.empty((len(folded.letters), 4), np.int64)
    while True:
        reached = np.zeros(len(folded.letters) + 1, np.int64)
        count = _extend(folded.letters, middle, allowed, reached, *distance_scratch(longest), rows)
        if count <= len(rows):
            break
        rows = np.empty((count, 4), np.int64)
    rows = rows[:count]
    rows = rows[np.lexsort((rows[:, 3], -rows[:, 2], rows[:, 0]))]
    a, b, length, distance = rows[: _keep_outermost(rows)].T
    spans = np.stack([a, a + length, b - middle, b - middle + length], axis=1)
    return spans.reshape(-1, 2, 2), 1 - distance / length


@kernel
def _extend(
    letters: UInt16s,
    middle: int,
    allowed: Int64s,
    reached: Int64s,
    masks: UInt64s,
    steps: Int32s,
    rows: Int64s,
) -> int:
    """Rows of (a, b, length, distance). A seed inside a passage of its diagonal is not grown."""
    count = 0
    for a in range(middle - _SEED + 1):
        for b in range(middle, len(letters) - _SEED + 1):
            same = letters[a] == letters[b] and letters[a + 1] == letters[b + 1]
            if not same or letters[a + 2] != letters[b + 2] or a + _SEED <= reached[b - a]:
                continue
            room_left, room_right = min(a, b - middle), min(middle - a, len(letters) - b) - _SEED
            grown = left = distance = 0
            while grown < room_left + room_right:
                # A step adds at most one edit, so steps within the slack need no check.
                step = max(1, allowed[_SEED + grown] - distance)
                trial = min(grown + step, room_left + room_right)
                back = min(room_left, max((trial + 1) // 2, trial - room_right))
                length, from_a, from_b = _SEED + trial, a - back, b - back
                edits = edit_distance(
                    letters, from_a, from_a + length, from_b, from_b + length, masks, steps
                )
                if edits > allowed[length]:
                    break
                grown, left, distance = trial, back, edits
            reached[b - a] = a - left + _SEED + grown
            if grown > 2 * _SEED:
                if count < len(rows):
                    rows[count, 0], rows[count, 1] = a - left, b - left
                    rows[count, 2], rows[count, 3] = _SEED + grown, distance
                count += 1
    return count


@kernel
def _keep_outermost(rows: Int64s) -> int:
    """Rows come by start, the longest first. Those kept are moved to the front."""
    kept = open_from = 0
    for row in range(len(rows)):
        a, b, length = rows[row, 0], rows[row, 1], rows[row, 2]
        while open_from < kept and rows[open_from, 0] + rows[open_from, 2] <= a:
            open_from += 1
        inside = False
        for other in range(open_from, kept):
            slack = rows[other, 2] - length
            if a - rows[other, 0] <= slack and 0 <= b - rows[other, 1] <= slack:
                inside = True
                break
        if not inside:
            for column in range(4):
                rows[kept, column] = rows[row, column]
            kept += 1
    return kept

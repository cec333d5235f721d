"""Pass the ids of an earlier run's families on to the families that take their place."""

import numpy as np

from pecia.shared.compute.arrays import Int64s

NO_HEIR = -1
# A copy is the same as an earlier one if they share this much of the longer.
_SAME_COPY = 0.5


def heirs_of_copies(before: Int64s, after: Int64s) -> Int64s:
    """For each row of (document, start, end), the row of `after` that is most like it."""
    keys = after[:, 0] << 32 | after[:, 1]
    order = np.argsort(keys, kind="stable")
    document, start, end = before.T
    # One that shares half of the longer begins no further off than this.
    first = keys[order].searchsorted(document << 32 | np.maximum(2 * start - end, 0))
    counts = keys[order].searchsorted(document << 32 | (start + end) // 2, side="right") - first
    old = np.repeat(np.arange(len(before)), counts)
    new = order[np.arange(len(old)) + np.repeat(first + counts - np.cumsum(counts), counts)]
    shared = np.minimum(end[old], after[new, 2]) - np.maximum(start[old], after[new, 1])
    share = shared / np.maximum((end - start)[old], after[new, 2] - after[new, 1])
    ranked = np.lexsort((-share, old))
    ranked = ranked[share[ranked] >= _SAME_COPY]
    found, best = np.unique(old[ranked], return_index=True)
    heirs = np.full(len(before), NO_HEIR)
    heirs[found] = new[ranked[best]]
    return heirs


def inherit_ids(old_ids: Int64s, families: Int64s, count: int, next_id: int) -> Int64s:
    """The id of each of `count` families, given the old id and the new family of each copy.

    An id goes where most of its copies went. Of families that merge, the larger gives its id.
    """
    pairs, votes = np.unique(old_ids << 32 | families, return_counts=True)
    ids, given = [0] * count, set()
    for pair in pairs[np.argsort(-votes, kind="stable")].tolist():
        old, family = divmod(pair, 1 << 32)
        if not ids[family] and old not in given:
            ids[family] = old
            given.add(old)
    numbers = np.array(ids, np.int64)
    unnamed = np.flatnonzero(numbers == 0)
    numbers[unnamed] = next_id + np.arange(len(unnamed))
    return numbers

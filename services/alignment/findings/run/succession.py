"""Pass the ids of an earlier run's families on to the families that take their place."""

from typing import NamedTuple

import numpy as np

from pecia.services.alignment.families.spans import (
    NONE,
    best_of_each,
    heirs_of,
    lengths,
    paired,
    unpaired,
)
from pecia.shared.compute.arrays import Int64s


class Succession(NamedTuple):
    """`ids` are those of the new families, and `heirs` are rows of `family_heirs` for the ids that
    none takes. Each old copy that lives on has one of `old_ids` and one of `successors`."""

    ids: Int64s
    heirs: Int64s
    old_ids: Int64s
    successors: Int64s


def succession(
    old_ids: Int64s, before: Int64s, families: Int64s, after: Int64s, next_id: int
) -> Succession:
    """From the id and the span of each old copy, and the number and the span of each new one.

    An id leads to where most of its copies went. Of families that merge, the larger gives its id.
    """
    rows = heirs_of(before, after)
    old_ids, successors, spans = (
        old_ids[rows != NONE],
        *(one[rows[rows != NONE]] for one in (families, after)),
    )
    pairs, pair, votes = np.unique(
        paired(old_ids, successors), return_inverse=True, return_counts=True
    )
    old, new = unpaired(pairs)
    most = best_of_each(old, votes, -new)
    old, new, votes = old[most], new[most], votes[most]
    largest = best_of_each(new, votes, -old)
    ids = np.zeros(families.max(initial=NONE) + 1, np.int64)
    ids[new[largest]] = old[largest]
    unnamed = np.flatnonzero(ids == 0)
    ids[unnamed] = next_id + np.arange(len(unnamed))
    serials, offsets = unpaired(spans[best_of_each(pair, lengths(spans))[most]])
    heirs = np.column_stack([old, ids[new], serials[:, 0], offsets])
    return Succession(ids, np.delete(heirs, largest, axis=0), old_ids, successors)

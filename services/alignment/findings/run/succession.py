"""Pass the ids of an earlier run's families on to the families that take their place."""

import numpy as np

from pecia.services.alignment.families.spans import best_of_each, paired, unpaired
from pecia.shared.compute.arrays import Int64s


def inherit_ids(
    old_ids: Int64s, families: Int64s, count: int, next_id: int
) -> tuple[Int64s, Int64s]:
    """The id of each of `count` families, given the old id and the new family of each copy.
    Also rows of (id, heir) for the ids that no family takes.

    An id leads to where most of its copies went. Of families that merge, the larger gives its id.
    """
    pairs, votes = np.unique(paired(old_ids, families), return_counts=True)
    old, new = unpaired(pairs)
    most = best_of_each(old, votes, -new)
    old, new, votes = old[most], new[most], votes[most]
    largest = best_of_each(new, votes, -old)
    ids = np.zeros(count, np.int64)
    ids[new[largest]] = old[largest]
    unnamed = np.flatnonzero(ids == 0)
    ids[unnamed] = next_id + np.arange(len(unnamed))
    return ids, np.delete(np.column_stack([old, ids[new]]), largest, axis=0)

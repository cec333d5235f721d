"""Cut the forms into partitions that can be worked on apart."""

import numpy as np

from pecia.shared.compute.arrays import Int32s, Int64s
from pecia.shared.compute.kernels import kernel
from pecia.shared.compute.union_find import flatten, unite

# Letters in a partition: few enough that its shingles stay in the processor's cache.
_PARTITION_LETTERS = 1 << 19
_FORM_WEIGHT = 16


@kernel
def _connect(partners: Int32s, parents: Int32s) -> None:
    for form in range(len(partners)):
        for slot in range(partners.shape[1]):
            if partners[form, slot] >= 0:
                unite(parents, form, partners[form, slot])


def components(partners: Int32s) -> Int32s:
    """For each form, the lowest form that a chain of partners connects it to."""
    parents = np.arange(len(partners), dtype=np.int32)
    _connect(partners, parents)
    flatten(parents)
    return parents


def partition(forms: Int64s, labels: Int32s, lengths: Int64s) -> list[Int64s]:
    """Share out the forms, the largest share first. Those with one label stay together."""
    forms = np.sort(labels[forms].astype(np.int64) << 32 | forms) & 0xFFFFFFFF
    weights = lengths[forms] + _FORM_WEIGHT
    starts = np.flatnonzero(np.diff(labels[forms], prepend=-1))
    shares = (np.cumsum(weights) - weights)[starts] // _PARTITION_LETTERS
    cuts = starts[np.flatnonzero(np.diff(shares)) + 1]
    return sorted(np.split(forms, cuts), key=len, reverse=True) if len(forms) else []

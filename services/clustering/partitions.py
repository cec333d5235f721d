"""Cut the forms into partitions that can be worked on apart."""

import numpy as np

from pecia.shared.compute.arrays import Float64s, Int32s, Int64s
from pecia.shared.compute.kernels import kernel
from pecia.shared.compute.union_find import flatten, root_of, unite

# Letters in a partition: few enough that its shingles stay in the processor's cache.
_PARTITION_LETTERS = 1 << 19
_FAMILY_LETTERS = _PARTITION_LETTERS // 4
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


def families(partners: Int32s, lengths: Int64s) -> Int32s:
    """Labels that keep each form with its first partner, and with others while they are few."""
    parents = components(np.ascontiguousarray(partners[:, :1]))
    letters = np.bincount(parents, lengths, len(parents)).astype(np.float64)
    _connect_small(partners, parents, letters)
    flatten(parents)
    return parents


@kernel
def _connect_small(partners: Int32s, parents: Int32s, letters: Float64s) -> None:
    for slot in range(1, partners.shape[1]):
        for form in range(len(partners)):
            if partners[form, slot] >= 0:
                one, other = root_of(parents, form), root_of(parents, partners[form, slot])
                together = letters[one] + letters[other]
                if one != other and together <= _FAMILY_LETTERS:
                    unite(parents, one, other)
                    letters[one] = letters[other] = together


def partition(forms: Int64s, labels: Int32s, lengths: Int64s) -> list[Int64s]:
    """Share out the forms, the largest share first. Those with one label stay together."""
    forms = np.sort(labels[forms].astype(np.int64) << 32 | forms) & 0xFFFFFFFF
    weights = lengths[forms] + _FORM_WEIGHT
    starts = np.flatnonzero(np.diff(labels[forms], prepend=-1))
    shares = (np.cumsum(weights) - weights)[starts] // _PARTITION_LETTERS
    cuts = starts[np.flatnonzero(np.diff(shares)) + 1]
    return sorted(np.split(forms, cuts), key=len, reverse=True) if len(forms) else []

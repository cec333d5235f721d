"""The Jensen-Shannon divergence of smoothed 7-gram models, exactly.

Where neither text has a 7-gram, both models give it the collection's share and it adds nothing.
So the divergence is a term for each text as if they shared none, plus corrections for those
that they do share.
"""

import math
from weakref import WeakKeyDictionary

import numpy as np

from pecia.shared.compute.arrays import Float64s, Int64s
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.compute.parallel import batches, parallel_map
from pecia.shared.segments.codes import GRAM
from pecia.shared.segments.index import Found, Index
from pecia.shared.segments.smoothing import COLLECTION_WEIGHT, DOCUMENT_WEIGHT

# Occurrences handled at once, which bounds the memory.
_BATCH = 1 << 20
_MIXER = 0x2545F4914F6CDD1D

# Each document's own term. Any change to the collection changes all, and makes a new Index.
_own_terms: WeakKeyDictionary[Index, Float64s] = WeakKeyDictionary()


class Profile:
    """A text's 7-grams, of which it has at least one, and how often it has each."""

    def __init__(self, index: Index, grams: Found) -> None:
        self.grams, self._total = grams, max(index.gram_count, 1)
        # A 7-gram is named by its node in the last segment that has it.
        self.keys = np.zeros(len(grams.counts), np.int64)
        for number, (firsts, ends) in enumerate(grams.ranks.transpose(1, 2, 0), 1):
            self.keys = np.where(ends > firsts, number << 32 | firsts, self.keys)
        self._table = np.zeros((2 << len(self.keys).bit_length(), 2), np.int64)
        self.times = np.zeros(len(self.keys), np.int64)
        _tally(self.keys, self._table, self.times)

    def own_term(self) -> float:
        """What its 7-grams add to the divergence from a text that has none of them."""
        unseen = np.count_nonzero(self.grams.counts == 0) / len(self.keys)
        nothing = np.zeros((1, 2), np.int64)
        return self._change(nothing, 1) + DOCUMENT_WEIGHT * unseen / 2

    def added_to(self, other: "Profile") -> float:
        """What this stored text adds to the other's own term."""
        return self._change(other._table, len(other.keys))

    def _change(self, table: Int64s, size: int) -> float:
        return _sum_changes(self.keys, self.times, self.grams.counts, self._total, table, size)


def similarities_to(index: Index, profile: Profile, documents: Int64s) -> Float64s:
    """1 − √JSD between a text and each of these stored documents."""
    added = parallel_map(lambda one: _stored(index, one).added_to(profile), documents.tolist())
    return _similarity(profile.own_term() + np.array(added))


def similarities(index: Index, profile: Profile) -> Float64s:
    """The same for every document, from one pass over the occurrences of the text's 7-grams.

    It is NaN for a document that is deleted or has no 7-gram.
    """
    count, sizes = len(index.live), index.lengths - GRAM + 1
    distinct = np.flatnonzero((profile.times > 0) & (profile.grams.counts > 0))
    found, in_text = profile.grams[distinct], profile.times[distinct] / len(profile.times)

    def correct(run: range) -> Float64s:
        leaves = index.leaves(found[run.start : run.stop])
        pairs = leaves.nodes.astype(np.int64) * count + leaves.documents
        pairs, repeats = np.unique(pairs, return_counts=True)
        grams, documents = np.divmod(pairs, count)
        grams += run.start
        shares = in_text[grams], repeats / sizes[documents], found.counts[grams] / index.gram_count
        corrections = np.empty(len(pairs))
        _correct(*shares, corrections)
        return np.bincount(documents, corrections, count).astype(np.float64)

    corrections = parallel_map(correct, batches(found.counts.tolist(), _BATCH))
    return _similarity(profile.own_term() + _all_own_terms(index) + sum(corrections))


def _all_own_terms(index: Index) -> Float64s:
    if index not in _own_terms:
        documents = np.flatnonzero(index.live & (index.lengths >= GRAM))
        terms = np.full(len(index.live), np.nan)
        terms[documents] = parallel_map(
            lambda document: _stored(index, document).own_term(),
            documents.tolist(),
            stage="Modelling documents",
        )
        _own_terms[index] = terms
    return _own_terms[index]


def _stored(index: Index, document: int) -> Profile:
    return Profile(index, index.grams(index.letters(document)))


def _similarity(divergence: Float64s) -> Float64s:
    # Rounding hides the order of adding, which depends on how the segments are cut.
    return (1 - np.sqrt(np.maximum(divergence, 0))).round(6)


@lean_kernel
def _term(in_one: float, in_other: float, in_collection: float) -> float:
    p = DOCUMENT_WEIGHT * in_one + COLLECTION_WEIGHT * in_collection
    q = DOCUMENT_WEIGHT * in_other + COLLECTION_WEIGHT * in_collection
    middle = (p + q) / 2
    return (p * math.log2(p / middle) + q * math.log2(q / middle)) / 2


@lean_kernel
def _row(table: Int64s, key: int) -> int:
    """Where a key stands, or would stand, in a hash table of keys and their counts."""
    row = key * _MIXER >> 32 & len(table) - 1
    while table[row, 1] and table[row, 0] != key:
        row = row + 1 & len(table) - 1
    return row


@kernel
def _tally(keys: Int64s, table: Int64s, times: Int64s) -> None:
    """Count the keys into the table, and give each one's count at its first place."""
    for at in range(len(keys)):
        row = _row(table, keys[at])
        times[at] = table[row, 1] == 0
        table[row, 0] = keys[at]
        table[row, 1] += 1
    for at in range(len(keys)):
        if times[at]:
            times[at] = table[_row(table, keys[at]), 1]


@kernel
def _sum_changes(
    keys: Int64s, times: Int64s, counts: Int64s, total: int, other: Int64s, other_size: int
) -> float:
    """By how much having these 7-grams changes the divergence from the `other` text."""
    change = 0.0
    for at in range(len(keys)):
        if times[at] and counts[at]:
            there, background = other[_row(other, keys[at]), 1] / other_size, counts[at] / total
            change += _term(times[at] / len(keys), there, background)
            if there:
                change -= _term(0.0, there, background)
    return change


@kernel
def _correct(one: Float64s, other: Float64s, background: Float64s, corrections: Float64s) -> None:
    for at in range(len(corrections)):
        apart = _term(one[at], 0.0, background[at]) + _term(0.0, other[at], background[at])
        corrections[at] = _term(one[at], other[at], background[at]) - apart

"""The Jensen-Shannon divergence of smoothed 7-gram models, exactly.

Where neither text has a 7-gram, both models give it the collection's share and it adds nothing.
So the divergence is a term for each text as if they shared none, plus corrections for those
that they do share.
"""

from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from pecia.shared.arrays import Float64s, Int64s
from pecia.shared.parallel import batches, parallel_map
from pecia.shared.segments.index import Found, Index
from pecia.shared.segments.smoothing import smoothed
from pecia.shared.segments.tree import GRAM

# Letters or occurrences handled at once, which bounds the memory.
_BATCH = 1 << 20

# Each document's own term. Any change to the collection changes all, and makes a new Index.
_own_terms: WeakKeyDictionary[Index, Float64s] = WeakKeyDictionary()


@dataclass(frozen=True)
class Profile:
    """A text's distinct 7-grams that the collection has, in the order of `keys`."""

    keys: Int64s
    found: Found
    in_text: Float64s
    in_collection: Float64s
    # The share of the text's 7-grams that the collection lacks.
    unseen: float

    @classmethod
    def of(cls, index: Index, grams: Found) -> "Profile":
        """`grams` are those of a text that has at least one."""
        # A 7-gram is named by its node in the last segment that has it.
        keys = np.zeros(len(grams.counts), np.int64)
        for number, (firsts, widths) in enumerate(grams.nodes):
            keys = np.where(widths > 0, number << 32 | firsts, keys)
        seen = np.flatnonzero(grams.counts)
        seen = seen[keys[seen].argsort()]
        runs = np.flatnonzero(np.diff(keys[seen], prepend=-1))
        found, size = grams[seen[runs]], len(keys)
        in_text = np.diff(runs, append=len(seen)) / size
        in_collection = found.counts / max(index.gram_count, 1)
        return cls(keys[seen[runs]], found, in_text, in_collection, 1 - len(seen) / size)

    @cached_property
    def alone(self) -> Float64s:
        """What each 7-gram adds if the other text lacks it."""
        return _terms(self.in_text, 0.0, self.in_collection)

    @cached_property
    def own_term(self) -> float:
        return float(self.alone.sum() + smoothed(self.unseen, np.zeros(1))[0] / 2)

    def corrections(self, which: Int64s, in_other: Float64s) -> Float64s:
        """For some of the 7-grams, what their shares in another text change."""
        background = self.in_collection[which]
        together = _terms(self.in_text[which], in_other, background)
        return together - self.alone[which] - _terms(in_other, 0.0, background)


def similarities_to(index: Index, profile: Profile, documents: Int64s) -> Float64s:
    """1 − √JSD between a text and each of these stored documents."""
    return np.array([_similarity_to(index, profile, one) for one in documents.tolist()])


def _similarity_to(index: Index, profile: Profile, document: int) -> float:
    other = _stored_profile(index, document)
    at = profile.keys.searchsorted(other.keys)
    shared = np.flatnonzero(np.append(profile.keys, -1)[at] == other.keys)
    correction = profile.corrections(at[shared], other.in_text[shared]).sum()
    return float(_similarity(profile.own_term + other.own_term + correction))


def similarities(index: Index, profile: Profile) -> Float64s:
    """The same for every document, from one pass over the occurrences of the text's 7-grams.

    It is NaN for a document that is deleted or has no 7-gram.
    """
    count, sizes = len(index.live), index.lengths - GRAM + 1

    def correct(run: range) -> Float64s:
        leaves = index.leaves(profile.found[run.start : run.stop])
        pairs = leaves.nodes.astype(np.int64) * count + leaves.documents
        pairs, repeats = np.unique(pairs, return_counts=True)
        grams, documents = np.divmod(pairs, count)
        changes = profile.corrections(grams + run.start, repeats / sizes[documents])
        return np.bincount(documents, changes, count).astype(np.float64)

    corrections = parallel_map(correct, batches(profile.found.counts.tolist(), _BATCH))
    return _similarity(profile.own_term + _all_own_terms(index) + sum(corrections))


def _all_own_terms(index: Index) -> Float64s:
    if index not in _own_terms:
        documents = np.flatnonzero(index.live & (index.lengths >= GRAM))
        terms = np.full(len(index.live), np.nan)
        terms[documents] = parallel_map(
            lambda document: _stored_profile(index, document).own_term,
            documents.tolist(),
            stage="Modelling documents",
        )
        _own_terms[index] = terms
    return _own_terms[index]


def _stored_profile(index: Index, document: int) -> Profile:
    return Profile.of(index, index.grams(index.letters(document)))


def _terms(in_one: Float64s, in_other: Float64s | float, in_collection: Float64s) -> Float64s:
    p, q = smoothed(in_one, in_collection), smoothed(in_other, in_collection)
    middle = (p + q) / 2
    terms: Float64s = (p * np.log2(p / middle) + q * np.log2(q / middle)) / 2
    return terms


def _similarity(divergence: Float64s | float) -> Float64s:
    # Rounding hides the order of adding, which depends on how the segments are cut.
    return np.asarray((1 - np.sqrt(np.maximum(divergence, 0))).round(6))

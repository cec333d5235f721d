"""The exact similarity of texts: Jaccard's of their shingles, or by edit distance."""

from typing import Protocol

import numpy as np

from pecia.services.clustering.letters import Letters
from pecia.services.clustering.shingles import ShingleSets
from pecia.shared.compute.arrays import Float64s, Int32s, Int64s
from pecia.shared.compute.kernels import inner_kernel, kernel

# A shingle's mark has a byte for each of this many texts, so one scan counts for them all.
MARKED_AT_ONCE = 8
_LARGEST_BYTE = 255


class Measure(Protocol):
    """Compares the texts of one partition, on one thread."""

    def pairs(self, firsts: Int64s, seconds: Int64s) -> Float64s:
        """The similarity of each pair. It is quickest when equal `firsts` are together."""


class GroupMeasure(Measure, Protocol):
    def mean(self, these: Int32s, those: Int32s) -> float:
        """The mean similarity of each of these texts to each of those."""


class Jaccard:
    def __init__(self, sets: ShingleSets) -> None:
        self.sets = sets

    def pairs(self, firsts: Int64s, seconds: Int64s) -> Float64s:
        scores = np.empty(len(firsts))
        _score_pairs(self.sets, firsts, seconds, np.empty(1, np.int32), scores)
        return scores


class EditSimilarity:
    def __init__(self, letters: Letters) -> None:
        from rapidfuzz import distance, process

        self._strings = np.array(letters.strings(), object)
        self._scorer = distance.Levenshtein.normalized_similarity
        self._process = process

    def pairs(self, firsts: Int64s, seconds: Int64s) -> Float64s:
        sides = self._strings[firsts].tolist(), self._strings[seconds].tolist()
        return np.asarray(self._process.cpdist(*sides, scorer=self._scorer, dtype=np.float64))

    def mean(self, these: Int32s, those: Int32s) -> float:
        sides = self._strings[these].tolist(), self._strings[those].tolist()
        scores = self._process.cdist(*sides, scorer=self._scorer, dtype=np.float64)
        return float(scores.sum()) / scores.size


@inner_kernel
def mark(sets: ShingleSets, texts: Int32s) -> None:
    """Mark the shingles of up to `MARKED_AT_ONCE` texts, or clear those marks again."""
    shingles, bounds, _, marks = sets
    for byte, text in enumerate(texts):
        bit = np.uint64(1) << np.uint64(8 * byte)
        for shingle in shingles[bounds[2 * text] : bounds[2 * text + 2]]:
            marks[np.uint32(shingle)] ^= bit


@inner_kernel
def summed_jaccard(sets: ShingleSets, marked: Int32s, other: int) -> float:
    """The sum of the similarities of one text to each marked text."""
    shingles, bounds, sizes, marks = sets
    total = 0.0
    for theirs in range(2 * other, 2 * other + 2):
        start, end = bounds[theirs], bounds[theirs + 1]
        if start == end:
            continue
        counts = np.uint64(0)
        if end - start <= _LARGEST_BYTE:
            for shingle in shingles[start:end]:
                counts += marks[np.uint32(shingle)]
        for byte, text in enumerate(marked):
            ours = 2 * text + (sizes[2 * text] != sizes[theirs])
            if sizes[ours] != sizes[theirs] or ours & theirs & 1:
                continue
            shift = np.uint64(8 * byte)
            shared = counts >> shift & np.uint64(_LARGEST_BYTE)
            if end - start > _LARGEST_BYTE:
                for shingle in shingles[start:end]:
                    shared += marks[np.uint32(shingle)] >> shift & np.uint64(1)
            both = end - start + bounds[ours + 1] - bounds[ours]
            total += np.int64(shared) / (both - np.int64(shared))
    return total


@kernel
def _score_pairs(
    sets: ShingleSets, firsts: Int64s, seconds: Int64s, marked: Int32s, scores: Float64s
) -> None:
    at = 0
    while at < len(firsts):
        marked[0] = firsts[at]
        mark(sets, marked)
        while at < len(firsts) and firsts[at] == marked[0]:
            scores[at] = summed_jaccard(sets, marked, seconds[at])
            at += 1
        mark(sets, marked)

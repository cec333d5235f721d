"""How a deposit stands to one source, from the passages that they share."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import Levenshtein

from pecia.services.alignment.deposits import fitted
from pecia.shared.compute.arrays import Int64s, UInt16s
from pecia.shared.contracts.deposits import Relation
from pecia.shared.sequences.anchors import anchored_runs, windows

# Long texts are aligned in windows between anchors, so that time follows their length.
_ANCHOR, _WINDOW = 12, 2000


def covered(spans: Int64s) -> int:
    """How many letters lie in any of these rows of start and end."""
    starts, ends = np.sort(spans[:, 0]), np.sort(spans[:, 1])
    return int((ends - np.maximum(starts, np.append(0, ends[:-1]))).sum())


def relation(
    coverage: float, source_coverage: float, similarity: float, rewording: Callable[[], float]
) -> Relation:
    """`rewording` is asked only if the answer depends on it."""
    least = min(coverage, source_coverage)
    whole = least >= fitted.DUPLICATE_COVERAGE and similarity >= fitted.DUPLICATE_SIMILARITY
    if whole and rewording() <= fitted.DUPLICATE_REWORDING:
        return "duplicate"
    return overlap(coverage, source_coverage)


def overlap(coverage: float, source_coverage: float) -> Relation:
    """The relation of two texts that are no duplicates."""
    least = min(coverage, source_coverage)
    if max(coverage, source_coverage) >= fitted.INSIDE and least < fitted.BESIDES:
        return "contained" if coverage > source_coverage else "contains"
    return "version" if least >= fitted.VERSION_COVERAGE else "quotes"


def reworded_share(one: UInt16s, other: UInt16s, spans: Int64s) -> float:
    """The share of the matched letters that differ by whole words, and not by misreadings."""
    edits = sum(_word_edits(one[a:a_end], other[b:b_end]) for (a, a_end), (b, b_end) in spans)
    return edits / int(np.diff(spans[:, 0]).sum())


def _word_edits(one: UInt16s, other: UInt16s) -> int:
    cuts = windows(anchored_runs(one, other, _ANCHOR), len(one), len(other), _WINDOW).tolist()
    places = [
        a + edit.src_pos
        for (a, b), (a_end, b_end) in pairwise(cuts)
        for edit in Levenshtein.editops(one[a:a_end].tolist(), other[b:b_end].tolist())
    ]
    apart = np.diff(places, prepend=-len(one) - 3, append=2 * len(one) + 3) > 2
    sizes = np.diff(np.flatnonzero(apart))
    return int(sizes[sizes >= fitted.WORD_EDITS].sum())

"""Take known boilerplate out of the texts, so that it neither matches nor breaks a passage."""

import numpy as np

from pecia.shared.sequences.matching import Rules, match_texts
from pecia.shared.text.folding import Folded

# A copy of boilerplate is close to it, and is either a good part of it or long in itself.
_RULES = Rules(tolerance=0.4, reach=0.5, shortest=10)
_MIN_SHARE = 0.5
_LONG = 80


def without_boilerplate(folded: Folded, count: int) -> Folded:
    """The first `count` texts are boilerplate. Give the others without their copies of it."""
    known = np.arange(len(folded)) < count
    matches = match_texts(folded, _RULES, apart=[known.astype(np.int32)], wanted=known)
    whole = np.diff(folded.bounds)[matches.texts[:, 0]]
    copied = np.diff(matches.spans[:, 0])[:, 0]
    matches = matches.take(copied >= np.minimum(_MIN_SHARE * whole, _LONG))
    kept = np.arange(len(folded.letters)) >= folded.bounds[count]
    for start, end in (matches.spans[:, 1] + folded.bounds[matches.texts[:, 1:]]).tolist():
        kept[start:end] = False
    places = np.flatnonzero(kept)
    columns = folded.letters[kept], folded.breaks[kept], folded.starts[kept], folded.ends[kept]
    return Folded(*columns, places.searchsorted(folded.bounds[count:]))

"""Take known boilerplate out of the texts, so that it neither matches nor breaks a passage."""

import numpy as np

from pecia.services.alignment.families.spans import paired
from pecia.shared.compute.arrays import Int64s
from pecia.shared.sequences.matching import Rules, match_texts
from pecia.shared.text.folding import Folded

# A copy of boilerplate is close to it, and is either a good part of it or long in itself.
_RULES = Rules(tolerance=0.4, reach=0.5, shortest=10)
_MIN_SHARE = 0.5
_LONG = 80
NO_CUTS: Int64s = np.empty((0, 3), np.int64)


def without_boilerplate(folded: Folded, count: int) -> Folded:
    """The first `count` texts are boilerplate. Give the others without their copies of it."""
    return cut_boilerplate(folded, count)[0]


def cut_boilerplate(folded: Folded, count: int) -> tuple[Folded, Int64s]:
    """The same, and the cuts as rows of (text, letters kept before it, letters taken out)."""
    known = np.arange(len(folded)) < count
    matches = match_texts(folded, _RULES, apart=[known.astype(np.int32)], wanted=known)
    whole = np.diff(folded.bounds)[matches.texts[:, 0]]
    copied = np.diff(matches.spans[:, 0])[:, 0]
    matches = matches.take(copied >= np.minimum(_MIN_SHARE * whole, _LONG))
    kept = np.arange(len(folded.letters)) >= folded.bounds[count]
    for start, end in (matches.spans[:, 1] + folded.bounds[matches.texts[:, 1:]]).tolist():
        kept[start:end] = False
    places = np.flatnonzero(kept)
    bounds = places.searchsorted(folded.bounds[count:])
    texts = np.arange(len(bounds) - 1).repeat(np.diff(bounds))
    taken = np.minimum(np.diff(places, prepend=-1) - 1, places - folded.bounds[count:][texts])
    at = np.flatnonzero(taken)
    cuts = np.column_stack([texts[at], at - bounds[texts[at]], taken[at]])
    letters, breaks, starts, ends = (one[kept] if len(one) else one for one in folded.columns())
    return Folded(letters, breaks, starts, ends, bounds), cuts


def before_cuts(cuts: Int64s, texts: Int64s, spans: Int64s) -> Int64s:
    """Where spans of these texts' letters lay while the boilerplate was still there."""
    if not len(cuts):
        return spans
    places, taken = paired(cuts[:, 0], cuts[:, 1]), np.append(0, cuts[:, 2].cumsum())
    earlier = taken[cuts[:, 0].searchsorted(texts)]
    outermost = paired(texts[:, None], spans - np.arange(2))
    moved: Int64s = spans + taken[places.searchsorted(outermost, side="right")] - earlier[:, None]
    return moved

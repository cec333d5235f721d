"""Name each dated copy's likeliest source: the earlier copy whose wording is closest to its own."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extractOne

from pecia.services.alignment.passages.families import Families
from pecia.services.alignment.passages.finding import Found
from pecia.shared.compute.arrays import Int64s
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.contracts.passages import MAX_COMPLETE_FAMILY
from pecia.shared.text.dates import OPEN, certain_days
from pecia.shared.text.folding import folding

# In a sparse family, a copy is held against the very first copies and the latest before it,
# by this much of its text.
_EARLIEST = 8
_SAMPLE = 1000


def likeliest_sources(
    documents: Sequence[HeldDocument], found: Found, families: Families
) -> Int64s:
    """For each row of `families.passages`, its source's row, or -1. The earliest wins a tie."""
    days = np.array(certain_days(one.date for one in documents), np.int64)
    first, last = days[:, families.passages[:, 0]]
    sources = np.full(len(first), -1, np.int64)
    earlier, later = np.sort(families.sides, axis=1).T
    # A source must account for all of a copy, so an abridgement is not the source of a whole.
    copied = np.diff(found.offsets).min(axis=(1, 2)) / np.diff(families.passages[later, 1:])[:, 0]
    order = np.lexsort((earlier, -found.similarity * copied.clip(max=1).round(1)))
    order = order[(last[earlier] < first[later])[order]]
    copies, best = np.unique(later[order], return_index=True)
    sources[copies] = earlier[order[best]]
    for family in np.flatnonzero(np.diff(families.bounds) > MAX_COMPLETE_FAMILY):
        rows = np.arange(families.bounds[family], families.bounds[family + 1])
        dated = rows[(first[rows] > -OPEN) | (last[rows] < OPEN)]
        texts = [
            documents[document].text[start : min(end, start + _SAMPLE)]
            for document, start, end in families.passages[dated].tolist()
        ]
        closest = _closest_earlier(texts, first[dated], last[dated])
        sources[dated] = np.where(closest < 0, -1, dated[closest])
    return sources


def _closest_earlier(texts: list[str], first: Int64s, last: Int64s) -> Int64s:
    folded = folding().fold(texts, offsets=False)
    letters = [folded.part(text).string() for text in range(len(texts))]
    closest = np.full(len(texts), -1, np.int64)
    by_end = np.argsort(last, kind="stable")
    order = by_end.tolist()
    for copy, count in enumerate(last[by_end].searchsorted(first).tolist()):
        latest = order[max(_EARLIEST, count - MAX_COMPLETE_FAMILY) : count]
        candidates = {at: letters[at] for at in (*order[: min(_EARLIEST, count)], *latest)}
        if best := extractOne(letters[copy], candidates, scorer=Levenshtein.normalized_similarity):
            closest[copy] = best[2]
    return closest

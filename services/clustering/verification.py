"""Measure each candidate pair exactly, and drop those that fall short."""

from collections.abc import Callable
from functools import partial

import numpy as np

from pecia.services.clustering.corpus import Corpus
from pecia.services.clustering.letters import Letters
from pecia.services.clustering.linkage import SCORE_SCALE
from pecia.services.clustering.methods import AverageLink
from pecia.services.clustering.partitions import components, partition
from pecia.shared.compute.arrays import Int32s, Int64s, UInt16s


def verify(corpus: Corpus, method: AverageLink, partners: Int32s) -> UInt16s:
    """Return the score of each link, and put -1 in place of the partners that are too unlike."""
    # The first partner is usually the likest, so this keeps most of a family in one partition.
    families = components(np.ascontiguousarray(partners[:, :1]))
    shares = partition(np.flatnonzero(partners[:, 0] >= 0), families, corpus.lengths)
    parts = [_with_partners(forms, partners[forms]) for forms in shares]

    def task(part: int) -> Callable[[Letters], UInt16s]:
        return partial(score_links, method, parts[part], shares[part], partners[shares[part]])

    scores = np.zeros(partners.shape, np.uint16)
    results = corpus.work_on(parts, task, "Verifying candidates")
    for forms, found in zip(shares, results, strict=True):
        scores[forms] = found
    partners[scores == 0] = -1
    return scores


def score_links(
    method: AverageLink, involved: Int64s, forms: Int64s, partners: Int32s, letters: Letters
) -> UInt16s:
    """The scores of some forms' rows, given the letters of the sorted forms `involved` in them."""
    rows, slots = np.nonzero(partners >= 0)
    firsts = np.searchsorted(involved, forms)[rows]
    seconds = np.searchsorted(involved, partners[rows, slots])
    similarities = method.measure(letters).pairs(firsts, seconds)
    scores = np.zeros(partners.shape, np.uint16)
    weakest = method.weakest(letters.lengths())[firsts]
    scores[rows, slots] = np.ceil(similarities * SCORE_SCALE) * (similarities >= weakest)
    return scores


def _with_partners(forms: Int64s, partners: Int32s) -> Int64s:
    named = np.sort(np.concatenate([forms, partners[partners >= 0]]))
    return named[np.diff(named, prepend=-1) > 0]

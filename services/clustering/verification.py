"""Measure each candidate pair exactly, and drop those that fall short or share only common text."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from pecia.services.clustering import fitted
from pecia.services.clustering.common_text import by_common_text, may_be_bodies, share_a_part
from pecia.services.clustering.corpus import Corpus
from pecia.services.clustering.letters import Letters
from pecia.services.clustering.linkage import SCORE_SCALE, Links, copy_thresholds
from pecia.services.clustering.methods import AverageLink
from pecia.services.clustering.overlap import overlaps
from pecia.services.clustering.partitions import families, partition
from pecia.services.clustering.shingles import weighed_lengths
from pecia.shared.compute.arrays import Bools, Float64s, Int32s, Int64s, UInt16s, UInt64s


class Verdicts(NamedTuple):
    """Of each pair: its similarity, or 0 if that is too low, and whether it is of two copies.

    `partial` lists the pairs that share only a part, whether they hold or not. `own` has the
    masks of the other parts and `sizes` the weighed lengths, those of the lower form first.
    """

    similarities: Float64s
    copies: Bools
    partial: Int64s
    own: UInt64s
    sizes: Int64s


def verify(corpus: Corpus, method: AverageLink, partners: Int32s) -> Links:
    """Score each link, and put -1 in place of the partners that do not hold."""
    linked = np.flatnonzero(partners[:, 0] >= 0)
    shares = partition(linked, families(partners, corpus.lengths), corpus.lengths)
    parts = [_with_partners(forms, partners[forms]) for forms in shares]

    def task(part: int) -> Callable[[Letters], Verdicts]:
        return partial(judge_rows, method, parts[part], shares[part], partners[shares[part]])

    scores: UInt16s = np.zeros(partners.shape, np.uint16)
    copies = np.zeros(partners.shape, np.bool_)
    places, own = [np.empty((0, 2), np.int64)], [np.empty((0, 2), np.uint64)]
    sizes = places.copy()
    results = corpus.work_on(parts, task, "Verifying candidates")
    for forms, found in zip(shares, results, strict=True):
        rows, slots = np.nonzero(partners[forms] >= 0)
        scores[forms[rows], slots] = np.ceil(found.similarities * SCORE_SCALE)
        copies[forms[rows], slots] = found.copies
        places.append(np.column_stack([forms[rows[found.partial]], slots[found.partial]]))
        own.append(found.own)
        sizes.append(found.sizes)
    forms, slots = np.concatenate(places).T
    ends = np.sort(np.column_stack([forms, partners[forms, slots]]))
    cut = by_common_text(ends, np.concatenate(own), np.concatenate(sizes))
    scores[forms[cut], slots[cut]] = 0
    partners[scores == 0] = -1
    return Links(partners, scores, copies)


def judge_rows(
    method: AverageLink, involved: Int64s, forms: Int64s, partners: Int32s, letters: Letters
) -> Verdicts:
    """Judge some forms' rows, given the letters of the sorted forms `involved` in them."""
    rows, slots = np.nonzero(partners >= 0)
    firsts = np.searchsorted(involved, forms)[rows]
    return judge(method, letters, firsts, np.searchsorted(involved, partners[rows, slots]))


def judge(method: AverageLink, letters: Letters, firsts: Int64s, seconds: Int64s) -> Verdicts:
    similarities = method.measure(letters).pairs(firsts, seconds)
    lengths = letters.lengths()
    alike = similarities >= method.weakest(lengths)[firsts]
    if method.threshold == 1:
        # "1000" and "10000" have the same shingles.
        prints = letters.fingerprints()
        alike &= prints[firsts] == prints[seconds]
    ends = np.minimum(firsts, seconds), np.maximum(firsts, seconds)
    sizes = weighed_lengths(letters)[np.column_stack(ends)]
    shorter, longer = np.minimum(*sizes.T), np.maximum(*sizes.T)
    possible = similarities >= copy_thresholds(np.maximum(lengths[firsts], lengths[seconds]))
    aligned = possible & (shorter >= fitted.SHORTEST_ALIGNED) & method.aligns

    agreeing, own = np.zeros(len(firsts), np.bool_), np.zeros((len(firsts), 2), np.uint64)
    pairs, turns = np.unique((ends[0] << 32 | ends[1])[aligned], return_inverse=True)
    found = overlaps(letters, pairs >> 32, pairs & 0xFFFFFFFF)
    agreeing[aligned] = found.agreement[turns] >= fitted.COPY_AGREEMENT
    own[aligned] = found.own[turns]

    partial = np.flatnonzero(share_a_part(own))
    copies = agreeing & (shorter >= np.maximum(fitted.RECENSION_RATIO * longer, fitted.PARAGRAPH))
    copies[partial] &= ~may_be_bodies(own[partial], sizes[partial])
    return Verdicts(similarities * (alike | copies), copies, partial, own[partial], sizes[partial])


def _with_partners(forms: Int64s, partners: Int32s) -> Int64s:
    named = np.sort(np.concatenate([forms, partners[partners >= 0]]))
    return named[np.diff(named, prepend=-1) > 0]

"""For each sentence of one side, the few of the other that answer to its rarest pieces."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Float32s, Int32s, Int64s
from pecia.shared.compute.kernels import inner_kernel, kernel
from pecia.shared.meaning.dictionary import keep_best
from pecia.shared.meaning.fitted import LookupLimits
from pecia.shared.meaning.sides import Lexicon, Side

# A weaker link would not raise the odds of a sentence of usual length by a quarter.
_LEAST_LIFT = 8.0
_USUAL_PIECES = 25.0


class Postings(NamedTuple):
    """Term `t` is in `sentences[bounds[t]:bounds[t + 1]]`. Sentence `s` has `sizes[s]` pieces."""

    bounds: Int64s
    sentences: Int32s
    sizes: Float32s


class Pairing(NamedTuple):
    """Two texts are compared if one is `wanted`, their `days` overlap, and no row of `groups`
    gives both one number but -1.

    With `one_side`, the two sides are the same sentences, and none is compared with those near it.
    """

    groups: Int32s
    wanted: Bools
    days: Int64s
    one_side: bool = False

    @classmethod
    def of(
        cls,
        count: int,
        apart: Sequence[Int32s] = (),
        reference: Bools | None = None,
        *,
        repeats: bool = False,
        wanted: Bools | None = None,
        days: Int64s | None = None,
    ) -> "Pairing":
        own = np.full(count, -1) if repeats else np.arange(count)
        return cls(
            np.array([*apart, *([] if reference is None else [reference]), own], np.int32),
            np.ones(count, np.bool_) if wanted is None else wanted,
            np.zeros((count, 2), np.int64) if days is None else days,
        )

    def compares_any(self, a: Side, b: Side) -> bool:
        """False where that is plain without trying any pair."""
        texts = np.union1d(a.texts, b.texts)
        groups = self.groups[:, texts]
        alike = (groups == groups[:, :1]).all(axis=1) & (groups[:, 0] >= 0)
        return bool(self.wanted[texts].any() and not alike.any())


def postings_of(side: Side) -> Postings:
    bounds, sentences = _invert(side.terms, side.bounds, len(side.pieces))
    return Postings(bounds, sentences, np.diff(side.bounds).astype(np.float32))


@kernel
def _invert(terms: Int32s, bounds: Int64s, count: int) -> tuple[Int64s, Int32s]:
    starts = np.zeros(count + 2, np.int64)
    for term in terms:
        starts[term + 2] += 1
    for term in range(count):
        starts[term + 2] += starts[term + 1]
    sentences = np.empty(len(terms), np.int32)
    for sentence in range(len(bounds) - 1):
        for term in terms[bounds[sentence] : bounds[sentence + 1]]:
            sentences[starts[term + 1]] = sentence
            starts[term + 1] += 1
    return starts[:-1], sentences


@kernel
def look_up(
    a: Side,
    b: Side,
    lexicon: Lexicon,
    postings: Postings,
    pairing: Pairing,
    limits: LookupLimits,
    asked: Int64s,
) -> tuple[Int32s, Float32s]:
    """A row of b's sentences and of scores for each sentence asked, which ends in -1."""
    hits = np.full((len(asked), limits.hits), -1, np.int32)
    scores = np.zeros((len(asked), limits.hits), np.float32)
    totals = np.zeros(len(b.rows), np.float32)
    voters = np.full(len(b.rows), -1, np.int32)
    touched = np.empty(len(b.rows) + 1, np.int32)
    for row, sentence in enumerate(asked):
        count = 0
        terms = a.terms[a.bounds[sentence] : a.bounds[sentence + 1]]
        for term, link in _rarest_links(terms, lexicon, postings, limits.postings):
            other = lexicon.terms[link]
            vote = np.log1p(lexicon.lifts[link] / _USUAL_PIECES)
            for found in postings.sentences[postings.bounds[other] : postings.bounds[other + 1]]:
                if voters[found] != term:
                    touched[count] = found
                    count += voters[found] < 0
                    voters[found] = term
                    totals[found] += vote
        for found in touched[:count]:
            if totals[found] > scores[row, -1] and _compared(pairing, a, b, sentence, found):
                longer = max(postings.sizes[found], len(terms), _USUAL_PIECES)
                keep_best(
                    hits[row],
                    scores[row],
                    found,
                    totals[found] * (_USUAL_PIECES / longer) ** limits.shrinking,
                )
            totals[found], voters[found] = 0, -1
    return hits, scores


@inner_kernel
def _rarest_links(
    terms: Int32s, lexicon: Lexicon, postings: Postings, budget: int
) -> list[tuple[int, int]]:
    """Each term once, with its links. The commonest are left out, to bound a sentence's work."""
    links = []
    by_size = np.zeros(64, np.int64)
    for at, term in enumerate(terms):
        if term in terms[:at]:
            continue
        for link in range(lexicon.bounds[term], lexicon.bounds[term + 1]):
            if lexicon.lifts[link] >= _LEAST_LIFT:
                other = lexicon.terms[link]
                size = postings.bounds[other + 1] - postings.bounds[other]
                grade = int(2 * np.log2(size))
                by_size[grade] += size
                links.append((term, link, grade))
    grades = 0
    while grades < len(by_size) and budget >= by_size[grades]:
        budget -= by_size[grades]
        grades += 1
    return [(term, link) for term, link, grade in links if grade < grades]


@inner_kernel
def _compared(pairing: Pairing, a: Side, b: Side, ours: int, theirs: int) -> bool:
    one, other = a.texts[ours], b.texts[theirs]
    for groups in pairing.groups:
        if groups[one] == groups[other] != -1:
            return False
    days = pairing.days
    if max(days[one, 0], days[other, 0]) > min(days[one, 1], days[other, 1]):
        return False
    near = pairing.one_side and one == other and abs(ours - theirs) < 32
    return bool((pairing.wanted[one] or pairing.wanted[other]) and not near)

"""Rank documents for a line that may be misspelt, misread or half remembered.

Rare n-grams propose one place in each document, and alignment scores the likeliest. Then the
text around the best hits finds their other versions, however differently they word the line.
"""

from typing import NamedTuple

import numpy as np

from pecia.services.indexing.fitting import Pattern
from pecia.services.indexing.language_model import TextModel
from pecia.services.indexing.occurrences import Occurrences, folded_occurrences
from pecia.shared.arrays import Bools, Float64s, Int64s
from pecia.shared.segments.diagonals import densest_places
from pecia.shared.segments.index import Index
from pecia.shared.segments.seeds import VOTES_PER_BIT, rare_grams, shortest_rare
from pecia.shared.text.folding import Folded

# Occurrences read for a query, and places aligned. More of either no longer changes the top ten.
_BUDGET = 100_000
_CANDIDATES = 400
# Further places from outside a filter, whose versions may lie inside it.
_UNFILTERED = 16
# How far the letters of a version drift from the query's, at the least.
_SLACK = 16
# Below this a fit is no better than what any text of some length holds by chance.
_LEAST_SCORE = 0.25

# Hits whose versions are sought: the best, and a few other passages that fit nearly as well.
_LEADERS = 3
_NEARLY = 0.9
# Letters read on either side of a leader, and occurrences for each of them.
_CONTEXT = 200
_CONTEXT_BUDGET = 32
_CONTEXT_BAND = 64
# Shares of the context's votes at which a place may be a version, and at which it surely is.
_DOUBTFUL, _SURE = 0.02, 0.1
# A short context counts as this many bits, so that one shared word does not make a version.
_LEAST_CONTEXT_BITS = 2500
# A sure version rises this much of the way to its leader, so it never passes an equal fit.
_LIFT = 0.8


class Ranked(NamedTuple):
    """A hit in letters. `fit` is its score before it was lifted as a version of another."""

    document: int
    score: float
    start: int
    end: int
    fit: float | None = None
    occurrences: int | None = None


class _Candidates:
    """The best place so far in each document that has one."""

    def __init__(self, count: int) -> None:
        self.scores, self.fits = np.zeros((2, count))
        self.starts = np.zeros(count, np.int64)

    def offer(self, documents: Int64s, starts: Int64s, fits: Float64s, scores: Float64s) -> None:
        better = scores > self.scores[documents]
        taken = documents[better]
        self.scores[taken], self.fits[taken] = scores[better], fits[better]
        self.starts[taken] = starts[better]


def rank(index: Index, query: Folded, limit: int, allowed: Bools) -> list[Ranked]:
    paths = index.paths(query.letters)
    pattern = Pattern.of(query, paths.counts, index.size)
    slack = _slack(len(pattern))
    votes, (starts, repeats) = np.zeros(len(index.live)), np.zeros((2, len(index.live)), np.int64)
    places = densest_places(index, shortest_rare(paths, _BUDGET), slack // 2)
    votes[places.documents], starts[places.documents] = places.bits, places.shifts
    exact = folded_occurrences(index, query.letters)
    firsts, counts = exact.only(exact.whole).by_document()
    starts[firsts.documents], repeats[firsts.documents] = firsts.starts, counts
    votes[firsts.documents] = votes.max() + counts

    likeliest = np.flatnonzero(votes)
    likeliest = likeliest[np.lexsort((index.lengths[likeliest], -votes[likeliest]))]
    inside = allowed[likeliest]
    wanted = (inside & (inside.cumsum() <= max(_CANDIDATES, limit))) | (
        np.arange(len(inside)) < _UNFILTERED
    )
    documents = likeliest[wanted]
    fits = pattern.scores(index, documents, starts[documents], slack)
    candidates = _Candidates(len(index.live))
    candidates.offer(documents, starts[documents], fits, fits)
    _lift_versions(index, pattern, candidates, documents[np.argsort(-fits, kind="stable")], limit)

    scores = candidates.scores.round(6)
    best = np.flatnonzero((scores >= _LEAST_SCORE) & (candidates.fits > 0) & allowed)
    best = best[np.lexsort((index.lengths[best], -repeats[best], -scores[best]))][:limit]
    spans = pattern.spans(index, best, candidates.starts[best], slack)
    return _rows(best, scores[best], *spans, candidates.fits[best].round(6), repeats[best])


def rank_by_likelihood(index: Index, query: Folded, limit: int, allowed: Bools) -> list[Ranked]:
    """The paper's ranking: the query's log2 probability under each document's smoothed model."""
    model = TextModel(index, query.letters)
    documents = np.flatnonzero(allowed & (index.lengths > 0))
    scores = np.zeros(len(documents))
    for probabilities in model.in_documents(documents):
        scores += np.log2(probabilities)
    order = np.argsort(-scores.round(6), kind="stable")[:limit]
    best, slack = documents[order], _slack(len(query.letters))
    places = densest_places(index, shortest_rare(model.paths, _BUDGET), slack // 2)
    starts = np.zeros(len(index.live), np.int64)
    starts[places.documents] = places.shifts
    pattern = Pattern.of(query, model.paths.counts, index.size)
    return _rows(best, scores[order].round(6), *pattern.spans(index, best, starts[best], slack))


def rank_occurrences(index: Index, found: Occurrences, limit: int) -> list[Ranked]:
    """Documents by how often they hold a phrase, those with it as whole words first."""
    shown, counts = found.by_document()
    whole, whole_counts = found.only(found.whole).by_document()
    at = shown.documents.searchsorted(whole.documents)
    shown.starts[at], shown.ends[at] = whole.starts, whole.ends
    # Occurrences inside words add up to less than one.
    scores = 1 - 1 / (counts + 1)
    scores[at] = whole_counts + 1 - 1 / (counts[at] - whole_counts + 1)
    best = np.lexsort((index.lengths[shown.documents], -scores))[:limit]
    columns = (
        shown.documents,
        scores.round(6),
        shown.starts,
        shown.ends,
        np.ones(len(counts)),
        counts,
    )
    return _rows(*(column[best] for column in columns))


def _rows(*columns: Int64s | Float64s) -> list[Ranked]:
    return [Ranked(*row) for row in zip(*(column.tolist() for column in columns), strict=True)]


def _slack(length: int) -> int:
    return max(_SLACK, 2 * int(length**0.5))


def _lift_versions(
    index: Index, pattern: Pattern, candidates: _Candidates, by_fit: Int64s, limit: int
) -> None:
    fits, starts = candidates.fits[by_fit], candidates.starts[by_fit]
    waiting = fits >= max(_NEARLY * fits.max(initial=0), _LEAST_SCORE)
    for _ in range(_LEADERS):
        if not waiting.any():
            return
        leader = int(waiting.argmax())
        documents, places, certainty = _versions(
            index, by_fit[leader], starts[leader], len(pattern)
        )
        kept = np.argsort(-certainty, kind="stable")[: max(_CANDIDATES, limit)]
        documents, places, certainty = documents[kept], places[kept], certainty[kept]
        own = pattern.scores(index, documents, places, _slack(len(pattern)))
        lifted = own + _LIFT * certainty * np.maximum(fits[leader] - own, 0)
        candidates.offer(documents, places, own, lifted)
        waiting[leader] = False
        waiting &= ~np.isin(by_fit, documents[certainty == 1])


def _versions(
    index: Index, document: int, start: int, length: int
) -> tuple[Int64s, Int64s, Float64s]:
    """The places whose surroundings are like this one's, and how sure each is, from 0 to 1."""
    first = max(start - _CONTEXT, 0)
    context = index.letters(document)[first : max(start + length + _CONTEXT, 0)]
    seeds = rare_grams(index, context, index.grams(context), _CONTEXT_BUDGET)
    at = seeds.starts + first
    around = (at + seeds.lengths <= start) | (at >= start + length)
    seeds = seeds.only(around)
    places = densest_places(index, seeds, _CONTEXT_BAND)
    shares = places.bits / max(seeds.votes.sum() / VOTES_PER_BIT, _LEAST_CONTEXT_BITS)
    kept = shares > _DOUBTFUL
    certainty = np.minimum((shares[kept] - _DOUBTFUL) / (_SURE - _DOUBTFUL), 1)
    return places.documents[kept], places.shifts[kept] + start - first, certainty

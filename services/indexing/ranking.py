"""Rank documents for a line that may be misspelt, misread or half remembered.

Rare n-grams propose one place in each document, and alignment scores the likeliest. Then the
text around the best hits finds their other versions, however differently they word the line.
"""

from typing import NamedTuple

import numpy as np

from pecia.services.indexing import fitted
from pecia.services.indexing.fitting import Pattern
from pecia.services.indexing.language_model import TextModel
from pecia.services.indexing.occurrences import Occurrences, folded_occurrences
from pecia.shared.compute.arrays import Bools, Float64s, Int64s
from pecia.shared.segments.codes import DEPTH
from pecia.shared.segments.diagonals import Places, densest_places
from pecia.shared.segments.index import Found, Index, Leaves
from pecia.shared.segments.seeds import VOTES_PER_BIT, Seeds, rare_grams, shortest_rare
from pecia.shared.text.folding import Folded

# A match is widened to whole words, unless they are longer than this.
_LONGEST_WORD = 16
_OUTWARDS = np.array([-1, 1])[:, None, None] * np.arange(_LONGEST_WORD)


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
    # A line that is anywhere has its longest n-grams somewhere.
    depth = min(len(pattern), DEPTH)
    may_occur = paths.counts[: len(pattern) - depth + 1, depth - 1].all()
    exact = folded_occurrences(index, query.letters) if may_occur else Occurrences.none()
    firsts, counts = exact.only(exact.whole).by_document()
    enough = fitted.CANDIDATES * fitted.LINE // max(len(pattern), fitted.LINE)
    aligned = max(enough, 2 * limit, fitted.UNFILTERED)
    if np.count_nonzero(allowed[firsts.documents]) < aligned:
        places = _places(index, paths, slack)
        votes[places.documents], starts[places.documents] = places.bits, places.shifts
    starts[firsts.documents], repeats[firsts.documents] = firsts.starts, counts
    votes[firsts.documents] = votes.max() + counts

    documents = index.best(votes, allowed, aligned)
    if allowed is not index.live:
        documents = np.union1d(documents, index.best(votes, index.live, fitted.UNFILTERED))
        documents = documents[np.lexsort((index.lengths[documents], -votes[documents]))]
    fits = pattern.scores(index, documents, starts[documents], slack)
    candidates = _Candidates(len(index.live))
    candidates.offer(documents, starts[documents], fits, fits)
    _lift_versions(index, pattern, candidates, documents[np.argsort(-fits, kind="stable")], aligned)

    scores = candidates.scores.round(6)
    best = np.flatnonzero((scores >= fitted.LEAST_SCORE) & (candidates.fits > 0) & allowed)
    best = best[np.lexsort((index.lengths[best], -repeats[best], -scores[best]))][:limit]
    starts, fits = candidates.starts[best], candidates.fits[best].round(6)
    spans = np.array(pattern.spans(index, best, starts, slack))
    loose = (fits < fitted.LOOSE) & (fits < scores[best])
    spans[:, loose] = starts[loose], starts[loose] + len(pattern)
    return _rows(best, scores[best], *_whole_words(index, best, spans), fits, repeats[best])


def rank_by_likelihood(index: Index, query: Folded, limit: int, allowed: Bools) -> list[Ranked]:
    """The paper's ranking: the query's log2 probability under each document's smoothed model."""
    model = TextModel(index, query.letters)
    documents = np.flatnonzero(allowed & (index.lengths > 0))
    scores = np.zeros(len(documents))
    for probabilities in model.in_documents(documents):
        scores += np.log2(probabilities)
    order = np.argsort(-scores.round(6), kind="stable")[:limit]
    best, slack = documents[order], _slack(len(query.letters))
    places = _places(index, model.paths, slack)
    starts = np.zeros(len(index.live), np.int64)
    starts[places.documents] = places.shifts
    pattern = Pattern.of(query, model.paths.counts, index.size)
    spans = np.array(pattern.spans(index, best, starts[best], slack))
    return _rows(best, scores[order].round(6), *_whole_words(index, best, spans))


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


def _whole_words(index: Index, documents: Int64s, spans: Int64s) -> Int64s:
    """Widen a row of starts and one of ends."""
    tried = np.minimum(np.maximum(spans[..., None] + _OUTWARDS, 0), index.lengths[documents, None])
    owners = np.concatenate([documents, documents]).repeat(_LONGEST_WORD)
    edges = index.begin_words(owners, tried.ravel()).reshape(tried.shape)
    widened: Int64s = np.maximum(spans + _OUTWARDS[..., 1] * edges.argmax(axis=2), 0)
    return np.minimum(widened, index.lengths[documents])


def _places(index: Index, paths: Found, slack: int) -> Places:
    seeds = shortest_rare(paths, index.size, fitted.BUDGET)
    # Of n-grams that end together, the shortest is wherever the others are.
    ends, shortest = seeds.starts + seeds.lengths, np.ones(len(seeds.starts), np.bool_)
    shortest[:-1] = ends[:-1] != ends[1:]
    seeds = seeds.only(shortest)
    return densest_places(seeds, index.leaves(seeds.found), slack // 2)


def _slack(length: int) -> int:
    return max(fitted.SLACK, 2 * int(length**0.5))


def _lift_versions(
    index: Index, pattern: Pattern, candidates: _Candidates, by_fit: Int64s, aligned: int
) -> None:
    fits, starts = candidates.fits[by_fit], candidates.starts[by_fit]
    waiting = fits >= max(fitted.NEARLY * fits.max(initial=0), fitted.LEAST_SCORE)
    for _ in range(fitted.BEST_HITS):
        if not waiting.any():
            return
        best_hit = int(waiting.argmax())
        documents, places, certainty = _versions(
            index, by_fit[best_hit], starts[best_hit], len(pattern)
        )
        kept = np.argsort(-certainty, kind="stable")[:aligned]
        documents, places, certainty = documents[kept], places[kept], certainty[kept]
        own = pattern.scores(index, documents, places, _slack(len(pattern)))
        lifted = own + fitted.LIFT * certainty * np.maximum(fits[best_hit] - own, 0)
        candidates.offer(documents, places, own, lifted)
        waiting[best_hit] = False
        sure = np.zeros(len(index.live), np.bool_)
        sure[documents] = certainty == 1
        waiting &= ~sure[by_fit]


def _versions(
    index: Index, document: int, start: int, length: int
) -> tuple[Int64s, Int64s, Float64s]:
    """The places whose surroundings are like this one's, and how sure each is, from 0 to 1."""
    first = max(start - fitted.CONTEXT, 0)
    context = index.letters(document, first, max(start + length + fitted.CONTEXT, 0))
    seeds = rare_grams(index, context, index.grams(context), fitted.CONTEXT_BUDGET)
    at = seeds.starts + first
    around = (at + seeds.lengths <= start) | (at >= start + length)
    seeds = seeds.only(around)
    leaves, least = index.leaves(seeds.found), fitted.LEAST_SHARE * seeds.votes.sum()
    # Most leaves lie in documents that could not reach it even if all their seeds fell together.
    hopeful = np.bincount(leaves.documents, seeds.votes.take(leaves.nodes)) > least
    leaves = leaves.only(hopeful.take(leaves.documents))
    places = densest_places(seeds, leaves, fitted.CONTEXT_BAND)
    places = places.only(places.bits * VOTES_PER_BIT > least)
    held = _blocks_held(index, seeds, leaves, places)
    certainty = (held - fitted.DOUBTFUL) / (fitted.SURE - fitted.DOUBTFUL)
    kept = certainty > 0
    return places.documents[kept], places.shifts[kept] + start - first, certainty[kept].clip(max=1)


def _blocks_held(index: Index, seeds: Seeds, leaves: Leaves, places: Places) -> Float64s:
    """The share of the context's blocks that each place has."""
    rows = np.full(len(index.live), -1)
    rows[places.documents] = np.arange(len(places.documents))
    nodes, documents, at = leaves.only(rows.take(leaves.documents) >= 0)
    row = rows.take(documents)
    drift = at - seeds.starts.take(nodes) - places.shifts.take(row)
    blocks = seeds.starts // fitted.BLOCK
    whole = np.bincount(blocks, seeds.votes, 1)
    near = seeds.votes.take(nodes) * (abs(drift) <= fitted.CONTEXT_DRIFT)
    votes = np.bincount(row * len(whole) + blocks.take(nodes), near, len(places.bits) * len(whole))
    full = np.maximum(fitted.FULL_SHARE * whole, fitted.FULL_BITS * VOTES_PER_BIT)
    held = (votes.reshape(-1, len(whole)) / full).clip(max=1)
    shares: Float64s = held.sum(axis=1) / max(np.count_nonzero(whole), fitted.LEAST_BLOCKS)
    return shares

"""Score the pairs of sentences in a tile: some sentences of one text against some of another.

A pair's score is the log of the odds that its words were translated from the other side, against
their having been drawn from the sentences round about. So a shared subject counts for nothing.
"""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Float32s, Int32s, Int64s
from pecia.shared.compute.kernels import inner_kernel, kernel, lean_kernel
from pecia.shared.compute.parallel import parallel_map
from pecia.shared.meaning.fitted import PairWeights
from pecia.shared.meaning.sides import Lexicon, Side, Sides

TILE = 12
# How many sentences of each side may make a pair.
SHAPES = ((1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (1, 4), (4, 1))
# The pairs that begin in a tile end within this many sentences after it.
_BEYOND = 3
# The sentences on either side of a tile that count as round about.
_AROUND = 8
# Only a table of a few figures, repeated, has more links in a tile.
_MOST_LINKS = 1 << 16
_TILES_A_TASK = 256
# Odds are scaled down from here, so that they never overflow.
_SURE = 1e200


class Pairs(NamedTuple):
    """Pair `p` joins sentences `spans[p, side, 0]:spans[p, side, 1]` of the two sides."""

    spans: Int32s
    scores: Float32s

    @classmethod
    def joined(cls, several: Sequence["Pairs"]) -> "Pairs":
        none = np.empty((0, 2, 2), np.int32), np.empty(0, np.float32)
        return cls(*map(np.concatenate, zip(none, *several, strict=True)))

    def take(self, rows: Bools | Int64s) -> "Pairs":
        return Pairs(self.spans[rows], self.scores[rows])


class _Window(NamedTuple):
    """One side of a tile. Sentence `s` of it has pieces `bounds[s]:bounds[s + 1]`.

    Piece `p` is the term `terms[p]`, and `parts[p]` of word `words[p]`. `around` holds the terms
    round about. The lifts that a word gets by chance, and from the pair in hand, add up in
    `chance` and `lifts`: with regard to its place in the sentence, and without.
    """

    bounds: Int64s
    terms: Int32s
    words: Int32s
    parts: Float32s
    around: Int32s
    chance: Float32s
    lifts: Float32s


class _Links(NamedTuple):
    """Link `k` joins pieces `pieces[k]`. Those of sentences `i` and `j` begin at `firsts[i, j]`
    and go on through `nexts` until -1. `promise[i, j]` is roughly what they can add to a score."""

    firsts: Int32s
    nexts: Int32s
    pieces: Int32s
    lifts: Float32s
    promise: Float32s


def tiles_of(sides: Sides, cells: Int64s) -> Int64s:
    """For each two sentences, the first two of their tile, as one number."""
    ours, theirs = (
        at - (at - one.runs[at, 0]) % TILE
        for at, one in zip(cells.T, (sides.a, sides.b), strict=True)
    )
    tiles: Int64s = ours * len(sides.b.rows) + theirs
    return tiles


def pairs_in(sides: Sides, tiles: Int64s, weights: PairWeights, edge: int = TILE) -> Pairs:
    """The pairs that begin in these tiles, of `edge` sentences, and could be part of a passage."""
    parts = np.split(tiles, range(_TILES_A_TASK, len(tiles), _TILES_A_TASK))
    return Pairs.joined(parallel_map(partial(_score_tiles, *sides, weights, edge), parts))


def pairs_at(sides: Sides, cells: Int64s, weights: PairWeights) -> Pairs:
    """The same for the pairs that begin at each two sentences, or at one just before."""
    ours, theirs = (
        np.maximum(at - 1, one.runs[at, 0])
        for at, one in zip(cells.T, (sides.a, sides.b), strict=True)
    )
    return pairs_in(sides, np.unique(ours * len(sides.b.rows) + theirs), weights, 2)


def scores_of(sides: Sides, spans: Int32s, weights: PairWeights) -> Float32s:
    """The score of each of these pairs, or `weights.least` if it has less."""
    tiles = np.unique(tiles_of(sides, spans[..., 0].astype(np.int64)))
    scored = pairs_in(sides, tiles, weights._replace(clear=-np.inf))
    known = dict(zip(map(bytes, scored.spans), scored.scores.tolist(), strict=True))
    return np.array([known.get(bytes(one), weights.least) for one in spans], np.float32)


@kernel
def _score_tiles(
    a: Side, b: Side, lexicon: Lexicon, ratio: float, weights: PairWeights, edge: int, tiles: Int64s
) -> Pairs:
    size, reach = len(tiles) * edge * edge * len(SHAPES), edge + _BEYOND
    pairs, count = Pairs(np.empty((size, 2, 2), np.int32), np.empty(size, np.float32)), 0
    links = _Links(
        np.empty((reach, reach), np.int32),
        np.empty(_MOST_LINKS, np.int32),
        np.empty((_MOST_LINKS, 2), np.int32),
        np.empty(_MOST_LINKS, np.float32),
        np.empty((reach, reach), np.float32),
    )
    a_terms, b_terms = (
        np.zeros((len(a.pieces), 2), np.float32),
        np.zeros((len(b.pieces), 2), np.float32),
    )
    lasts = np.full(len(b.pieces), -1, np.int32)
    for tile in tiles:
        top, left = divmod(tile, len(b.rows))
        ours, theirs = _window(a, top, edge), _window(b, left, edge)
        _find_chances(lexicon, weights, ours, theirs, a_terms, b_terms)
        _find_links(lexicon, ours, theirs, lasts, links)
        before, best = count, -np.inf
        for i in range(min(edge, len(ours.bounds) - 1)):
            for j in range(min(edge, len(theirs.bounds) - 1)):
                for height, width in SHAPES:
                    if i + height >= len(ours.bounds) or j + width >= len(theirs.bounds):
                        continue
                    lengths = (
                        a.ends[top + i + height] - a.ends[top + i],
                        ratio * (b.ends[left + j + width] - b.ends[left + j]),
                    )
                    score = _score(
                        weights, ours, theirs, links, (i, i + height, j, j + width), lengths
                    )
                    if score >= weights.least:
                        pairs.spans[count, 0, 0], pairs.spans[count, 0, 1] = (
                            top + i,
                            top + i + height,
                        )
                        pairs.spans[count, 1, 0], pairs.spans[count, 1, 1] = (
                            left + j,
                            left + j + width,
                        )
                        pairs.scores[count], best = score, max(best, score)
                        count += 1
        if best < weights.clear:
            count = before
    return Pairs(pairs.spans[:count].copy(), pairs.scores[:count].copy())


@inner_kernel
def _window(side: Side, tile: int, edge: int) -> _Window:
    first, end = side.runs[tile, 0], side.runs[tile, 1]
    bounds = side.bounds[tile : min(tile + edge + _BEYOND, end) + 1].copy()
    start, size = bounds[0], bounds[-1] - bounds[0]
    for at in range(len(bounds)):
        bounds[at] -= start
    words, word = np.empty(size + 1, np.int32), -1
    for at in range(size):
        word += side.begins[start + at]
        words[at] = word
    words[size] = word + 1
    around = side.terms[
        side.bounds[max(tile - _AROUND, first)] : side.bounds[min(tile + edge + _AROUND, end)]
    ]
    own = slice(start, start + size)
    return _Window(
        bounds,
        side.terms[own],
        words,
        side.parts[own],
        around,
        np.zeros(word + 1, np.float32),
        np.zeros((word + 1, 2), np.float32),
    )


@lean_kernel
def _find_chances(
    lexicon: Lexicon,
    weights: PairWeights,
    ours: _Window,
    theirs: _Window,
    a_terms: Float32s,
    b_terms: Float32s,
) -> None:
    """The arrays of terms are for each one's share of its window, and its lift from the other."""
    for window, terms in ((ours, a_terms), (theirs, b_terms)):
        for term in window.around:
            terms[term, 0] += 1 / max(len(window.around), weights.least_around)
    for term in ours.around:
        share = a_terms[term, 0]
        if share:
            a_terms[term, 0] = 0
            for link in range(lexicon.bounds[term], lexicon.bounds[term + 1]):
                other = lexicon.terms[link]
                if b_terms[other, 0]:
                    a_terms[term, 1] += lexicon.lifts[link] * b_terms[other, 0]
                    b_terms[other, 1] += lexicon.lifts[link] * share
    for window, terms, anywhere in (
        (ours, a_terms, lexicon.a_chance),
        (theirs, b_terms, lexicon.b_chance),
    ):
        for at, term in enumerate(window.terms):
            chance = weights.local * terms[term, 1] + (1 - weights.local) * anywhere[term]
            window.chance[window.words[at]] += window.parts[at] * chance
        for term in window.around:
            terms[term, 0] = terms[term, 1] = 0


@inner_kernel
def _find_links(
    lexicon: Lexicon, ours: _Window, theirs: _Window, lasts: Int32s, links: _Links
) -> None:
    """`lasts` is for the last place of each of their terms, and is left as it was."""
    earlier, sentences = (
        np.empty(len(theirs.terms), np.int32),
        np.empty(len(theirs.terms), np.int32),
    )
    for j in range(len(theirs.bounds) - 1):
        for at in range(theirs.bounds[j], theirs.bounds[j + 1]):
            earlier[at], sentences[at] = lasts[theirs.terms[at]], j
            lasts[theirs.terms[at]] = at
    links.firsts[:], links.promise[:], count = -1, 0, 0
    for i in range(len(ours.bounds) - 1):
        for at in range(ours.bounds[i], ours.bounds[i + 1]):
            term = ours.terms[at]
            for link in range(lexicon.bounds[term], lexicon.bounds[term + 1]):
                other, lift = lasts[lexicon.terms[link]], lexicon.lifts[link]
                if other < 0:
                    continue
                promise = np.log1p(lift * ours.parts[at] / (25 * (1 + ours.chance[ours.words[at]])))
                while other >= 0 and count < _MOST_LINKS:
                    j = sentences[other]
                    links.nexts[count], links.firsts[i, j] = links.firsts[i, j], count
                    links.pieces[count, 0], links.pieces[count, 1] = at, other
                    links.lifts[count] = lift
                    links.promise[i, j] += promise
                    other, count = earlier[other], count + 1
    for term in theirs.terms:
        lasts[term] = -1


@lean_kernel
def _score(
    weights: PairWeights,
    ours: _Window,
    theirs: _Window,
    links: _Links,
    pair: tuple[int, int, int, int],
    lengths: tuple[int, float],
) -> float:
    top, bottom, left, right = pair
    a_first, a_size = ours.bounds[top], ours.bounds[bottom] - ours.bounds[top]
    b_first, b_size = theirs.bounds[left], theirs.bounds[right] - theirs.bounds[left]
    merged = bottom - top + right - left - 2
    prior = -weights.pair_cost - weights.merge_cost * merged
    promise = 0.0
    for i in range(top, bottom):
        for j in range(left, right):
            promise += links.promise[i, j]
    if not (a_size and b_size) or promise < weights.promise * merged:
        return -math.inf
    prior += weights.length * _length_odds(weights, lengths[0], lengths[1])
    if prior + promise < weights.least + weights.slack:
        return -math.inf
    near = 1 / (weights.drift + 2 / min(a_size, b_size))
    for i in range(top, bottom):
        for j in range(left, right):
            link = links.firsts[i, j]
            while link >= 0:
                one, other = links.pieces[link, 0], links.pieces[link, 1]
                apart = abs((one - a_first + 0.5) / a_size - (other - b_first + 0.5) / b_size)
                placed = 1 - weights.in_order + weights.in_order * near * max(1 - apart * near, 0)
                _add_lift(ours, one, links.lifts[link], placed)
                _add_lift(theirs, other, links.lifts[link], placed)
                link = links.nexts[link]
    a_translated, a_alike = _odds(weights, ours, a_first, a_size, b_size)
    b_translated, b_alike = _odds(weights, theirs, b_first, b_size, a_size)
    alike = np.logaddexp(0.0, (a_alike + b_alike) / 2 - weights.alike_cost)
    return float(prior + (a_translated + b_translated) / 2 - alike)


@lean_kernel
def _add_lift(window: _Window, piece: int, lift: float, placed: float) -> None:
    window.lifts[window.words[piece], 0] += lift * window.parts[piece] * placed
    window.lifts[window.words[piece], 1] += lift * window.parts[piece]


@lean_kernel
def _odds(
    weights: PairWeights, window: _Window, first: int, size: int, source_size: int
) -> tuple[float, float]:
    """That the words of these pieces were translated from the other side's, and that they only
    tell of the same thing, each against chance. It clears their lifts."""
    translated = alike = 1.0
    each = 1 / (source_size + weights.padding)
    for word in range(window.words[first], window.words[first + size]):
        in_place, anywhere = each * window.lifts[word, 0], each * window.lifts[word, 1]
        chance = window.chance[word]
        translated *= (1 + weights.odds * in_place) / (1 + weights.odds * chance)
        alike *= (1 + weights.alike_odds * anywhere) / (1 + weights.alike_odds * chance)
        if translated > _SURE:
            translated, alike = translated / _SURE**0.5, alike / _SURE**0.5
        window.lifts[word, 0] = window.lifts[word, 1] = 0
    return np.log(translated), np.log(alike)


@lean_kernel
def _length_odds(weights: PairWeights, ours: float, theirs: float) -> float:
    """A translation is about as long as its source, where any two sentences are not."""
    variance, any_two = weights.spread**2 + 2 / (ours + theirs), 0.75**2
    gap = np.log(ours / theirs) ** 2
    return float(
        np.log(
            weights.free
            + (1 - weights.free)
            * np.sqrt(any_two / variance)
            * np.exp((gap / any_two - gap / variance) / 2)
        )
    )

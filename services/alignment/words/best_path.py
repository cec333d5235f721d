"""The paper's method: the best path by Smith-Waterman or Needleman-Wunsch, then moved words."""

from typing import NamedTuple

import numpy as np

from pecia.services.alignment.words import fitted
from pecia.services.alignment.words.band import unbroken_band, whole_band
from pecia.services.alignment.words.candidates import find_candidates
from pecia.services.alignment.words.edges import Edges
from pecia.services.alignment.words.lexicon import Lexicon
from pecia.services.alignment.words.posterior import choose
from pecia.services.alignment.words.similarity import NO_MEANINGS, Meanings, set_similarities
from pecia.services.alignment.words.tokens import Words
from pecia.shared.compute.arrays import Int32s, Int64s
from pecia.shared.compute.kernels import kernel
from pecia.shared.compute.parallel import batches, parallel_map

# Up to this many cells the whole table is filled, and the path is exactly the best.
_WHOLE_TABLE = 250_000
_CELLS_AT_ONCE = 100_000
_LONGEST_LINK = 16
# A cell's step is the edge that ends there, or one of these.
_BEGINS, _UNLIKE, _DOWN, _ACROSS = -1, -2, -3, -4


class Scoring(NamedTuple):
    match: float
    mismatch: float
    gap: float
    local: bool


def best_path_links(
    words: Words, lexicon: Lexicon, meanings: Meanings | None, least: float, scoring: Scoring
) -> Edges:
    n, m = len(words.a), len(words.b)
    if n * m <= _WHOLE_TABLE:
        band = whole_band(n, m)
    else:
        band = unbroken_band(words.a, words.b, fitted.PATH_REACH, corners=not scoring.local)

    def alike(rows: range) -> Edges:
        further = range(rows.start, min(rows.stop + _LONGEST_LINK, n))
        edges = find_candidates(words, band, further, lexicon)
        set_similarities(edges, words, lexicon, meanings or NO_MEANINGS)
        kept: Edges = edges[(edges["certainty"] >= least) & (edges["i"] < rows.stop)]
        return kept

    parts = batches((band[:, 1] - band[:, 0] + 1).tolist(), _CELLS_AT_ONCE)
    edges = np.concatenate(parallel_map(alike, parts, stage="Linking"))
    path = edges[best_path(edges, band, m, scoring)]
    return _with_transpositions(path, edges, n, m) if len(path) else path


def _with_transpositions(path: Edges, edges: Edges, n: int, m: int) -> Edges:
    """Link like words that the path has left over, the nearest to it first."""
    offsets = np.interp(edges["i"], path["i"], path["j"] - path["i"])
    moves = np.abs(edges["j"] - edges["i"] - offsets)
    first, last = path["i"][0] - fitted.FURTHEST_MOVE, path["i"][-1] + fitted.FURTHEST_MOVE
    near = np.flatnonzero(
        (moves <= fitted.FURTHEST_MOVE) & (edges["i"] >= first) & (edges["i"] <= last)
    )
    ranked = np.concatenate([path, edges[near[np.argsort(moves[near], kind="stable")]]])
    # `choose` goes by certainty, so the path's own edges travel with theirs put aside.
    ranked["ratio"] = ranked["certainty"]
    ranked["certainty"][: len(path)] = 1
    links = choose(ranked, n, m)
    links["certainty"] = links["ratio"]
    return links


@kernel
def best_path(edges: Edges, band: Int32s, m: int, scoring: Scoring) -> Int64s:
    """The edges on the best path, in order. An edge gains `match` times its certainty.

    Cell `(i, j)` stands before word `i` of `a` and word `j` of `b`; `origins[i] + j` is its place.
    """
    n = len(band)
    lows, highs = np.empty(n + 1, np.int64), np.empty(n + 1, np.int64)
    origins, size = np.empty(n + 1, np.int64), 0
    for i in range(n + 1):
        lows[i], highs[i] = band[max(i - 1, 0), 0], band[min(i, n - 1), 1] + 1
        origins[i] = size - lows[i]
        size += highs[i] - lows[i]
    scores = np.full(size, 0.0 if scoring.local else -np.inf)
    steps = np.full(size, _BEGINS, np.int32)
    scores[0] = best = 0.0
    i_end, j_end, index = 0, lows[0], 0
    for i in range(n + 1):
        for j in range(lows[i], highs[i]):
            cell = origins[i] + j
            for step in (_UNLIKE, _DOWN, _ACROSS):
                row, column = i - (step != _ACROSS), j - (step != _DOWN)
                if row >= 0 and lows[row] <= column < highs[row]:
                    cost = scoring.mismatch if step == _UNLIKE else scoring.gap
                    if scores[origins[row] + column] - cost > scores[cell]:
                        scores[cell], steps[cell] = scores[origins[row] + column] - cost, step
            if scores[cell] > best:
                best, i_end, j_end = scores[cell], i, j
        while index < len(edges) and edges[index].i == i:
            edge = edges[index]
            row, column = i + edge.p, edge.j + edge.q
            score = scores[origins[i] + edge.j] + scoring.match * edge.certainty
            if lows[row] <= column < highs[row] and score > scores[origins[row] + column]:
                scores[origins[row] + column], steps[origins[row] + column] = score, index
            index += 1
    i, j = (i_end, j_end) if scoring.local else (n, m)
    path, count = np.empty(n, np.int64), 0
    while steps[origins[i] + j] != _BEGINS:
        step = steps[origins[i] + j]
        if step >= 0:
            count += 1
            path[n - count], i, j = step, edges[step].i, edges[step].j
        else:
            i, j = i - (step != _ACROSS), j - (step != _DOWN)
    return path[n - count :]

"""Judge the dictionary's candidates again with the sentence model, and follow them further.

Only the sentences in and next to a candidate are encoded. A pair counts by how much closer its
vectors are than each is to the other's neighbours, so a shared subject counts for nothing.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from pecia.shared.compute.arrays import Float32s, Int32s, Int64s
from pecia.shared.compute.parallel import parallel_map
from pecia.shared.meaning import encoder, fitted
from pecia.shared.meaning.chains import Chain, chains_of
from pecia.shared.meaning.model import Model
from pecia.shared.meaning.sentences import Sentences
from pecia.shared.meaning.sides import Side, Sides
from pecia.shared.meaning.tiles import SHAPES, Pairs, scores_of
from pecia.shared.meaning.words import plain
from pecia.shared.text.held import HeldText

# Pairs are sought within so many sentences of a chain's own.
_MARGIN = 2
_STEPS = np.mgrid[-_MARGIN : _MARGIN + 1, -_MARGIN : _MARGIN + 1].reshape(2, -1).T
# So many sentences on either side of a pair are its neighbours.
_AROUND = 4
_SENTENCES_AT_ONCE, _PAIRS_AT_ONCE = 4096, 2048


class SentenceVectors:
    """Encodes each of a corpus's sentences once at most."""

    def __init__(self, model: Model, texts: Sequence[HeldText], sentences: Sentences) -> None:
        self._model, self._texts, self._sentences = model, texts, sentences
        self._known: dict[int, NDArray[np.float16]] = {}

    def learn(self, rows: Int64s) -> None:
        new = [row for row in np.unique(rows).tolist() if row not in self._known]
        for first in range(0, len(new), _SENTENCES_AT_ONCE):
            some = new[first : first + _SENTENCES_AT_ONCE]
            sentences = self._sentences
            texts = self._read(sentences.texts[some].tolist(), sentences.spans[some].tolist())
            vectors = encoder.encode(self._model, texts, stage="Running the sentence model")
            self._known.update(zip(some, vectors.astype(np.float16), strict=True))

    def characters_unread(self, rows: set[int]) -> int:
        unread = [row for row in rows if row not in self._known]
        return int(np.diff(self._sentences.spans[unread]).sum())

    def cosine(self, texts: list[int], spans: Int64s) -> float:
        """Of two stretches of any length, which are encoded anew."""
        a, b = encoder.encode(self._model, self._read(texts, spans.tolist()))
        return float(a @ b)

    def _read(self, texts: list[int], spans: list[list[int]]) -> list[str]:
        places = zip(texts, spans, strict=True)
        return [plain(self._texts[text][start:end]) for text, (start, end) in places]

    def of(self, rows: Int64s) -> Float32s:
        return np.array([self._known[row] for row in rows.tolist()], np.float32)


def judged_chains(
    vectors: SentenceVectors, sides: Sides, candidates: list[Chain], least: float
) -> list[Chain]:
    """The chains that score `least` by both the dictionary and the model."""
    found: list[Pairs] = []
    tried: set[bytes] = set()
    chains: list[Chain] = []
    stretches = [chain.pairs.spans for chain in candidates]
    while stretches:
        vectors.learn(np.concatenate([_rows(sides, one) for one in stretches]))
        found += parallel_map(partial(_pairs_near, vectors, sides), stretches)
        tried.update(bytes(end) for one in stretches for end in (one[0], one[-1]))
        chains = chains_of(sides, Pairs.joined(found), least + fitted.FOLLOWED)
        stretches = [
            chain.pairs.spans[part]
            for chain in chains
            for end, part in ((0, slice(_AROUND)), (-1, slice(-_AROUND, None)))
            if bytes(chain.pairs.spans[end]) not in tried
        ]
    return [chain for chain in chains if chain.score >= least]


def worth_judging(
    vectors: SentenceVectors, sides: Sides, chains: list[Chain], least: float, allowed: float
) -> tuple[list[Chain], float]:
    """Those that score `least`, the best others, and how many characters those cost to encode."""
    kept, spent = [], 0.0
    planned: set[int] = set()
    for chain in sorted(chains, key=lambda one: -one.score):
        new = set(_rows(sides, chain.pairs.spans).tolist()) - planned
        cost = vectors.characters_unread(new) if chain.score < least else 0
        if spent + cost <= allowed:
            kept.append(chain)
            planned |= new
            spent += cost
    return kept, spent


def _rows(sides: Sides, stretch: Int32s) -> Int64s:
    ours, theirs = _box(sides, stretch)
    return np.append(sides.a.rows[slice(*ours)], sides.b.rows[slice(*theirs)])


def _box(sides: Sides, stretch: Int32s) -> Int64s:
    """For each side, the first and the end of the sentences in and next to a chain's pairs."""
    firsts, ends = stretch[0, :, 0], stretch[-1, :, 1]
    runs = np.stack([sides.a.runs[firsts[0]], sides.b.runs[firsts[1]]])
    box: Int64s = np.column_stack([firsts - _MARGIN, ends + _MARGIN]).clip(runs[:, :1], runs[:, 1:])
    return box


def _pairs_near(vectors: SentenceVectors, sides: Sides, stretch: Int32s) -> Pairs:
    box, corners = _box(sides, stretch), np.concatenate([stretch[..., 0], stretch[..., 1] - 1])
    cells = (corners + _STEPS[:, None]).reshape(-1, 2).clip(box[:, 0], box[:, 1] - 1)
    cells = np.unique(cells, axis=0)
    ends = (cells + np.array(SHAPES)[:, None]).reshape(-1, 2)
    spans = np.stack([np.tile(cells, (len(SHAPES), 1)), ends], axis=-1)
    spans = spans[(ends <= box[:, 1]).all(axis=1)].astype(np.int32)
    ours, theirs = (_Sums(vectors, one, *box[at]) for at, one in enumerate((sides.a, sides.b)))
    parts = np.split(spans, range(_PAIRS_AT_ONCE, len(spans), _PAIRS_AT_ONCE))
    margins = np.concatenate([_margins(ours, theirs, part) for part in parts])
    weights = fitted.VECTORS
    sizes = np.minimum(
        np.diff(sides.a.bounds[spans[:, 0]]), np.diff(sides.b.bounds[spans[:, 1]])
    ).ravel()
    closeness = weights.slope * (margins.clip(max=weights.sure) - weights.even)
    scores = (
        weights.words * scores_of(sides, spans, fitted.PAIRS)
        + closeness * np.minimum(sizes / weights.full_size, 1) ** 0.5
        - weights.merge_cost * (np.diff(spans).sum(axis=(1, 2)) - 2)
    )
    return Pairs(spans, scores.astype(np.float32)).take(scores >= fitted.PAIRS.least)


class _Sums:
    """The vectors of some sentences in a row, for adding up any stretch of them."""

    def __init__(self, vectors: SentenceVectors, side: Side, first: int, end: int) -> None:
        own = vectors.of(side.rows[first:end])
        sizes = np.diff(side.ends[first : end + 1]).astype(np.float32)
        self._first = first
        self._plain, self._by_size = (
            np.pad(one.cumsum(axis=0), ((1, 0), (0, 0))) for one in (own, own * sizes[:, None])
        )

    def joined(self, spans: Int32s) -> Float32s:
        """Of length 1, for each stretch as one text."""
        starts, ends = (spans - self._first).T
        sums = self._by_size[ends] - self._by_size[starts]
        joined: Float32s = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        return joined

    def around(self, spans: Int32s) -> tuple[Float32s, Int32s]:
        """The sum and the number of each stretch's neighbours."""
        starts, ends = (spans - self._first).T
        lows, highs = (starts - _AROUND).clip(0), (ends + _AROUND).clip(max=len(self._plain) - 1)
        sums = self._plain[highs] - self._plain[ends] + self._plain[starts] - self._plain[lows]
        return sums, highs - ends + starts - lows


def _margins(ours: _Sums, theirs: _Sums, spans: Int32s) -> Float32s:
    """How much of the way from the neighbours' cosine up to 1 each pair's own has come."""
    a, b = ours.joined(spans[:, 0]), theirs.joined(spans[:, 1])
    (near_a, a_count), (near_b, b_count) = ours.around(spans[:, 0]), theirs.around(spans[:, 1])
    total = (a * near_b).sum(axis=1) + (b * near_a).sum(axis=1) + fitted.VECTORS.usual
    chance = np.minimum(total / (a_count + b_count + 1), 0.99)
    margins: Float32s = ((a * b).sum(axis=1) - chance) / (1 - chance)
    return margins

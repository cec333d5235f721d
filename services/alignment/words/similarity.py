"""The paper's similarity of two words: edit distance, mixed with the cosine of their vectors."""

from typing import Any, NamedTuple

import numpy as np

from pecia.services.alignment.words import fitted
from pecia.services.alignment.words.edges import (
    ABBREVIATION,
    ACRONYM,
    BARE_ABBREVIATION,
    JOINED,
    LISTED,
    NUMBER,
    SAME,
    SPELLING,
    VECTORS,
    Edges,
)
from pecia.services.alignment.words.letters import (
    EDIT,
    LEVENSHTEIN,
    MISREADINGS,
    Letters,
    distance,
    new_grid,
)
from pecia.services.alignment.words.lexicon import Lexicon
from pecia.services.alignment.words.tokens import Records, Words
from pecia.shared.compute.arrays import Float32s, Int32s, Int64s
from pecia.shared.compute.kernels import kernel, lean_kernel


class Meanings(NamedTuple):
    """`vectors[rows[word.form]]` has length 1, or 0 where the model knows nothing of the word."""

    vectors: Float32s
    rows: Int32s
    alpha: float


NO_MEANINGS = Meanings(np.zeros((0, 1), np.float32), np.zeros(0, np.int32), 1.0)


def set_similarities(edges: Edges, words: Words, lexicon: Lexicon, meanings: Meanings) -> None:
    """Set each edge's `certainty` to the similarity of its sides, and its `kind` to the reason."""
    _set_similarities(edges, *words, lexicon.letters, meanings)


def add_meanings(edges: Edges, words: Words, lexicon: Lexicon, meanings: Meanings) -> None:
    """Raise the ratio of unlike words that are unusually similar under the vectors."""
    measured = edges.copy()
    set_similarities(measured, words, lexicon, meanings)
    mixed = np.flatnonzero((measured["kind"] == VECTORS) | (measured["kind"] == SPELLING))
    if len(mixed):
        similarity = measured["certainty"][mixed]
        deviations = (similarity - similarity.mean()) / (similarity.std() or 1)
        evidence = fitted.DEVIATION_GAIN * (deviations - fitted.NOTABLE_DEVIATIONS)
        ratio = np.expm1(evidence.clip(0, fitted.MOST_VECTOR_EVIDENCE))
        better = (
            fitted.SHARES[VECTORS] * ratio
            > np.take(fitted.SHARES, edges["kind"][mixed]) * edges["ratio"][mixed]
        )
        edges["kind"][mixed[better]], edges["ratio"][mixed[better]] = VECTORS, ratio[better]


@lean_kernel
def _cosine(one: Any, other: Any, meanings: Meanings) -> float:
    vectors, total = meanings.vectors, 0.0
    if len(vectors):
        row, column = meanings.rows[one.form], meanings.rows[other.form]
        for at in range(vectors.shape[1]):
            total += vectors[row, at] * vectors[column, at]
    return total


@lean_kernel
def _measure(
    edge: Any,
    a: Records,
    b: Records,
    text: Int32s,
    letters: Letters,
    meanings: Meanings,
    grid: Int64s,
) -> None:
    one, other, kind = a[edge.i], b[edge.j], edge.kind
    a_last, b_last = a[edge.i + edge.p - 1], b[edge.j + edge.q - 1]
    n, m = a_last.first + a_last.length - one.first, b_last.first + b_last.length - other.first
    spans = one.first, np.int32(n), other.first, np.int32(m)
    edge.certainty = 1.0
    if kind in (SAME, ABBREVIATION, ACRONYM, NUMBER, LISTED):
        return
    if (
        kind == BARE_ABBREVIATION
        and min(n, m) >= fitted.SHORTEST_BARE
        and max(n, m) > 1.5 * min(n, m)
    ):
        return
    if edge.p + edge.q > 2 and kind != JOINED:
        edge.certainty = 0.0
        return
    edge.kind = JOINED if kind == JOINED else SPELLING
    if distance(text, spans, letters, MISREADINGS, grid) == 0:  # type: ignore[arg-type]
        return
    edits = distance(text, spans, letters, LEVENSHTEIN, grid) / EDIT  # type: ignore[arg-type]
    edge.certainty = spelling = 1 - edits / max(n, m)
    cosine = _cosine(one, other, meanings) if kind != JOINED else 0.0
    # A model knows little of rare spellings, so it can speak for a link but not against one.
    if cosine > spelling:
        edge.certainty = min(meanings.alpha * spelling + (1 - meanings.alpha) * cosine, 1.0)
        edge.kind = VECTORS if 2 * spelling < 1 else SPELLING


@kernel
def _set_similarities(
    edges: Edges, a: Records, b: Records, text: Int32s, letters: Letters, meanings: Meanings
) -> None:
    grid = new_grid()
    for edge in edges:
        _measure(edge, a, b, text, letters, meanings, grid)

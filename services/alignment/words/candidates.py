"""Every link that the band allows, with the evidence for it.

Evidence is the logarithm of how much likelier two sides are as a link than side by side by chance.
"""

import math
from typing import Any

import numpy as np

from pecia.services.alignment.words import fitted
from pecia.services.alignment.words.edges import EDGE, SAME, SUBSTITUTION, Edges
from pecia.services.alignment.words.letters import (
    Letters,
    new_grid,
)
from pecia.services.alignment.words.lexicon import (
    Entries,
    Lexicon,
)
from pecia.services.alignment.words.several import MOST_WORDS, may_begin, one_for_many
from pecia.services.alignment.words.single import by_place, may_relate, word_for_word
from pecia.services.alignment.words.tokens import (
    PAUSE_AFTER,
    PAUSE_BEFORE,
    Records,
    Words,
)
from pecia.shared.compute.arrays import Int32s, Int64s, UInt16s
from pecia.shared.compute.bits import count_bits
from pecia.shared.compute.kernels import kernel, lean_kernel


def find_candidates(words: Words, band: Int32s, rows: range, lexicon: Lexicon) -> Edges:
    """The candidates that begin in those rows of `a`, in the order of `a`."""
    return _candidates(*words, band, rows.start, rows.stop, *lexicon.letters, lexicon.entries)


@lean_kernel
def _put(edge: Any, i: int, j: int, p: int, q: int, kind: int, ratio: float, place: float) -> None:
    edge.i, edge.j, edge.p, edge.q, edge.kind = i, j, p, q, kind
    edge.ratio, edge.by_place, edge.certainty = ratio, place, 0.0


@lean_kernel
def _fill(
    a: Records,
    b: Records,
    text: Int32s,
    band: Int32s,
    first_row: int,
    last_row: int,
    letters: Letters,
    entries: Entries,
    grid: Int64s,
    edges: Edges,
) -> int:
    found, spare = 0, len(edges) // 2
    for i in range(first_row, last_row):
        one = a[i]
        for j in range(band[i, 0], band[i, 1]):
            other = b[j]
            pauses = count_bits((one.marks ^ other.marks) & (PAUSE_BEFORE | PAUSE_AFTER))
            fit = (
                1.0
                if pauses == 0
                else fitted.PAUSE_MISMATCH
                if pauses == 1
                else fitted.PAUSE_MISMATCH**2
            )
            if one.key == other.key:
                _put(edges[found], i, j, 1, 1, SAME, fit * math.exp(one.evidence), 0.0)
            else:
                kind, ratio = SUBSTITUTION, 0.0
                if may_relate(one, other):
                    kind, ratio = word_for_word(one, other, text, letters, entries, grid)
                place = fit * by_place(one, other)
                if fitted.SHARES[kind] * ratio < fitted.SHARES[SUBSTITUTION] * place / 4:
                    kind, ratio = SUBSTITUTION, 0.0
                _put(edges[found], i, j, 1, 1, kind, fit * ratio, place)
            found += 1
            for side in range(2):
                if side and (j + 1 == len(b) or not may_begin(one, other, b[j + 1])):
                    continue
                if not side and (i + 1 == len(a) or not may_begin(other, one, a[i + 1])):
                    continue
                word, parts, start = (one, b, j) if side else (other, a, i)
                kind, count, evidence = one_for_many(
                    word, parts, start, text, letters, entries, grid
                )
                p, q = (1, count) if side else (count, 1)
                if count > 1 and evidence > 0 and spare and i + p <= last_row:
                    _put(edges[found], i, j, p, q, kind, math.exp(evidence), 0.0)
                    found, spare = found + 1, spare - 1
    return found


@kernel
def _candidates(
    a: Records,
    b: Records,
    text: Int32s,
    band: Int32s,
    first_row: int,
    last_row: int,
    codes: Int32s,
    prices: UInt16s,
    rules: UInt16s,
    entries: Entries,
) -> Edges:
    # Each cell has an edge, and there is as much room again for those of several words.
    size = 4 * MOST_WORDS
    for i in range(first_row, last_row):
        size += 2 * (band[i, 1] - band[i, 0])
    edges, letters = np.empty(size, EDGE), Letters(codes, prices, rules)
    return edges[
        : _fill(a, b, text, band, first_row, last_row, letters, entries, new_grid(), edges)
    ]

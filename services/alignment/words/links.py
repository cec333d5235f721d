"""Turn chosen edges into links with offsets and a method, and list the words left over."""

from typing import Any, get_args

import numpy as np

from pecia.services.alignment.words import edges as kinds
from pecia.services.alignment.words import fitted
from pecia.services.alignment.words.edges import (
    JOINED,
    NUMBER,
    RECURRING,
    SPELLING,
    SUBSTITUTION,
    Edges,
)
from pecia.services.alignment.words.letters import (
    EDIT,
    LETTER_MASK,
    LEVENSHTEIN,
    MISREADINGS,
    SPELLINGS,
    Letters,
    common_start,
    distance,
    new_grid,
)
from pecia.services.alignment.words.lexicon import (
    FUNCTION_WORD,
    GEMATRIA,
    NUMBER_WORD,
    VARIANT,
    Lexicon,
)
from pecia.services.alignment.words.tokens import Records, Words
from pecia.shared.compute.arrays import Int32s, Int64s
from pecia.shared.compute.kernels import inner_kernel, kernel, lean_kernel
from pecia.shared.compute.memory_tuning import making_many_records
from pecia.shared.contracts.words import Link, LinkMethod, Range
from pecia.shared.sequences.anchors import longest_increasing

_METHODS: tuple[LinkMethod, ...] = get_args(LinkMethod)
_NAMES: dict[int, LinkMethod] = {
    kinds.SAME: "same",
    kinds.SPELLING: "spelling",
    kinds.ABBREVIATION: "abbreviation",
    kinds.BARE_ABBREVIATION: "abbreviation",
    kinds.FRAGMENT: "fragment",
    kinds.ACRONYM: "acronym",
    kinds.BARE_ACRONYM: "acronym",
    kinds.NUMBER: "number",
    kinds.JOINED: "split",
    kinds.LISTED: "listed",
    kinds.VECTORS: "vectors",
    kinds.RECURRING: "recurring",
    kinds.SUBSTITUTION: "place",
    kinds.PHRASE: "phrase",
}
_METHOD_OF_KIND = tuple(_METHODS.index(_NAMES[kind]) for kind in range(kinds.KINDS))
_CONFUSABLE, _GEMATRIA, _MERGED = map(_METHODS.index, ("confusable", "gematria", "merged"))
_SIMILAR, _OTHER_NUMBER = map(_METHODS.index, ("similar", "other-number"))
_LISTED_WORD = FUNCTION_WORD | NUMBER_WORD | VARIANT
_SCORE_STEPS = 1000
_SCORES = [step / _SCORE_STEPS for step in range(_SCORE_STEPS + 1)]


def described(
    edges: Edges, words: Words, lexicon: Lexicon
) -> tuple[list[Link], list[Range], list[Range]]:
    """The links, and the unlinked words of each text."""
    tables = _describe(edges, *words, lexicon.letters, lexicon.numerals)
    a_starts, a_ends, b_starts, b_ends, methods, scores, moved = tables[0].tolist()
    links = map(
        Link,
        map(Range, a_starts, a_ends),
        map(Range, b_starts, b_ends),
        map(_METHODS.__getitem__, methods),
        map(_SCORES.__getitem__, scores),
        map(bool, moved),
    )
    with making_many_records():
        only_a, only_b = (list(map(Range, *table.tolist())) for table in tables[1:])
        return list(links), only_a, only_b


@lean_kernel
def _in_gematria(word: Any, text: Int32s, numerals: Int32s) -> bool:
    lettered = word.numeral > 0 and word.value < 0
    return lettered and numerals[text[word.first] & LETTER_MASK] & GEMATRIA != 0  # type: ignore[no-any-return]


@lean_kernel
def _is_respelt(one: Any, other: Any, text: Int32s, letters: Letters, grid: Int64s) -> bool:
    """Whether they differ only as spellings do, and are not two words that the language lists."""
    if one.roles & _LISTED_WORD and other.roles & _LISTED_WORD:
        return one.value == other.value >= 0  # type: ignore[no-any-return]
    is_roman = min(one.numeral, other.numeral) > 0 and text[one.first] & LETTER_MASK <= ord("z")
    if is_roman and one.numeral != other.numeral:
        return False
    longer = max(one.length, other.length)
    # Old spelling adds a last letter freely, and so does a plural.
    stem = common_start(text, one.first, other.first, min(one.length, other.length))
    if one.spelling == other.spelling or (
        fitted.STEM_LETTERS <= stem == longer - 1 and one.length != other.length
    ):
        return True
    spans = one.first, one.length, other.first, other.length
    edits = distance(text, spans, letters, LEVENSHTEIN, grid) // EDIT
    price = distance(text, spans, letters, SPELLINGS, grid)
    return price <= fitted.NEAR_EDIT * edits and 2 * edits <= longer + 1


@lean_kernel
def _method(
    edge: Any, one: Any, other: Any, text: Int32s, letters: Letters, numerals: Int32s, grid: Int64s
) -> int:
    if edge.kind in (SPELLING, RECURRING, SUBSTITUTION):
        spans = one.first, one.length, other.first, other.length
        if distance(text, spans, letters, MISREADINGS, grid) == 0:
            return _CONFUSABLE
        if min(one.value, other.value) >= 0 and one.value != other.value:
            return _OTHER_NUMBER
        if edge.kind == SPELLING and not _is_respelt(one, other, text, letters, grid):
            return _SIMILAR
    elif edge.kind == JOINED and edge.p > 1:
        return _MERGED
    elif edge.kind == NUMBER and (
        _in_gematria(one, text, numerals) or _in_gematria(other, text, numerals)
    ):
        return _GEMATRIA
    return _METHOD_OF_KIND[edge.kind]  # type: ignore[no-any-return]


@inner_kernel
def _unlinked(words: Records, linked: Int32s) -> Int32s:
    spans, count = np.empty((2, len(words)), np.int32), 0
    for index in range(len(words)):
        spans[0, count], spans[1, count] = words[index].start, words[index].end
        count += linked[index] == 0
    return spans[:, :count]


@kernel
def _describe(
    edges: Edges, a: Records, b: Records, text: Int32s, letters: Letters, numerals: Int32s
) -> tuple[Int32s, Int32s, Int32s]:
    table, grid = np.empty((7, len(edges)), np.int32), new_grid()
    a_linked, b_linked = np.zeros(len(a), np.int32), np.zeros(len(b), np.int32)
    for index in range(len(edges)):
        edge = edges[index]
        table[0, index], table[1, index] = a[edge.i].start, a[edge.i + edge.p - 1].end
        table[2, index], table[3, index] = b[edge.j].start, b[edge.j + edge.q - 1].end
        table[4, index] = _method(edge, a[edge.i], b[edge.j], text, letters, numerals, grid)
        table[5, index], table[6, index] = min(edge.certainty, 1) * _SCORE_STEPS + 0.5, 1
        for i in range(edge.i, edge.i + edge.p):
            a_linked[i] = 1
        for j in range(edge.j, edge.j + edge.q):
            b_linked[j] = 1
    for index in longest_increasing(table[2]):
        table[6, index] = 0
    return table, _unlinked(a, a_linked), _unlinked(b, b_linked)

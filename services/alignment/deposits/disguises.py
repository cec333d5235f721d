"""Undo and flag what could hide a copy: look-alike letters, invisible characters, hidden text."""

from itertools import compress
from typing import NamedTuple

import numpy as np
import regex

from pecia.services.alignment.deposits import fitted
from pecia.services.alignment.deposits.stretches import as_rows, covered, mask_of, runs_of
from pecia.shared.compute.arrays import Int64s
from pecia.shared.contracts.deposits import Flag, FlagKind
from pecia.shared.contracts.layout import Layout
from pecia.shared.segments.view import Shown
from pecia.shared.text.alphabet import code_points
from pecia.shared.text.look_alikes import unmasked

_PLACES_LISTED = 100
_WORD = regex.compile(r"[\p{L}\p{M}\p{Cf}]+")
# Formulas mix Greek letters with Latin ones, and a Latin i serves old Russian and Ukrainian.
_ORDINARY = regex.compile(r"[αικρυχγεητωνiIï]+")
_GREEK, _FORMULA_LETTERS = regex.compile(r"\p{Greek}"), 3
# No formula would put it there.
_GREEK_INSIDE = regex.compile(r"[a-z]{2}\p{Greek}[a-z]|[a-z]\p{Greek}[a-z]{2}")
# Bold and italic letters of mathematics, and wide ones, inside an ordinary word.
_STYLED = regex.compile(r"[\U0001d400-\U0001d6a3Ａ-Ｚａ-ｚ](?:(?<=[a-z].)(?=[a-z])|(?=[a-z]{4}))")
_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800]+")
# Scripts whose spelling needs no joiner and no space without width.
_SIMPLE = regex.compile(r"[\p{Latin}\p{Greek}\p{Cyrillic}\p{Han}\p{Hiragana}\p{Katakana}]")
_ALWAYS_ODD = regex.compile(r"[\u2060-\u2064\ufeff\U000e0000-\U000e007f]")
_SPELLING = regex.compile(r"[\xad\u200e\u200f\p{Variation_Selector}]")
# Letters and signs that are drawn as a space.
_BLANKS = regex.compile(r"[\u115f\u1160\u3164\uffa0\u2800](?![\u1100-\u11ff])")
# This shows what follows from right to left, so text that is stored backwards reads forwards.
_REVERSED = regex.compile(
    r"(?<=\u202e)[^\u202c\u202e\n\p{Bidi_Class=R}\p{Bidi_Class=AL}]++(?![\p{L}])"
)
_JOINER = "\u2060"
_DESCRIPTIONS: dict[FlagKind, str] = {
    "look-alike-letters": "Words with look-alike letters from another alphabet: {:,}.",
    "invisible-characters": "Invisible characters within or between words: {:,}.",
    "hidden-text": "Characters of text that is white, tiny or not drawn: {:,}.",
}


class Undisguised(NamedTuple):
    """`text` is as long as before. `hidden` are the hidden passages that it still has."""

    text: str
    hidden: Int64s
    flags: list[Flag]


def undisguised(shown: Shown, layout: Layout | None) -> Undisguised:
    text, flags = shown.text, []

    def flag(kind: FlagKind, spans: Int64s, count: int, serious: bool = False) -> None:
        if len(spans):
            reach = spans[fitted.DISGUISES - 1 :, 0] - spans[: 1 - fitted.DISGUISES, 0]
            serious |= bool((reach <= fitted.DISGUISE_REACH).any())
            places = [shown.span(*one) for one in spans[:_PLACES_LISTED].tolist()]
            flags.append(Flag(kind, count, serious, _DESCRIPTIONS[kind].format(count), places))

    hidden = _hidden(text, layout)
    flag("hidden-text", hidden, covered(hidden), covered(hidden) >= fitted.SERIOUS_HIDDEN)
    is_long = hidden[:, 1] - hidden[:, 0] >= fitted.HIDDEN_PASSAGE
    text = replaced(text, [(a, " " * (b - a)) for a, b in hidden[~is_long].tolist()])
    if not text.isascii():
        odd = list(filter(_is_out_of_place, _UNSEEN.finditer(text)))
        backwards = list(_REVERSED.finditer(text)) if "\u202e" in text else []
        unseen = as_rows(sorted(one.span() for one in odd + backwards))
        flag(
            "invisible-characters",
            unseen,
            sum(len(one[0]) for one in odd) + len(backwards),
            bool(backwards),
        )
        text = replaced(text, [(one.start(), one[0][::-1]) for one in backwards])
        text = replaced(text, [(one.start(), _harmless(one[0])) for one in odd])
        text, words = _restored(text)
        flag("look-alike-letters", words, len(words))
    return Undisguised(text, hidden[is_long], flags)


def _hidden(text: str, layout: Layout | None) -> Int64s:
    """Stretches with only white space between them are one."""
    if not layout or not layout.hidden.starts:
        return as_rows([])
    spans = as_rows(zip(layout.hidden.starts, layout.hidden.ends, strict=True))
    joined: list[tuple[int, int]] = []
    for start, end in runs_of(mask_of(spans, len(text))).tolist():
        if joined and text[joined[-1][1] : start].isspace():
            start = joined.pop()[0]
        joined.append((start, end))
    return as_rows(joined)


def _is_out_of_place(found: regex.Match[str]) -> bool:
    text, (start, end) = found.string, found.span()
    before, after = text[max(start - 1, 0) : start], text[end : end + 1]
    if _SPELLING.fullmatch(found[0]):
        # No word can be broken after each of its letters.
        return found[0] == "\xad" and text[end + 1 : end + 4 : 2] == "\xad\xad"
    if _BLANKS.match(text, start) or (before.isalpha() and _ALWAYS_ODD.search(found[0])):
        return True
    if "\u200b" in found[0] and regex.match(r"[\p{Arabic}\p{Hebrew}]", before) and after.isalpha():
        return True
    return bool(_SIMPLE.match(before) and _SIMPLE.match(after))


def _harmless(unseen: str) -> str:
    return "".join(" " if _BLANKS.match(one) else _JOINER for one in unseen)


def _restored(text: str) -> tuple[str, Int64s]:
    """The text in its own letters, and the words that had others."""
    given = code_points(text)
    points = unmasked(given, np.array([0, len(given)]))
    changed = points != given
    changed[[one.start() for one in _STYLED.finditer(text)]] = True
    if not changed.any():
        return text, as_rows([])
    words = as_rows(one.span() for one in _WORD.finditer(text))
    touched = words[np.unique(words[:, 1].searchsorted(np.flatnonzero(changed), "right"))]

    def is_odd(start: int, end: int) -> bool:
        word = text[start:end]
        swapped = "".join(compress(word, changed[start:end]))
        # A word that changed as a whole has only followed its neighbours.
        if swapped == word or (len(word) <= _FORMULA_LETTERS and _GREEK.search(word)):
            return False
        return not _ORDINARY.fullmatch(swapped) or _GREEK_INSIDE.search(word) is not None

    restored = points.tobytes().decode("utf-32-le", "surrogatepass")
    return restored, as_rows(one for one in touched.tolist() if is_odd(*one))


def replaced(text: str, changes: list[tuple[int, str]]) -> str:
    """Each change, in order, writes over as many characters from its place."""
    pieces: list[str] = []
    at = 0
    for start, new in changes:
        pieces += text[at:start], new
        at = start + len(new)
    return "".join(pieces) + text[at:]

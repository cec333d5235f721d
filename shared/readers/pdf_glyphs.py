"""Words that only the places of their glyphs can give: right-to-left ones, and loose accents."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from pecia.shared.pages.direction import RIGHT_TO_LEFT, in_reading_order, runs_from_right

# Left, top, right and bottom, from the top left of the page as it is shown.
Edges = tuple[float, float, float, float]

# Stands for a character that has become part of another, so that the rest keep their positions.
ABSORBED = "\ufeff"

# TeX's older fonts have no accented letters, so it draws an accent and then a letter under it.
_ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{re.escape(''.join(_ACCENTS))}]")
_DOTLESS = {"ı": "i", "ȷ": "j"}
# In line heights: the gap between two words. A glyph with marks has no true width in PDFium.
_WORD_GAP = 0.17
_GUESSED_GAP = 0.08
_WORD_GAP_AT_MARKS = 0.45
_OPENING, _CLOSING = "([{«", ")]}»"
_MIRRORED = str.maketrans(_OPENING + _CLOSING, _CLOSING + _OPENING)


@dataclass(slots=True)
class Glyph:
    text: str
    edges: Edges
    position: int

    @property
    def middle(self) -> float:
        return (self.edges[0] + self.edges[2]) / 2


def accents_placed(text: str, edges_of: Callable[[int], Edges]) -> str:
    """The text, as long as before, with each accent that lies over a letter joined to it."""
    accents = [found.start() for found in _ACCENT.finditer(text)]
    characters = list(text) if accents else []
    for at in accents:
        left, _, right, _ = edges_of(at)
        # PDFium may take the step back from the accent for a space.
        after = at + 1 + text.startswith(" ", at + 1)
        for base in (after, at - 1):
            if not (0 <= base < len(text) and text[base].isalpha() and text[base] not in _ACCENTS):
                continue
            edges = edges_of(base)
            if edges[0] < (left + right) / 2 < edges[2]:
                letter, mark = _DOTLESS.get(text[base], characters[base]), _ACCENTS[text[at]]
                whole = unicodedata.normalize("NFC", letter + mark)
                first, second = sorted((at, base))
                characters[first], characters[second] = whole[0], whole[1:2] or ABSORBED
                if base == at + 2:
                    characters[at + 1] = ABSORBED
                break
    return "".join(characters) or text


def words_by_place(glyphs: list[Glyph], *, page_from_right: bool) -> list[list[Glyph]]:
    """A line's words in reading order. PDFium's own order fails on ligatures and mixed lines."""
    shown = list(_spaced(_with_marks(_with_ligatures(glyphs))))
    letters = [glyph.text for glyph in shown if glyph.text[0].isalpha()]
    ends = sum(bool(RIGHT_TO_LEFT.search(letter)) for letter in letters[:1] + letters[-1:])
    from_right = ends + page_from_right > 1 or runs_from_right("".join(letters))
    words: list[list[Glyph]] = [[]]
    for glyph in in_reading_order(shown, [one.text for one in shown], from_right=from_right):
        if glyph.text != " ":
            words[-1].append(glyph)
        elif words[-1]:
            words.append([])
    words = [word for word in words if word]
    # Some writers name a bracket by its shape and some by its sense.
    turned = sum(
        (word[0].text in _CLOSING) - (word[0].text in _OPENING) + sum(_closes(word))
        for word in words
        if len(word) > 1
    )
    if from_right and turned > 0:
        for glyph in shown:
            glyph.text = glyph.text.translate(_MIRRORED)
    return words


def _closes(word: list[Glyph]) -> Iterator[int]:
    """For each bracket after the word's start, 1 if it opens and -1 if it closes."""
    return ((glyph.text in _OPENING) - (glyph.text in _CLOSING) for glyph in word[1:])


def _with_ligatures(glyphs: list[Glyph]) -> list[Glyph]:
    """Letters that have one and the same box are one glyph."""
    joined: list[Glyph] = []
    for glyph in glyphs:
        if joined and glyph.edges == joined[-1].edges and (joined[-1].text + glyph.text).isalpha():
            joined[-1].text += glyph.text
        else:
            joined.append(glyph)
    for glyph in joined:
        if RIGHT_TO_LEFT.search(glyph.text):
            # PDFium turns the letters of some ligatures and not of others.
            glyph.text = min(glyph.text, glyph.text[::-1], key=_ligature_rank)
            glyph.text = unicodedata.normalize("NFKC", glyph.text).strip()
    return [glyph for glyph in joined if glyph.text]


def _ligature_rank(letters: str) -> tuple[bool, bool]:
    """Lower for the likelier order: one that Unicode has as a ligature, and lam first."""
    known = letters in _arabic_ligatures()
    return not known, not letters.startswith("ل")


@cache
def _arabic_ligatures() -> set[str]:
    return {unicodedata.normalize("NFKC", chr(code)) for code in range(0xFBEA, 0xFEFD)}


def _with_marks(glyphs: list[Glyph]) -> list[Glyph]:
    """From left to right, with each vowel mark after the letter that it lies on or follows."""
    glyphs = sorted(glyphs, key=lambda glyph: glyph.middle)
    bases: list[Glyph] = []
    waiting: list[Glyph] = []
    for glyph in glyphs:
        if not unicodedata.combining(glyph.text[0]):
            if glyph.text != " ":
                left = min((one.edges[0] for one in waiting), default=glyph.edges[0])
                glyph.text += "".join(one.text for one in reversed(waiting))
                glyph.edges, waiting = (min(left, glyph.edges[0]), *glyph.edges[1:]), []
            bases.append(glyph)
        elif bases and bases[-1].text != " " and glyph.middle < bases[-1].edges[2]:
            bases[-1].text += glyph.text
        else:
            waiting.append(glyph)
    return bases + waiting


def _spaced(glyphs: list[Glyph]) -> Iterator[Glyph]:
    height = max((glyph.edges[3] - glyph.edges[1] for glyph in glyphs), default=0)
    # A space of no width is PDFium's guess. It lies anywhere, and counts only at some gap.
    guessed = {one.position for one in glyphs if one.text == " " and one.edges[0] == one.edges[2]}
    before = None
    for glyph in glyphs:
        if glyph.position in guessed:
            continue
        if before:
            between = (before.position + glyph.position) / 2
            widest = _GUESSED_GAP if between in guessed else _WORD_GAP
            if between not in guessed and any(map(unicodedata.combining, before.text + glyph.text)):
                widest = _WORD_GAP_AT_MARKS
            if glyph.edges[0] - before.edges[2] > widest * height:
                yield Glyph(" ", glyph.edges, glyph.position)
        yield glyph
        before = glyph

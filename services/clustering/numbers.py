"""Fold texts to letters, but keep the signs and separators that give a number its value."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np

from pecia.services.clustering.letters import Letters
from pecia.shared.compute.arrays import Bools, Int64s
from pecia.shared.text.alphabet import code_points
from pecia.shared.text.characters import HYPHENS
from pecia.shared.text.folding import Folding

_DASHES = HYPHENS + "‒–—−－﹣"
_DASH = f"[{re.escape(_DASHES)}]"
_CURRENCY = r"[$¢£¥\u20a0-\u20c0]"
_SIGN = f"(?:[+＋±<>≤≥~≈]|{_CURRENCY})"
# Folding would run these into the digits before them.
_RAISED_OR_FRACTION = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+|[¼-¾⅐-⅞]")
_CHINESE_AND_JAPANESE = slice(0x3040, 0xA000)
# A dash or a stop that follows a word or a stop is no sign ("B-52", "No.5"), but in Chinese and
# Japanese any letter may end a word.
_NOT_AFTER_WORD = rf"(?<![^\W\u3040-\u9fff])(?<!\.)(?<!{_DASH})"
_MARKS = re.compile(
    # The first test spares the others at each letter.
    r"(?![^\W_])(?:(?<=\d)[\W_]++(?=\d)"
    rf"|(?:{_NOT_AFTER_WORD}(?:{_DASH}{_SIGN}?\.?|\.)|{_SIGN}{{1,2}}{_DASH}?\.?)(?=\d)"
    rf"|(?<=\d[eE]){_DASH}(?=\d)"
    rf"|(?<=\d) ?(?:[%％٪‰°]|{_CURRENCY}))"
)
# A longer row, as of the dots in a table of contents, says no more.
_MOST_MARKS = 4
_PLAIN_MARKS = str.maketrans({"٫": ".", "٬": ",", "٪": "%", "⁄": "/"} | dict.fromkeys(_DASHES, "-"))


def fold_with_numbers(folding: Folding, texts: Sequence[str]) -> Letters:
    """Each kept mark is a letter of its own, so "1.50", "15.0" and "-150" differ."""
    letters = _folded(folding, texts)
    numbered = _with_numbers(texts)
    if not len(numbered):
        return letters
    marked, lengths = _marked(folding, [texts[one] for one in numbered]), letters.lengths()
    lengths[numbered] = marked.lengths()
    others, joined = np.setdiff1d(np.arange(len(texts)), numbered), Letters.blank(lengths)
    joined.fill(others, letters, others)
    joined.fill(numbered, marked, np.arange(len(numbered)))
    return joined


def _folded(folding: Folding, texts: Sequence[str]) -> Letters:
    folded = folding.fold(texts, offsets=False)
    return Letters(folded.letters, folded.bounds)


def _with_numbers(texts: Sequence[str]) -> Int64s:
    """The texts that may have a number. A table finds them ten times sooner than a pattern."""
    places = np.flatnonzero(_may_be_number().take(code_points("".join(texts)), mode="clip"))
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)))
    return np.flatnonzero(np.diff(np.searchsorted(places, ends), prepend=0))


@cache
def _may_be_number() -> Bools:
    """By code point. The last entry stands for all beyond the BMP."""
    table = np.strings.isnumeric(np.arange(1 << 16, dtype=np.uint32).view("U1"))
    table[_CHINESE_AND_JAPANESE] = False
    table[-1] = True
    return table


def _marked(folding: Folding, texts: list[str]) -> Letters:
    pieces: list[str] = []
    firsts, marks, before = [0], [], []
    for given in texts:
        text, start = _RAISED_OR_FRACTION.sub(_spelt_out, given), 0
        for found in _MARKS.finditer(text):
            pieces.append(text[start : found.start()])
            start = found.end()
            for mark in _plain(found[0]):
                marks.append(ord(mark) & 0xFFFF)
                before.append(len(pieces))
        pieces.append(text[start:])
        firsts.append(len(pieces))
    folded = _folded(folding, pieces)
    codes = np.insert(folded.codes, folded.bounds[np.array(before, np.int64)], marks)
    return Letters(codes, folded.bounds[firsts] + np.searchsorted(before, firsts))


def _spelt_out(found: re.Match[str]) -> str:
    plain = unicodedata.normalize("NFKC", found[0])
    return f" {plain}" if "⁄" in plain else f"^{plain}"


def _plain(marks: str) -> str:
    """Spacing counts only where nothing else parts two numbers."""
    written = unicodedata.normalize("NFKC", marks).translate(_PLAIN_MARKS)
    kept = "".join(mark for mark in written if mark.isprintable() and mark != " ")
    return kept[-_MOST_MARKS:] or " "

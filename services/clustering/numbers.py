"""Fold texts to letters, but keep the signs and separators that give a number its value."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from pecia.services.clustering.letters import Letters
from pecia.shared.text.characters import HYPHENS
from pecia.shared.text.folding import Folding

_DASHES = HYPHENS + "‒–—−－﹣"
_DASH = f"[{re.escape(_DASHES)}]"
_CURRENCY = r"[$¢£¥\u20a0-\u20c0]"
_SIGN = f"(?:[+＋±<>≤≥~≈]|{_CURRENCY})"
# Folding would run these into the digits before them.
_RAISED_OR_FRACTION = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+|[¼-¾⅐-⅞]")
_HAS_NUMBER = re.compile(r"[\d⁰¹²³⁴-⁹¼-¾⅐-⅞]")
# A dash or a stop that follows a word or a stop is no sign ("B-52", "No.5"), but in Chinese and
# Japanese any letter may end a word.
_NOT_AFTER_WORD = rf"(?<![^\W\u3040-\u9fff])(?<!\.)(?<!{_DASH})"
_MARKS = re.compile(
    r"(?<=\d)[\W_]{1,6}(?=\d)"
    rf"|(?:{_NOT_AFTER_WORD}(?:{_DASH}{_SIGN}?\.?|\.)|{_SIGN}{{1,2}}{_DASH}?\.?)(?=\d)"
    rf"|(?<=\d[eE]){_DASH}(?=\d)"
    rf"|(?<=\d) ?(?:[%％٪‰°]|{_CURRENCY})"
)
_PLAIN_MARKS = str.maketrans({"٫": ".", "٬": ",", "٪": "%", "⁄": "/"} | dict.fromkeys(_DASHES, "-"))


def fold_with_numbers(folding: Folding, texts: Sequence[str]) -> Letters:
    """Each kept mark is a letter of its own, so "1.50", "15.0" and "-150" differ."""
    pieces: list[str] = []
    firsts, marks, before = [], [], []
    for text in texts:
        firsts.append(len(pieces))
        start = 0
        if _HAS_NUMBER.search(text):
            text = _RAISED_OR_FRACTION.sub(_spelt_out, text)
            for found in _MARKS.finditer(text):
                pieces.append(text[start : found.start()])
                start = found.end()
                for mark in _plain(found[0]):
                    marks.append(ord(mark) & 0xFFFF)
                    before.append(len(pieces))
        pieces.append(text[start:])
    folded = folding.fold(pieces, offsets=False)
    if not marks:
        return Letters(folded.letters, folded.bounds)
    firsts.append(len(pieces))
    codes = np.insert(folded.letters, folded.bounds[before], marks)
    return Letters(codes, folded.bounds[firsts] + np.searchsorted(before, firsts))


def _spelt_out(found: re.Match[str]) -> str:
    plain = unicodedata.normalize("NFKC", found[0])
    return f" {plain}" if "⁄" in plain else f"^{plain}"


def _plain(marks: str) -> str:
    """Spacing counts only where nothing else parts two numbers."""
    written = unicodedata.normalize("NFKC", marks).translate(_PLAIN_MARKS)
    return "".join(mark for mark in written if mark.isprintable() and mark != " ") or " "

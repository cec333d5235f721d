"""Where print has no space between two words that an OCR engine has parted."""

from collections.abc import Iterable
from itertools import pairwise

import regex

from pecia.shared.text.characters import SPACELESS

# The stops and brackets of Chinese and Japanese bring their own room, and figures need none.
_WIDE_SIGN = "[\u3001-\u303f！（），．：；？]"
_WIDE = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"
_UNSPACED = regex.compile(
    rf"{SPACELESS.pattern}{{2}}|{_WIDE}\P{{L}}|\P{{L}}{_WIDE}"
    rf"|{_WIDE_SIGN}\P{{Hangul}}|\P{{Hangul}}{_WIDE_SIGN}"
)


def are_unspaced(before: str, after: str) -> bool:
    return bool(_UNSPACED.fullmatch(before[-1:] + after[:1]))


def unspaced_words(words: Iterable[str]) -> set[int]:
    """The positions of those that follow the last without a space."""
    return {
        at
        for at, (before, after) in enumerate(pairwise(words), 1)
        if not (before.isascii() and after.isascii()) and are_unspaced(before, after)
    }

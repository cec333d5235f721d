"""The language that a screen reader should speak."""

from collections.abc import Iterable, Sequence

import langcodes
import py3langid

_SAMPLED_WORDS = 2000


def language_of(declared: Iterable[str | None], words: Sequence[str]) -> str:
    """The commonest that the witnesses declare, or else the one that the text is in."""
    tags = [langcodes.standardize_tag(tag) for tag in declared if tag and _is_tag(tag)]
    if tags:
        return max(tags, key=tags.count)
    first = max(len(words) - _SAMPLED_WORDS, 0) // 2
    language: str = py3langid.classify("".join(words[first : first + _SAMPLED_WORDS]))[0]
    return language


def _is_tag(text: str) -> bool:
    # Tesseract gives the name of its model, which may be a typeface's: frk is Fraktur.
    return (
        text not in ("frk", "und", "osd", "equ")
        and "_" not in text[3:4]
        and langcodes.tag_is_valid(text)
    )

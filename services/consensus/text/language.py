"""The language that a screen reader should speak."""

from collections.abc import Iterable

import langcodes
import py3langid

from pecia.services.consensus.symbols import SOFT, text_of
from pecia.shared.compute.arrays import Int32s

_SAMPLE = 10_000


def language_of(declared: Iterable[str | None], codes: Int32s) -> str:
    """The commonest that the witnesses declare, or else the one that the text is in."""
    tags = [langcodes.standardize_tag(tag) for tag in declared if tag and _is_tag(tag)]
    if tags:
        return max(tags, key=tags.count)
    first = max(len(codes) - _SAMPLE, 0) // 2
    language: str = py3langid.classify(text_of(codes[first : first + _SAMPLE]).replace(SOFT, ""))[0]
    return language


def _is_tag(text: str) -> bool:
    # Tesseract gives the name of its model, which may be a typeface's: frk is Fraktur.
    return (
        text not in ("frk", "und", "osd", "equ")
        and "_" not in text[3:4]
        and langcodes.tag_is_valid(text)
    )

"""A document's lines in one spelling, with each character's confidence and slant."""

import re
import unicodedata
from itertools import compress
from typing import Any

import numpy as np

from pecia.shared.compute.arrays import UInt8s
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.layout import NO_CONFIDENCE, Layout
from pecia.shared.pages.direction import runs_from_right
from pecia.shared.pages.geometry import Boxes
from pecia.shared.pages.lines import Lines, lines_of, lines_of_pages
from pecia.shared.pages.printed import Rectangle, pages_of_text
from pecia.shared.pages.tables import typed_cells

# A character's marks: the OCR engine's confidence in percent, plus ITALIC.
CERTAIN, ITALIC = 100, 128
_UNPRINTED = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u2060\ufeff\ufffe\uffff]")
_LIGATURE = re.compile("[\ufb00-\ufb06\ufb50-\ufdef\ufe70-\ufefc]+")


def marked_lines(document: Document) -> tuple[Lines, list[bytes], Boxes | None]:
    """The lines that hold text, with each one's marks and boxes if the format has any."""
    text, layout = document.text, document.layout
    if not (layout and layout.lines.starts):
        text = _spelled_out(text).rstrip()
        lines = lines_of_pages(pages_of_text(text))
        lines.cells = typed_cells(text)
        return lines, [], None
    lines = lines_of(document)
    texts = [" ".join(_spelled_out(line).split()) for line in lines.texts]
    columns: list[list[Any]] = [texts, lines.apart, lines.roles, lines.levels, lines.pages]
    kept: list[Any] = [list(compress(column, texts)) for column in columns]
    lines = Lines(lines.labels, *kept)
    boxes = _boxes(layout, texts, runs_from_right(text))
    if (marks := _marks(text, layout)) is None:
        return lines, [], boxes
    places = (
        np.minimum(start + np.arange(len(line)) * (end - start) // len(line), len(text))
        for start, end, line in zip(layout.lines.starts, layout.lines.ends, texts, strict=True)
        if line
    )
    return lines, [marks[own].tobytes() for own in places], boxes


def _boxes(layout: Layout, texts: list[str], right_to_left: bool) -> Boxes | None:
    if not layout.lines.boxes:
        return None
    words: list[list[Rectangle]] = [[] for _ in texts]
    for line, box in zip(layout.words.lines, _rectangles(layout.words.boxes), strict=False):
        words[line].append(box)
    return Boxes(
        list(compress(_rectangles(layout.lines.boxes), texts)),
        list(compress(words, texts)),
        [_rectangles(page.pictures) for page in layout.pages],
        right_to_left,
    )


def _rectangles(numbers: list[int]) -> list[Rectangle]:
    return list(zip(numbers[::4], numbers[1::4], numbers[2::4], numbers[3::4], strict=True))


def _marks(text: str, layout: Layout) -> UInt8s | None:
    words, italics = layout.words, layout.italics
    if not words.confidences and not italics.starts:
        return None
    marks = np.full(len(text) + 1, CERTAIN, np.uint8)
    for start, end, confidence in zip(words.starts, words.ends, words.confidences, strict=False):
        if confidence != NO_CONFIDENCE:
            marks[start:end] = min(max(confidence, 0), CERTAIN)
    for start, end in zip(italics.starts, italics.ends, strict=True):
        marks[start:end] |= ITALIC
    return marks


def _spelled_out(text: str) -> str:
    """One spelling for what Unicode can spell in several, so that witnesses agree on it."""
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", _UNPRINTED.sub("", text))

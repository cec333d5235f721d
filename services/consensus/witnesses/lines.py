"""A document as the lines that were printed."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pecia.shared.compute.arrays import Int64s, UInt8s
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.layout import BOX_NUMBERS, NO_CONFIDENCE, Layout

BODY = "paragraph"
# A character's marks: the OCR engine's confidence in percent, plus ITALIC.
CERTAIN, ITALIC = 100, 128
# No page is this wide: such lines are paragraphs that were never wrapped.
_WIDEST_LINE = 160
_UNPRINTED = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u2060\ufeff\ufffe\uffff]")
_LIGATURE = re.compile("[\ufb00-\ufb06\ufb50-\ufdef\ufe70-\ufefc]+")


@dataclass
class Lines:
    """Lines that hold text, by column.

    apart    whether a blank line, an indent or a new block sets the line off from the last
    pages    each line's index in `labels`
    marks    for each character of a line; None where the format has neither
    """

    texts: list[str]
    apart: list[bool]
    roles: list[str]
    levels: list[int]
    pages: list[int]
    labels: list[str | None]
    marks: list[UInt8s] | None = None

    @cached_property
    def measure(self) -> float:
        """The length of a full line; infinite if the lines are whole paragraphs."""
        if not self.texts:
            return np.inf
        lengths = np.sort([len(text) for text in self.texts])
        middle = lengths[np.searchsorted(np.cumsum(lengths), 0.6 * lengths.sum())]
        return np.inf if middle > _WIDEST_LINE or len(lengths) == 1 else float(middle)


def lines_of(document: Document) -> Lines:
    if document.layout and document.layout.lines.starts:
        return _laid_out(document.text, document.layout)
    return _plain(document.text)


def _plain(text: str) -> Lines:
    texts, apart, pages = [], [], []
    sheets = _spelled_out(text).rstrip().split("\f")
    for number, sheet in enumerate(sheets):
        blank, indent_before = False, 0
        for raw in sheet.splitlines():
            if line := " ".join(raw.split()):
                indent = len(raw) - len(raw.lstrip()) + raw.startswith(("\t", "\u3000"))
                texts.append(line)
                apart.append(blank or indent >= indent_before + 2)
                pages.append(number)
                indent_before = indent
            blank = not line
    return Lines(texts, apart, [BODY] * len(texts), [0] * len(texts), pages, [None] * len(sheets))


def _laid_out(text: str, layout: Layout) -> Lines:
    marks = _marks(text, layout)
    labels = [page.label for page in layout.pages]
    lines = Lines([], [], [], [], [], labels, None if marks is None else [])
    given, block_before = layout.lines, -1
    columns = given.starts, given.ends, given.hyphens, given.pages, given.blocks, _indented(layout)
    for start, end, hyphen, page, block, indented in zip(*columns, strict=True):
        if line := " ".join(_spelled_out(text[start:end] + ("-" if hyphen else "")).split()):
            lines.texts.append(line)
            lines.apart.append(block != block_before or indented)
            lines.roles.append(layout.blocks.roles[block])
            lines.levels.append(layout.blocks.levels[block])
            lines.pages.append(page)
            block_before = block
            if marks is not None and lines.marks is not None:
                lines.marks.append(marks[np.minimum(start + _spread(end - start, line), len(text))])
    return lines


def _spread(length: int, line: str) -> Int64s:
    return np.arange(len(line)) * length // len(line)


def _indented(layout: Layout) -> list[bool]:
    """Whether each line starts at least half its height to the right of both its neighbours."""
    if not layout.lines.boxes:
        return [False] * len(layout.lines.starts)
    left, _, width, height = np.reshape(layout.lines.boxes, (-1, BOX_NUMBERS)).T
    known = (np.roll(width, 1) > 0) & (np.roll(width, -1) > 0)
    inset = left - np.maximum(np.roll(left, 1), np.roll(left, -1))
    return list(known & (inset > height / 2))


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

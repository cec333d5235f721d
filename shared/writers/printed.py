"""A stored document as pages of blocks of lines of words, for the formats of OCR."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from pecia.shared.contracts.layout import BOX_NUMBERS, NO_CONFIDENCE, Layout, LayoutPage, Role
from pecia.shared.pages.assembly import assemble, box_at
from pecia.shared.pages.printed import NO_BOX, Rectangle, enclosing, pages_of_text
from pecia.shared.writers.xml_text import xml_text

_WORD = re.compile(r"\S+")


@dataclass(slots=True)
class PrintedWord:
    """`whole` is the word of which this is a part, if a line's end broke it."""

    text: str
    box: Rectangle
    confidence: int
    italic: bool
    after_space: bool
    whole: str | None = None


@dataclass(slots=True)
class PrintedLine:
    """`hyphen` follows the last word."""

    words: list[PrintedWord]
    box: Rectangle
    hyphen: str


@dataclass(slots=True)
class PrintedBlock:
    role: Role
    level: int
    lines: list[PrintedLine] = field(default_factory=list)

    @property
    def box(self) -> Rectangle:
        return enclosing(line.box for line in self.lines)


def printed_pages(text: str, layout: Layout | None) -> list[tuple[LayoutPage, list[PrintedBlock]]]:
    """Plain text has its own lines and form feeds, and no boxes."""
    if layout is None or not layout.lines.starts:
        text, plain = assemble(pages_of_text(text), as_printed=False)
        layout = layout if layout and not text else plain
    pages: list[tuple[LayoutPage, list[PrintedBlock]]] = [(page, []) for page in layout.pages]
    stored, previous = layout.lines, None
    lines = list(_lines(xml_text(text), layout))
    for line, page, block in zip(lines, stored.pages, stored.blocks, strict=True):
        if line.words:
            if (page, block) != previous:
                role, level = layout.blocks.roles[block], layout.blocks.levels[block]
                pages[page][1].append(PrintedBlock(role, level))
            pages[page][1][-1].lines.append(line)
            previous = page, block
    by_start = dict(zip(stored.starts, lines, strict=True))
    for line, end in zip(lines, stored.ends, strict=True):
        if line.hyphen and line.words and (rest := by_start.get(end)) and rest.words:
            line.words[-1].whole = rest.words[0].whole = line.words[-1].text + rest.words[0].text
    return pages


def pictures(page: LayoutPage) -> list[Rectangle]:
    return [box_at(page.pictures, at) for at in range(len(page.pictures) // BOX_NUMBERS)]


def _lines(text: str, layout: Layout) -> Iterator[PrintedLine]:
    lines, words = layout.lines, layout.words
    italics = sorted(zip(layout.italics.starts, layout.italics.ends, strict=True))
    boxed: dict[int, list[int]] = {}
    for at, line in enumerate(words.lines):
        boxed.setdefault(line, []).append(at)

    def word(start: int, end: int, at: int | None) -> PrintedWord:
        span = bisect_right(italics, (start, len(text) + 1)) - 1
        return PrintedWord(
            text[start:end],
            NO_BOX if at is None else box_at(words.boxes, at),
            words.confidences[at] if at is not None and words.confidences else NO_CONFIDENCE,
            italic=span >= 0 and start < italics[span][1],
            after_space=text[max(start - 1, 0)].isspace(),
        )

    for line, (start, end) in enumerate(zip(lines.starts, lines.ends, strict=True)):
        found, reached = [], start
        for at in boxed.get(line, ()):
            first, last = max(words.starts[at], reached), min(words.ends[at], end)
            if first < last:
                found += [word(*one.span(), None) for one in _WORD.finditer(text, reached, first)]
                found += [word(*one.span(), at) for one in _WORD.finditer(text, first, last)]
                reached = last
        found += [word(*one.span(), None) for one in _WORD.finditer(text, reached, end)]
        yield PrintedLine(found, box_at(lines.boxes, line), xml_text(lines.hyphens[line]))

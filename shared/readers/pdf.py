"""The text layer of a PDF, through PDFium. It runs in the process that `isolation` starts."""

import ctypes
import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, repeat
from statistics import median
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pecia.shared.pages.direction import RIGHT_TO_LEFT, runs_from_right
from pecia.shared.pages.printed import (
    NO_BOX,
    Block,
    Line,
    Page,
    PlacedWord,
    Rectangle,
    line_of_words,
    rectangle,
)
from pecia.shared.readers.isolation import UnreadableError
from pecia.shared.readers.pdf_columns import by_columns
from pecia.shared.readers.pdf_glyphs import (
    ABSORBED,
    Edges,
    Glyph,
    accents_placed,
    words_by_place,
)
from pecia.shared.readers.pdf_hidden import hidden_letters

# PDFium puts one of these for a line-end hyphen, and leaves out the line break.
_HYPHEN_MARKS = "\x02\ufffe"
_LINE = re.compile(rf"[^\r\n{_HYPHEN_MARKS}]+[{_HYPHEN_MARKS}]?")
_WORD = re.compile(r"[^\s\0]+")
_NO_GLYPHS = "\0" + ABSORBED
# The cosine of the steepest line that counts as level.
_LEVEL = 0.9
_GLYPHS_COMPARED = 200
_ITALIC_FLAG = 1 << 6
_ITALIC_NAME = re.compile(rb"(?i)italic|oblique")
_FONT_NAME_BYTES = 128
# In line heights: a gap or an indent that begins a paragraph, and the size of a heading.
_PARAGRAPH_GAP = 1.4
_INDENT = 0.6
_HEADING_SIZE = 1.25


def read_pdf(path: str) -> Iterator[dict[str, Any] | Page]:
    """The document's fields, and then each page."""
    try:
        document = pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise UnreadableError("this PDF needs a password. Save a copy without one") from None
        raise
    try:
        about = document.get_metadata_dict()
        yield {"title": about.get("Title", ""), "author": about.get("Author", "")}
        for position in range(len(document)):
            sheet = document[position]
            width, height = sheet.get_size()
            label = document.get_page_label(position) or None
            blocks = _page_blocks(sheet)
            sheet.close()
            yield Page(blocks, label, None, round(width), round(height), "point")
    finally:
        document.close()


class _TextLayer:
    """A page's characters, each with its place and its font."""

    def __init__(self, sheet: Any) -> None:
        self._layer = sheet.get_textpage()
        self._handle, count = self._layer.raw, self._layer.count_chars()
        self._crop, self._turns = sheet.get_bbox(), sheet.get_rotation() // 90
        self._box, self._flags = raw.FS_RECTF(), ctypes.c_int()
        self._font = ctypes.create_string_buffer(_FONT_NAME_BYTES)
        text = self._layer.get_text_range()
        if len(text) != count:
            # Each character must keep the place by which its box is asked for.
            codes = map(raw.FPDFText_GetUnicode, repeat(self._handle), range(count))
            text = "".join([chr(code % 0x110000) for code in codes])
        self.text = accents_placed(text, self._edges)
        self.from_right = runs_from_right(text)
        self._hidden = hidden_letters(sheet, self._handle, self.text, self._edges)
        # For a word's box, the places in its spelling of the letters that cannot be seen.
        self.hidden_in: dict[Rectangle, list[int]] = {}

    def lines(self) -> Iterator[list[PlacedWord]]:
        waiting: list[Glyph] = []
        for found in _LINE.finditer(self.text):
            glyphs = self._glyphs(*found.span()) if RIGHT_TO_LEFT.search(found[0]) else []
            # PDFium breaks a line where its vowel marks step up or down.
            if waiting and not (glyphs and _are_level(waiting[-_GLYPHS_COMPARED:], glyphs)):
                yield self._words_by_place(waiting)
                waiting = []
            waiting += glyphs
            if not glyphs:
                yield list(map(self._word, _WORD.finditer(self.text, *found.span())))
        if waiting:
            yield self._words_by_place(waiting)

    def _word(self, found: re.Match[str]) -> PlacedWord:
        start, end = found.span()
        a, b = self._edges(start), self._edges(end - 1)
        box = rectangle(min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3]))
        if self._hidden:
            self._note_hidden(box, range(start, end))
        return _spelling(found[0]), box, -1, self._is_italic(start)

    def _note_hidden(self, box: Rectangle, positions: Iterable[int]) -> None:
        spelt = (at for at in positions if self.text[at] != ABSORBED)
        if places := [place for place, at in enumerate(spelt) if at in self._hidden]:
            self.hidden_in[box] = places

    def _glyphs(self, start: int, end: int) -> list[Glyph]:
        """None if the line is not level, as then left and right say nothing of its order."""
        kept = (at for at in range(start, end) if self.text[at] not in _NO_GLYPHS)
        glyphs = [Glyph(self.text[at].strip() or " ", self._edges(at), at) for at in kept]
        angle = raw.FPDFText_GetCharAngle(self._handle, start) + self._turns * math.pi / 2
        return glyphs if math.cos(angle) > _LEVEL else []

    def _words_by_place(self, glyphs: list[Glyph]) -> list[PlacedWord]:
        _, top, _, height = _round(glyphs)
        words = []
        for word in words_by_place(glyphs, page_from_right=self.from_right):
            left, _, width, _ = _round(word)
            spelling = _spelling("".join(glyph.text for glyph in word))
            if self._hidden:
                positions = (glyph.position for glyph in word for _ in glyph.text)
                self._note_hidden((left, top, width, height), positions)
            words.append(
                (spelling, (left, top, width, height), -1, self._is_italic(word[0].position))
            )
        return words

    def _is_italic(self, at: int) -> bool:
        raw.FPDFText_GetFontInfo(self._handle, at, self._font, _FONT_NAME_BYTES, self._flags)
        return bool(self._flags.value & _ITALIC_FLAG) or _is_named_italic(self._font.value)

    def _edges(self, at: int) -> Edges:
        """From the top left of the page as a viewer turns it."""
        box, crop = self._box, self._crop
        raw.FPDFText_GetLooseCharBox(self._handle, at, box)
        left, right = box.left - crop[0], box.right - crop[0]
        top, bottom = crop[3] - box.top, crop[3] - box.bottom
        if not self._turns:
            return left, top, right, bottom
        width, height = crop[2] - crop[0], crop[3] - crop[1]
        for _ in range(self._turns):
            left, top, right, bottom = height - bottom, left, height - top, right
            width, height = height, width
        return left, top, right, bottom


@lru_cache(maxsize=256)
def _is_named_italic(font: bytes) -> bool:
    return bool(_ITALIC_NAME.search(font))


def _spelling(word: str) -> str:
    if word[-1] in _HYPHEN_MARKS:
        word = word[:-1] + "-"
    if word.isascii():
        return word
    return word.replace(ABSORBED, "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _round(glyphs: list[Glyph]) -> Rectangle:
    lefts, tops, rights, bottoms = zip(*(glyph.edges for glyph in glyphs), strict=True)
    return rectangle(min(lefts), min(tops), max(rights), max(bottoms))


def _are_level(one: list[Glyph], other: list[Glyph]) -> bool:
    """Whether they share some height, and neither lies under the other."""
    (x, y, width, height), (other_x, other_y, other_width, other_height) = map(_round, (one, other))
    across = min(x + width, other_x + other_width) - max(x, other_x)
    down = min(y + height, other_y + other_height) - max(y, other_y)
    return down > 0 and across < min(width, other_width) / 2


def _page_blocks(sheet: Any) -> list[Block]:
    layer = _TextLayer(sheet)
    rows = by_columns(list(layer.lines()), from_right=layer.from_right)
    lines = [line_of_words(words, NO_BOX) for words in rows]
    for line in lines if layer.hidden_in else ():
        line.hidden = [
            (start + place, start + place + 1)
            for start, _, box, _ in line.words
            for place in layer.hidden_in.get(box, ())
        ]
    return _blocks([line for line in lines if line.words], layer.from_right)


def _blocks(lines: list[Line], from_right: bool) -> list[Block]:
    """A PDF knows no paragraphs, so gaps, indents and sizes must show them."""
    if not lines:
        return []
    size = median(line.box[3] for line in lines) or 1
    steps = [below.box[1] - above.box[1] for above, below in pairwise(lines)]
    usual_step = min(median([step for step in steps if step > 0] or [size]), 2 * size)
    blocks: list[Block] = []
    for at, line in enumerate(lines):
        is_heading = median(word[2][3] for word in line.words) > _HEADING_SIZE * size
        if (
            not blocks
            or is_heading != (blocks[-1].role == "heading")
            or not -size < steps[at - 1] < _PARAGRAPH_GAP * max(usual_step, line.box[3])
            or (not is_heading and _is_indented(line, lines[at - 1], size, from_right))
        ):
            blocks.append(Block([], "heading" if is_heading else "paragraph", int(is_heading)))
        blocks[-1].lines.append(line)
    return blocks


def _is_indented(line: Line, above: Line, size: float, from_right: bool) -> bool:
    indent = line.box[0] - above.box[0]
    if from_right:
        indent = above.box[2] - line.box[2] - indent
    return indent > _INDENT * size and not line.text[0].islower()

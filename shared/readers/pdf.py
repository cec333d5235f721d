"""The text layer of a PDF, through PDFium. It runs in the process that `isolation` starts."""

import ctypes
import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pecia.shared.pages.printed import (
    NO_BOX,
    Block,
    Line,
    Page,
    Rectangle,
    line_of_words,
    rectangle,
)
from pecia.shared.readers.isolation import UnreadableError

# PDFium puts one of these for a line-end hyphen, and leaves out the line break.
_HYPHEN_MARKS = "\x02\ufffe"
_TOKEN = re.compile(rf"[^\s\0{_HYPHEN_MARKS}]+[{_HYPHEN_MARKS}]?|\n")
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
            blocks = _blocks(list(_lines(sheet)))
            sheet.close()
            yield Page(blocks, label, None, round(width), round(height), "point")
    finally:
        document.close()


def _lines(sheet: Any) -> Iterator[Line]:
    layer = sheet.get_textpage()
    handle, count = layer.raw, layer.count_chars()
    text = layer.get_text_range()
    if len(text) != count:
        # Each character must keep the place by which its box is asked for.
        text = "".join(chr(raw.FPDFText_GetUnicode(handle, at) % 0x110000) for at in range(count))
    crop, rotation = sheet.get_bbox(), sheet.get_rotation()
    first, last, flags = raw.FS_RECTF(), raw.FS_RECTF(), ctypes.c_int()
    font = ctypes.create_string_buffer(_FONT_NAME_BYTES)
    words: list[tuple[str, Rectangle, int, bool]] = []
    for found in _TOKEN.finditer(text + "\n"):
        word = found[0]
        if word != "\n":
            raw.FPDFText_GetLooseCharBox(handle, found.start(), first)
            raw.FPDFText_GetLooseCharBox(handle, found.end() - 1, last)
            raw.FPDFText_GetFontInfo(handle, found.start(), font, _FONT_NAME_BYTES, flags)
            italic = bool(flags.value & _ITALIC_FLAG or _ITALIC_NAME.search(font.value))
            spelling = word[:-1] + "-" if word[-1] in _HYPHEN_MARKS else word
            if not spelling.isascii():
                spelling = spelling.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            words.append((spelling, _as_shown(first, last, crop, rotation), -1, italic))
        if words and (word == "\n" or word[-1] in _HYPHEN_MARKS):
            yield line_of_words(words, NO_BOX)
            words = []


def _as_shown(first: Any, last: Any, crop: tuple[float, ...], rotation: int) -> Rectangle:
    """The box round two characters, from the top left of the page as a viewer turns it."""
    width, height = crop[2] - crop[0], crop[3] - crop[1]
    left, right = min(first.left, last.left) - crop[0], max(first.right, last.right) - crop[0]
    top, bottom = crop[3] - max(first.top, last.top), crop[3] - min(first.bottom, last.bottom)
    for _ in range(rotation // 90):
        left, top, right, bottom = height - bottom, left, height - top, right
        width, height = height, width
    return rectangle(left, top, right, bottom)


def _blocks(lines: list[Line]) -> list[Block]:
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
            or (not is_heading and _is_indented(line, lines[at - 1], size))
        ):
            blocks.append(Block([], "heading" if is_heading else "paragraph", int(is_heading)))
        blocks[-1].lines.append(line)
    return blocks


def _is_indented(line: Line, above: Line, size: float) -> bool:
    return line.box[0] - above.box[0] > _INDENT * size and not line.text[0].islower()

"""A compositor that sets lines with boxes, and gives them as the hOCR of a skewed scan."""

import textwrap
from html import escape
from typing import NamedTuple

MEASURE, PITCH, MARGIN = 1200, 50, 150
_NARROW, _WIDE = set("iljtfr.,;:'’ "), set("mw")


class Set(NamedTuple):
    """A line. Tabs part cells. `above` is the extra space over it, in lines."""

    text: str
    indent: float = 0
    size: float = 1
    above: float = 0
    align: str = "left"


class Picture(NamedTuple):
    height: int


def _width(text, size):
    each = (29 if c.isupper() or c in _WIDE else 12 if c in _NARROW else 21 for c in text)
    return size * sum(each)


def centred(text, size=1, above=0.8):
    return Set(text, size=size, above=above, align="centre")


def paragraph(text, first=1, rest=0, size=1, above=0):
    lines = textwrap.wrap(text, int((57 - 5 * min(first, rest)) / size))
    return [
        Set(line, rest if at else first, size, 0 if at else above, "left" if last else "both")
        for at, line in enumerate(lines)
        for last in [at + 1 == len(lines)]
    ]


def _lefts(line):
    words, left = line.text.split(), line.indent * PITCH
    widths = [_width(word, line.size) for word in words]
    space = 14 * line.size
    if line.align == "both":
        space = (MEASURE - left - sum(widths)) / (len(words) - 1)
    elif line.align == "centre":
        left = (MEASURE - sum(widths) - space * (len(words) - 1)) / 2
    for column, cell in enumerate(line.text.split("\t")):
        left = 330 * column if column else left
        for word in cell.split():
            yield word, left, _width(word, line.size)
            left += _width(word, line.size) + space


def hocr(pages, name="book.hocr", skew=0.008, mirrored=False):
    def box(left, top, width, height):
        left = MEASURE - left - width if mirrored else left
        x, y = MARGIN + left + skew * top, top - skew * left
        return f"bbox {x:.0f} {y:.0f} {x + width:.0f} {y + height:.0f}"

    sheets = []
    for page in pages:
        parts, y = [], 150
        for line in page:
            if isinstance(line, Picture):
                parts.append(
                    f'<div class="ocr_photo" title="{box(250, y + 30, 700, line[0])}"></div>'
                )
                y += line.height + 30
                continue
            y += PITCH * (line.size + line.above)
            height, words = 34 * line.size, list(_lefts(line))
            spans = " ".join(
                f'<span class="ocrx_word" title="{box(left, y - height, width, height)}">'
                f"{escape(word)}</span>"
                for word, left, width in words
            )
            whole = box(words[0][1], y - height, sum(words[-1][1:]) - words[0][1], height)
            parts.append(f'<span class="ocr_line" title="{whole}">{spans}</span>')
        sheets.append(f'<div class="ocr_page" title="bbox 0 0 1500 2400">{"".join(parts)}</div>')
    return {"name": name, "content": f"<html><body>{''.join(sheets)}</body></html>".encode()}

"""Reads lines again, each cut from the page and redrawn in several ways."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from pecia.shared.ocr import tesseract
from pecia.shared.ocr.fitted import Pass
from pecia.shared.ocr.ink import corners
from pecia.shared.ocr.tesseract import Row, Word
from pecia.shared.pages.printed import rectangle

# In sizes: what is cut above and below the baseline, and at each end.
_ABOVE, _BELOW, _BESIDE = 0.95, 0.36, 0.4
# In pixels, as a row is redrawn: its size, the white round it, and the width of `_numbers`.
_SIZE, _BORDER, _NUMBERS_WIDTH = 30, 5, 90
# In sizes. A shorter row does not show Tesseract its baseline, or that it may be a number.
_SHORTEST_LINE = 2.5


def read_again(
    image: Image.Image, rows: Sequence[Row], passes: Sequence[Pass], models: str
) -> list[list[list[Word]]]:
    """For each row, the words of each pass, with their boxes on the page."""
    drawn = [
        _redrawn(cut, row, way) for row in rows for cut in [_cut(image, row)] for way in passes
    ]
    results = zip(drawn, tesseract.recognise(drawn, models, tesseract.LINE), strict=True)

    def words_of(row: Row, way: Pass) -> list[Word]:
        line, found = next(results)
        words = (word for one in found.rows for word in one.words)
        start, end = _margin(row), line.width - _margin(row)
        own = (word for word in words if start <= word.box[0] + word.box[2] / 2 <= end)
        return [_on_page(word, row, way) for word in own]

    return [[words_of(row, way) for way in passes] for row in rows]


def _is_short(row: Row) -> bool:
    return row.box[2] < _SHORTEST_LINE * row.size


def _margin(row: Row) -> int:
    return _BORDER + _NUMBERS_WIDTH * _is_short(row)


def _cut(image: Image.Image, row: Row) -> Image.Image:
    """The row, made level."""
    left = row.box[0] - _BESIDE * row.size
    size = round(row.box[2] + 2 * _BESIDE * row.size), round((_ABOVE + _BELOW) * row.size)
    shear = 1, 0, left, row.slope, 1, row.baseline(left) - _ABOVE * row.size
    return image.transform(
        size, Image.Transform.AFFINE, shear, Image.Resampling.BILINEAR, fillcolor=255
    )


def _redrawn(cut: Image.Image, row: Row, way: Pass) -> Image.Image:
    cut = cut.filter(ImageFilter.GaussianBlur(way.blur * row.size))
    cut = cut.point([round(255 * (grey / 255) ** way.darkness) for grey in range(256)])
    scale = _SIZE / row.size
    shape = max(round(cut.width * scale * way.width), 1), max(round(cut.height * scale), 1)
    line = cut.resize(shape, Image.Resampling.LANCZOS)
    line = ImageOps.expand(line, (_margin(row), _BORDER), 255)
    if _is_short(row):
        line.paste(_numbers(), (_BORDER, _BORDER))
        line.paste(_numbers(), (line.width - _margin(row), _BORDER))
    return line


@cache
def _numbers() -> Image.Image:
    """What stands on either side of a short row."""
    image = Image.new("L", (_NUMBERS_WIDTH, round((_ABOVE + _BELOW) * _SIZE)), 255)
    font, middle = ImageFont.load_default(_SIZE), (_NUMBERS_WIDTH / 2, _ABOVE * _SIZE)
    ImageDraw.Draw(image).text(middle, "24 36", 0, font, "ms")
    return image


def _on_page(word: Word, row: Row, way: Pass) -> Word:
    x, y, width, height = word.box
    scale = row.size / _SIZE
    left = row.box[0] - _BESIDE * row.size + (x - _margin(row)) * scale / way.width
    top = row.baseline(left) - _ABOVE * row.size + (y - _BORDER) * scale
    right, bottom = left + width * scale / way.width, top + height * scale
    a, b, c, d = corners(row.box)
    return replace(word, box=rectangle(max(left, a), max(top, b), min(right, c), min(bottom, d)))

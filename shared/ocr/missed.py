"""What Tesseract's division of a page passes over or takes apart: pictures, page numbers, the
numbers of a list and the cells of a table."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from pecia.shared.ocr import fitted
from pecia.shared.ocr.ink import Shapes, corners
from pecia.shared.ocr.tesseract import Found, Row
from pecia.shared.pages.printed import Rectangle, enclosing, rectangle

# The block of a row that Tesseract did not find.
MISSED = -1
# More than these are dirt, or the grain of a picture.
_MOST_MISSED = 150
_MOST_LARGE_SHAPES = 500
# The share of a picture that words may cover, and the least that its ink does.
_MOST_WORDS, _LEAST_INK = 0.08, 0.04


def pictures(found: Found, shapes: Shapes, size: float, page: tuple[int, int]) -> list[Rectangle]:
    """Large shapes and what Tesseract calls a photo. Not a frame round text, nor a dark edge."""
    least = fitted.SMALLEST_PICTURE * size
    large = np.flatnonzero((shapes.width > least / 2) & (shapes.height > least / 2))
    sure = [
        word.box
        for row in found.rows
        for word in row.words
        if word.confidence > fitted.POOR and len(word.text) > 2
    ]

    def is_picture(box: Rectangle) -> bool:
        left, top, right, bottom = corners(box)
        inside = min(left, top, page[0] - right, page[1] - bottom) > size / 4
        words = sum(_overlap(box, word) for word in sure)
        return inside and words < _MOST_WORDS * box[2] * box[3]

    parts = [*found.pictures, *map(shapes.box, large[:_MOST_LARGE_SHAPES].tolist())]
    boxes: list[Rectangle] = []
    for box in filter(is_picture, parts):
        while near := [one for one in boxes if _overlap(_grown(box, size), one)]:
            boxes = [one for one in boxes if one not in near]
            box = enclosing([box, *near])
        boxes.append(box)
    return [
        box
        for box in sorted(boxes, key=lambda box: box[1])
        if min(box[2:]) > least
        and is_picture(box)
        and shapes.pixels[shapes.within(box)].sum() > _LEAST_INK * box[2] * box[3]
    ]


def missed_rows(found: Found, shapes: Shapes, size: float) -> list[Row]:
    """Runs of letters that are in no word and no picture. They have no words yet."""
    low, high = fitted.LETTER_HEIGHTS
    free = (shapes.height > low * size) & (shapes.height < high * size) & (shapes.width < 4 * size)
    for box in found.pictures:
        free &= ~shapes.within(box, size / 2)
    for row in found.rows:
        for box in [row.box] if _is_running_text(row) else (word.box for word in row.words):
            free &= ~shapes.within(box, size / 8)
    if found.rows:
        left, _, right, _ = corners(enclosing(row.box for row in found.rows), round(4 * size))
        free &= (shapes.left > left) & (shapes.right < right)
    runs: list[list[Rectangle]] = []
    for box in sorted(map(shapes.box, np.flatnonzero(free).tolist())):
        x, y, width, height = box
        reach = rectangle(x - fitted.WIDEST_SPACE * size, y + height / 3, x + width, y + height)
        if run := next((run for run in runs if _overlap(reach, run[-1])), None):
            run.append(box)
        else:
            runs.append([box])
        if len(runs) > _MOST_MISSED:
            return []
    slope = median([row.slope for row in found.rows] or [0])
    rows = []
    for run in runs:
        base = median(y + height - slope * (x - run[0][0]) for x, y, _, height in run)
        tallest = max(box[3] for box in run)
        rows.append(Row([], enclosing(run), base, slope, max(size, tallest), MISSED, MISSED))
    return rows


def widen(rows: Sequence[Row], piece: Row) -> int | None:
    """Take a piece into the row that it begins or ends, if there is one, and say which."""
    # Two rows that Tesseract found may be parted by the gutter between two columns.
    reach = fitted.WIDEST_SPACE if piece.block == MISSED else fitted.NARROWEST_GUTTER
    for at, row in enumerate(rows):
        if _are_level(piece, row) and _gap(piece, row) < reach * row.size:
            # Lines of two columns may all but touch, but seldom is either of them short.
            if min(piece.box[2], row.box[2]) > fitted.WIDEST_CELL * row.size and piece.words:
                continue
            box = enclosing([row.box, piece.box])
            row.base, row.box = row.baseline(box[0]), box
            row.words = [*row.words, *piece.words]
            return at
    return None


def lines_of(rows: Sequence[Row]) -> list[list[int]]:
    """The rows by position, in reading order. Those that make one line of print are together."""
    blocks: dict[int, list[Row]] = {}
    for row in rows:
        blocks.setdefault(row.block, []).append(row)
    widths = {key: max(row.box[2] / row.size for row in own) for key, own in blocks.items()}
    is_piece = [row.block == MISSED or widths[row.block] < fitted.WIDEST_CELL for row in rows]
    lines = [[at] for at in range(len(rows)) if not is_piece[at]]
    for at in (at for at in range(len(rows)) if is_piece[at]):
        row = rows[at]
        level = [
            (_gap(row, rows[other]), position)
            for position, line in enumerate(lines)
            for other in line
            if _are_level(row, rows[other])
        ]
        gap, position = min(level, default=(0, None))
        # Beside running text, only what is close belongs to it. The rest is a marginal note.
        if position is not None and (
            not any(_is_running_text(rows[other]) for other in lines[position])
            or (row.block == MISSED and gap < 2 * fitted.WIDEST_SPACE * row.size)
        ):
            lines[position].append(at)
        else:
            lines.insert(_position(at, rows, lines), [at])
    return lines


def _position(at: int, rows: Sequence[Row], lines: list[list[int]]) -> int:
    """Where Tesseract had it, or else after the nearest line above."""
    row = rows[at]
    if row.block != MISSED:
        return next((n for n, line in enumerate(lines) if line[0] > at), len(lines))
    tops = [rows[line[0]].box[1] for line in lines]
    if row.box[1] > max(tops, default=0):
        return len(lines)
    above = [
        (row.box[1] - top + min(_gap(row, rows[other]) for other in line), position + 1)
        for position, (line, top) in enumerate(zip(lines, tops, strict=True))
        if top < row.box[1]
    ]
    return min(above, default=(0, 0))[1]


def _is_running_text(row: Row) -> bool:
    inked = sum(word.box[2] for word in row.words)
    return row.box[2] > fitted.WIDEST_CELL * row.size and 2 * inked > row.box[2]


def _are_level(one: Row, other: Row) -> bool:
    return abs(one.base - other.baseline(one.box[0])) < min(one.size, other.size) / 2


def _gap(one: Row, other: Row) -> int:
    return max(one.box[0] - corners(other.box)[2], other.box[0] - corners(one.box)[2], 0)


def _grown(box: Rectangle, margin: float) -> Rectangle:
    return rectangle(*corners(box, round(margin)))


def _overlap(one: Rectangle, other: Rectangle) -> int:
    a, b = corners(one), corners(other)
    across, down = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
    return max(across, 0) * max(down, 0)

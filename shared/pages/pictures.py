"""Pictures and their captions. Each picture becomes one row, which holds its caption."""

from collections.abc import Sequence
from dataclasses import replace

from pecia.shared.pages import fitted
from pecia.shared.pages.headings import is_division
from pecia.shared.pages.lines import BODY, CAPTION
from pecia.shared.pages.notes import FIGURE
from pecia.shared.pages.printed import Rectangle, enclosing
from pecia.shared.pages.rows import Row, by_page, in_body, joined

IN_PICTURE = "picture"
_MOST_CAPTION_ROWS = 6


def with_pictures(
    rows: Sequence[Row], pictures: Sequence[Sequence[Rectangle]], pitch: float
) -> list[Row]:
    pages = {page[0].page: page for page in by_page(rows)}
    top = min((row.box[1] for row in in_body(rows)), default=0)
    found = []
    for number, given in enumerate(pictures):
        page = pages.get(number, [])
        boxes = [box for box in given if _is_picture(box, page, pitch)]
        for box in boxes + _above_captions(page, boxes, top, pitch):
            page = _placed(page, number, box, pitch)
        found += page
    return found


def _overlap(one: Rectangle, other: Rectangle, axis: int) -> int:
    end = min(one[axis] + one[axis + 2], other[axis] + other[axis + 2])
    return max(end - max(one[axis], other[axis]), 0)


def _inside(row: Row, box: Rectangle) -> bool:
    return 2 * _overlap(row.box, box, 0) * _overlap(row.box, box, 1) > row.box[2] * row.box[3]


def _is_picture(box: Rectangle, page: Sequence[Row], pitch: float) -> bool:
    """Engines also take rules, stains, initials and whole pages of text for pictures."""
    text = sum(row.box[2] * pitch for row in page if _inside(row, box) and len(row.text) > 20)
    return min(box[2:]) > fitted.SMALLEST_PICTURE * pitch and 4 * text < box[2] * box[3]


def _above_captions(
    page: Sequence[Row], known: Sequence[Rectangle], top: int, pitch: float
) -> list[Rectangle]:
    """The empty space over "Fig. 3." or a small centred line, where the file marks no picture."""
    boxes, body = [], in_body(page)
    left, _, width, _ = enclosing(row.box for row in body)
    for before, row in zip([None, *body], body, strict=False):
        start = round(before.box[1] + before.box[3] + pitch / 4) if before else top
        box = (left, start, width, round(row.box[1] - pitch / 4) - start)
        roomy = box[3] > fitted.SMALLEST_PICTURE * pitch
        in_text = before is not None and sum(one.slack < 1 for one in body) > 3
        like_one = row.centred and row.size < fitted.SMALL_TYPE and row.text.count(" ") > 1
        captioned = FIGURE.match(row.text) or (in_text and like_one and box[3] > 5 * pitch)
        if roomy and captioned and not any(_overlap(box, one, 1) for one in known):
            boxes.append(box)
    return boxes


def _placed(page: list[Row], number: int, box: Rectangle, pitch: float) -> list[Row]:
    for row in in_body(page):
        if _inside(row, box) and not FIGURE.match(row.text):
            row.role = IN_PICTURE
    in_line = [row for row in page if row.role in (BODY, CAPTION) and _overlap(row.box, box, 0)]
    below = [row for row in in_line if row.box[1] > box[1] + box[3] / 2 and row.text]
    above = [row for row in in_line if row.box[1] < box[1] and FIGURE.match(row.text)][-1:]
    caption = _caption(below, box, pitch) or [
        row for row in above if row.role == BODY and box[1] - row.box[1] < 3 * pitch
    ]
    figure = replace(joined(caption) if caption else Row("", number), role=CAPTION, picture=box)
    following = caption[:1] or below[:1]
    for row in [row for row in below if row not in caption][:1]:
        row.gap = None
    at = page.index(following[0]) if following else len(page)
    return [*page[:at], figure, *(row for row in page[at:] if row not in caption)]


def _caption(below: Sequence[Row], box: Rectangle, pitch: float) -> list[Row]:
    if not below or below[0].box[1] - box[1] - box[3] > 2.5 * pitch or below[0].picture:
        return []
    first, end = below[0], 1
    while end < len(below) and below[end].y - below[end - 1].y < fitted.SET_OFF * first.size:
        end += 1
    off_centre = abs(2 * (first.box[0] - box[0]) + first.box[2] - box[2]) / pitch
    styled = first.size < fitted.SMALL_TYPE or first.text.isupper()
    styled |= off_centre < 2 and first.indent > 1.5
    if (
        first.role == CAPTION
        or FIGURE.match(first.text)
        or (styled and not is_division(first.text))
    ):
        return list(below[: end if end <= _MOST_CAPTION_ROWS else 1])
    return []

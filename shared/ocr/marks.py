"""The raised numbers that mark notes. Tesseract reads them as quotation marks, or not at all."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PIL import Image

from pecia.shared.ocr import fitted
from pecia.shared.ocr.ink import Shapes, corners
from pecia.shared.ocr.passes import read_again
from pecia.shared.ocr.tesseract import Row, Word
from pecia.shared.pages.printed import Rectangle, enclosing

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_ONES = str.maketrans("ilI|", "1111")
_NUMBER = re.compile(r"[1-9][0-9]{0,2}")
_QUOTES = re.compile(r"[‘’“”'\"]+")
# What a line's reading makes of a mark that was left in it.
_MISREAD = "‘’“”'\"*?°®!0123456789"
# A digit's height in sizes.
_DIGIT = 0.72
_MOST_MARKS = 60


@dataclass(slots=True)
class Mark:
    """`number` is 0 until it is known. Only one that `was_read` is taken out of its line."""

    box: Rectangle
    opens_line: bool
    number: int
    was_read: bool


def find_marks(
    image: Image.Image, rows: Sequence[Row], shapes: Shapes, models: str
) -> list[list[Mark]]:
    """For each row, those at its start and at the ends of its words."""
    found = [(at, box) for at, row in enumerate(rows) for box in _raised(row, shapes)]
    found = found if len(found) <= _MOST_MARKS else []
    alone = Image.new("L", image.size, 255)
    for _, box in found:
        alone.paste(image.crop(corners(box, 1)), corners(box, 1))
    enlarged = [Row([], box, box[1] + box[3], 0, box[3] / _DIGIT) for _, box in found]
    readings = read_again(alone, enlarged, fitted.MARK_PASSES, models)
    marks: list[list[Mark]] = [[] for _ in rows]
    for (at, box), own in zip(found, readings, strict=True):
        texts = ["".join(word.text for word in words).translate(_ONES) for words in own]
        numbers = Counter(int(text) for text in texts if _NUMBER.fullmatch(text))
        number, votes = numbers.most_common(1)[0] if numbers else (0, 0)
        # A chip of a broken letter is narrower than the digit that it is taken for.
        is_read = 2 * votes >= len(own) and box[2] > box[3] * (0.3 if number == 1 else 0.45)
        if is_read or not any(map(_QUOTES.fullmatch, texts)):
            opens = box[0] < rows[at].box[0] + rows[at].size / 4
            marks[at].append(Mark(box, opens, number * is_read, is_read))
    return marks


def number_in_sequence(pages: Sequence[Sequence[Mark]]) -> None:
    """A mark between 4 and 6 is 5, and a page's notes have the numbers of its marks."""
    in_text = [mark for marks in pages for mark in marks if not mark.opens_line]
    for before, mark, after in zip(in_text, in_text[1:], in_text[2:], strict=False):
        if before.number and after.number == before.number + 2:
            mark.number = before.number + 1
    for marks in pages:
        numbers = [mark.number for mark in marks if mark.number and not mark.opens_line]
        # A note that was read, though its mark was not, accounts for none of them.
        notes = [one for one in marks if one.opens_line and one.number in (0, *numbers)]
        for note, number in zip(reversed(notes), reversed(numbers), strict=False):
            is_missing = all(one.number != number for one in notes)
            if is_missing and not note.number:
                note.number = number


def attach_marks(words: Sequence[Word], marks: Sequence[Mark]) -> None:
    """Each goes on the end of the word before it, or else on the start of the first."""
    for mark in (one for one in marks if one.number and words):
        before = [word for word in words if word.box[0] + word.box[2] / 2 < mark.box[0]]
        word, text = before[-1] if before else words[0], str(mark.number).translate(_RAISED)
        misread = "" if mark.was_read else _MISREAD
        word.text = word.text.rstrip(misread) + text if before else text + word.text.lstrip(misread)
        word.box = enclosing([word.box, mark.box])


def _raised(row: Row, shapes: Shapes) -> Iterator[Rectangle]:
    """Runs of shapes off the baseline, taller than a quotation mark and with nothing below."""
    boxes = [shapes.box(at) for at in shapes.in_row(row.box, row.size)]
    low, high = (share * row.size for share in fitted.MARK_HEIGHTS)
    lifts = [row.baseline(x) - y - height for x, y, _, height in boxes]
    standing = [box for box, up in zip(boxes, lifts, strict=True) if up < 0.1 * row.size]
    runs: list[Rectangle] = []
    for box, lift in zip(boxes, lifts, strict=True):
        middle = box[0] + box[2] / 2
        is_over = any(left <= middle <= left + wide for left, _, wide, _ in standing)
        if lift > fitted.MARK_RAISE * row.size and not is_over:
            if runs and box[0] - corners(runs[-1])[2] < 0.15 * row.size:
                runs[-1] = enclosing([runs[-1], box])
            else:
                runs.append(box)
    for x, y, width, height in runs if standing else ():
        reaches_up = row.baseline(x) - y > _DIGIT * row.size
        # Only white may follow a mark, unless it opens a note.
        is_clear = not any(x < box[0] < x + width + 0.15 * row.size for box in standing)
        if low < height < high and reaches_up and (is_clear or x < standing[0][0]):
            yield x, y, width, height

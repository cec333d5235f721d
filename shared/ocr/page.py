"""Read one page: once as a whole, and then again wherever that reading is doubtful."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median

from PIL import Image

from pecia.shared.ocr import fitted, tesseract
from pecia.shared.ocr.collation import Place, Variant, chosen, is_numeral, mend, places_of
from pecia.shared.ocr.habits import restore_letters, restore_pronoun
from pecia.shared.ocr.ink import Shapes, corners, erase_rules, prepared, shapes_of
from pecia.shared.ocr.marks import Mark, attach_marks, find_marks, number_in_sequence
from pecia.shared.ocr.missed import MISSED, lines_of, missed_rows, pictures, widen
from pecia.shared.ocr.passes import read_again
from pecia.shared.ocr.tesseract import Found, Row, Word
from pecia.shared.ocr.typography import bullet, mark_italics, spaced
from pecia.shared.ocr.vocabulary import Vocabulary
from pecia.shared.pages.direction import runs_from_right
from pecia.shared.pages.hyphens import broken_end
from pecia.shared.pages.printed import NO_BOX, Block, Page, Rectangle, line_of_words, rectangle
from pecia.shared.text.spacing import unspaced_words

# A line's size, in heights of a small letter.
_SIZE_OF_LETTER = 2


@dataclass(slots=True)
class FirstReading:
    """`image` is the page as it was read: evenly lit, turned clockwise by `rotation`, scaled."""

    image: Image.Image
    shapes: Shapes
    found: Found
    rotation: int = 0


@dataclass(slots=True)
class ReadLine:
    places: list[Place]
    marks: list[Mark]
    paragraph: int


@dataclass(slots=True)
class ReadPage:
    """All that the passes saw. Boxes are `scale` times as large as on the upright page."""

    width: int
    height: int
    rotation: int
    scale: float
    lines: list[ReadLine] = field(default_factory=list)
    pictures: list[Rectangle] = field(default_factory=list)


def first_reading(image: Image.Image, models: str) -> FirstReading:
    """A page that reads poorly is turned as its letters suggest, if it then reads better."""
    even, shapes = prepared(image)
    if not shapes.letter_height():
        return FirstReading(even, shapes, Found())
    erase_rules(even, shapes)
    [found] = tesseract.recognise([even], models, tesseract.PAGE)
    if sureness(found.rows) < fitted.POOR and (rotation := tesseract.orientation(even).rotation):
        turned = even.rotate(-rotation, expand=True)
        turned_shapes = shapes_of(turned)
        erase_rules(turned, turned_shapes)
        [other] = tesseract.recognise([turned], models, tesseract.PAGE)
        if sureness(other.rows) > max(sureness(found.rows), fitted.POOR / 2):
            return FirstReading(turned, turned_shapes, other, rotation)
    return FirstReading(even, shapes, found)


def sureness(rows: Sequence[Row]) -> float:
    """The mean confidence of the letters. Those of a line that runs down the page count as 0."""
    letters = sum(len(word.text) for row in rows for word in row.words)
    level = (word for row in rows if _is_level(row) for word in row.words)
    return sum(word.confidence * len(word.text) for word in level) / max(letters, 1)


def read_page(image: Image.Image, models: str) -> ReadPage:
    first = first_reading(image, models)
    width, height = image.size[:: -1 if first.rotation % 180 else 1]
    page = ReadPage(width, height, first.rotation, first.image.width / width)
    found, plain, shapes = first.found, first.image, first.shapes
    sizes = [row.size for row in found.rows for word in row.words if word.confidence > fitted.POOR]
    size = median(sizes or [max(_SIZE_OF_LETTER * shapes.letter_height(), height / 100)])
    page.pictures = found.pictures = pictures(found, shapes, size, first.image.size)
    pieces = [row for row in found.rows if not _is_in_picture(row, page.pictures)]
    rows: list[Row] = []
    changed = set()
    for piece in pieces + missed_rows(found, shapes, size):
        changed.add(at := widen(rows, piece) if _is_level(piece) else None)
        rows += [piece] if at is None else []
    marks = find_marks(plain, rows, shapes, models)
    bullets = [bullet(row, shapes) for row in rows]
    # Marks and bullets are misread, and spoil the word beside them.
    for at, dot in enumerate(bullets):
        for box in [mark.box for mark in marks[at] if mark.was_read] + ([dot.box] if dot else []):
            plain.paste(255, corners(box, 2))
            changed.add(at)
    firsts = [[] if at in changed else row.words for at, row in enumerate(rows)]
    places = _collated(plain, shapes, rows, firsts, models)
    for own, dot in zip(places, bullets, strict=True):
        mark_italics(plain, [word for place in own for word in place[0].words])
        own[:0] = [[Variant([dot], dot.confidence)]] if dot else []
    kept = [at for at, row in enumerate(rows) if _is_text(row, places[at])]
    for line in lines_of([rows[at] for at in kept]):
        parts = [kept[at] for at in line]
        paragraph = rows[parts[0]].paragraph
        from_right = runs_from_right("".join(rows[at].text for at in parts))
        parts.sort(key=lambda at: rows[at].box[0], reverse=from_right)
        page.lines.append(
            ReadLine(
                [place for at in parts for place in places[at]],
                [mark for at in parts for mark in marks[at]],
                -len(page.lines) - 1 if paragraph == MISSED else paragraph,
            )
        )
    return page


def printed_pages(pages: Sequence[ReadPage], models: str) -> list[Page]:
    """The one reading of each page of a scan, in the light of all the others."""
    number_in_sequence([[mark for line in page.lines for mark in line.marks] for page in pages])
    places = (place for page in pages for line in page.lines for place in line.places)
    readings = [[variant.words for variant in place] for place in places]
    vocabulary = Vocabulary(readings, tesseract.listed_words(models))
    return [_printed(page, vocabulary, models) for page in pages]


def _printed(page: ReadPage, vocabulary: Vocabulary, models: str) -> Page:
    def unscaled(box: Rectangle) -> Rectangle:
        return rectangle(*(edge / page.scale for edge in corners(box)))

    printed = Page(width=page.width, height=page.height)
    printed.pictures = list(map(unscaled, page.pictures))
    is_broken = True
    for _, lines in groupby(page.lines, lambda line: line.paragraph):
        printed.blocks.append(block := Block([]))
        for line in lines:
            words = chosen(line.places, vocabulary)
            mend(words, vocabulary, opens_broken=is_broken)
            # The first word under a running head may be the end of one from the page before.
            is_broken = not printed.blocks[1:] or any(broken_end(w.text) for w in words[-1:])
            if models.startswith("eng"):
                restore_pronoun(words)
            attach_marks(words, line.marks)
            placed = [(w.text, unscaled(w.box), round(w.confidence), w.italic) for w in words]
            closed = unspaced_words(word.text for word in words)
            block.lines.append(line_of_words(placed, NO_BOX, closed))
    return printed


def _collated(
    image: Image.Image,
    shapes: Shapes,
    rows: Sequence[Row],
    firsts: Sequence[list[Word]],
    models: str,
) -> list[list[Place]]:
    readings = [[words] for words in firsts]
    doubtful = [
        at
        for at, words in enumerate(firsts)
        if _is_level(rows[at]) and min((one.confidence for one in words), default=0) < fitted.SURE
    ]
    for passes in (fitted.FIRST_PASSES, fitted.LATER_PASSES):
        again = read_again(image, [rows[at] for at in doubtful], passes, models)
        for at, more in zip(doubtful, again, strict=True):
            readings[at] += more
        doubtful = [at for at in doubtful if len(set(map(_spelling, readings[at]))) > 1]
    for word in (word for own in readings for words in own for word in words):
        word.text = restore_letters(word.text, models)
    return [
        places_of([spaced(words, row, shapes) for words in own]) or places_of([row.words])
        for own, row in zip(readings, rows, strict=True)
    ]


def _spelling(words: list[Word]) -> tuple[str, ...]:
    return tuple(word.text for word in words)


def _is_level(row: Row) -> bool:
    return row.box[3] < max(row.box[2], 2 * row.size) and row.size > 4


def _is_in_picture(row: Row, boxes: Sequence[Rectangle]) -> bool:
    x, y = row.box[0] + row.box[2] / 2, row.box[1] + row.box[3] / 2
    inside = any(a < x < c and b < y < d for a, b, c, d in map(corners, boxes))
    return inside and sureness([row]) < fitted.SURE


def _is_text(row: Row, places: list[Place]) -> bool:
    if row.block != MISSED:
        return True
    words = [word for word in chosen(places) if any(map(str.isalnum, word.text))]
    sure = [word for word in words if word.confidence >= fitted.LEAST_FOR_MISSED]
    # Dirt, too, may be read as a letter or two in every pass.
    is_word = any(len(word.text) > 2 or is_numeral(word.text) for word in sure)
    return is_word and 2 * len(sure) > len(places)

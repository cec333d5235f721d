"""The order in which the rules about a page's parts are applied to a copy of a book."""

from collections.abc import Sequence

from pecia.shared.pages import geometry
from pecia.shared.pages.breaks import mark_breaks
from pecia.shared.pages.footnotes import mark_small_notes, with_whole_notes
from pecia.shared.pages.front_matter import mark_contents, mark_title_pages
from pecia.shared.pages.furniture import mark_furniture
from pecia.shared.pages.lines import Lines
from pecia.shared.pages.lists import mark_lists
from pecia.shared.pages.margins import mark_margins, without_line_numbers
from pecia.shared.pages.notes import (
    mark_captions,
    mark_interrupting_notes,
    mark_known_notes,
    mark_notes,
)
from pecia.shared.pages.numbers import count_on
from pecia.shared.pages.paragraphs import mark_paragraphs
from pecia.shared.pages.pictures import with_pictures
from pecia.shared.pages.printed import FURNITURE
from pecia.shared.pages.rows import Row, rows_of
from pecia.shared.pages.tables import with_tables
from pecia.shared.pages.titles import doubt_unfound, mark_headings, mark_listed, open_to_judgement
from pecia.shared.pages.unpaged import find_pages


def structured(
    lines: Lines, marks: Sequence[bytes], boxes: geometry.Boxes | None, notes: Sequence[str]
) -> tuple[list[Row], bool]:
    """The rows with their roles, and whether their boxes could be used.

    `notes` are those that other copies have shown. Pages get their labels in `lines`.
    """
    (mark_furniture if len(lines.labels) > 1 else find_pages)(lines)
    rows = rows_of(lines, marks)
    if boxes and (pitch := geometry.measure(rows, boxes)):
        return _by_position(rows, lines, boxes, pitch, notes), True
    return _by_wording(rows_of(lines, marks) if boxes else rows, lines, notes), False


def _by_position(
    rows: list[Row], lines: Lines, boxes: geometry.Boxes, pitch: float, notes: Sequence[str]
) -> list[Row]:
    mark_margins(rows)
    open_to_judgement(rows)
    count_on(lines.labels, ((row.page, row.text) for row in rows if row.role in FURNITURE))
    rows = without_line_numbers(geometry.arranged(rows))
    geometry.set_margins(rows)
    rows = with_pictures(rows, boxes.pictures, pitch)
    contents = mark_contents(rows)
    mark_title_pages(rows, lines.measure)
    mark_small_notes(rows)
    mark_notes(rows)
    mark_known_notes(rows, notes)
    mark_captions(rows, lines.measure)
    rows = with_tables(rows, lines.cells)
    mark_lists(rows)
    mark_headings(rows, contents)
    mark_paragraphs(rows)
    doubt_unfound(rows, contents)
    return with_whole_notes(rows)


def _by_wording(rows: list[Row], lines: Lines, notes: Sequence[str]) -> list[Row]:
    contents = mark_contents(rows)
    mark_notes(rows)
    mark_interrupting_notes(rows)
    mark_known_notes(rows, notes)
    mark_captions(rows, lines.measure)
    mark_breaks(rows, lines.measure)
    mark_title_pages(rows, lines.measure)
    mark_listed(rows, contents)
    rows = with_tables(rows, lines.cells)
    mark_lists(rows)
    doubt_unfound(rows, contents)
    return with_whole_notes(rows)

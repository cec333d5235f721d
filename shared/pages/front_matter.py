"""Title pages, and the printed table of contents."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

import regex

from pecia.shared.pages import fitted
from pecia.shared.pages.furniture import NOT_LETTERS, is_display
from pecia.shared.pages.headings import is_division, is_label
from pecia.shared.pages.lines import BODY, HEAD
from pecia.shared.pages.rows import HEADING, TITLE_PAGE, Row, by_page, in_body
from pecia.shared.text.numerals import numeral_value

CONTENTS, STAMP = "contents", "stamp"
_STAMP = regex.compile(
    r"\b(?:(?:public|college|university|state) library|library of the|ex libris|digiti[sz]ed by|"
    r"(?:gift of|presented (?:by|to)|property of|bequest of)(?! (?:the|an?) (?!.*librar))|"
    r"(?:staats|stadt|landes|universitäts)bibliothek|bibliothèque (?:nationale|municipale)|"
    r"https?://)",
    regex.IGNORECASE,
)
_MOST_ROWS_IN_A_STAMP = 4
_CONTENTS = regex.compile(
    "(?:(?:tableof)?contents|inhalt(?:sverzeichni(?:s|ß|ss))?|tabledesmatières|sommaire|sommario|"
    "inhoud(?:sopgave)?|contenido|innehåll|spistreści|содержание|оглавление|περιεχόμενα){s<=1}|"
    "[ií]ndice|obsah|indhold|תוכןהעניינים|المحتويات|فهرس|目[次录錄]",
    regex.IGNORECASE,
)
# French books call their contents so. With a number, or over figures in no order, it is a table.
_TABLE = regex.compile(r"\W*table\W*", regex.IGNORECASE)
_LEADER = regex.compile(r"(?:[.·…] ?){3}|…")
_PAGE = regex.compile(r"(?<=[ .…])(?:\d{1,4}|[ivxl]{1,6})\.?$")
_LAST_NUMBER = regex.compile(r"\p{L}[^\p{L}\d]+(\d{1,4})\.?$")
_MOST_ROWS_IN_AN_ENTRY, _IN_ORDER = 4, 0.7


def mark_title_pages(rows: Sequence[Row], measure: float) -> None:
    """The leading pages that hold a few lines of display. `measure` is in characters."""
    pages = list(by_page(in_body(rows)))
    for page, following in pairwise(pages[: fitted.MOST_TITLE_PAGES + 1]):
        if not _is_display(page, measure):
            break
        page[0].begins = following[0].begins = fitted.DECLARED
        _mark_stamps(page)
        if (page := in_body(page)) and not is_division(page[0].text):
            for before, row in pairwise([page[0], *page]):
                row.role, row.new_line, row.early, row.suspect = TITLE_PAGE, False, False, False
                if row.right:
                    same = abs(row.size / before.size - 1) < 0.15
                    close = same and (row.gap or 9) < 1.4 * row.size
                    row.begins = -fitted.DECLARED if close else fitted.DECLARED


def _mark_stamps(page: Sequence[Row]) -> None:
    """A library's or a scanner's, with any lines between two that say so."""
    found = [at for at, row in enumerate(page) if _STAMP.search(row.text)]
    for first, last in pairwise([*found[:1], *found]):
        for row in page[first if last - first <= _MOST_ROWS_IN_A_STAMP else last : last + 1]:
            row.role = STAMP


def _is_display(page: Sequence[Row], measure: float) -> bool:
    if not page[0].right:
        return is_display([row.text for row in page], measure)
    axis = median(row.left + row.right for row in page) / 2
    centred = sum(abs((row.left + row.right) / 2 - axis) < 0.8 for row in page)
    text = sum(
        abs(a.left - b.left) < fitted.ALIGNED and b.y - a.y < 1.2 and len(a.text) > 20
        for a, b in pairwise(page)
    )
    return len(page) <= 2 * fitted.MOST_TITLE_LINES and text < 2 and centred >= 0.7 * len(page)


def mark_contents(rows: Sequence[Row]) -> list[Row]:
    """A heading that says so, over lines that end in page numbers. Returns the entries."""
    body = [row for row in rows if row.role in (BODY, HEADING, HEAD)]
    entries: list[Row] = []
    for at, row in enumerate(body):
        if len(row.text) < 30 and (
            (is_doubtful := _TABLE.fullmatch(row.text))
            or _CONTENTS.fullmatch(NOT_LETTERS.sub("", row.text))
        ):
            found = [at]
            for index in range(at + 1, len(body)):
                if index > found[-1] + _MOST_ROWS_IN_AN_ENTRY:
                    break
                if _is_entry(body[index]):
                    found.append(index)
            is_table = is_doubtful and not _count_on([body[index] for index in found[1:]])
            if len(found) > 2 and row.role != CONTENTS and not is_table:
                # Numbers at the margin are often misread, so the last entries may show none.
                end = found[-1] + 1
                rest = [one for one in body[end : end + 3] if one.page == body[end - 1].page]
                end += len(rest) if len(rest) < 3 and all(one.right for one in rest) else 0
                entries += in_body(body[at + 1 : end])
                for one in body[at:end]:
                    one.role = CONTENTS
    return entries


def _count_on(entries: Sequence[Row]) -> bool:
    """Whether nearly all end in a higher number than the last, and in that one alone."""
    ends = (_LAST_NUMBER.search(row.text) for row in entries)
    pages = [int(found[1]) for found in ends if found]
    return sum(a <= b for a, b in pairwise(pages)) >= _IN_ORDER * (len(entries) - 1)


def _is_entry(row: Row) -> bool:
    last = row.text.rpartition(" ")[2]
    if is_label(row.text):
        return False
    if _LEADER.search(row.text) and (_PAGE.search(row.text) or (row.right and row.slack < 1)):
        return True
    wide = bool(row.spaces()) and row.spaces()[-1] > fitted.CELL_GAP and len(last) <= 4
    return wide or bool(_PAGE.search(row.text) and numeral_value(last.rstrip(".")))

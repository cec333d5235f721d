"""Running heads and page numbers by their place, once the wording of some has shown it."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from pecia.shared.pages import fitted
from pecia.shared.pages.lines import BODY, HEAD, NUMBER
from pecia.shared.pages.rows import Row, by_page, in_body
from pecia.shared.text.numerals import numeral_value

LINE_NUMBER = "line-number"
_EDGE_ROLES = (HEAD, NUMBER, "footer")
_LONGEST_NUMBER = 4


def mark_margins(rows: Sequence[Row]) -> None:
    """Also gives back to the text what its wording alone had made furniture."""
    pages = [sorted(page, key=lambda row: row.y) for page in by_page(rows)]
    _mark_edge(pages, HEAD, 1)
    _mark_edge([page[::-1] for page in pages], "footer", -1)
    _mark_feet(pages)
    _mark_imprints(pages, HEAD)
    _mark_imprints([page[::-1] for page in pages], "footer")


def _mark_imprints(pages: list[list[Row]], role: str) -> None:
    """What is too long for a head, but stands in small type on most pages: a journal's citation."""
    edges = [in_body(page[: fitted.EDGE_LINES + 1]) for page in pages]
    counts = Counter(row.text for edge in edges for row in edge)
    for edge in edges:
        recurring = [row for row in edge if counts[row.text] > max(len(pages) / 2, 1)]
        for at, row in enumerate(recurring):
            if row.size < fitted.SMALL_TYPE and len(row.text) > fitted.LONGEST_HEAD:
                for outer in recurring[: at + 1]:
                    outer.role = role


def _mark_edge(pages: list[list[Row]], role: str, inwards: int) -> None:
    """Each page's rows run from the edge inwards."""
    lines = [_outermost(page) for page in pages]
    known = [
        (row, abs(page[len(line)].y - row.y))
        for page, line in zip(pages, lines, strict=True)
        for row in line
        if row.role in _EDGE_ROLES and len(page) > len(line)
    ]
    if len(known) < max(len(pages) / 6, 2):
        return
    y, gap = median(row.y for row, _ in known), min(median(gap for _, gap in known), 1.6)
    sizes = [row.size for row, _ in known if len(row.text) > _LONGEST_NUMBER]
    size, wander = median(sizes or [0]), 3 * median(abs(row.y - y) for row, _ in known)
    inner = [page[len(line) :][:1] for page, line in zip(pages, lines, strict=True)]
    doubled = sum(row.role == role for rows in inner for row in rows) > len(pages) / 4
    for line, following in zip(lines, inner, strict=True):
        depth = (line[0].y - y) * inwards
        clear = all(abs(row.y - line[0].y) > 0.85 * max(gap, 1.3) for row in following)
        for row in line:
            small = len(row.text) <= _LONGEST_NUMBER
            beside = small and any(one.role == role for one in line)
            if row.role == BODY and (beside or (clear and abs(depth) < fitted.SAME_PLACE)):
                if small or row.size < fitted.LARGE_TYPE * size:
                    row.role = NUMBER if small else role
            elif row.role == role and depth > fitted.SUNK + wander:
                row.role = BODY
        for row in following if not doubled and abs(depth) < fitted.SAME_PLACE + wander else ():
            if row.role == HEAD and line[0].role == HEAD:
                row.role = BODY


def _outermost(page: list[Row]) -> list[Row]:
    return [row for row in page[:3] if abs(row.y - page[0].y) < fitted.SAME_LINE]


def _mark_feet(pages: list[list[Row]]) -> None:
    """A few characters alone below the text are a page's number, however they were read."""
    lowest = sorted(
        max((row.y for row in page if len(row.text) > 3 * _LONGEST_NUMBER), default=0)
        for page in pages
    )
    foot = lowest[3 * len(lowest) // 4]
    for page in (page for page in pages if len(page) > 1):
        before, last = page[-2:]
        if last.role == BODY and len(last.text) <= _LONGEST_NUMBER:
            if last.y > foot + 1 and last.y - before.y > fitted.SET_OFF:
                last.role = NUMBER
        elif last.role == "footer" and last.y < foot - fitted.SUNK:
            last.role = BODY if last.y - before.y < fitted.SET_OFF else last.role


def without_line_numbers(rows: Sequence[Row]) -> list[Row]:
    """Editions of verse number every fifth line, at either margin."""
    numbered = [(at, *found) for at, row in enumerate(rows) if (found := _line_number(row))]
    values = [0, *(int(number.text) for _, number, _ in numbered), 0]
    # A table or a list numbers the rows between them too.
    numbered = [
        one
        for one, before, value, after in zip(numbered, values, values[1:], values[2:], strict=False)
        if value % 5 == 0 and 1 not in (value - before, after - value)
    ]
    in_step = {
        at: (number, rest)
        for one, other in pairwise(numbered)
        # A table's rows follow one another, and have figures of any kind.
        if int(other[1].text) - int(one[1].text) in (5, 10) and other[0] - one[0] >= 4
        for at, number, rest in (one, other)
    }
    for number, _ in in_step.values():
        number.role = LINE_NUMBER
    return [part for at, row in enumerate(rows) for part in in_step.get(at, (row,))]


def _line_number(row: Row) -> tuple[Row, Row] | None:
    """The number and the rest of the row."""
    if row.role != BODY or not (row.text[0].isdecimal() or row.text[-1].isdecimal()):
        return None
    count, spaces = len(row.words), row.spaces()
    for number, rest, edge in (((0, 1), (1, count), 0), ((count - 1, count), (0, count - 1), -1)):
        if spaces and spaces[edge] > fitted.CELL_GAP / 2:
            text = row.part(*number).text
            if text.isdecimal() and numeral_value(text):
                return row.part(*number), row.part(*rest)
    return None

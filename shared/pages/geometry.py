"""Measure rows from their boxes: upright, in reading order, and against their column's margins."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from statistics import median

import numpy as np

from pecia.shared.pages import fitted
from pecia.shared.pages.lines import BODY
from pecia.shared.pages.printed import NO_BOX, Rectangle
from pecia.shared.pages.rows import RUNNING, Row, Word, by_column, by_page, in_body, joined

_DESCENDS = re.compile(r"[gjpqyQJ,;()\[\]{}/çþßруфдцщβγζημξρςφχψ]")
_MOST_SAMPLES, _MOST_LETTERS = 6000, 120


@dataclass(frozen=True)
class Boxes:
    """Where each row and each of its words lies, and the pictures of each page."""

    lines: Sequence[Rectangle]
    words: Sequence[Sequence[Rectangle]]
    pictures: Sequence[Sequence[Rectangle]]
    right_to_left: bool


def measure(rows: Sequence[Row], boxes: Boxes) -> float | None:
    """Give rows their places and sizes. Returns the distance between lines, in the boxes' unit,
    or None if the boxes are not those of level lines of type.
    """
    steps = [
        b[1] + b[3] / 2 - a[1] - a[3] / 2
        for a, b in pairwise(boxes.lines)
        if b[1] > a[1] and a[2] > 4 * a[3] > 0 and b[2] > 4 * b[3]
    ]
    if NO_BOX in boxes.lines or len(steps) < max(len(rows) / 3, 3) or median(steps) <= 0:
        return None
    pitch = median(steps)
    pieces = [
        list(zip(texts, words, strict=True))
        if len(texts := row.text.split(" ")) == len(words) and NO_BOX not in words
        else [(row.text, box)]
        for row, box, words in zip(rows, boxes.lines, boxes.words, strict=True)
    ]
    expected = iter(_expected_widths(list(chain.from_iterable(pieces))))
    for row, box in zip(rows, boxes.lines, strict=True):
        row.box = box
    skews = {page[0].page: _skew(page, pitch, boxes.right_to_left) for page in by_page(rows)}
    for row, own in zip(rows, pieces, strict=True):
        widths = [next(expected) for _ in own]
        _place(row, own, widths, skews[row.page], -pitch if boxes.right_to_left else pitch)
    usual = median(row.size for row in rows for _ in range(1 + len(row.text) // 20))
    for row in rows:
        row.size /= usual
    # Some files give every line or word a box of one size, whatever it holds.
    return pitch if median(abs(row.size - 1) for row in rows) < fitted.TRUE_BOXES else None


def _expected_widths(pieces: Sequence[tuple[str, Rectangle]]) -> list[float]:
    """From the widths of the book's letters, which least squares finds in those of its words."""
    lengths = np.array([len(text) for text, _ in pieces])
    widths = np.array([box[2] for _, box in pieces], np.float64)
    codes = np.frombuffer("".join(text for text, _ in pieces).encode("utf-32-le", "replace"), "i4")
    letters, which, counts = np.unique(codes, return_inverse=True, return_counts=True)
    owners, starts = np.repeat(np.arange(len(pieces)), lengths), np.cumsum(lengths) - lengths
    each = np.array([fitted.CAPITAL_WIDTH if chr(code).isupper() else 1.0 for code in letters])
    each *= max(np.median(widths / np.add.reduceat(each[which], starts)), 1e-6)
    # Capitals stand mostly in headings, whose size would pass for their width.
    plain = np.array([not text.isupper() for text, _ in pieces])
    common, step = np.argsort(-counts, kind="stable")[:_MOST_LETTERS], len(pieces) // _MOST_SAMPLES
    columns = np.full(len(letters), len(common))
    columns[common] = np.arange(len(common))
    sampled = owners % (step + 1) == 0
    table = np.zeros((len(pieces[:: step + 1]), len(common) + 1))
    np.add.at(table, (owners[sampled] // (step + 1), columns[which[sampled]]), 1)
    for tolerance in (0.5, 0.15):
        errors = widths - np.add.reduceat(each[which], starts)
        fits = (plain & (abs(errors) < tolerance * widths))[:: step + 1]
        known = table[fits, :-1]
        ridge = fitted.WIDTH_PRIOR * np.eye(len(common))
        each[common] += np.linalg.solve(
            known.T @ known + ridge, known.T @ errors[:: step + 1][fits]
        )
    return list(np.add.reduceat(each.clip(each.mean() / 10)[which], starts).tolist())


def _skew(page: Sequence[Row], pitch: float, right_to_left: bool) -> float:
    """How far the opening margin drifts for each unit down the page."""
    edges = [(row.box[0] + row.box[2] * right_to_left, row.box[1]) for row in page]
    slopes = [
        (b[0] - a[0]) / (b[1] - a[1])
        for apart in (4, 5, 7)
        for a, b in zip(edges, edges[apart:], strict=False)
        if b[1] - a[1] > 2 * pitch and abs(b[0] - a[0]) < min(0.05 * (b[1] - a[1]), pitch / 3)
    ]
    return median(slopes) if len(slopes) > 4 else 0.0


def _place(
    row: Row, pieces: list[tuple[str, Rectangle]], expected: list[float], skew: float, pitch: float
) -> None:
    """A negative `pitch` mirrors the page."""
    unit = abs(pitch)
    row.size = max(sum(box[2] for _, box in pieces), 1) / sum(expected)
    words, feet = [], []
    for (text, (x, y, width, height)), due in zip(pieces, expected, strict=True):
        ends = (x - skew * y) / pitch, (x + width - skew * y) / pitch
        words.append(Word(min(ends), max(ends), (width - due * row.size) / unit))
        descent = fitted.DESCENT if _DESCENDS.search(text) else 0
        feet.append((y + height + skew * (x + width / 2)) / unit - descent)
    row.left, row.right = min(one.left for one in words), max(one.right for one in words)
    row.y = median(feet)
    row.words = words if len(words) == row.text.count(" ") + 1 else ()


def arranged(rows: Sequence[Row]) -> list[Row]:
    """Each column from the top down, with the pieces of one printed line made one row."""
    widths = [row.right - row.left for row in in_body(rows) or rows]
    full = float(np.quantile(np.repeat(widths, np.ceil(widths).astype(int).clip(1, 99)), 0.75))
    found = []
    for page in by_page(rows):
        _find_columns(page, full)
        for column in by_column(page):
            _mark_marginalia(column, full)
            found += _level(column)
    return found


def _find_columns(page: Sequence[Row], full: float) -> None:
    """A column begins where the text goes back up the page, and lies wholly beside the last."""
    long = [at for at, row in enumerate(page) if row.right - row.left > full / 2]
    for before, at in pairwise(long):
        one, other = page[before], page[at]
        beside = other.left > one.right - 1 or other.right < one.left + 1
        if beside and (other.y < one.y - 1 or page[before].column):
            first = next((n for n in range(before + 1, at) if page[n].y < page[n - 1].y - 1), at)
            for row in page[first:]:
                row.column += 1


def _mark_marginalia(column: Sequence[Row], full: float) -> None:
    long = [row for row in column if row.right - row.left > 0.9 * full]
    if len(long) < 4:
        return
    # A title or a foot may reach across the margin.
    left, right = median(row.left for row in long), max(row.right for row in long)
    top, foot = min(row.y for row in long), max(row.y for row in long)
    beside = [row for row in in_body(column) if top - 1 < row.y < foot + 1]
    before = [row for row in beside if row.right < left]
    # A list's numbers and a play's speakers may hang in the margin, at the size of the text.
    if median([row.size for row in before] or [1]) >= fitted.SMALL_TYPE:
        before = [row for row in before if row.size < fitted.SMALL_TYPE]
    for row in before + [row for row in beside if row.left > right]:
        row.role = "marginalia" if sum(map(str.isalpha, row.text)) > 2 else "unsupported"


def _level(column: Sequence[Row]) -> list[Row]:
    lines: list[list[Row]] = []
    for row in sorted((row for row in column if row.role != "marginalia"), key=lambda row: row.y):
        last = lines[-1] if lines else []
        if last and row.y - last[0].y < fitted.SAME_LINE and all(_beside(row, o) for o in last):
            last.append(row)
        else:
            lines.append([row])
    rows = []
    for line in lines:
        longest = max(line, key=lambda row: len(row.text))
        line.sort(key=lambda row: row.left)
        rows.append(joined(line, whole_words=False) if len(line) > 1 else longest)
        rows[-1].size, rows[-1].y = longest.size, longest.y
    return rows + [row for row in column if row.role == "marginalia"]


def _beside(one: Row, other: Row) -> bool:
    apart = one.left > other.right - 0.2 or other.left > one.right - 0.2
    return apart and one.role == other.role == BODY


def set_margins(rows: Sequence[Row]) -> None:
    """Give the running text its indents, slacks and gaps."""
    columns = list(by_column(row for row in rows if row.role in RUNNING))
    lefts = [_margin([row.left for row in _long(column)]) for column in columns]
    rights = [-_margin([-row.right for row in _long(column)]) for column in columns]
    widths = [right - left for left, right in zip(lefts, rights, strict=True)]
    counts = [len(column) for column in columns]
    usual = float(np.quantile(np.repeat(widths, counts), 0.85)) if columns else 0.0
    known = [at for at, width in enumerate(widths) if abs(width - usual) < 1 and counts[at] > 5]
    for at, column in enumerate(columns):
        left, right = lefts[at], rights[at]
        flush = sum(abs(row.right - right) < fitted.ALIGNED for row in column)
        if right - left < usual - 1 and (2 * flush < len(column) or len(column) < 8):
            # Nothing here fills the measure. A like page shows whether the margin is further out.
            like = (n for n in known if (columns[n][0].page - column[0].page) % 2 == 0)
            near = min(like, key=lambda n: abs(n - at), default=at)
            if columns[near][0].column == column[0].column and lefts[near] < left - 1.5:
                left = lefts[near]
            right = left + usual
        for before, row in zip([None, *column], column, strict=False):
            row.indent, row.slack = row.left - left, right - row.right
            row.gap = row.y - before.y if before else None
            row.apart = row.gap is None or row.gap > fitted.SET_OFF


def _long(column: Sequence[Row]) -> Sequence[Row]:
    """Those that show the margins. Small type may be set wider than the text."""
    long = [row for row in column if len(row.text) > 12] or column
    usual = [row for row in long if row.size >= fitted.SMALL_TYPE]
    return usual if 2 * len(usual) > len(long) else long


def _margin(edges: list[float]) -> float:
    """The outermost edge that another row bears out, as a speck may lie beyond the margin."""
    edges.sort()
    borne_out = (b for a, b in pairwise(edges[: len(edges) // 4 + 2]) if b - a < fitted.ALIGNED)
    return next(borne_out, edges[0])

"""Tables. Each cell becomes a row of its own, with its column as its level."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby, pairwise
from statistics import median

import regex

from pecia.shared.pages import fitted
from pecia.shared.pages.hyphens import broken_end
from pecia.shared.pages.lines import BODY
from pecia.shared.pages.lists import is_mark
from pecia.shared.pages.rows import CELL, HEADER_CELL, RUNNING, TABLE_TITLE, Row, joined

# For each line of a table, its cells by their column from 0.
Grid = list[dict[int, Row]]

_FIGURE = regex.compile(r"[-+−(\p{Sc}]?\d[\d.,:/½¼¾]*[%)]?|[—–-]")
_TITLE = regex.compile(r"(?:tab(?:le(?:au)?|elle|ella|la|el|\.)|таблица) ?[\dIVX]", regex.I)
_TYPED_GAP = regex.compile(r" *\t *| {3,}")
_FEWEST_LINES = 3
_UNEVEN = "Some words of this table lie across its columns. Check its cells."


def typed_cells(text: str) -> dict[str, list[int]]:
    """What `Lines.cells` holds, for a plain text."""
    lines = (line for line in text.splitlines() if "\t" in line or "   " in line.strip())
    parted = ((line, _TYPED_GAP.split(line.strip(" "))) for line in lines)
    return {
        " ".join(line.split()): [len(part.split()) for part in parts]
        for line, parts in parted
        if sum(map(bool, parts)) > 1
    }


def with_tables(rows: Sequence[Row], typed: Mapping[str, list[int]]) -> list[Row]:
    text = [row for row in rows if row.role in RUNNING]
    cells: dict[Row, list[Row]] = {}
    found = _spaced(list(map(_unruled, text))) if any(row.words for row in text) else iter(())
    for search in (found, _typed(text, typed), _of_figures(text)):
        for first, end, grid in search:
            if not any(row in cells for row in text[first:end]):
                goes_on = first > 0 and text[first - 1] in cells
                cells |= {row: [] for row in text[first:end]}
                for line in _cells(grid, headed=not goes_on):
                    cells[next(row for row in text[first:end] if row.page == line[0].page)] += line
                for row in text[end : end + 1]:
                    row.begins = fitted.DECLARED
                if first and _is_title(text[first - 1], text[first]):
                    text[first - 1].role, text[first - 1].begins = TABLE_TITLE, fitted.DECLARED
    return [cell for row in rows for cell in cells.get(row, [row])] if cells else list(rows)


def _unruled(row: Row) -> Row:
    """Without what OCR has made of a table's rules."""
    words = row.text.split(" ")
    kept = [at for at, word in enumerate(words) if word.strip("|_")]
    if not row.words or len(kept) in (0, len(words)):
        return row
    bare = joined([row.part(at, at + 1) for at in kept], whole_words=False)
    # In prose a stroke is a misread I, and leaves no wide space.
    return bare if _wide_spaces(bare) else row


def _is_title(row: Row, first: Row) -> bool:
    near = row.page == first.page and row.apart and (first.gap or 0) < 2.5
    return row.role == BODY and near and bool(_TITLE.match(row.text) or row.centred)


def _cells(grid: Grid, *, headed: bool) -> Iterator[list[Row]]:
    figures = sum(bool(_FIGURE.fullmatch(cell.text)) for cell in grid[0].values())
    # Years may head columns, but then the corner holds a word or nothing.
    headed &= figures < len(grid[0]) or 0 not in grid[0]
    for at, line in enumerate(grid):
        for column, cell in line.items():
            cell.role = HEADER_CELL if headed and not at else CELL
            cell.level, cell.begins = column + 1, fitted.DECLARED
        yield [line[column] for column in sorted(line)]


def _typed(text: Sequence[Row], typed: Mapping[str, list[int]]) -> Iterator[tuple[int, int, Grid]]:
    """Lines that are all typed in the same number of parts."""

    def parts(at: int) -> int:
        return len(typed.get(text[at].text, ())) if text[at].role == BODY else 0

    for count, group in groupby(range(len(text) if typed else 0), parts):
        if count and len(run := list(group)) >= _FEWEST_LINES:
            grid = []
            for row in text[run[0] : run[-1] + 1]:
                spans = pairwise(accumulate(typed[row.text], initial=0))
                grid.append({n: row.part(a, b) for n, (a, b) in enumerate(spans) if b > a})
            # Justified type leaves wide spaces too, but in lines that run on.
            runs_on = sum(row.initial.islower() for row in text[run[0] : run[-1] + 1])
            if not _is_hanging_text(grid) and 2 * runs_on < len(run):
                yield run[0], run[-1] + 1, grid


def _of_figures(text: Sequence[Row]) -> Iterator[tuple[int, int, Grid]]:
    """Lines that all end in the same number of figures, under a line with a word for each."""

    def figures(at: int) -> int:
        row = text[at]
        if row.role != BODY or not row.text[-1].isdigit():
            return 0
        words = row.text.split(" ")
        count = next((n for n, w in enumerate(words[::-1]) if not _FIGURE.fullmatch(w)), len(words))
        return count - (count == len(words))

    for count, group in groupby(range(len(text)), figures):
        if count > 1 and len(run := list(group)) >= _FEWEST_LINES:
            above = text[run[0] - 1]
            headed = run[0] > 0 and above.role == BODY and above.text.count(" ") - count in (-1, 0)
            lines = text[run[0] - headed : run[-1] + 1]
            yield run[0] - headed, run[-1] + 1, [_from_the_right(row, count) for row in lines]


def _from_the_right(row: Row, count: int) -> dict[int, Row]:
    first = row.text.count(" ") + 1 - count
    cells = {n + 1: row.part(first + n, first + n + 1) for n in range(count)}
    return cells | ({0: row.part(0, first)} if first else {})


def _wide_spaces(row: Row) -> int:
    """Justifying a line widens all its spaces alike."""
    spaces = row.spaces()
    wide = sum(space > fitted.CELL_GAP for space in spaces)
    stretched = len(spaces) > 2 and max(spaces) < 1.5 * min(spaces) and max(spaces) < 2
    return 0 if row.role != BODY or stretched else wide


def _spaced(text: Sequence[Row]) -> Iterator[tuple[int, int, Grid]]:
    """Lines with wide spaces that stand one under another."""
    runs: list[list[int]] = []
    for at in (at for at, row in enumerate(text) if _wide_spaces(row)):
        between = text[runs[-1][-1] + 1 : at + 1] if runs else []
        if 0 < len(between) <= 3 and all(_follows(row, 2.5) for row in between):
            runs[-1].append(at)
        else:
            runs.append([at])
    for run in (run for run in runs if len(run) > 1):
        edges = _column_edges([text[at] for at in run])
        first, end = run[0], run[-1] + 1
        step = 1.25 * median(row.gap or 1 for row in text[first + 1 : end])
        # A heading, or a line whose rules were read as letters, may show no wide space.
        reach = [n for n in range(first, max(first - 3, 0), -1) if _follows(text[n], 1.3 * step)]
        for at in (n - 1 for taken, n in enumerate(reach) if n == run[0] - taken):
            if not _fits(text[at], edges, text[first:end]):
                break
            first = at
        while end < len(text) and _follows(text[end], step):
            if not _fits(text[end], edges, text[first:end]) and not _ends_table(text, end, step):
                break
            end += 1
        grid = _gridded(text[first:end], edges) if edges else []
        if len(grid) >= _FEWEST_LINES - (len(edges) > 1) and not _is_hanging_text(grid):
            if any(_crossed(row, edges) for row in text[first:end]):
                next(iter(grid[0].values())).doubt = _UNEVEN
            yield first, end, grid


def _follows(row: Row, within: float) -> bool:
    return row.role == BODY and row.gap is not None and row.gap < within


def _ends_table(text: Sequence[Row], at: int, step: float) -> bool:
    alone = at + 1 == len(text) or not _follows(text[at + 1], step)
    return alone and bool(text[at].words) and text[at].indent > 1.5


def _fits(row: Row, edges: Sequence[float], table: Sequence[Row]) -> bool:
    if row.role != BODY or not row.words or _TITLE.match(row.text) or not edges:
        return False
    inside = row.left > min(one.left for one in table) - 1
    spans = row.right > edges[0] or not row.text.endswith((".", ":"))
    parted = sum(
        space > fitted.CELL_GAP / 2 and any(a.right - 1 < edge < b.left + 1 for edge in edges)
        for space, (a, b) in zip(row.spaces(), pairwise(row.words), strict=True)
    )
    within = sum(row.left < edge < row.right for edge in edges)
    return inside and spans and 2 * parted >= within and (parted > 0 or not row.apart)


def _crossed(row: Row, edges: Sequence[float]) -> bool:
    return any(word.left + 0.3 < edge < word.right - 0.3 for word in row.words for edge in edges)


def _column_edges(lines: Sequence[Row]) -> list[float]:
    """The middle of each strip that nearly all the lines leave empty, and some print beside."""
    spaces = [
        (a.right, b.left)
        for row in lines
        for a, b in pairwise(row.words)
        if b.left - a.right > fitted.CELL_GAP / 2
    ]
    points = sorted({point for space in spaces for point in space})

    def clearness(point: float) -> float:
        """The lines with a space there, less those that print over it."""
        clear = sum(left < point < right for left, right in spaces)
        covered = sum(row.left < point < row.right for row in lines) - clear
        return clear - 2 * covered if clear > 1 or not covered else 0

    middles = [(a + b) / 2 for a, b in pairwise(points)]
    scores = list(map(clearness, middles))
    edges: list[float] = []
    for clear, group in groupby(zip(scores, middles, strict=True), lambda one: one[0] > 0):
        edge = max(group)[1]
        # Two strips are one unless some line has a word between them.
        parted = not edges or any(
            edges[-1] < word.left and word.right < edge for row in lines for word in row.words
        )
        if clear and parted:
            edges.append(edge)
    return edges


def _gridded(lines: Sequence[Row], edges: Sequence[float]) -> Grid:
    grid: Grid = []
    step = max(median(row.gap or 1 for row in lines[1:]), 1)
    for row in lines:
        columns = [sum(edge < (w.left + w.right) / 2 for edge in edges) for w in row.words] or [0]
        cells, first = {}, 0
        for column, group in groupby(sorted(columns)):
            end = first + len(list(group))
            cells[column], first = row.part(first, end) if row.words else row, end
        if grid and _runs_on(grid[-1], cells, (row.gap or 1) / step):
            above = grid[-1]
            above |= {n: joined([above[n], c]) if n in above else c for n, c in cells.items()}
        else:
            grid.append(cells)
    return grid


def _runs_on(above: dict[int, Row], cells: dict[int, Row], step: float) -> bool:
    """Whether a line only finishes the cells of the last."""
    if any(_FIGURE.fullmatch(cell.text) for cell in cells.values()):
        return False
    if any(n in above and broken_end(above[n].text) for n in cells):
        return True
    return len(cells) < len(above) and (
        0 not in cells or step < 0.85 or all(c.text[0].islower() for c in cells.values())
    )


def _is_hanging_text(grid: Grid) -> bool:
    """A list's marks, a play's speakers and the numbers of verses also stand in a column."""
    if max(max(line) for line in grid) > 1:
        return False
    firsts = [line[0].text for line in grid if 0 in line]
    repeated = 3 * len(set(firsts)) <= 2 * len(firsts)
    return repeated or all(map(is_mark, firsts)) or 2 * sum(len(o) > 1 for o in grid) <= len(grid)

"""Running heads and footers, also the long ones of journals that hold a whole citation."""

import re
from collections import defaultdict
from itertools import groupby, pairwise
from statistics import median

from pecia.services.alignment.deposits import fitted
from pecia.services.alignment.deposits.stretches import as_rows
from pecia.shared.compute.arrays import Int64s
from pecia.shared.contracts.layout import Layout
from pecia.shared.pages.fitted import NEIGHBOURHOOD
from pecia.shared.pages.furniture import recurring
from pecia.shared.pages.lines import Lines
from pecia.shared.pages.printed import FURNITURE

_LINE = re.compile(r"\f|\S[^\r\n\f]*")


def furniture_in(text: str, layout: Layout | None) -> Int64s:
    """The start and end of each such line."""
    spans, pages, marked = _lines(text, layout)
    texts = [text[start:end] for start, end in spans]
    if pages and pages[0] != pages[-1]:
        marked |= _at_edges(texts, pages, marked)
    else:
        marked |= _repeated(texts, spans)
    return as_rows(spans[line] for line in sorted(marked))


def _letters_of(line: str) -> str:
    return "".join(filter(str.isalpha, line))


def _lines(text: str, layout: Layout | None) -> tuple[list[tuple[int, int]], list[int], set[int]]:
    """Each line's span and page, and the lines that the layout calls furniture."""
    # The layout that form feeds give has no blocks, and a whole page for each line.
    if layout and layout.lines.blocks:
        lines, roles = layout.lines, layout.blocks.roles
        marked = {at for at, block in enumerate(lines.blocks) if roles[block] in FURNITURE}
        return list(zip(lines.starts, lines.ends, strict=True)), lines.pages, marked
    spans, pages, page = [], [], 0
    for found in _LINE.finditer(text):
        if found[0] == "\f":
            page += 1
        else:
            spans.append(found.span())
            pages.append(page)
    return spans, pages, set()


def _at_edges(texts: list[str], pages: list[int], marked: set[int]) -> set[int]:
    """Lines that a page nearby has at the same edge, with only such lines between it and them."""
    by_page = [list(lines) for _, lines in groupby(range(len(texts)), pages.__getitem__)]
    found: set[int] = set()
    for step in (1, -1):
        edges = [page[::step][: fitted.FURNITURE_LINES] for page in by_page]
        short = [
            at for edge in edges for at in edge if len(texts[at]) <= fitted.FURNITURE_CHARACTERS
        ]
        places = [pages[at] for at in short]
        alike = recurring(Lines([], texts), short, places, range(1, NEIGHBOURHOOD)) | marked
        for edge in edges:
            room = fitted.FURNITURE_CHARACTERS
            for depth, at in enumerate(edge):
                room -= len(texts[at])
                if at in alike and room >= 0:
                    found.update(edge[: depth + 1])
                elif len(_letters_of(texts[at])) >= fitted.FURNITURE_LETTERS:
                    break
    return found


def _repeated(texts: list[str], spans: list[tuple[int, int]]) -> set[int]:
    """Lines that come again and again, about a page apart."""
    places = defaultdict(list)
    for at, line in enumerate(texts):
        short = len(line) <= fitted.FURNITURE_CHARACTERS
        if short and len(letters := _letters_of(line)) >= fitted.FURNITURE_LETTERS:
            places[letters].append(at)
    repeated = {
        at
        for lines in places.values()
        if len(lines) >= fitted.FURNITURE_REPEATS
        and median(spans[b][0] - spans[a][0] for a, b in pairwise(lines)) >= fitted.SHORTEST_PAGE
        for at in lines
    }
    # Many such lines together are a passage that is repeated.
    runs = (list(run) for alike, run in groupby(range(len(texts)), repeated.__contains__) if alike)
    return {
        at
        for run in runs
        if sum(len(texts[at]) for at in run) <= fitted.FURNITURE_CHARACTERS
        for at in run
    }

"""The `pages` field of passim's input, which gives regions of the text their boxes."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from pecia.shared.contracts.layout import Layout, LayoutPage
from pecia.shared.pages.printed import NO_BOX, Rectangle, enclosing, rectangle

_LINE = re.compile(r"\S(?:[^\n]*\S)?")


def passim_pages(fields: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The field, if it is passim's and not, say, a count of pages."""
    pages = fields.get("pages")
    if type(pages) is not list or not all(type(one) is dict for one in pages):
        return []
    return pages if any("regions" in one for one in pages) else []


def passim_layout(text: str, pages: list[dict[str, Any]]) -> Layout:
    """The text's own lines, with each region as a word. Raises if a region is not well formed."""
    regions = sorted(
        (int(region["start"]), int(region["length"]), position, _box(region.get("coords")))
        for position, page in enumerate(pages)
        for region in page.get("regions") or ()
    )
    layout = Layout(pages=list(map(_page, pages)))
    lines, words = layout.lines, layout.words
    # A page may turn in mid-line, and then the line is cut there.
    turns = [now[0] for before, now in pairwise(regions) if now[2] != before[2]]
    for begin, end in zip([0, *turns], [*turns, len(text)], strict=True):
        for line in _LINE.finditer(text, begin, end):
            if not lines.ends or text.count("\n", lines.ends[-1], line.start()) > 1:
                layout.blocks.roles.append("paragraph")
                layout.blocks.levels.append(0)
            lines.starts.append(line.start())
            lines.ends.append(line.end())
            lines.blocks.append(len(layout.blocks.roles) - 1)
    lines.hyphens = [""] * len(lines.starts)
    by_line: dict[int, list[tuple[int, Rectangle]]] = {}
    covered = 0
    for first, length, page, box in regions:
        # Where regions overlap, the earlier one holds.
        start, end = max(first, covered), first + length
        at, covered = bisect_right(lines.ends, start), max(covered, end)
        while start < end and at < len(lines.starts) and lines.starts[at] < end:
            words.starts.append(max(start, lines.starts[at]))
            words.ends.append(min(end, lines.ends[at]))
            words.lines.append(at)
            words.boxes.extend(box)
            by_line.setdefault(at, []).append((page, box))
            at += 1
    for at in range(len(lines.starts)):
        found = by_line.get(at, [(lines.pages[-1] if at else 0, NO_BOX)])
        lines.pages.append(found[0][0])
        lines.boxes.extend(enclosing(box for _, box in found))
    return layout


def _page(page: dict[str, Any]) -> LayoutPage:
    image = None if page.get("id") is None else str(page["id"])
    return LayoutPage(
        image=image, width=page.get("width") or None, height=page.get("height") or None
    )


def _box(coords: dict[str, Any] | None) -> Rectangle:
    if not coords:
        return NO_BOX
    return rectangle(coords["x"], coords["y"], coords["x"] + coords["w"], coords["y"] + coords["h"])

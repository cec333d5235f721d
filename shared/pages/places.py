"""Where a passage lies on the pages and their images."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import starmap
from typing import Protocol

from pecia.shared.contracts.held import HeldDocument
from pecia.shared.contracts.layout import Box, Layout, LayoutPage, Place
from pecia.shared.contracts.passages import Match
from pecia.shared.pages.assembly import box_at
from pecia.shared.pages.lines import lines_of_pages
from pecia.shared.pages.printed import MAX_PAGES, NO_BOX, Rectangle, enclosing, pages_of_text
from pecia.shared.text.own_columns import own_column_names

# Results are ordered by document or by family, so few documents are needed at once.
_DOCUMENTS_KEPT = 4096


class Located(Protocol):
    """A match's span, or a family's passage."""

    document: str
    start: int
    end: int


class Locator:
    """Make one for a document, and ask it for as many passages as there are.

    Plain text has pages if it has form feeds. Without pages or boxes there are no places.
    """

    def __init__(self, text: str, layout: Layout | None) -> None:
        self.layout = layout = layout or _layout_of_form_feeds(text)
        has_pages = len(layout.pages) > 1 or any(one.label or one.image for one in layout.pages)
        starts = layout.lines.starts if has_pages or layout.lines.boxes else []
        # A line that ends a broken word may have moved ahead of others.
        self._order = sorted(range(len(starts)), key=starts.__getitem__)
        self._starts = [starts[line] for line in self._order]

    def places(self, start: int, end: int) -> list[Place]:
        lines = self.layout.lines
        first = max(bisect_right(self._starts, start) - 1, 0)
        by_page: dict[int, list[int]] = {}
        for line in sorted(self._order[first : bisect_left(self._starts, end)]):
            if lines.ends[line] > start:
                by_page.setdefault(lines.pages[line], []).append(line)
        return [self._place(page, touched, start, end) for page, touched in by_page.items()]

    def _box(self, line: int, start: int, end: int) -> Rectangle:
        lines, words = self.layout.lines, self.layout.words
        if words.boxes and (start > lines.starts[line] or end < lines.ends[line]):
            in_line = range(bisect_left(words.lines, line), bisect_right(words.lines, line))
            if in_line:
                touched = (
                    at for at in in_line if words.starts[at] < end and words.ends[at] > start
                )
                return enclosing(box_at(words.boxes, at) for at in touched)
        return box_at(lines.boxes, line)

    def _place(self, position: int, touched: list[int], start: int, end: int) -> Place:
        page, lines = self.layout.pages[position], self.layout.lines
        # A box that spans several lines is given once.
        found = dict.fromkeys(self._box(line, start, end) for line in touched)
        found.pop(NO_BOX, None)
        return Place(
            page=position + 1,
            start=max(start, min(lines.starts[line] for line in touched)),
            end=min(end, max(lines.ends[line] for line in touched)),
            label=page.label,
            image=page.image,
            unit=page.unit,
            boxes=tuple(starmap(Box, found)),
        )


class DocumentLookup:
    """The documents that results refer to. `document` fetches one by its id, and `columns`
    names the columns of their own that any of them may have."""

    def __init__(
        self,
        document: Callable[[str], HeldDocument],
        kept: int | None = _DOCUMENTS_KEPT,
        columns: Callable[[], list[str]] = list,
    ) -> None:
        self.columns = cache(columns)
        self.document = lru_cache(kept)(document)
        self._locator = lru_cache(kept)(self._new_locator)

    def places(self, span: Located) -> list[Place]:
        locator = self._locator(span.document)
        return locator.places(span.start, span.end) if locator else []

    def located(self, match: Match) -> Match:
        """The match, with the places of both its sides filled in."""
        for span in (match.a, match.b):
            span.places = span.places or tuple(self.places(span))
        return match

    def _new_locator(self, name: str) -> Locator | None:
        document = self.document(name)
        return Locator(document.text[:], document.layout) if has_places(document) else None


def lookup_of(documents: Iterable[HeldDocument]) -> DocumentLookup:
    """A lookup of documents that are in memory already."""
    by_id = {document.id: document for document in documents}
    return DocumentLookup(
        by_id.__getitem__, None, lambda: own_column_names(one.metadata for one in by_id.values())
    )


def has_places(document: HeldDocument) -> bool:
    return document.layout is not None or "\f" in document.text[:]


def _layout_of_form_feeds(text: str) -> Layout:
    """A layout that has each page as one line."""
    layout = Layout()
    if 0 < text.count("\f") <= MAX_PAGES:
        from pecia.shared.pages.numbers import mark_page_numbers

        lines = lines_of_pages(pages := pages_of_text(text))
        mark_page_numbers(lines)
        layout.pages = [LayoutPage(label=label) for label in lines.labels]
        feeds = [found.start() for found in re.finditer("\f", text)]
        layout.lines.starts = [0, *(feed + 1 for feed in feeds)][: len(pages)]
        layout.lines.ends = [*feeds, len(text)][: len(pages)]
        layout.lines.pages = list(range(len(pages)))
    return layout

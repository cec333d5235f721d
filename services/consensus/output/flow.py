"""The order in which every output sets down words, breaks, note calls and figures."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pecia.services.consensus.blocks import CELLS, INTRODUCING, Block, begins_row, go_together
from pecia.services.consensus.publication import Publication
from pecia.shared.contracts.edition_review import Figure
from pecia.shared.pages.lists import BULLET, Count, counted_from


class Run(NamedTuple):
    """Words of one style. The space or line break after the last goes outside their markup."""

    first: int
    end: int
    italic: bool
    language: str | None = None


class Space(NamedTuple):
    """A space, a line break or nothing."""

    text: str


class PageStart(NamedTuple):
    number: int
    label: str


class NoteCall(NamedTuple):
    number: int
    text: str


Piece = Run | Space | PageStart | NoteCall


class Setting(NamedTuple):
    """A block, its pieces, and the figures that follow it."""

    block: Block
    pieces: list[Piece]
    figures: list[Figure]


class Listing(NamedTuple):
    """A list, and for each item the lists within it.

    Its items have lost their printed marks if it is `bulleted` or is `numbered`, as the output
    format then supplies them.
    """

    items: list[tuple[Setting, list["Listing"]]]
    bulleted: bool
    numbered: Count | None


def groups(book: Publication) -> Iterator[list[Setting]]:
    """The settings of a table, of a list or of a quotation together, and any other alone."""
    group: list[Setting] = []
    for setting in settings(book):
        if group and not go_together(group[-1].block, setting.block):
            yield group
            group = []
        group.append(setting)
    if group:
        yield group


def rows(table: Sequence[Setting]) -> list[list[Setting | None]]:
    """A table's cells in rows of one length, with None for each that is empty."""
    cells = [one for one in table if one.block.kind in CELLS]
    width = max((one.block.level for one in cells), default=0)
    found: list[list[Setting | None]] = []
    for at, cell in enumerate(cells):
        if not at or begins_row(cells[at - 1].block, cell.block):
            found.append([None] * max(width, 1))
        found[-1][max(cell.block.level, 1) - 1] = cell
    return found


def listing(book: Publication, items: Sequence[Setting]) -> Listing:
    words = book.edition.words
    tops = [0]
    for at, item in enumerate(items[1:], 1):
        if item.block.level <= items[tops[-1]].block.level:
            tops.append(at)
    marks = [words[items[at].block.first].strip() for at in tops]
    bulleted, count = set(marks) == {BULLET}, counted_from(marks)
    return Listing(
        [
            (
                _unmarked(items[at]) if bulleted or count else items[at],
                [listing(book, items[at + 1 : end])] if end > at + 1 else [],
            )
            for at, end in zip(tops, [*tops[1:], len(items)], strict=True)
        ],
        bulleted,
        count,
    )


def _unmarked(item: Setting) -> Setting:
    pieces = list(item.pieces)
    at, run = next((at, one) for at, one in enumerate(pieces) if isinstance(one, Run))
    rest = run._replace(first=item.block.first + 1)
    pieces[at : at + 1] = [rest] if rest.first < rest.end else []
    return item._replace(pieces=pieces)


def settings(book: Publication) -> Iterator[Setting]:
    words, italic = book.edition.words, book.edition.italic
    pages = {word: PageStart(n, book.pages[word]) for n, word in enumerate(sorted(book.pages), 1)}
    calls = [
        (max(note.after, 0), NoteCall(n, note.wording or note.text))
        for n, note in enumerate(book.notes, 1)
    ]
    figures = book.shown_figures
    changes = np.flatnonzero(np.diff(italic)) + 1
    lines = (at + 1 for at, word in enumerate(words) if word[-1:] == "\n")
    phrases = book.edition.phrases
    languages = {word: tag for first, end, tag in phrases for word in range(first, end)}
    edges = (edge for phrase in phrases for edge in (phrase.first, phrase.end))
    cuts = sorted({*changes.tolist(), *pages, *(word + 1 for word, _ in calls), *lines, *edges})
    spans = book.edition.spans()
    called = shown = start = 0
    for block, end in spans:
        pieces: list[Piece] = []
        # Words that a reviewer struck out may still begin a page or call a note.
        for cut in [*cuts[bisect_left(cuts, start + 1) : bisect_left(cuts, end)], end]:
            if start in pages:
                pieces.append(pages[start])
            text = "".join(words[start:cut])
            if text.strip():
                pieces.append(Run(start, cut, bool(italic[start]), languages.get(start)))
            while called < len(calls) and (calls[called][0] < cut or cut == spans[-1][1]):
                pieces.append(calls[called][1])
                called += 1
            if cut < end:
                pieces.append(Space(text[len(text.rstrip()) :][:1]))
            start = cut
        first = shown
        while shown < len(figures) and (figures[shown].word < end or end == spans[-1][1]):
            shown += 1
        # Nothing comes between a heading and its text.
        if block.kind in INTRODUCING and end != spans[-1][1]:
            shown = first
        yield Setting(block, pieces, figures[first:shown])

"""The order in which every output sets down words, breaks, note calls and figures."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pecia.services.consensus.edition import Block
from pecia.services.consensus.publication import Publication
from pecia.shared.contracts.edition_review import Figure


class Run(NamedTuple):
    """Words of one style. The space or line break after the last goes outside their markup."""

    first: int
    end: int
    italic: bool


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


def settings(book: Publication) -> Iterator[Setting]:
    words, italic = book.edition.words, book.edition.italic
    pages = {word: PageStart(n, book.pages[word]) for n, word in enumerate(sorted(book.pages), 1)}
    calls = [(max(note.after, 0), NoteCall(n, note.text)) for n, note in enumerate(book.notes, 1)]
    figures = [figure for figure in book.figures if figure.caption or figure.description]
    changes = np.flatnonzero(np.diff(italic)) + 1
    lines = (at + 1 for at, word in enumerate(words) if word[-1:] == "\n")
    cuts = sorted({*changes.tolist(), *pages, *(word + 1 for word, _ in calls), *lines})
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
                pieces.append(Run(start, cut, bool(italic[start])))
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
        if block.kind in ("heading", "subtitle") and end != spans[-1][1]:
            shown = first
        yield Setting(block, pieces, figures[first:shown])

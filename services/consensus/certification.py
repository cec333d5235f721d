"""What remains before a book can be certified, and whether a certificate still holds for it."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np
import orjson

from pecia.services.consensus.blocks import CELLS
from pecia.services.consensus.mending.additions import chapters_of
from pecia.services.consensus.publication import Publication
from pecia.shared.contracts.edition_certificates import RemainingWork
from pecia.shared.contracts.editions import DOUBTFUL

VOUCHED_FOR = [
    "The text and its notes are those of the printed book, in their order.",
    "Nothing that belongs to the book is among the omissions.",
    "The headings, their levels, the lists and the tables are those of the book.",
    "Each note is called at its mark, and each page begins where it does in print.",
    "Every picture that matters is there, and its description tells what it shows.",
    "The title and the language are right, and passages in another language are marked.",
]


def digest_of(book: Publication) -> str:
    """Of all that a reader meets."""
    edition = book.edition
    content = (
        (book.title, book.author, book.language, book.paged and book.paged.description),
        (edition.words, edition.blocks, edition.phrases, np.flatnonzero(edition.italic).tolist()),
        [(one.word, one.text, one.kind, one.level) for one in book.added],
        sorted(book.pages.items()),
        [(one.after, one.wording or one.text) for one in book.notes],
        [(one.word, one.caption, one.description, one.has_picture) for one in book.shown_figures],
    )
    return hashlib.sha256(orjson.dumps(content, default=tuple)).hexdigest()


def remaining_work(book: Publication, unplaced: int) -> list[RemainingWork]:
    edition = book.edition
    is_unheaded = not chapters_of(book) and 0 not in book.confirmed
    at_words: dict[Any, tuple[Sequence[int], str]] = {
        "words": (
            np.flatnonzero(edition.confidences < DOUBTFUL).tolist(),
            "Words are in doubt. Correct or confirm each.",
        ),
        "structure": (
            [one.word for one in edition.questions],
            "The structure is in doubt. Mend or confirm each place.",
        ),
        "headings": (
            [0] * is_unheaded,
            "There are no headings. Mark them, or confirm word 0 if the book has none.",
        ),
        "tables": (
            [word for word in _tables_without_headers(book) if word not in book.confirmed],
            "Tables have no header cells. Mark them, or confirm the first word of each table.",
        ),
        "figures": (
            [max(one.word, 0) for one in book.shown_figures if not one.description],
            "Figures have no description. Describe each, or empty its caption to leave it out.",
        ),
    }
    of_the_book: dict[Any, tuple[int, str]] = {
        "unplaced": (unplaced, "Decisions have lost their place. Make them again, or delete them."),
        "title": (not book.is_titled, "The title is only the opening words. Give one."),
        "language": (book.language == "und", "The language is not known. Give it."),
        "pages": (
            bool(book.pages) and book.paged is None,
            "The page numbers name no printed copy. Say which witness they come from.",
        ),
    }
    return [
        RemainingWork(kind=kind, count=len(words), advice=advice, word=words[0])
        for kind, (words, advice) in at_words.items()
        if words
    ] + [
        RemainingWork(kind=kind, count=int(count), advice=advice)
        for kind, (count, advice) in of_the_book.items()
        if count
    ]


def _tables_without_headers(book: Publication) -> Iterator[int]:
    blocks = (block for block, _ in book.edition.spans())
    for is_table, group in groupby(blocks, lambda block: block.kind in CELLS):
        cells = list(group)
        if is_table and all(cell.kind == "cell" for cell in cells):
            yield cells[0].first

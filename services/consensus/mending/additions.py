"""Set the text that mends have added among a book's words, which numbers those anew."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import regex

from pecia.services.consensus.blocks import INTRODUCING, Block
from pecia.services.consensus.edition import Omission, Phrase
from pecia.services.consensus.mending.draft import Draft
from pecia.services.consensus.publication import Publication
from pecia.shared.compute.arrays import Int64s
from pecia.shared.contracts.editions import AddedText, Chapter

_WORD = regex.compile(r"\S+\s*")


def with_additions(book: Publication) -> Publication:
    """The book as it is written out."""
    return _expanded(book)[0] if book.added else book


def chapters_of(book: Publication) -> list[Chapter]:
    """A heading that was added has the number of the word after it."""
    if not book.added:
        return book.chapters
    whole, numbers = _expanded(book)
    return [
        one.model_copy(update={"word": int(np.searchsorted(numbers, one.word))})
        for one in whole.chapters
    ]


def _expanded(book: Publication) -> tuple[Publication, Int64s]:
    """With the new number of each word."""
    edition, old = book.edition, Draft(book)
    additions: dict[int, list[AddedText]] = defaultdict(list)
    for one in book.added:
        additions[one.word + 1].append(one)
    places = [one.word + 1 for one in book.added for _ in one.text.split()]
    numbers = np.arange(len(edition.words))
    numbers += np.searchsorted(places, numbers, "right")
    new = numbers.tolist()
    blocks = {new[one.first]: one._replace(first=new[one.first]) for one in edition.blocks}
    pages = {new[word]: label for word, label in book.pages.items()}
    words: list[str] = []
    done = 0
    for at, own in additions.items():
        words += edition.words[done:at]
        done, start = at, len(words)
        around = old.block_at(at - 1)
        for one in own:
            if one.kind:
                blocks[len(words)] = Block(len(words), one.kind, one.level)
            elif not words:
                blocks[0] = blocks.pop(new[0])._replace(first=0)
            _append(words, one.text, in_verse=around.kind == "verse")
        if at < len(new) and any(one.kind for one in own):
            blocks.setdefault(new[at], around._replace(first=new[at]))
        # A heading is on the page of its text.
        if at in book.pages and (own[-1].kind in INTRODUCING or not at):
            pages[start] = pages.pop(new[at])
    words += edition.words[done:]

    def moved(asides: list[Omission]) -> list[Omission]:
        return [one._replace(after=new[one.after]) if one.after >= 0 else one for one in asides]

    whole = replace(
        edition,
        words=words,
        confidences=np.insert(edition.confidences, places, 1),
        italic=np.insert(edition.italic, places, False),
        blocks=sorted(blocks.values()),
        sources=[
            replace(
                one, starts=np.insert(one.starts, places, -1), ends=np.insert(one.ends, places, -1)
            )
            for one in edition.sources
        ],
        phrases=[Phrase(new[first], new[end - 1] + 1, tag) for first, end, tag in edition.phrases],
    )
    notes, captions = moved(book.notes), moved(book.captions)
    made = replace(book, edition=whole, notes=notes, captions=captions, pages=pages, added=[])
    return Draft(made).finished(), numbers


def _append(words: list[str], text: str, *, in_verse: bool) -> None:
    """The text takes over the space or break that followed the last word."""
    space = " "
    if (last := next((at for at in reversed(range(len(words))) if words[at]), None)) is not None:
        own = words[last].rstrip()
        space = words[last][len(own) :] or space
        words[last] = own + ("\n" if in_verse and "\n" in space else " ")
    words += _WORD.findall(text + space)

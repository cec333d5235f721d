"""A book while its structure is being changed."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from operator import attrgetter

from pecia.services.consensus.blocks import CELLS, Block, endings
from pecia.services.consensus.corrections import may_touch, previous_word
from pecia.services.consensus.publication import Publication

_FIRST = attrgetter("first")


class Draft:
    def __init__(self, book: Publication) -> None:
        edition = book.edition
        self._book, self._words, self._blocks = book, list(edition.words), list(edition.blocks)
        self.italic, self.phrases = edition.italic.copy(), list(edition.phrases)
        self.notes, self.captions = list(book.notes), list(book.captions)
        self.pages, self.added = dict(book.pages), list(book.added)

    def block_at(self, word: int) -> Block:
        return self._blocks[self._after(word) - 1]

    def end_of(self, word: int) -> int:
        """The word before which the block that holds this one ends."""
        after = self._after(word)
        return self._blocks[after].first if after < len(self._blocks) else len(self._words)

    def edge_near(self, word: int, reach: int) -> int:
        """The nearest edge of a block within reach, or else the word itself."""
        edges = self.block_at(word).first, self.end_of(word)
        nearest = min(edges, key=lambda edge: abs(edge - word))
        return nearest if abs(nearest - word) <= reach else word

    def set_block(self, block: Block, end: int) -> None:
        """Make one block of the words up to `end`. What is left of another stays as it was."""
        rest = self.block_at(end)._replace(first=end)
        was_verse = self.block_at(block.first).kind == "verse"
        low, high = bisect_left(self._blocks, block.first, key=_FIRST), self._after(end)
        inner = [one.first for one in self._blocks[low:high] if block.first < one.first < end]
        self._blocks[low:high] = [block, rest] if end < len(self._words) else [block]
        if was_verse and block.kind != "verse":
            inner = [at + 1 for at in range(block.first, end - 1) if self._words[at][-1:] == "\n"]
        for word in inner:
            self.break_line(word) if block.kind == "verse" else self._run_on(word)

    def move_cells_right(self, word: int, taken: int) -> None:
        """Make room in a row, whose cells from this word on must come after column `taken`."""
        for at in range(bisect_left(self._blocks, word, key=_FIRST), len(self._blocks)):
            if self._blocks[at].kind not in CELLS or self._blocks[at].level != taken:
                return
            taken += 1
            self._blocks[at] = self._blocks[at]._replace(level=taken)

    def join(self, word: int) -> None:
        """Take away the break before a word. Two stanzas that are joined keep their lines."""
        last = previous_word(self._words, word)
        low, high = self._after(max(last, 0)), self._after(word)
        are_stanzas = low < high and self.block_at(last).kind == self.block_at(word).kind == "verse"
        del self._blocks[low:high]
        self.break_line(word) if are_stanzas else self._run_on(word)

    def break_line(self, word: int) -> None:
        self._end_before(word, "\n")

    def finished(self) -> Publication:
        edition = replace(
            self._book.edition,
            words=self._words,
            blocks=self._blocks,
            italic=self.italic,
            phrases=self.phrases,
        )
        for last, space in endings([block for block, _ in edition.spans()]).items():
            self._end_before(last + 1, space)
        return replace(
            self._book,
            edition=edition,
            notes=sorted(self.notes, key=attrgetter("after")),
            captions=self.captions,
            pages=dict(sorted(self.pages.items())),
            added=sorted(self.added, key=attrgetter("word")),
        )

    def _after(self, word: int) -> int:
        return max(bisect_right(self._blocks, word, key=_FIRST), 1)

    def _run_on(self, word: int) -> None:
        last = previous_word(self._words, word)
        if last >= 0 and self._words[last][-1] in "\n\t":
            touch = may_touch(self._words[last].rstrip(), self._words[word])
            self._end_before(word, "" if touch else " ")

    def _end_before(self, word: int, space: str) -> None:
        if (last := previous_word(self._words, word)) >= 0:
            self._words[last] = self._words[last].rstrip() + space

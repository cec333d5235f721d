"""The two sides of a check: the deposit, and each other text that shares something with it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pecia.services.alignment.deposits import fitted
from pecia.services.alignment.deposits.furniture import furniture_in
from pecia.services.alignment.deposits.references import references_in
from pecia.services.alignment.deposits.stretches import mask_of
from pecia.shared.compute.arrays import Bools, Int64s, UInt16s
from pecia.shared.contracts.layout import Layout
from pecia.shared.segments.passages import Passages
from pecia.shared.segments.view import Shown
from pecia.shared.text.folding import Folded, Folding

_IDEOGRAPHS = range(0x3400, 0xA000)
# The characters on either side of an entry that show whether it stands in a list.
_AROUND = 1000


@dataclass(frozen=True)
class Text:
    """A document with its letters. `plain` is as long as its text, with any disguise undone."""

    shown: Shown
    plain: str
    folded: Folded
    fold: Folding
    layout: Layout | None
    authors: list[str]
    # Letters that the options name as boilerplate. A deposit is folded without them.
    boilerplate: Bools | None = None

    def __len__(self) -> int:
        return len(self.folded.letters)

    def mask(self, characters: Int64s) -> Bools:
        """Which letters lie in these rows of start and end."""
        return mask_of(self.folded.starts.searchsorted(characters), len(self))

    def between(self, start: int, end: int) -> str:
        """The characters from letter `start` up to letter `end`, with what follows the last."""
        starts = self.folded.starts
        return self.plain[starts[start] : starts[end] if end < len(starts) else None]

    def references_around(self, start: int, end: int) -> Int64s:
        """The characters of the lists that have some of these letters, without reading the rest."""
        start, end = self.folded.span(start, end)
        first = max(start - _AROUND, 0)
        return references_in(self.plain[first : end + _AROUND], start - first, end - first) + first

    @cached_property
    def furniture(self) -> Bools:
        found = self.mask(furniture_in(self.plain, self.layout))
        return found if self.boilerplate is None else found | self.boilerplate

    @property
    def proper_length(self) -> int:
        return len(self) - (0 if self.boilerplate is None else int(self.boilerplate.sum()))

    @cached_property
    def references(self) -> Bools:
        found = self.mask(references_in(self.plain)) & ~self.furniture
        return found if found.sum() <= fitted.MOST_REFERENCES * len(self) else np.zeros_like(found)

    @cached_property
    def density(self) -> float:
        """How many letters of an alphabet one of its letters is worth."""
        letters = self.folded.letters
        ideographs = np.count_nonzero((letters >= _IDEOGRAPHS.start) & (letters < _IDEOGRAPHS.stop))
        return 1 + (fitted.IDEOGRAPH - 1) * int(ideographs) / max(len(letters), 1)


@dataclass(frozen=True)
class Other:
    """A stored document or another deposit. `passages` count in its `letters`.

    Most share only a template, so the text is not `read` until it is needed.
    """

    id: str
    letters: UInt16s
    passages: Passages
    read: Callable[[], Text]

    @cached_property
    def text(self) -> Text:
        return self.read()

    @property
    def shared(self) -> Int64s:
        """The rows of the deposit's letters that it has."""
        return self.passages.parts.spans[:, 0]

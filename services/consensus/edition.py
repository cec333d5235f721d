"""A finished edition: its words, their structure, and what every witness has for them."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pecia.services.consensus.blocks import Block
from pecia.services.consensus.symbols import SOFT
from pecia.shared.compute.arrays import Bools, Float32s, Int32s
from pecia.shared.pages.lines import CAPTION
from pecia.shared.pages.printed import NO_BOX, Rectangle


class Omission(NamedTuple):
    """What is no part of the running text, and stood after its word `after` (-1 at the start).

    box       for a caption, where its picture is on the page. A picture may have an empty caption.
    wording   a note or caption as the ebook sets it, if the other witnesses have mended it
    id        given by `Source.named_omissions`
    """

    kind: str
    text: str
    after: int
    page: int
    box: Rectangle = NO_BOX
    wording: str | None = None
    id: str = ""


class Phrase(NamedTuple):
    """Words `first:end` are in another language than the book."""

    first: int
    end: int
    language: str


class Question(NamedTuple):
    """A doubt about structure. It is `about` a kind of block, a note, a figure or a page."""

    word: int
    about: str
    reason: str


@dataclass(frozen=True)
class Source:
    """A witness as the edition uses it.

    starts, ends   each word's reading in `text`; negative where the witness lacks the passage
    pages          rows of a page's index in `labels`, its offset in `text` and its first word
    identity       its share of equal characters with each source, by name
    """

    name: str
    description: str
    text: str
    starts: Int32s
    ends: Int32s
    pages: Int32s
    labels: list[str | None]
    omissions: list[Omission]
    weight: float
    agreement: float
    identity: dict[str, float]

    @property
    def coverage(self) -> float:
        return float(np.mean(self.starts >= 0))

    @cached_property
    def named_omissions(self) -> list[Omission]:
        """Each with an id that stays while the witness reads the same on that page."""
        named, seen = [], Counter[tuple[str, int, str]]()
        for one in self.omissions:
            seen[one.kind, one.page, one.text] += 1
            place = self.name, one.page, one.text, seen[one.kind, one.page, one.text]
            key = ascii(place if one.kind == CAPTION else (*place, one.kind)).encode()
            named.append(one._replace(id=hashlib.sha256(key).hexdigest()[:12]))
        return named

    def reading(self, first: int, end: int) -> str | None:
        """What it has for some words, with the space after them."""
        if self.starts[first] < 0 or self.ends[end - 1] < 0:
            return None
        return self.text[self.starts[first] : self.ends[end - 1]].replace(SOFT, "")

    def readings(self, first: int, end: int) -> list[str | None]:
        """What it has for each of some words, without the space."""
        spans = zip(self.starts[first:end].tolist(), self.ends[first:end].tolist(), strict=True)
        return [self.text[a:b].replace(SOFT, "").strip() if a >= 0 else None for a, b in spans]

    def page_of(self, word: int) -> int:
        row = np.searchsorted(self.pages[:, 1], self.starts[word], "right") - 1
        return int(self.pages[max(row, 0), 0])


@dataclass(frozen=True)
class Edition:
    """`words` keep their punctuation and the space or breaks after them, so they join to the text.

    `rejected` gives the reason for each witness not used.
    """

    words: list[str]
    confidences: Float32s
    italic: Bools
    blocks: list[Block]
    sources: list[Source]
    collated: bool
    rejected: dict[str, str]
    title: str | None
    author: str | None
    language: str
    phrases: list[Phrase] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.words)

    def spans(self) -> list[tuple[Block, int]]:
        """Each block with the word before which it ends, but for those that were struck out."""
        ends = [*(block.first for block in self.blocks[1:]), len(self.words)]
        spans: list[tuple[Block, int]] = []
        for block, end in zip(self.blocks, ends, strict=True):
            if self.words[block.first] or any(self.words[block.first : end]):
                spans.append((block, end))
        return spans

"""How a document's text lay on its pages. Books have many lines, so these are held by column."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from pecia.shared.contracts.operation import Message

Role = Literal[
    "paragraph",
    "heading",
    "verse",
    "caption",
    "footnote",
    "marginalia",
    "header",
    "footer",
    "page-number",
    "catchword",
    "signature",
]
Unit = Literal["pixel", "point", "mm10", "inch1200"]

BOX_NUMBERS = 4
NO_CONFIDENCE = -1
_BOXES = "Left, top, width and height of each in turn, zeros where unknown; empty if none is known."
_LARGEST_NUMBER = 2**31 - 1


class LayoutPage(Message):
    label: str | None = Field(
        default=None, description="The number printed on the page, such as xii."
    )
    image: str | None = Field(default=None, description="The name of the scan.")
    width: int | None = None
    height: int | None = None
    unit: Unit = Field(default="pixel", description="What sizes and boxes are measured in.")
    pictures: list[int] = Field(
        default_factory=list, description="Left, top, width and height of each picture in turn."
    )


class LayoutBlocks(Message):
    """Paragraphs, headings and the like."""

    roles: list[Role] = Field(default_factory=list)
    levels: list[int] = Field(
        default_factory=list, description="A heading's depth from 1, otherwise 0."
    )


class LayoutLines(Message):
    """Lines in reading order. As printed, one is `text[start:end] + hyphen`."""

    starts: list[int] = Field(default_factory=list)
    ends: list[int] = Field(default_factory=list)
    hyphens: list[str] = Field(
        default_factory=list, description="The line-end hyphen that the text leaves out."
    )
    pages: list[int] = Field(
        default_factory=list, description="Each line's place in `pages`, from 0."
    )
    blocks: list[int] = Field(
        default_factory=list, description="Each line's place in `blocks`, from 0."
    )
    boxes: list[int] = Field(default_factory=list, description=_BOXES)


class LayoutWords(Message):
    """Words in reading order. One that is broken over two lines has an entry for each part."""

    starts: list[int] = Field(default_factory=list)
    ends: list[int] = Field(default_factory=list)
    lines: list[int] = Field(
        default_factory=list, description="Each word's place in `lines`, from 0."
    )
    boxes: list[int] = Field(default_factory=list, description=_BOXES)
    confidences: list[int] = Field(
        default_factory=list, description="In percent, or -1; empty if none is known."
    )


class LayoutSpans(Message):
    starts: list[int] = Field(default_factory=list)
    ends: list[int] = Field(default_factory=list)


class LayoutLoci(LayoutSpans):
    """The numbered divisions and lines by which the text is cited, in the order of the text."""

    names: list[str] = Field(default_factory=list, description="Such as 3.1.56.")


class Layout(Message):
    """The structure beside a text. Offsets count code points into that text."""

    version: int = Field(default=1, ge=1, le=1)
    pages: list[LayoutPage] = Field(
        default_factory=list, description="One page stands for a text that has none."
    )
    blocks: LayoutBlocks = Field(default_factory=LayoutBlocks)
    lines: LayoutLines = Field(default_factory=LayoutLines)
    words: LayoutWords = Field(default_factory=LayoutWords)
    italics: LayoutSpans = Field(default_factory=LayoutSpans)
    loci: LayoutLoci = Field(default_factory=LayoutLoci)
    hidden: LayoutSpans = Field(
        default_factory=LayoutSpans, description="Text that is white on white, tiny or not drawn."
    )
    quotations: LayoutSpans = Field(
        default_factory=LayoutSpans, description="Lines that the file sets as a block quote."
    )

    @model_validator(mode="after")
    def _columns_agree(self) -> Self:
        blocks, lines, words = self.blocks, self.lines, self.words
        line_count, word_count = len(lines.starts), len(words.starts)
        agree = (
            _all_of_length(len(blocks.roles), blocks.levels)
            and _all_of_length(line_count, lines.ends, lines.hyphens, lines.pages, lines.blocks)
            and _all_of_length(word_count, words.ends, words.lines)
            and _all_of_length(len(self.loci.starts), self.loci.ends, self.loci.names)
            and all(len(one.starts) == len(one.ends) for one in self._spans())
            and len(lines.boxes) in (0, BOX_NUMBERS * line_count)
            and len(words.boxes) in (0, BOX_NUMBERS * word_count)
            and len(words.confidences) in (0, word_count)
            and all(len(page.pictures) % BOX_NUMBERS == 0 for page in self.pages)
            and all(_within(page.pictures, _LARGEST_NUMBER) for page in self.pages)
            and _within(lines.pages, len(self.pages) - 1)
            and _within(lines.blocks, len(blocks.roles) - 1)
            and _within(words.lines, line_count - 1)
            and _within(lines.boxes, _LARGEST_NUMBER)
            and _within(words.boxes, _LARGEST_NUMBER)
        )
        if not agree:
            raise ValueError("the layout's columns do not agree with one another")
        return self

    def fits(self, length: int) -> bool:
        """Whether every offset lies within a text of this length."""
        parts: list[LayoutLines | LayoutWords | LayoutSpans | LayoutLoci] = [self.lines, self.words]
        parts += *self._spans(), self.loci
        return all(_within(part.starts, length) and _within(part.ends, length) for part in parts)

    def _spans(self) -> tuple[LayoutSpans, ...]:
        return self.italics, self.hidden, self.quotations


@dataclass(slots=True)
class Box:
    x: int
    y: int
    width: int
    height: int


@dataclass(slots=True)
class Place:
    """The part of a passage that lies on one page."""

    page: Annotated[int, Field(description="The page's position in the document, from 1.")]
    start: Annotated[int, Field(description="Where this part begins in the text.")]
    end: int
    unit: Unit
    label: Annotated[str | None, Field(description="The number printed on the page.")] = None
    image: Annotated[str | None, Field(description="The name of the scan.")] = None
    boxes: Annotated[
        tuple[Box, ...], Field(description="One for each line that the passage touches.")
    ] = ()


def _all_of_length(length: int, *columns: Sequence[object]) -> bool:
    return all(len(column) == length for column in columns)


def _within(numbers: list[int], largest: int) -> bool:
    return not numbers or (min(numbers) >= 0 and max(numbers) <= largest)

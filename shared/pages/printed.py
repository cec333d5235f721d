"""Text as it was printed: pages of blocks of lines. Readers make it, and `assembly` stores it."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import add
from typing import TYPE_CHECKING, Any

from pecia.shared.errors import TooLargeError

# A year of a daily paper has some 20,000 pages.
MAX_PAGES = 100_000

if TYPE_CHECKING:
    from pecia.shared.contracts.layout import Role, Unit

# Left, top, width and height.
Rectangle = tuple[int, int, int, int]
# Start and end within its line, box, and confidence in percent or -1.
Word = tuple[int, int, Rectangle, int]
# Text, box, confidence and whether it is italic.
PlacedWord = tuple[str, Rectangle, int, bool]

NO_BOX: Rectangle = (0, 0, 0, 0)
# What the printer added to each page, as against what the author wrote.
FURNITURE = frozenset({"header", "footer", "page-number", "catchword", "signature"})

_LARGEST_COORDINATE = 2**31 - 1


@dataclass(slots=True)
class Line:
    """`text` has its line-end hyphen. Offsets in `words`, `italics` and `hidden` count into it.

    `whole_word` is the broken word at the line's end, if the file spells it out. `joint` is what
    stands between this line and the next in running text, if the file says so. `loci` has the
    offset at which each numbered part of the work begins or goes on, and its number.
    """

    text: str
    box: Rectangle = NO_BOX
    words: list[Word] = field(default_factory=list)
    italics: list[tuple[int, int]] = field(default_factory=list)
    whole_word: str | None = None
    joint: str | None = None
    indented: bool = False
    loci: Sequence[tuple[int, str]] = ()
    hidden: Sequence[tuple[int, int]] = ()
    quoted: bool = False


@dataclass(slots=True)
class Block:
    """`continued` marks the rest of a block that a page break or a note has interrupted."""

    lines: list[Line]
    role: "Role" = "paragraph"
    level: int = 0
    continued: bool = False


@dataclass(slots=True)
class Page:
    blocks: list[Block] = field(default_factory=list)
    label: str | None = None
    image: str | None = None
    width: int | None = None
    height: int | None = None
    unit: "Unit" = "pixel"
    pictures: list[Rectangle] = field(default_factory=list)


@dataclass(slots=True)
class Reading:
    """What a reader found in one file. `fields` are its title, language, author and the like."""

    pages: list[Page]
    fields: dict[str, Any] = field(default_factory=dict)


def lines_in(pages: Iterable[Page]) -> Iterator[Line]:
    return (line for page in pages for block in page.blocks for line in block.lines)


def rectangle(left: float, top: float, right: float, bottom: float) -> Rectangle:
    """Whole numbers within the page; no box at all for numbers that no page could have."""
    most = _LARGEST_COORDINATE
    if not (abs(left) <= most >= abs(top) and abs(right) <= most >= abs(bottom)):
        return NO_BOX
    x, y = max(round(left), 0), max(round(top), 0)
    return x, y, max(round(right) - x, 0), max(round(bottom) - y, 0)


def enclosing(boxes: Iterable[Rectangle]) -> Rectangle:
    known = [box for box in boxes if box != NO_BOX]
    if not known:
        return NO_BOX
    lefts, tops, widths, heights = zip(*known, strict=True)
    return rectangle(
        min(lefts), min(tops), max(map(add, lefts, widths)), max(map(add, tops, heights))
    )


def percent(confidence: str | None, full: int) -> int:
    """A confidence on a scale up to `full`, in percent, or -1. Some engines ignore the scale."""
    try:
        value = float(confidence or "nan")
    except ValueError:
        return -1
    if not 0 <= value <= 100:
        return -1
    return round(value * 100 / full if value <= full else value)


def line_of_words(words: Iterable[PlacedWord], box: Rectangle, closed: Container[int] = ()) -> Line:
    """A line of these words. No space stands before those whose positions are `closed`."""
    line, texts, end = Line("", box), [], 0
    for position, (text, word_box, confidence, italic) in enumerate(words):
        if text:
            spaced = end > 0 and position not in closed
            texts.append(f" {text}" if spaced else text)
            before, start = end, end + spaced
            end = start + len(text)
            line.words.append((start, end, word_box, confidence))
            if italic:
                runs_on = line.italics[-1:] and line.italics[-1][1] == before
                line.italics.append((line.italics.pop()[0] if runs_on else start, end))
    line.text = "".join(texts)
    if box == NO_BOX:
        line.box = enclosing(word[2] for word in line.words)
    return line


def pages_of_text(text: str) -> list[Page]:
    """Plain text, in which form feeds part pages and blank lines part blocks."""
    if text.count("\f") > MAX_PAGES:
        raise TooLargeError(f"A text has more than the limit of {MAX_PAGES:,} pages.")
    pages = []
    for sheet in text.removesuffix("\n").removesuffix("\r").removesuffix("\f").split("\f"):
        blocks, after_blank, indent = [], True, 0
        for raw in sheet.splitlines():
            if words := raw.split():
                if after_blank:
                    blocks.append(Block([]))
                before, indent = indent, raw.index(words[0]) + raw.startswith(("\t", "\u3000"))
                blocks[-1].lines.append(Line(" ".join(words), indented=indent >= before + 2))
            after_blank = not words
        pages.append(Page(blocks))
    return pages

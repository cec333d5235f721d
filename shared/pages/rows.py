"""Printed lines as an edition reads them: each with its place, its size and the part it plays."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from pecia.shared.pages.hyphens import CONJUNCTION, broken_end
from pecia.shared.pages.lines import BODY, Lines
from pecia.shared.pages.printed import NO_BOX, Rectangle, enclosing

HEADING, SUBTITLE, VERSE, QUOTATION, ITEM = "heading", "subtitle", "verse", "quotation", "item"
CELL, HEADER_CELL, TABLE_TITLE, TITLE_PAGE = "cell", "header-cell", "table-title", "title-page"
# The roles of the running text. A row with any other is set aside.
RUNNING = (
    *(BODY, HEADING, SUBTITLE, VERSE, QUOTATION, ITEM),
    *(CELL, HEADER_CELL, TABLE_TITLE, TITLE_PAGE),
)
_OPENING_MARKS = "\"'“‘„«»([¿¡—– "


class Word(NamedTuple):
    """`excess` is how much wider it is than its letters account for."""

    left: float
    right: float
    excess: float = 0.0


@dataclass(slots=True, eq=False)
class Row:
    """Lengths are in units of the book's usual distance between lines, and 0 without boxes.

    marks     a byte for each character, which goes wherever that does; or empty
    words     one for each word of `text`, or none
    y         the baseline, from the top of the page
    size      of its type, where that of the running text is 1
    indent    from its column's opening margin; `slack` is what it leaves before the other
    gap       from the baseline above; None at the top of a column and under a picture
    begins    the evidence that a block begins with it, roughly in log odds
    new_line  whether it begins a line of verse within a stanza
    early     whether it starts with a capital after a short line
    suspect   whether it may be a caption or specks
    call      for a note, the row and offset of its mark; `sureness` is the evidence for that
    picture   for a caption, the box of its picture
    doubt     why a reviewer should look at it
    """

    text: str
    page: int
    role: str = BODY
    level: int = 0
    apart: bool = False
    marks: bytes = b""
    box: Rectangle = NO_BOX
    words: Sequence[Word] = ()
    left: float = 0.0
    right: float = 0.0
    y: float = 0.0
    size: float = 1.0
    column: int = 0
    indent: float = 0.0
    slack: float = 0.0
    gap: float | None = None
    begins: float = 0.0
    new_line: bool = False
    early: bool = False
    suspect: bool = False
    call: "tuple[Row, int] | None" = field(default=None, repr=False)
    sureness: float = 0.0
    picture: Rectangle | None = None
    doubt: str = ""

    @property
    def initial(self) -> str:
        return self.text.lstrip(_OPENING_MARKS)[:1]

    @property
    def centred(self) -> bool:
        width = self.indent + self.right - self.left + self.slack
        least = min(self.indent, self.slack)
        return least > 0.4 and abs(self.indent - self.slack) < min(0.1 * width, least)

    def spaces(self) -> list[float]:
        """The distance between each word and the next."""
        return [b.left - a.right for a, b in zip(self.words, self.words[1:], strict=False)]

    def rewrite(self, start: int, end: int, text: str = "") -> None:
        self.text = self.text[:start] + text + self.text[end:]
        if self.marks:
            kept = self.marks[start : start + 1] or self.marks[-1:]
            self.marks = self.marks[:start] + kept * len(text) + self.marks[end:]
        if len(self.words) != self.text.count(" ") + 1:
            self.words = ()

    def part(self, first: int, end: int) -> "Row":
        """Some of its words as a row."""
        texts = self.text.split(" ")
        start, text = sum(len(one) + 1 for one in texts[:first]), " ".join(texts[first:end])
        row = replace(self, text=text, marks=self.marks[start:][: len(text)])
        if words := self.words[first:end]:
            row.words, row.left, row.right = words, words[0].left, words[-1].right
            row.indent += row.left - self.left
            row.slack += self.right - row.right
        return row


def joined(rows: Sequence[Row], *, whole_words: bool = True) -> Row:
    """One row of several. With `whole_words`, a word broken between two of them is mended."""
    row = replace(rows[0], box=enclosing(one.box for one in rows))
    for other in rows[1:]:
        goes_on = whole_words and other.text[0].islower() and not CONJUNCTION.match(other.text)
        broken = broken_end(row.text) if goes_on else None
        kept, space = (len(row.text) - len(broken[1]), "") if broken else (len(row.text), " ")
        row.text = row.text[:kept] + space + other.text
        row.marks = row.marks[:kept] + other.marks[: len(space)] + other.marks
        row.words = [*row.words, *other.words]
        row.right = max(row.right, other.right)
    if len(row.words) != row.text.count(" ") + 1:
        row.words = ()
    return row


def rows_of(lines: Lines, marks: Sequence[bytes]) -> list[Row]:
    """`marks` has each line's, or is empty."""
    columns = (lines.texts, lines.pages, lines.roles, lines.levels, lines.apart)
    return list(map(Row, *columns, marks or [b""] * len(lines.texts)))


def by_page(rows: Iterable[Row]) -> Iterator[list[Row]]:
    return (list(page) for _, page in groupby(rows, lambda row: row.page))


def by_column(rows: Iterable[Row]) -> Iterator[list[Row]]:
    return (list(column) for _, column in groupby(rows, lambda row: (row.page, row.column)))


def in_body(rows: Iterable[Row]) -> list[Row]:
    """Those that have been given no other part so far."""
    return [row for row in rows if row.role == BODY]

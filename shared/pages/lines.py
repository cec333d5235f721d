"""A document's printed lines in one sequence, which is how rules about pages read them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, groupby
from math import inf

from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.layout import BOX_NUMBERS, Layout, Role
from pecia.shared.pages.fitted import WIDEST_LINE
from pecia.shared.pages.printed import Page, pages_of_text

BODY: Role = "paragraph"
HEAD: Role = "header"
NUMBER: Role = "page-number"
CAPTION: Role = "caption"
NOTE: Role = "footnote"
# What printers set around a page number.
ORNAMENTS = " \t()[]{}<>.,-–—*|·•"


@dataclass
class Lines:
    """Each list has an entry for each line, except that `labels` has one for each page.

    apart    whether a blank line, an indent or a new block sets the line off from the last
    pages    each line's index in `labels`
    cells    for a line that was typed with tabs or wide spaces, the words in each of its parts
    """

    labels: list[str | None]
    texts: list[str] = field(default_factory=list)
    apart: list[bool] = field(default_factory=list)
    roles: list[Role] = field(default_factory=list)
    levels: list[int] = field(default_factory=list)
    pages: list[int] = field(default_factory=list)
    cells: dict[str, list[int]] = field(default_factory=dict)

    @cached_property
    def measure(self) -> float:
        """The length of a full line; infinite if the lines are whole paragraphs."""
        lengths = sorted(map(len, self.texts))
        most = 0.6 * sum(lengths)
        sums = zip(lengths, accumulate(lengths), strict=True)
        full = next((length for length, so_far in sums if so_far >= most), inf)
        return inf if full > WIDEST_LINE or len(lengths) == 1 else full

    def by_page(self, roles: Collection[str]) -> list[list[int]]:
        """The lines that have one of these roles, for each page that has any."""
        kept = (index for index, role in enumerate(self.roles) if role in roles)
        return [list(page) for _, page in groupby(kept, self.pages.__getitem__)]

    def mark(self, index: int, role: Role) -> None:
        """Give a line a role, unless the file gave it one."""
        if self.roles[index] == BODY:
            self.roles[index] = role


def lines_of(document: Document) -> Lines:
    """Any document's lines as they were printed, with their hyphens."""
    if document.layout and document.layout.lines.starts:
        return _laid_out(document.text, document.layout)
    return lines_of_pages(pages_of_text(document.text))


def lines_of_pages(pages: Sequence[Page]) -> Lines:
    lines = Lines([page.label for page in pages])
    for position, page in enumerate(pages):
        for block in page.blocks:
            own = [line for line in block.lines if line.text]
            lines.texts += [line.text for line in own]
            lines.apart += [line.indented or line is own[0] for line in own]
            lines.roles += [block.role] * len(own)
            lines.levels += [block.level] * len(own)
            lines.pages += [position] * len(own)
            if block.role == NUMBER and own and not lines.labels[position]:
                lines.labels[position] = own[0].text.strip(ORNAMENTS) or None
    return lines


def _laid_out(text: str, layout: Layout) -> Lines:
    given, blocks = layout.lines, layout.lines.blocks
    spans = zip(given.starts, given.ends, given.hyphens, strict=True)
    return Lines(
        labels=[page.label for page in layout.pages],
        texts=[text[start:end] + hyphen for start, end, hyphen in spans],
        apart=[
            not at or block != blocks[at - 1] or _is_indented(given.boxes, at)
            for at, block in enumerate(blocks)
        ],
        roles=[layout.blocks.roles[block] for block in blocks],
        levels=[layout.blocks.levels[block] for block in blocks],
        pages=list(given.pages),
    )


def _is_indented(boxes: list[int], at: int) -> bool:
    """Whether a line starts at least half its height to the right of both its neighbours."""
    three = boxes[(at - 1) * BOX_NUMBERS : (at + 2) * BOX_NUMBERS]
    lefts, _, widths, heights = (three[number::BOX_NUMBERS] for number in range(BOX_NUMBERS))
    return len(lefts) == 3 and all(widths) and lefts[1] - max(lefts[::2]) > heights[1] / 2

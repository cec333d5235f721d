"""From printed pages to the stored text and its layout."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from pecia.shared.contracts.layout import (
    BOX_NUMBERS,
    NO_CONFIDENCE,
    Layout,
    LayoutLoci,
    LayoutPage,
    Role,
)
from pecia.shared.pages.fitted import MOST_ASIDES, MOST_UNMARKED_ASIDES, SHORT_LINE
from pecia.shared.pages.hyphens import CONJUNCTION, Spellings, broken_end, word_start
from pecia.shared.pages.lines import Lines, lines_of_pages
from pecia.shared.pages.printed import FURNITURE, NO_BOX, Line, Page, Rectangle
from pecia.shared.text.characters import BREAK_MARKS

_RUNNING_TEXT = ("paragraph", "heading", "verse")


@dataclass(slots=True)
class _Placed:
    line: Line
    page: int
    block: int
    role: Role
    hyphen: str = ""
    joint: str | None = None
    rest: int | None = None  # The line that must come next, as it ends this one's last word.
    start: int = -1


def assemble(pages: Sequence[Page], *, as_printed: bool) -> tuple[str, Layout]:
    """The text has a line break between lines and a blank line between blocks.

    Where lines are `as_printed`, a broken word is made whole by running its two lines together.
    Whatever stood between them, such as a running head, follows the second.
    """
    lines, layout = lines_of_pages(pages), Layout()
    if as_printed:
        from pecia.shared.pages.furniture import mark_furniture

        mark_furniture(lines)
    placed = _flatten(pages, lines, layout)
    _find_joins(placed, as_printed)
    text = _write(placed)
    _describe(placed, layout)
    _describe_loci(placed, layout.loci)
    return text, layout


def _flatten(pages: Sequence[Page], lines: Lines, layout: Layout) -> list[_Placed]:
    placed: list[_Placed] = []
    blocks, roles = layout.blocks, iter(lines.roles)
    latest: dict[Role, int] = {}
    for position, page in enumerate(pages):
        layout.pages.append(
            LayoutPage(
                label=lines.labels[position],
                image=page.image,
                width=page.width,
                height=page.height,
                unit=page.unit,
                pictures=[number for box in page.pictures for number in box],
            )
        )
        for block in page.blocks:
            continued = block.continued
            # A line that was found to be furniture parts its block.
            for role, own in groupby(
                (one for one in block.lines if one.text), lambda _: next(roles)
            ):
                if not continued or role not in latest or role != block.role:
                    latest[role] = len(blocks.roles)
                    blocks.roles.append(role)
                    blocks.levels.append(block.level)
                placed.extend(_Placed(one, position, latest[role], role) for one in own)
                continued &= role != block.role
    return placed


def _find_joins(placed: list[_Placed], as_printed: bool) -> None:
    spellings = None
    taken = set()
    for at, one in enumerate(placed):
        line = one.line
        broken = broken_end(line.text) if as_printed or line.joint == "" else None
        if not broken and line.joint is None:
            continue
        rest = _rest_of_word(placed, at) if line.joint is None else _next_in_block(placed, at)
        if rest is None or rest in taken:
            continue
        taken.add(rest)
        one.rest, one.joint = rest, line.joint
        after = word_start(placed[rest].line.text)
        if not broken or not after or (line.joint is None and CONJUNCTION.match(after)):
            continue
        before, hyphen = broken
        one.joint = ""
        if hyphen[-1] in BREAK_MARKS:
            keep = False
        elif line.whole_word:
            keep = f"{before}-" in line.whole_word
        else:
            spellings = spellings or Spellings(other.line.text for other in placed)
            keep = spellings.keeps_hyphen(before, after)
        one.hyphen = "" if keep else hyphen


def _next_in_block(placed: list[_Placed], at: int) -> int | None:
    ahead = range(at + 1, min(at + MOST_ASIDES, len(placed)))
    return next((other for other in ahead if placed[other].block == placed[at].block), None)


def _rest_of_word(placed: list[_Placed], at: int) -> int | None:
    """The line that holds the second part of the word broken at the end of line `at`."""
    one, unmarked = placed[at], 0
    if one.role in FURNITURE:
        return None
    for position in range(at + 1, min(at + MOST_ASIDES, len(placed))):
        other = placed[position]
        if other.role != one.role and not (
            other.role in _RUNNING_TEXT and one.role in _RUNNING_TEXT
        ):
            continue
        text = other.line.text
        opening = word_start(text)
        short = len(text) < SHORT_LINE * len(one.line.text)
        if opening and other.block == one.block and not unmarked:
            return position
        # Across blocks only the case of the first letter tells. Hebrew has none, so length must.
        if opening[:1].islower() or (opening and not opening[0].isupper() and not short):
            return position
        unmarked += 1
        if unmarked > MOST_UNMARKED_ASIDES or not (short or text.isupper()):
            break
    return None


def _write(placed: list[_Placed]) -> str:
    parts: list[str] = []
    length, previous = 0, None
    for first in placed:
        one: _Placed | None = first
        while one and one.start < 0:
            if previous:
                joint = previous.joint
                if joint is None:
                    joint = "\n" if previous.block == one.block else "\n\n"
                parts.append(joint)
                length += len(joint)
            text = one.line.text.removesuffix(one.hyphen)
            parts.append(text)
            one.start = length
            length += len(text)
            previous, one = one, None if one.rest is None else placed[one.rest]
    return "".join(parts)


def _describe(placed: list[_Placed], layout: Layout) -> None:
    lines, words = layout.lines, layout.words
    starts, ends, boxes, confidences = words.starts, words.ends, words.boxes, words.confidences
    for position, one in enumerate(placed):
        line, offset = one.line, one.start
        length = len(line.text) - len(one.hyphen)
        lines.starts.append(offset)
        lines.ends.append(offset + length)
        lines.hyphens.append(one.hyphen)
        lines.pages.append(one.page)
        lines.blocks.append(one.block)
        lines.boxes.extend(line.box)
        for start, end, box, confidence in line.words:
            if start < length:
                starts.append(offset + start)
                ends.append(offset + (end if end < length else length))
                boxes.extend(box)
                confidences.append(confidence)
        words.lines.extend([position] * (len(starts) - len(words.lines)))
        for spans, own in (
            (layout.italics, line.italics),
            (layout.hidden, line.hidden),
            (layout.quotations, [(0, length)] if line.quoted else ()),
        ):
            for start, end in own:
                if start < length:
                    spans.starts.append(offset + start)
                    spans.ends.append(offset + min(end, length))
    for column in (lines.boxes, boxes):
        if not any(column):
            column.clear()
    if max(confidences, default=NO_CONFIDENCE) == NO_CONFIDENCE:
        confidences.clear()


def _describe_loci(placed: list[_Placed], loci: LayoutLoci) -> None:
    """A part that goes on over several lines has one entry."""
    latest = ""
    for one in sorted((one for one in placed if one.line.loci), key=lambda one: one.start):
        length = len(one.line.text) - len(one.hyphen)
        for (start, name), (end, _) in pairwise([*one.line.loci, (length, "")]):
            if name and name != latest:
                loci.names.append(name.strip())
                loci.starts.append(one.start + min(start, length))
                loci.ends.append(0)
            if latest := name:
                loci.ends[-1] = one.start + min(end, length)


def box_at(boxes: list[int], position: int) -> Rectangle:
    if not boxes:
        return NO_BOX
    x, y, width, height = boxes[position * BOX_NUMBERS : (position + 1) * BOX_NUMBERS]
    return x, y, width, height

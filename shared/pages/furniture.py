"""Page numbers and catchwords, where the file does not mark them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from pecia.shared.contracts.layout import Role
from pecia.shared.pages.hyphens import HYPHENS
from pecia.shared.pages.printed import FURNITURE, Block, Line, Page

# A running head or a foot may take up two lines.
_EDGE_LINES = 2
_LONGEST_HEAD = 70
# A number is believed if a page at most this far away continues its sequence.
_NEIGHBOURHOOD = 4
_ORNAMENTS = " \t()[]{}<>.,-–—*|·•"
_ROMAN = re.compile(r"(?=.)c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}

# Whether a number is Roman, and how far it is ahead of its page's position.
Numbering = tuple[bool, int]


def mark_furniture(pages: Sequence[Page]) -> None:
    """Give pages their printed numbers, and the lines that hold them their roles."""
    _number_pages(pages)
    for page, following in pairwise(pages):
        _mark_catchword(page, following)


def _number_pages(pages: Sequence[Page]) -> None:
    offers = [dict(_numbers(page, position)) for position, page in enumerate(pages)]
    last: tuple[int, Numbering] | None = None
    for position, (page, offered) in enumerate(zip(pages, offers, strict=True)):
        for block in page.blocks:
            if block.role == "page-number" and block.lines and not page.label:
                page.label = block.lines[0].text.strip(_ORNAMENTS) or None
        near = offers[max(position - _NEIGHBOURHOOD, 0) : position + _NEIGHBOURHOOD + 1]
        for sequence, (label, line, role) in offered.items():
            alone = len(pages) == 1 and role == "page-number" and not sequence[0]
            if not alone and sum(sequence in other for other in near) < 2:
                continue
            page.label = page.label or label
            _set_role(page, line, role)
            # Pages between two of one sequence have their numbers too, misread or unprinted.
            if last and last[1] == sequence and not sequence[0]:
                for between in range(last[0] + 1, position):
                    pages[between].label = pages[between].label or str(between + sequence[1])
            last = position, sequence
            break


def _numbers(page: Page, position: int) -> Iterator[tuple[Numbering, tuple[str, Line, Role]]]:
    """Each number at either end of the page's first and last lines."""
    lines = [(line, block.role) for block in page.blocks for line in block.lines]
    edges: list[tuple[Role, list[tuple[Line, Role]]]] = [
        ("footer", lines[-_EDGE_LINES:]),
        ("header", lines[:_EDGE_LINES]),
    ]
    for edge, candidates in edges:
        for line, role in candidates:
            if len(line.text) > _LONGEST_HEAD or (role != "paragraph" and role not in FURNITURE):
                continue
            words = line.text.strip(_ORNAMENTS).split()
            for word in dict.fromkeys(words[:1] + words[-1:]):
                label = word.strip(_ORNAMENTS)
                # A capital I or V in a line of words is far more often a word or a chapter.
                if value := _value(label.lower() if len(words) == 1 else label):
                    sequence = not label.isdecimal(), value - position
                    yield sequence, (label, line, "page-number" if len(words) == 1 else edge)


def _value(label: str) -> int:
    if label.isdecimal():
        return int(label) if len(label) <= 5 else 0
    if not _ROMAN.fullmatch(label):
        return 0
    values = [_ROMAN_VALUES[letter] for letter in label]
    return sum(-one if one < after else one for one, after in pairwise([*values, 0]))


def _mark_catchword(page: Page, following: Page) -> None:
    """A lone word at the foot, which the next page begins with, was a guide for the binder."""
    lines, next_lines = _body(page), _body(following)
    if len(lines) < 2 or " " in (word := lines[-1].text.rstrip(HYPHENS)) or not word:
        return
    for line in next_lines[:_EDGE_LINES]:
        opening = line.text.partition(" ")[0]
        if opening == word or (word != lines[-1].text and opening.startswith(word)):
            _set_role(page, lines[-1], "catchword")


def _body(page: Page) -> list[Line]:
    return [line for block in page.blocks if block.role == "paragraph" for line in block.lines]


def _set_role(page: Page, line: Line, role: Role) -> None:
    """Move a line of a paragraph into a block of its own."""
    for position, block in enumerate(page.blocks):
        at = next((at for at, one in enumerate(block.lines) if one is line), None)
        if at is not None and block.role == "paragraph":
            before = replace(block, lines=block.lines[:at])
            parts = [before, Block([line], role), Block(block.lines[at + 1 :])]
            page.blocks[position : position + 1] = [part for part in parts if part.lines]
            return

"""An edition's blocks. They lie in one flat sequence, and neighbours make up the larger things."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pecia.shared.contracts.editions import BlockKind

CELLS: tuple[BlockKind, ...] = ("cell", "header-cell")
# These belong with the block after them.
INTRODUCING: tuple[BlockKind, ...] = ("heading", "subtitle", "speaker", "table-title")


class Block(NamedTuple):
    """It runs from its first word to the next block.

    level    a heading's or an item's depth from 1, or a cell's column from 1; otherwise 0

    A subtitle is part of the heading before it. A speaker names who says the blocks after it. A
    verse is a stanza, whose lines end in line breaks. An item begins with its printed number or
    bullet. An empty cell has no block, and a row ends where the columns stop rising.
    """

    first: int
    kind: BlockKind
    level: int


def begins_row(before: Block, cell: Block) -> bool:
    return before.kind not in CELLS or cell.level <= before.level


def go_together(before: Block, block: Block) -> bool:
    """Whether two neighbours are parts of one table, list or quotation."""
    if block.kind in CELLS:
        return before.kind in (*CELLS, "table-title")
    return block.kind == before.kind and block.kind in ("item", "quotation")


def endings(blocks: Sequence[Block]) -> dict[int, str]:
    """What follows each block but the last in plain text, by the number of its last word."""
    return {block.first - 1: _between(before, block) for before, block in pairwise(blocks)}


def _between(before: Block, block: Block) -> str:
    if block.kind in CELLS:
        if not begins_row(before, block):
            return "\t" * (block.level - before.level)
        return ("\n" if go_together(before, block) else "\n\n") + "\t" * (block.level - 1)
    return "\n" if before.kind == "speaker" or before.kind == block.kind == "item" else "\n\n"

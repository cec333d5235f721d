"""Fold a corpus as the options ask, into memory or onto disk."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pecia.services.alignment.passages.boilerplate import without_boilerplate
from pecia.shared.compute.arrays import Int64s
from pecia.shared.compute.parallel import batches
from pecia.shared.compute.workspace import IN_MEMORY, Workspace, gather
from pecia.shared.contracts.folding import FoldingOptions
from pecia.shared.contracts.passages import MatchOptions
from pecia.shared.progress import listening, report
from pecia.shared.text.folding import Folded, folding, join
from pecia.shared.text.held import HeldText

# Boilerplate is sought in this many characters at a time, so it must not depend on the memory.
_BATCH = 1 << 21

Columns = tuple[NDArray[Any], ...]
# A block, the folded batches that reach into it, and the rows that each gives it.
_Pieces = tuple[range, list[Columns], Int64s]


def fold_for_matching(
    texts: Sequence[HeldText], options: MatchOptions, space: Workspace = IN_MEMORY
) -> Folded:
    report("Folding")
    ocr = options.preset == "newspapers" and options.profile == "default"
    how = FoldingOptions(
        profile="ocr" if ocr else options.profile, equivalences=options.equivalences
    )
    if not (space.folder or options.boilerplate):
        return folding(how).fold([text[:] for text in texts])
    runs = batches([len(text) + 1 for text in texts], _BATCH) or [range(0)]
    task = partial(_fold_batch, how, options.boilerplate, space)
    parts = space.map(task, [texts[run.start : run.stop] for run in runs], "Folding")
    return _join_on_disk(parts, space) if space.folder else join(parts)


def _fold_batch(
    how: FoldingOptions, boilerplate: list[str], space: Workspace, texts: Sequence[HeldText]
) -> Folded:
    folded = folding(how).fold([*boilerplate, *(text[:] for text in texts)])
    if boilerplate:
        with listening(None):
            folded = without_boilerplate(folded, len(boilerplate))
    letters, breaks, starts, ends = map(space.keep, _columns(folded))
    return Folded(letters, breaks, starts, ends, folded.bounds)


def _join_on_disk(parts: list[Folded], space: Workspace) -> Folded:
    bounds = np.cumsum(np.concatenate([[0], *(np.diff(one.bounds) for one in parts)]))
    empty = (space.empty(int(bounds[-1]), column.dtype) for column in _columns(parts[0]))
    columns = letters, breaks, starts, ends = tuple(empty)
    firsts = np.cumsum([0, *(len(one.letters) for one in parts)])

    def pieces_of(block: range) -> _Pieces:
        low, high = firsts.searchsorted([block[0], block[-1]], side="right") - [1, 0]
        cuts = np.array([block.start, block.stop]) - firsts[low:high, None]
        return block, list(map(_columns, parts[low:high])), cuts.clip(0)

    space.map(partial(_fill, columns), list(map(pieces_of, space.blocks(len(letters)))), "Folding")
    space.discard(column for one in parts for column in _columns(one))
    return Folded(letters, breaks, starts, ends, bounds)


def _fill(whole: Columns, pieces: _Pieces) -> None:
    block, parts, cuts = pieces
    for column, runs in zip(whole, zip(*parts, strict=True), strict=True):
        column[block.start : block.stop] = gather(runs, cuts)


def _columns(folded: Folded) -> Columns:
    return folded.letters, folded.breaks, folded.starts, folded.ends

"""Fold a corpus as the options ask, into memory or onto disk, and find its letters again.

The offsets of all letters would be the largest arrays of a search. It is quicker to fold the texts
that have matches once more than to fill that memory.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pecia.services.alignment.passages.boilerplate import NO_CUTS, before_cuts, cut_boilerplate
from pecia.shared.compute.arrays import Int64s
from pecia.shared.compute.parallel import batches, parallel_stream
from pecia.shared.compute.workspace import IN_MEMORY, Workspace, gather
from pecia.shared.contracts.folding import FoldingOptions
from pecia.shared.contracts.passages import MatchOptions
from pecia.shared.progress import listening, report
from pecia.shared.sequences.matching import character_offsets
from pecia.shared.text.folding import Folded, folding, join_as_they_come
from pecia.shared.text.held import HeldText

# Boilerplate is sought in this many characters at a time, so it must not depend on the memory.
_BATCH = 1 << 21
# As much as is folded in one go.
_SMALL_BATCH = 1 << 18

Columns = tuple[NDArray[Any], ...]
# A block, the folded batches that reach into it, and the rows that each gives it.
_Pieces = tuple[range, list[Columns], Int64s]


@dataclass(frozen=True)
class Prepared:
    """`folded` has no offsets. `cuts` are those of `cut_boilerplate`."""

    folded: Folded
    texts: Sequence[HeldText]
    how: FoldingOptions
    cuts: Int64s
    space: Workspace

    def offsets(self, texts: Int64s, spans: Int64s) -> Int64s:
        """Spans of letters, each in the text of that number, as spans of its characters."""
        numbers = texts.ravel()
        if not len(numbers):
            return spans
        letters, order = before_cuts(self.cuts, numbers, spans.reshape(-1, 2)), numbers.argsort()
        firsts = np.flatnonzero(np.diff(numbers[order], prepend=-1, append=-1))
        needed = [self.texts[number] for number in numbers[order[firsts[:-1]]].tolist()]
        tasks = [
            (
                needed[run.start : run.stop],
                np.diff(firsts[run.start : run.stop + 1]),
                letters[order[firsts[run.start] : firsts[run.stop]]],
            )
            for run in _batches(needed, _BATCH if self.space.folder else _SMALL_BATCH)
        ]
        offsets = np.empty_like(letters)
        offsets[order] = np.concatenate(self.space.map(partial(_offsets_in, self.how), tasks))
        return offsets.reshape(spans.shape)


def folding_for(options: MatchOptions) -> FoldingOptions:
    ocr = options.preset == "newspapers" and options.profile == "default"
    profile = "ocr" if ocr else options.profile
    return FoldingOptions(profile=profile, equivalences=options.equivalences)


def fold_for_matching(
    texts: Sequence[HeldText], options: MatchOptions, space: Workspace = IN_MEMORY
) -> Prepared:
    report("Folding")
    how = folding_for(options)
    runs = _batches(texts, _BATCH if space.folder or options.boilerplate else _SMALL_BATCH)
    tasks = [texts[run.start : run.stop] for run in runs]
    task, cuts = partial(_fold_batch, how, options.boilerplate, space), [NO_CUTS]

    def noted(run: range, result: tuple[Folded, Int64s]) -> Folded:
        cuts.append(result[1] + np.array([run.start, 0, 0]))
        return result[0]

    if space.folder:
        folded = _join_on_disk(list(map(noted, runs, space.map(task, tasks, "Folding"))), space)
    else:
        parts = map(noted, runs, parallel_stream(task, tasks))
        folded = join_as_they_come(parts, sum(map(len, texts)))
    return Prepared(folded, texts, how, np.concatenate(cuts), space)


def _batches(texts: Sequence[HeldText], size: int) -> list[range]:
    return batches([len(text) + 1 for text in texts], size) or [range(0)]


def _fold_batch(
    how: FoldingOptions, boilerplate: list[str], space: Workspace, texts: Sequence[HeldText]
) -> tuple[Folded, Int64s]:
    folded = folding(how).fold([*boilerplate, *(text[:] for text in texts)], offsets=False)
    cuts = NO_CUTS
    if boilerplate:
        with listening(None):
            folded, cuts = cut_boilerplate(folded, len(boilerplate))
    letters, breaks = map(space.keep, _columns(folded))
    return replace(folded, letters=letters, breaks=breaks), cuts


def _offsets_in(how: FoldingOptions, task: tuple[list[HeldText], Int64s, Int64s]) -> Int64s:
    """For some texts, the number of spans in each, and those spans."""
    texts, counts, spans = task
    folded = folding(how).fold([text[:] for text in texts])
    return character_offsets(folded, np.arange(len(texts)).repeat(counts), spans)


def _join_on_disk(parts: list[Folded], space: Workspace) -> Folded:
    bounds = np.cumsum(np.concatenate([[0], *(np.diff(one.bounds) for one in parts)]))
    empty = (space.empty(int(bounds[-1]), column.dtype) for column in _columns(parts[0]))
    columns = letters, breaks = tuple(empty)
    firsts = np.cumsum([0, *(len(one.letters) for one in parts)])

    def pieces_of(block: range) -> _Pieces:
        low, high = firsts.searchsorted([block[0], block[-1]], side="right") - [1, 0]
        cuts = np.array([block.start, block.stop]) - firsts[low:high, None]
        return block, list(map(_columns, parts[low:high])), cuts.clip(0)

    space.map(partial(_fill, columns), list(map(pieces_of, space.blocks(len(letters)))), "Folding")
    space.discard(column for one in parts for column in _columns(one))
    return replace(parts[0], letters=letters, breaks=breaks, bounds=bounds)


def _fill(whole: Columns, pieces: _Pieces) -> None:
    block, parts, cuts = pieces
    for column, runs in zip(whole, zip(*parts, strict=True), strict=True):
        column[block.start : block.stop] = gather(runs, cuts)


def _columns(folded: Folded) -> Columns:
    return folded.letters, folded.breaks

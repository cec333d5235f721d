"""Do again, on freshly gathered families, what people have done to earlier ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pecia.services.alignment.families.spans import NONE, heirs_of, on_line, pieces_of, unpaired
from pecia.shared.compute.arrays import Bools, Int64s
from pecia.shared.contracts.families import EditKind

# Copies of one text share about as much with each other, so a small lead means nothing.
_CLEARLY = 1.2


@dataclass(frozen=True)
class Edit:
    """The copies that were `moved`, and the `anchors`: those that they joined, or in a split left.

    Both are spans on the line.
    """

    kind: EditKind
    moved: Int64s
    anchors: Int64s

    def numbered(self, numbers: Int64s) -> "Edit":
        """With `numbers[d]` for each document `d`."""

        def renumbered(spans: Int64s) -> Int64s:
            documents, offsets = unpaired(spans)
            return on_line(numbers[documents[:, 0]], offsets)

        return replace(self, moved=renumbered(self.moved), anchors=renumbered(self.anchors))


def after_edits(
    copies: Int64s, groups: Int64s, matches: Int64s, edits: Sequence[Edit]
) -> tuple[Int64s, Bools]:
    """The groups after the edits, oldest first, and which copies these name."""
    edited = np.zeros(len(copies), bool)
    if not edits:
        return groups, edited
    groups, pieces = groups.copy(), pieces_of(matches, copies)
    named = [spans for edit in edits for spans in (edit.moved, edit.anchors)]
    heirs = np.split(heirs_of(np.concatenate(named), copies), np.cumsum(list(map(len, named))))
    for number, edit in enumerate(edits):
        moved, anchors = (np.setdiff1d(rows, NONE) for rows in heirs[2 * number : 2 * number + 2])
        anchors = np.setdiff1d(anchors, moved)
        if not len(moved) or not len(anchors):
            continue
        edited[moved] = edited[anchors] = True
        source, target = (np.bincount(groups[rows]).argmax() for rows in (moved, anchors))
        if edit.kind == "merge":
            groups[groups == source] = target
        elif edit.kind == "move":
            edited[groups == source] = True
            groups[moved] = target
        elif source == target:
            # A copy found since goes with the side that it shares more with, copy for copy.
            near = pieces[(groups[pieces.rows] == source).all(axis=1)].both_ways()
            to_moved, to_anchors = (
                np.bincount(
                    near.rows[:, 0], near.shared() * np.isin(near.rows[:, 1], rows), len(copies)
                )
                / len(rows)
                for rows in (moved, anchors)
            )
            leaving = to_moved > _CLEARLY * to_anchors
            leaving[moved], leaving[anchors] = True, False
            groups[leaving] = groups.max() + 1
        else:
            groups[moved[groups[moved] == target]] = source
    return groups, edited

"""One segment, without the documents that were deleted since it was built."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Int32s, Int64s, UInt16s
from pecia.shared.segments.layout import Columns
from pecia.shared.segments.offsets import unpack_marks
from pecia.shared.segments.tree import children, descend, find_grams, leaves
from pecia.shared.text.folding import Folded


class Nodes(NamedTuple):
    """Nodes of one segment's tree. Widths include the leaves of deleted documents."""

    firsts: Int64s
    widths: Int64s


class Leaves(NamedTuple):
    """Occurrences: of which node, in which document, and at which of its letters."""

    nodes: Int32s
    documents: Int32s
    places: Int32s


def field_bits(letters: int) -> int:
    """The bits that a rank or a width takes in a slot."""
    return letters.bit_length()


class Segment:
    def __init__(self, columns: Columns, live: Bools) -> None:
        self.columns = columns
        self.live = live
        self._whole = bool(live.all())

    @cached_property
    def _dead_ranks(self) -> Int64s:
        dead = np.repeat(~self.live, np.diff(self.columns.bounds))
        return np.flatnonzero(dead[self.columns.suffixes])

    def counts(self, nodes: Nodes) -> Int64s:
        """How many leaves of live documents each node has."""
        if self._whole:
            return nodes.widths
        ends = self._dead_ranks.searchsorted(nodes.firsts + nodes.widths)
        return nodes.widths - ends + self._dead_ranks.searchsorted(nodes.firsts)

    def descend(self, text: UInt16s, starts: Int64s, depth: int) -> Nodes:
        """`[i, n]` is the node of `n` letters from `starts[i]`."""
        nodes = Nodes(*np.zeros((2, len(starts), depth + 1), np.int64))
        descend(self.columns.letters, self.columns.suffixes, text, starts, *nodes)
        return nodes

    def grams(self, text: UInt16s, hashes: Int64s) -> Nodes:
        nodes = Nodes(*np.zeros((2, len(hashes)), np.int64))
        letters, suffixes = self.columns.letters, self.columns.suffixes
        if len(suffixes):
            bits = field_bits(len(letters))
            find_grams(letters, suffixes, self.columns.slots, bits, text, hashes, *nodes)
        return nodes

    def children(self, first: int, width: int, depth: int) -> tuple[UInt16s, Nodes]:
        """The letters that follow a node's n-gram, with 0 for a document's end, and their nodes."""
        letters, suffixes = self.columns.letters, self.columns.suffixes
        firsts = np.empty(min(width, 1 << 16), np.int64)
        firsts = firsts[: children(letters, suffixes, first, first + width, depth, firsts)]
        return letters[suffixes[firsts] + depth], Nodes(
            firsts, np.diff(firsts, append=first + width)
        )

    def leaves(self, nodes: Nodes) -> Int32s:
        """The rows of `Leaves`."""
        out = np.empty((3, nodes.widths.sum()), np.int32)
        suffixes, owners, bounds = self.columns.suffixes, self.columns.owners, self.columns.bounds
        return out[:, : leaves(suffixes, owners, bounds, self.live, *nodes, out)]

    def folded(self, first: int, last: int) -> Folded:
        """Letters `first:last` of the segment, all in one document, with their offsets in it."""
        columns, size = self.columns, last - first
        unpacked = np.empty(size, np.uint8), np.empty(size, np.int32), np.empty(size, np.int32)
        if size:
            landmark = int(columns.landmarks.searchsorted(first, "right")) - 1
            landmarks = columns.landmarks, columns.landmark_starts, columns.landmark_ends
            unpack_marks(columns.marks, *landmarks, landmark, first, *unpacked)
        return Folded(columns.letters[first:last], *unpacked, np.array([0, size]))

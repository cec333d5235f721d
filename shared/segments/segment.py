"""One segment, without the documents that were deleted since it was built."""

import mmap
import threading
from functools import cached_property

import numpy as np

from pecia.shared.compute.arrays import Bools, Int32s, Int64s, UInt16s
from pecia.shared.compute.machine import fair_share
from pecia.shared.segments.codes import PADDING, Coding, read_only
from pecia.shared.segments.layout import Columns
from pecia.shared.segments.offsets import bounds_of, unpack
from pecia.shared.segments.sorting import sorted_suffixes
from pecia.shared.segments.tree import Tree, find_nodes, leaves, samples_of
from pecia.shared.text.folding import Folded

# So many blocks to a document, on average, that few blocks hold the start of one.
_BLOCKS_A_DOCUMENT = 4
# A query on a smaller segment meets few pages that are not yet mapped.
_MAPPED_AHEAD_FROM = 1 << 26


class Segment:
    def __init__(self, columns: Columns, live: Bools) -> None:
        self.columns, self.live = columns, live
        self.coding = Coding(columns.alphabet)
        self.bounds = bounds_of(columns.lengths)
        self._tree = Tree(columns.codes, columns.suffixes, columns.samples)
        self._landmarks = columns.landmarks.reshape(4, -1)
        size = int(self.bounds[-1])
        self._block_shift = (size // (2 * _BLOCKS_A_DOCUMENT * len(live) + 1)).bit_length()
        blocks = np.arange(0, size, 1 << self._block_shift)
        self._owners = (self.bounds.searchsorted(blocks, "right") - 1).astype(np.int32)
        self._unmapped = size >= _MAPPED_AHEAD_FROM

    @cached_property
    def _deleted(self) -> Tree | None:
        """A tree of the deleted documents alone, whose counts are taken off the segment's."""
        if self.live.all():
            return None
        shift, gone = self.coding.shift, np.flatnonzero(~self.live)
        starts, ends = (self.bounds[one] << shift for one in (gone, gone + 1))
        parts = [self.columns.codes[start:end] for start, end in zip(starts, ends, strict=True)]
        codes = read_only(np.concatenate([*parts, np.zeros(PADDING << shift, np.uint8)]))
        suffixes = next(sorted_suffixes(codes, shift, len(codes)), np.empty(0, np.uint32))
        return Tree(codes, read_only(suffixes), read_only(samples_of(codes, shift, suffixes)))

    def map_ahead(self) -> None:
        """For a segment that is asked again: touch all its pages, if memory has room for them.

        Otherwise the first hundred queries would each wait for a thousand page faults.
        """

        def touch() -> None:
            for column in self.columns:
                column[:: mmap.PAGESIZE // column.itemsize].max(initial=0)

        if self._unmapped:
            self._unmapped = False
            if sum(column.nbytes for column in self.columns) < fair_share():
                threading.Thread(target=touch, name="mapping", daemon=True).start()

    def find(self, text: UInt16s, starts: Int64s, lengths: Int64s) -> tuple[Int64s, Int64s]:
        """Each n-gram's first rank and end, in a row, and its count in the live documents."""
        shift, sought = self.coding.shift, self.coding.sought(text)

        def look_up(tree: Tree) -> tuple[Int64s, Int64s]:
            ranks = np.empty(2 * len(starts), np.int64)
            find_nodes(*tree, shift, sought, starts, lengths, ranks)
            return ranks.reshape(-1, 2), ranks[1::2] - ranks[::2]

        ranks, counts = look_up(self._tree)
        return ranks, counts - look_up(self._deleted)[1] if self._deleted else counts

    def add_leaves(self, ranks: Int64s, wanted: Bools, base: int, out: Int32s, count: int) -> int:
        """See `tree.leaves`."""
        blocks = self._owners, self._block_shift, self.bounds
        return leaves(self.columns.suffixes, *blocks, wanted, base, ranks, out, count)

    def unpack(self, firsts: Int64s, sizes: Int64s, outs: Int64s, into: Folded) -> None:
        """Write `sizes` letters from each of these places, with their offsets, at `outs`."""
        landmarks = self._landmarks[0].searchsorted(firsts.astype(np.uint32), "right") - 1
        columns, stretches = self.columns, np.array([landmarks, firsts, sizes, outs])
        stored = columns.codes, columns.alphabet, self.coding.shift, columns.marks, self._landmarks
        unpack(*stored, stretches, into.letters, into.breaks, into.starts, into.ends)

"""A collection's segments read as one tree. No answer depends on how they are cut."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int32s, Int64s, UInt8s, UInt16s
from pecia.shared.compute.kernels import kernel
from pecia.shared.compute.parallel import parallel_map
from pecia.shared.segments.codes import DEPTH, GRAM, SORTED, letter_at
from pecia.shared.segments.segment import Segment
from pecia.shared.text.folding import Folded

# A cell is a letter, with flags for the beginning and the end of a word.
BEGINS = 1 << 16
ENDS = 1 << 17
LETTER = BEGINS - 1
# Cells read at once to confirm a long phrase, which bounds the memory.
_CELLS = 1 << 22
_LETTERS_A_TASK = 1 << 20
_GRAMS_A_TASK = 1 << 12


@dataclass(frozen=True)
class Found:
    """Some n-grams and their counts in the collection.

    `ranks` has two more axes: for each segment, the first rank of the n-gram's node and its end.
    """

    ranks: Int64s
    counts: Int64s

    @staticmethod
    def joined(parts: "Sequence[Found]") -> "Found":
        ranks = np.concatenate([part.ranks for part in parts])
        return Found(ranks, np.concatenate([part.counts for part in parts]))

    def __getitem__(self, which: Any) -> "Found":
        return Found(self.ranks[which], self.counts[which])


class Leaves(NamedTuple):
    """Occurrences: of which n-gram, in which document, and at which of its letters."""

    nodes: Int32s
    documents: Int32s
    places: Int32s

    def only(self, which: Bools | Int64s) -> "Leaves":
        at = which.nonzero()[0] if which.dtype == np.bool_ else which
        return Leaves(self.nodes.take(at), self.documents.take(at), self.places.take(at))


class Index:
    """Documents are numbered through the segments, in the order of their serials."""

    def __init__(self, segments: Sequence[Segment]) -> None:
        self.segments = segments
        columns = [segment.columns for segment in segments]
        nothing = np.empty(0, np.int64)
        self.serials: Int64s = np.concatenate([nothing, *(one.serials for one in columns)])
        self.lengths: Int64s = np.concatenate([nothing, *(one.lengths for one in columns)])
        self.live: Bools = np.concatenate([nothing > 0, *(one.live for one in segments)])
        # Each document's segment, and where in that one's letters it begins.
        counts = [len(one.serials) for one in columns]
        self._homes = np.repeat(np.arange(len(segments)), counts)
        self._origins: Int64s = np.concatenate([nothing, *(one.bounds[:-1] for one in segments)])

    @cached_property
    def size(self) -> int:
        """The letters of all live documents."""
        return int(self.lengths[self.live].sum())

    @cached_property
    def gram_count(self) -> int:
        return int(np.maximum(self.lengths[self.live] - GRAM + 1, 0).sum())

    def among(self, serials: Int64s) -> Bools:
        """Which documents are live and have one of these serials."""
        return self.live & np.isin(self.serials, serials)

    def number(self, serial: int) -> int | None:
        """The live document with this serial, if it is indexed."""
        at = int(self.serials.searchsorted(serial))
        return at if at < len(self.live) and self.serials[at] == serial and self.live[at] else None

    def best(self, scores: Float64s, allowed: Bools, limit: int) -> Int64s:
        """The allowed documents that score most above 0, the shorter of equals first."""
        found = (allowed & (scores > 0)).nonzero()[0]
        own = scores.take(found)
        if len(found) > limit:
            # Partitioning takes far longer than sorting when many scores are equal.
            kept = (own >= np.sort(own)[-limit]).nonzero()[0]
            found, own = found.take(kept), own.take(kept)
        return found.take(np.lexsort((self.lengths.take(found), -own))[:limit])

    def find(self, text: UInt16s, starts: Int64s, lengths: Int64s | int) -> Found:
        """The n-grams of the text with these starts and lengths, which are 1 to `SORTED`."""
        starts = np.array(starts, np.int64)
        sizes = np.full(len(starts), lengths, np.int64)
        ranks = np.empty((len(starts), len(self.segments), 2), np.int64)
        counts = np.zeros(len(starts), np.int64)
        for number, segment in enumerate(self.segments):
            ranks[:, number], own = segment.find(text, starts, sizes)
            counts += own
        return Found(ranks, counts)

    def paths(self, text: UInt16s) -> Found:
        """`[i, n - 1]` is `n` letters from the `i`th, to the tree's depth."""
        starts, lengths = np.divmod(np.arange(len(text) * DEPTH), DEPTH)
        found = self.find(text, starts, lengths + 1)
        ranks = found.ranks.reshape(len(text), DEPTH, len(self.segments), 2)
        return Found(ranks, found.counts.reshape(len(text), DEPTH))

    def grams(self, text: UInt16s) -> Found:
        """Each of the text's 7-grams in turn."""

        def look_up(first: int) -> Found:
            part = text[first : first + _GRAMS_A_TASK + GRAM - 1]
            return self.find(part, np.arange(len(part) - GRAM + 1), GRAM)

        firsts = range(0, max(len(text) - GRAM + 1, 1), _GRAMS_A_TASK)
        return Found.joined(parallel_map(look_up, firsts)) if len(firsts) > 1 else look_up(0)

    def leaves(self, found: Found, allowed: Bools | None = None) -> Leaves:
        """Every occurrence of the n-grams in a live and allowed document, in no fixed order."""
        wanted = self.live if allowed is None else allowed & self.live
        room, count, base = int(found.counts.sum()), 0, 0
        if wanted.all():
            wanted = wanted[:0]
        else:
            room += int((found.ranks[..., 1] - found.ranks[..., 0]).max(initial=0))
        out = np.empty((3, room), np.int32)
        for number, segment in enumerate(self.segments):
            ranks = np.ascontiguousarray(found.ranks[:, number])
            count = segment.add_leaves(ranks, wanted, base, out, count)
            base += len(segment.live)
        return Leaves(out[0, :count], out[1, :count], out[2, :count])

    def occurrences(self, phrase: UInt16s, allowed: Bools | None = None) -> Leaves:
        """Where a text of any length stands: where its rarest part does, if the rest is there."""
        length = min(len(phrase), SORTED)
        starts = np.arange(0, len(phrase), SORTED // 2).clip(max=len(phrase) - length)
        parts = self.find(phrase, starts, length)
        rarest = int(parts.counts.argmin())
        found = self.leaves(parts[rarest : rarest + 1], allowed)
        found.places[:] -= int(starts[rarest])
        done = 0
        while len(phrase) > SORTED and len(found.places) and done < len(phrase):
            part = phrase[done : done + max(_CELLS // len(found.places), 1), None]
            cells = self.cells(found.documents, found.places + done, len(part))
            found, done = found.only((cells & LETTER == part).all(axis=0)), done + len(part)
        return found

    def letters(self, document: int, start: int = 0, end: int | None = None) -> UInt16s:
        """The document's letters, or those of `start:end` that it has."""
        segment, first = self.segments[int(self._homes[document])], int(self._origins[document])
        start, end, _ = slice(start, end).indices(self.lengths[document])
        return segment.coding.decode(segment.columns.codes, first + start, first + end)

    def folded(self, document: int, start: int = 0, end: int | None = None) -> Folded:
        """The document's letters `start:end`, with their offsets in its whole text."""
        row = np.array([[document], [start], [self.lengths[document] if end is None else end]])
        return self.stretches(*row)

    def stretches(self, documents: Int64s, starts: Int64s, ends: Int64s) -> Folded:
        """The same for many stretches at once, each as one text."""
        starts = np.maximum(starts, 0)
        sizes = np.maximum(np.minimum(ends, self.lengths[documents]) - starts, 0)
        bounds = np.zeros(len(sizes) + 1, np.int64)
        size = int(sizes.cumsum(out=bounds[1:])[-1]) if len(sizes) else 0
        columns = np.empty(size, np.uint16), np.empty(size, np.uint8)
        folded = Folded(*columns, np.empty(size, np.int32), np.empty(size, np.int32), bounds)
        firsts = self._origins[documents] + starts

        def unpack(segment: Segment, which: Int64s) -> None:
            segment.unpack(firsts[which], sizes[which], bounds[which], folded)

        for segment, which in self._by_segment(documents):
            if tasks := size // _LETTERS_A_TASK:
                parallel_map(partial(unpack, segment), np.array_split(which, tasks))
            else:
                unpack(segment, which)
        return folded

    def cells(self, documents: Int32s | Int64s, starts: Int32s | Int64s, length: int) -> Int32s:
        """A column for each start, with so many cells from it. Outside its document they are 0."""
        matrix = np.zeros((length, len(documents)), np.int32)
        windows = np.array([self._origins[documents], starts, self.lengths[documents]], np.int64)
        for segment, which in self._by_segment(documents):
            letters = segment.columns.codes, segment.coding.alphabet, segment.coding.shift
            _copy_cells(*letters, segment.columns.word_bits, windows, which, matrix)
        return matrix

    def begin_words(self, documents: Int32s | Int64s, places: Int32s | Int64s) -> Bools:
        """Whether a word begins, or the document ends, at each of these letters."""
        begins, places = np.zeros(len(documents), np.bool_), self._origins[documents] + places
        for segment, which in self._by_segment(documents):
            own = places[which]
            begins[which] = segment.columns.word_bits[own >> 3] >> (own & 7) & 1
        return begins

    def _by_segment(self, documents: Int32s | Int64s) -> Iterator[tuple[Segment, Int64s]]:
        """Each segment that has some of the documents, and which."""
        if len(self.segments) == 1:
            yield self.segments[0], np.arange(len(documents))
            return
        homes = self._homes[documents]
        for home in np.bincount(homes).nonzero()[0].tolist():
            yield self.segments[home], (homes == home).nonzero()[0]


@kernel
def _copy_cells(
    codes: UInt8s,
    alphabet: UInt16s,
    shift: int,
    word_bits: UInt8s,
    windows: Int64s,
    columns: Int64s,
    matrix: Int32s,
) -> None:
    """`windows` has rows of where each one's document begins, its start in it, and its length."""
    for column in columns:
        origin, start, length = windows[0, column], windows[1, column], windows[2, column]
        for row in range(max(-start, 0), min(len(matrix), length - start)):
            at = origin + start + row
            begins = word_bits[np.uint64(at >> 3)] >> (at & 7) & 1
            ends = word_bits[np.uint64(at + 1 >> 3)] >> (at + 1 & 7) & 1
            cell = letter_at(codes, alphabet, shift, at) + begins * BEGINS + ends * ENDS
            matrix[np.uint64(row), np.uint64(column)] = cell

"""A collection's segments read as one tree. No answer depends on how they are cut."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int32s, Int64s, UInt16s
from pecia.shared.segments.segment import Leaves, Nodes, Segment
from pecia.shared.segments.tree import DEPTH, GRAM, hash_grams
from pecia.shared.text.folding import Folded
from pecia.shared.text.scanning import WORD


@dataclass(frozen=True)
class Found:
    """Some n-grams: their nodes in each segment, and their counts in the collection."""

    nodes: list[Nodes]
    counts: Int64s

    @staticmethod
    def joined(parts: "Sequence[Found]") -> "Found":
        by_segment = zip(*(part.nodes for part in parts), strict=True)
        nodes = [Nodes(*map(np.concatenate, zip(*own, strict=True))) for own in by_segment]
        return Found(nodes, np.concatenate([part.counts for part in parts]))

    def __getitem__(self, which: Any) -> "Found":
        nodes = [Nodes(firsts[which], widths[which]) for firsts, widths in self.nodes]
        return Found(nodes, self.counts[which])


class Index:
    """Documents are numbered through the segments, in the order of their serials."""

    def __init__(self, segments: Sequence[Segment]) -> None:
        self.segments = segments
        columns = [segment.columns for segment in segments]
        nothing = np.empty(0, np.int64)
        self.serials: Int64s = np.concatenate([nothing, *(one.serials for one in columns)])
        self.lengths: Int64s = np.concatenate(
            [nothing, *(np.diff(one.bounds) - 1 for one in columns)]
        )
        self.live: Bools = np.concatenate([nothing > 0, *(one.live for one in segments)])
        self._bases: Int64s = np.cumsum([0, *(len(one.serials) for one in columns)])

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
        found = np.flatnonzero(allowed & (scores > 0))
        if len(found) > limit:
            # Partitioning takes far longer than sorting when many scores are equal.
            found = found[scores[found] >= np.sort(scores[found])[-limit]]
        return found.take(np.lexsort((self.lengths[found], -scores[found]))[:limit])

    def paths(self, text: UInt16s, starts: Int64s | None = None) -> Found:
        """`[i, n]` is `n` letters from the `i`th letter or start, to the tree's depth."""
        starts = np.arange(len(text)) if starts is None else starts
        nodes = [segment.descend(text, starts, DEPTH) for segment in self.segments]
        return self._found(nodes, (len(starts), DEPTH + 1))

    def phrase(self, text: UInt16s) -> Found:
        """The text as one n-gram, of any length."""
        nodes = [
            segment.descend(text, np.zeros(1, np.int64), len(text)) for segment in self.segments
        ]
        return self._found(nodes, (1, len(text) + 1))[0, -1:]

    def grams(self, text: UInt16s) -> Found:
        """Each of the text's 7-grams in turn."""
        hashes = np.empty(max(len(text) - GRAM + 1, 0), np.int64)
        hash_grams(text, hashes)
        return self._found([one.grams(text, hashes) for one in self.segments], hashes.shape)

    def continuations(self, text: UInt16s) -> Int64s:
        """How often each letter follows the text; at 0, how often a document ends with it."""
        counts = np.zeros(1 << 16, np.int64)
        for segment, (firsts, widths) in zip(self.segments, self.phrase(text).nodes, strict=True):
            letters, nodes = segment.children(int(firsts[0]), int(widths[0]), len(text))
            counts[letters] += segment.counts(nodes)
        return counts

    def leaves(self, found: Found, allowed: Bools | None = None) -> Leaves:
        """Every occurrence of the n-grams in a live and allowed document, in no fixed order."""
        parts = [np.empty((3, 0), np.int32)]
        for segment, base, nodes in zip(self.segments, self._bases, found.nodes, strict=False):
            parts.append(segment.leaves(Nodes(nodes.firsts.copy(), nodes.widths.copy())))
            parts[-1][1] += int(base)
        rows = np.concatenate(parts, axis=1)
        return Leaves(*(rows if allowed is None else rows.compress(allowed[rows[1]], axis=1)))

    def letters(self, document: int) -> UInt16s:
        segment, first = self._start(document)
        return segment.columns.letters[first : first + self.lengths[document]]

    def folded(self, document: int, start: int = 0, end: int | None = None) -> Folded:
        """The document's letters `start:end`, with their offsets in its whole text."""
        segment, first = self._start(document)
        length = int(self.lengths[document])
        return segment.folded(
            first + max(start, 0), first + (length if end is None else min(end, length))
        )

    def begin_words(self, documents: Int32s | Int64s, places: Int32s | Int64s) -> Bools:
        """Whether a word begins, or the document ends, at each of these letters."""
        begins = np.zeros(len(documents), np.bool_)
        for segment, which, firsts in self.by_segment(documents):
            begins[which] = segment.columns.marks[firsts + places[which]] & WORD
        return begins

    def by_segment(self, documents: Int32s | Int64s) -> Iterator[tuple[Segment, Int64s, Int64s]]:
        """Each segment, which of the documents lie in it, and where in its letters they begin."""
        homes = self._bases.searchsorted(documents, "right") - 1
        for home in np.flatnonzero(np.bincount(homes)).tolist():
            segment, which = self.segments[home], np.flatnonzero(homes == home)
            yield segment, which, segment.columns.bounds[documents[which] - self._bases[home]]

    def _start(self, document: int) -> tuple[Segment, int]:
        home = int(self._bases.searchsorted(document, "right")) - 1
        segment = self.segments[home]
        return segment, int(segment.columns.bounds[document - self._bases[home]])

    def _found(self, nodes: list[Nodes], shape: tuple[int, ...]) -> Found:
        counts = np.zeros(shape, np.int64)
        for segment, own in zip(self.segments, nodes, strict=True):
            counts += segment.counts(own)
        return Found(nodes, counts)

"""Where two running texts agree, and the long stretches in which they part."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, log2

import numpy as np
from rapidfuzz.distance import Levenshtein

from pecia.services.consensus import fitted
from pecia.services.consensus.symbols import text_of
from pecia.shared.compute.arrays import Bools, Int32s, Int64s
from pecia.shared.sequences.anchors import Runs, anchored_runs

_SAMPLED_FROM = 100_000


@dataclass(frozen=True)
class Match:
    """Runs of two texts, the first and the last of which are empty and mark the texts' ends."""

    runs: Runs

    @cached_property
    def gaps(self) -> Int64s:
        """[gap]: its start and end in a, then in b."""
        a, b, length = self.runs
        return np.stack([(a + length)[:-1], a[1:], (b + length)[:-1], b[1:]], axis=1)

    @cached_property
    def partings(self) -> Int64s:
        """The gaps where one text has a passage that the other lacks."""
        in_a, in_b = self.gaps[:, 1] - self.gaps[:, 0], self.gaps[:, 3] - self.gaps[:, 2]
        parted: Bools = (abs(in_a - in_b) > fitted.LONG) | (
            np.minimum(in_a, in_b) > fitted.LONGEST_UNANCHORED
        )
        return self.gaps[parted]

    @property
    def agreed(self) -> int:
        return int(self.runs.length.sum())

    def swapped(self) -> "Match":
        return Match(Runs(self.runs.b, self.runs.a, self.runs.length))

    def in_b(self, offsets: Int64s) -> Int64s:
        """Where offsets of a fall in b: exactly within a run, and in proportion between runs."""
        a, b, length = self.runs
        in_a, in_b = (np.stack([side, side + length], axis=1).ravel() for side in (a, b))
        return np.asarray(np.rint(np.interp(offsets, in_a, in_b)), np.int64)


def match(a: Int32s, b: Int32s, bits: float) -> Match:
    """`bits` is the entropy of one character."""
    size = max(len(a), len(b), 2)
    k = ceil((2 * log2(size) + fitted.SPARE_BITS) / bits)
    found = np.array(anchored_runs(a, b, k, every=3 if size > _SAMPLED_FROM else 1))
    found = found[:, _with_neighbours(found, k)]
    ends = np.array([[len(a)], [len(b)], [0]])
    runs = np.concatenate([0 * ends, found, ends], axis=1)
    rough = Match(Runs(*runs))
    # Short texts have few anchors, and repetitive ones may have none.
    unsure = rough.gaps if size <= 2 * fitted.LONGEST_UNANCHORED else rough.partings
    filled = [
        np.add(_aligned(a[i:i_end], b[j:j_end], k), [[i], [j], [0]])
        for i, i_end, j, j_end in unsure
    ]
    runs = np.concatenate([runs[:, :-1], *filled], axis=1)
    return Match(Runs(*np.concatenate([runs[:, np.argsort(runs[0], kind="stable")], ends], axis=1)))


def _with_neighbours(runs: Int64s, k: int) -> Int64s:
    """Runs that add up to several anchors with their neighbours on about the same diagonal."""
    a, b, length = runs
    far = (abs(np.diff(a - b, prepend=0)) > fitted.LONG // 3) | (
        np.diff(a - length, prepend=0) > 4 * fitted.LONG
    )
    groups = np.cumsum(far)
    return np.flatnonzero(np.bincount(groups, length)[groups] >= 3 * k)


def _aligned(a: Int32s, b: Int32s, k: int) -> Int64s:
    blocks = []
    if 0 < max(len(a), len(b)) <= min(fitted.AFFORDABLE, 3 * min(len(a), len(b))):
        edits = Levenshtein.editops(text_of(a), text_of(b))
        shorter = min(len(a), len(b))
        blocks = [tuple(block) for block in edits.as_matching_blocks() if block.size >= k // 3]
        if sum(size for *_, size in blocks) < fitted.LEAST_SIMILARITY * shorter:
            blocks = []
    return np.array([block for block in blocks if block[2]], np.int64).reshape(-1, 3).T

"""The parts of matches that their two sides share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pecia.shared.compute.arrays import Bools, Int64s
from pecia.shared.compute.ranges import ranges
from pecia.shared.contracts.passages import Part

Value = TypeVar("Value", bound=np.generic)


@dataclass(frozen=True)
class Parts:
    """Match `m` has `counts[m]` parts, at least one, which follow those of the match before it.

    Part `p` is `spans[p, side, 0]:spans[p, side, 1]`. Where sentences have
    moved, a match's parts are in the order of neither side, and may overlap.
    """

    spans: Int64s
    counts: Int64s

    @classmethod
    def whole(cls, spans: Int64s) -> "Parts":
        """For matches that share all of these spans."""
        return cls(spans.copy(), np.ones(len(spans), np.int64))

    @classmethod
    def joined(cls, several: Sequence["Parts"]) -> "Parts":
        several = [cls.whole(np.empty((0, 2, 2), np.int64)), *several]
        spans, counts = zip(*((one.spans, one.counts) for one in several), strict=True)
        return cls(np.concatenate(spans), np.concatenate(counts))

    def __getitem__(self, matches: Bools | Int64s | slice) -> "Parts":
        counts, ends = self.counts[matches], self.counts.cumsum()[matches]
        return Parts(self.spans[ranges(ends - counts, counts)], counts)

    def spread(self, values: NDArray[Value]) -> NDArray[Value]:
        """A value for each match, as one for each part."""
        return values.repeat(self.counts, axis=0)

    def at(self, spans: Int64s) -> "Parts":
        """The same parts, counted in another way."""
        return Parts(spans, self.counts)

    def widened(self, spans: Int64s, to: Int64s) -> "Parts":
        """For matches whose ends have moved from `spans`. Parts that ended with them go along."""
        return self.at(np.where(self.spans == self.spread(spans), self.spread(to), self.spans))

    def in_order(self) -> "Parts":
        """With each match's parts in the order of its first side."""
        owners = self.spread(np.arange(len(self.counts)))
        return self.at(self.spans[np.lexsort((self.spans[:, 0, 0], owners))])

    def by_match(self) -> list[Int64s]:
        return [self.spans[a:b] for a, b in pairwise([0, *self.counts.cumsum().tolist()])]

    def records(self) -> Iterator[tuple[Part, ...]]:
        parts = tuple(map(Part, *self.in_order().spans.reshape(-1, 4).T.tolist()))
        return (parts[first:last] for first, last in pairwise([0, *self.counts.cumsum().tolist()]))

"""Spans of all documents on one line, and where they overlap.

A point is a document's number in the high half of an integer and an offset in the low half. A span
is a row of (start, end), and a match is two spans.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pecia.services.alignment.families.fitted import FRINGE, RAGGED
from pecia.shared.compute.arrays import Bools, Int64s
from pecia.shared.compute.ranges import ranges

NONE = -1
_HALF = 32


def paired(high: Int64s, low: Int64s) -> Int64s:
    """Two numbers as one, which sorts by the first."""
    return high.astype(np.int64) << _HALF | low


def unpaired(pairs: Int64s) -> tuple[Int64s, Int64s]:
    return pairs >> _HALF, pairs & (1 << _HALF) - 1


def on_line(documents: Int64s, offsets: Int64s) -> Int64s:
    return paired(documents[..., None], offsets)


def documents_of(spans: Int64s) -> Int64s:
    return spans[..., 0] >> _HALF


def lengths(spans: Int64s) -> Int64s:
    return spans[..., 1] - spans[..., 0]


def clipped(spans: Int64s, to: Int64s) -> Int64s:
    return spans.clip(to[..., :1], to[..., 1:])


def best_of_each(groups: Int64s, *merits: NDArray[Any]) -> Int64s:
    """For each group in order, its row with most of the first merit, then of the second. Of equal
    rows it is the last."""
    rows = groups.argsort()
    for merit in (*merits, np.arange(len(groups))):
        firsts, values = _firsts_of(groups[rows]), merit[rows]
        most = np.maximum.reduceat(values, firsts).repeat(np.diff(firsts, append=len(rows)))
        rows = rows[values == most]
    return rows


def each_once(values: Int64s) -> Int64s:
    """In order. `np.unique` hashes them, which takes ten times as long."""
    values = np.sort(values)
    return values[_firsts_of(values)]


def _firsts_of(values: Int64s) -> Int64s:
    """Where each run of equal values begins."""
    return np.flatnonzero(np.append(True, values[1:] != values[:-1])[: len(values)])


def distinct(groups: Int64s, values: Int64s, count: int = 0) -> Int64s:
    """How many different values each group has."""
    return np.bincount(unpaired(each_once(paired(groups, values)))[0], minlength=count)


def overlapping(spans: Int64s, others: Int64s) -> tuple[Int64s, Int64s]:
    """The row of `spans` and the row of `others` for each two that overlap."""
    order = np.argsort(others[:, 0], kind="stable")
    first = np.maximum.accumulate(others[order, 1]).searchsorted(spans[:, 0], side="right")
    counts = (others[order, 0].searchsorted(spans[:, 1]) - first).clip(0)
    rows = np.repeat(np.arange(len(spans)), counts)
    theirs = order[ranges(first, counts)]
    touching = others[theirs, 1] > spans[rows, 0]
    return rows[touching], theirs[touching]


def heirs_of(before: Int64s, after: Int64s) -> Int64s:
    """For each span, the row of `after` most like it that has half of the shorter, or `NONE`."""
    old, new = overlapping(before, after)
    shared = lengths(clipped(before[old], after[new]))
    both = np.column_stack([lengths(before)[old], lengths(after)[new]])
    enough = 2 * shared >= both.min(axis=1)
    old, new, likeness = old[enough], new[enough], (shared / both.max(axis=1))[enough]
    best = best_of_each(old, likeness)
    heirs = np.full(len(before), NONE)
    heirs[old[best]] = new[best]
    return heirs


def carried(spans: Int64s, within: Int64s, onto: Int64s) -> Int64s:
    """Where spans fall in `onto`, if that is `within` stretched evenly."""
    scale = lengths(onto) / lengths(within).clip(1)
    moved: Int64s = onto[:, :1] + ((spans - within[:, :1]) * scale[:, None]).round().astype(
        np.int64
    )
    return moved


def agreed_spans(groups: Int64s, spans: Int64s, runs_on: Bools | None = None) -> Int64s:
    """For each group in order, the span that its spans cover, but for the fringe of a few.

    Of the ends near the furthest, a quarter lie beyond the one that is taken. Half do if the
    furthest `runs_on` into another text, as it then takes in that text's headline.
    """
    runs_on = np.zeros(spans.shape, bool) if runs_on is None else runs_on
    agreed = []
    for side, outwards in enumerate((-1, 1)):
        order = np.lexsort((runs_on[:, side], outwards * spans[:, side], groups))
        ends, firsts = outwards * spans[order, side], np.diff(groups[order], prepend=NONE) > 0
        lasts, numbers = np.flatnonzero(np.roll(firsts, -1)), firsts.cumsum() - 1
        onward = runs_on[order[lasts], side]
        near = np.bincount(numbers[ends >= (ends[lasts] - FRINGE * (1 + onward))[numbers]])
        beyond = near // np.where(onward, 2, 4)
        agreed.append(outwards * ends[lasts - beyond])
    return np.column_stack(agreed)


@dataclass(frozen=True)
class Pieces:
    """Piece `p` is the part of `match[p]` that joins the copies `rows[p]`, at `spans[p]`."""

    match: Int64s
    rows: Int64s
    spans: Int64s

    def __getitem__(self, which: Bools | Int64s) -> "Pieces":
        return Pieces(self.match[which], self.rows[which], self.spans[which])

    def shared(self) -> Int64s:
        shorter: Int64s = np.minimum(*lengths(self.spans).T)
        return shorter

    def both_ways(self) -> "Pieces":
        return Pieces(
            np.tile(self.match, 2),
            np.concatenate([self.rows, self.rows[:, ::-1]]),
            np.concatenate([self.spans, self.spans[:, ::-1]]),
        )


def pieces_of(matches: Int64s, copies: Int64s) -> Pieces:
    """Cut the matches where they leave one copy for the next, on either side."""
    match, a = overlapping(matches[:, 0], copies)
    in_b = carried(clipped(matches[match, 0], copies[a]), matches[match, 0], matches[match, 1])
    at, b = overlapping(in_b, copies)
    match, a, in_b = match[at], a[at], clipped(in_b[at], copies[b])
    in_a = clipped(carried(in_b, matches[match, 1], matches[match, 0]), copies[a])
    pieces = Pieces(match, np.column_stack([a, b]), np.stack([in_a, in_b], axis=1))
    return pieces[substantial(match, pieces.shared())]


def substantial(owners: Int64s, sizes: Int64s) -> Bools:
    """Which parts are more than a ragged end, or are the largest that their owner has."""
    largest = np.zeros(owners.max(initial=0) + 1, np.int64)
    np.maximum.at(largest, owners, sizes)
    kept: Bools = (sizes >= 2 * RAGGED) | (sizes == largest[owners])
    return kept

"""The leads that `find` would give some of a collection's documents, from its index alone.

Their seeds are looked up, where `find` sorts those of all documents. The rest is as it does it.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Int32s, Int64s, UInt8s, UInt16s
from pecia.shared.compute.parallel import parallel_map
from pecia.shared.compute.workspace import cut
from pecia.shared.segments.codes import SORTED
from pecia.shared.segments.index import Found, Index, Leaves
from pecia.shared.sequences.chains import leading_anchors
from pecia.shared.sequences.links import HUBS, MAX_LINKED, seed_rarities
from pecia.shared.sequences.routing import RUN_UP
from pecia.shared.sequences.scoring import Scoring
from pecia.shared.text.folding import Folded

_LETTERS_A_TASK = 1 << 15
# Hubs are taken from so many of a common seed's first places, as some may be of its own series.
_HUB_CANDIDATES = 4 * HUBS


class Leads(NamedTuple):
    """Lead `n` joins letter `places[n, side]` of `documents[n, side]`, a sought one on side 0.

    `rarities` are those of `Formulas`, for the letters of each sought document in turn.
    """

    documents: Int64s
    places: Int64s
    rarities: UInt8s


@dataclass(frozen=True)
class Seeking:
    """Documents of one of the `groups` (but -1) are not compared, nor one with itself unless
    `repeats`. Both `groups` and `sought` go by the index's numbers."""

    index: Index
    sought: Int64s
    groups: Int32s
    repeats: bool
    letter_bits: UInt8s
    scoring: Scoring

    def leads(self) -> Leads:
        tasks = cut(range(len(self._folded.letters)), _LETTERS_A_TASK)
        none = np.empty((0, 2), np.int64)
        found = parallel_map(self._leads_in, tasks, stage="Looking up seeds")
        columns = zip(Leads(none, none, np.empty(0, np.uint8)), *found, strict=True)
        return Leads._make(map(np.concatenate, columns))

    @cached_property
    def _folded(self) -> Folded:
        return self.index.stretches(self.sought, 0 * self.sought, self.index.lengths[self.sought])

    @cached_property
    def _origins(self) -> Int64s:
        """Where each document begins, with all on one line."""
        return np.append(0, self.index.lengths.cumsum())

    @cached_property
    def _is_sought(self) -> Bools:
        return np.isin(np.arange(len(self.groups)), self.sought)

    def _leads_in(self, task: range) -> Leads:
        bounds, first = self._folded.bounds, max(task.start - RUN_UP, 0)
        letters = self._folded.letters[first : task.stop + SORTED]
        positions = np.arange(first, task.stop)
        texts = bounds.searchsorted(positions, "right") - 1
        found, counts = self._seeds(letters, bounds[texts + 1] - positions)
        common, owners = counts > MAX_LINKED, self.sought[texts]
        anchors = self._with_few_hubs(self.index.leaves(found), common, owners)

        rarities = seed_rarities(self.index.size)[counts.clip(1, MAX_LINKED + 1) - 1] * (counts > 1)
        here = (self._origins[owners] + positions - bounds[texts])[anchors.nodes]
        there = self._origins[anchors.documents] + anchors.places
        # Two sought places would meet twice, unless one is a hub.
        met = (there >= here) & self._is_sought[anchors.documents] & ~common[anchors.nodes]
        kept = np.flatnonzero(~met & (there != here))
        bits = self.letter_bits[letters[: len(positions)]]
        kept = kept[leading_anchors(anchors.nodes[kept], there[kept], rarities, bits, self.scoring)]
        at, others, other_places = anchors.only(kept)
        documents = np.column_stack([owners[at], others])
        places = np.column_stack([positions[at] - bounds[texts[at]], other_places])
        wanted = self._compared(*documents.T) & (positions[at] >= task.start)
        return Leads(documents[wanted], places[wanted], rarities[task.start - first :])

    def _seeds(self, letters: UInt16s, room: Int64s) -> tuple[Found, Int64s]:
        """The places to compare each seed with, and how many it has. Its text has `room` for it.

        The first places of a common seed are chance, unless a longer n-gram is common too.
        """
        sums = np.append(0, self.letter_bits[letters].cumsum(dtype=np.int64))
        starts = np.arange(len(room))
        lengths = (sums.searchsorted(sums[: len(room)] + self.scoring.seed) - starts).clip(
            1, SORTED
        )
        found = self.index.find(letters, starts, lengths)
        counts = found.counts * (lengths <= room)
        ranks = found.ranks * ((counts > 1) & (counts <= MAX_LINKED))[:, None, None]

        common = np.flatnonzero((counts > MAX_LINKED) & (room >= SORTED))
        last = (common + SORTED - lengths[common]).clip(max=len(room) - 1)
        common = common[2 * counts[last] > MAX_LINKED]
        longer = self.index.find(letters, common, SORTED)
        firsts, widths = longer.ranks[..., 0], np.diff(longer.ranks)[..., 0]
        taken = np.diff(widths.cumsum(axis=1).clip(max=_HUB_CANDIDATES), prepend=0)
        taken *= (2 * longer.counts > MAX_LINKED)[:, None]
        ranks[common] = np.stack([firsts, firsts + taken], axis=-1)
        return Found(ranks, np.diff(ranks).sum(axis=(1, 2))), counts

    def _with_few_hubs(self, anchors: Leaves, common: Bools, owners: Int64s) -> Leaves:
        rows = np.flatnonzero(common[anchors.nodes])
        nodes = anchors.nodes[rows]
        compared = self._compared(owners[nodes], anchors.documents[rows])
        earlier, opens = compared.cumsum() - compared, np.diff(nodes, prepend=-1) != 0
        kept = np.ones(len(anchors.nodes), np.bool_)
        kept[rows] = compared & (earlier - np.maximum.accumulate(earlier * opens) < HUBS)
        return anchors.only(kept)

    def _compared(self, one: Int64s, other: Int32s | Int64s) -> Bools:
        groups = self.groups[one], self.groups[other]
        apart: Bools = ((groups[0] < 0) | (groups[0] != groups[1])) & (
            self.repeats | (one != other)
        )
        return apart

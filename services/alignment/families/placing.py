"""Find which part of its family's text each copy has."""

import numpy as np

from pecia.services.alignment.families.fitted import RAGGED
from pecia.services.alignment.families.spans import (
    Pieces,
    agreed_spans,
    best_of_each,
    carried,
    lengths,
)
from pecia.shared.compute.arrays import Int64s
from pecia.shared.contracts.families import PART_SCALE


def places_in_text(copies: Int64s, groups: Int64s, pieces: Pieces) -> Int64s:
    """Each copy's span on its group's longest copy, which it may overhang.

    Copies are placed by their matches with those placed before them. One that has none lies at
    the start.
    """
    places = copies - copies[:, :1]
    placed = np.zeros(len(copies), bool)
    placed[best_of_each(groups, lengths(copies))] = True
    within = groups[pieces.rows[:, 0]] == groups[pieces.rows[:, 1]]
    waiting = np.flatnonzero(within)
    while (ready := placed[pieces.rows[waiting]].sum(axis=1) == 1).any():
        step = pieces[waiting[ready]].both_ways()
        step = step[placed[step.rows[:, 1]]]
        new, known = step.rows.T
        shared = carried(step.spans[:, 1], copies[known], places[known])
        unshared = copies[new] - step.spans[:, 0]
        # The two outermost matches may differ, where the copy has its parts in another order.
        for end, outwards in enumerate((-1, 1)):
            in_text = best_of_each(new, outwards * shared[:, end])
            in_copy = best_of_each(new, -outwards * unshared[:, end])
            places[new[in_text], end] = shared[in_text, end] + unshared[in_copy, end]
        placed[new] = True
        waiting = waiting[~placed[pieces.rows[waiting]].all(axis=1)]
    return places


def settled(places: Int64s, copies: Int64s, groups: Int64s, pieces: Pieces) -> Int64s:
    """Each end of a copy, placed again by all its matches and mostly by those that reach it.

    The first match that places a copy may have only a little of it, or have it in another order.
    """
    within = pieces[groups[pieces.rows[:, 0]] == groups[pieces.rows[:, 1]]]
    sums, totals = np.zeros((2, *places.shape))
    for side, other in ((0, 1), (1, 0)):
        own, known = within.rows[:, side], within.rows[:, other]
        unshared = copies[own] - within.spans[:, side]
        ends = carried(within.spans[:, other], copies[known], places[known]) + unshared
        weights = within.shared()[:, None] / (1 + abs(unshared) / RAGGED) ** 2
        for end in range(2):
            sums[:, end] += np.bincount(own, weights[:, end] * ends[:, end], len(places))
            totals[:, end] += np.bincount(own, weights[:, end], len(places))
    again = (sums / np.where(totals > 0, totals, 1)).round().astype(np.int64)
    return np.where(again[:, :1] < again[:, 1:], again, places)


def as_shares(places: Int64s, groups: Int64s) -> Int64s:
    """In `PART_SCALE`ths of all the text that the group has. Groups are numbered from 0."""
    whole = agreed_spans(groups, places)[groups]
    shares = (places - whole[:, :1]) * PART_SCALE / lengths(whole).clip(1)[:, None]
    starts = shares[:, 0].round().clip(0, PART_SCALE - 1)
    return np.column_stack([starts, shares[:, 1].round().clip(starts + 1, PART_SCALE)]).astype(
        np.int64
    )

"""Matches between documents that are at most some days apart.

The corpus is searched a stretch of time at once. Filtering all its matches would not do: each copy
of a much reprinted text is matched with only a few others, which may be years away.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pecia.services.alignment.passages.finding import Found, find_matches, time_order
from pecia.shared.compute.arrays import Bools, Int64s
from pecia.shared.compute.workspace import Workspace
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.contracts.passages import MAX_COMPLETE_FAMILY, FindOptions
from pecia.shared.sequences.rarity import Rarity
from pecia.shared.text.dates import interval_of


def find_close_in_time(
    documents: Sequence[HeldDocument],
    options: FindOptions,
    *,
    against: Bools | None = None,
    changed: Bools | None = None,
    rarity: Rarity | None = None,
    space: Workspace,
) -> tuple[Found, Rarity]:
    """As `find_matches`, within the options' `within_days` if they have any."""
    days = options.within_days
    # A search for nothing gives the whole corpus's statistics, by which every stretch is judged.
    sought = changed if days is None else np.zeros(len(documents), np.bool_)
    found, rarity = find_matches(
        documents, options, against=against, changed=sought, rarity=rarity, space=space
    )
    if days is None:
        return found, rarity
    wanted = np.ones(len(documents), np.bool_) if changed is None else changed

    def among(places: Int64s) -> Found:
        some, _ = find_matches(
            [documents[place] for place in places.tolist()],
            options,
            against=None if against is None else against[places],
            changed=wanted[places],
            rarity=rarity,
            space=space,
        )
        return replace(some, documents=places[some.documents])

    intervals = [interval_of(one.date) for one in documents]
    dated = np.flatnonzero([one is not None for one in intervals])
    ends = np.zeros((len(documents), 2), np.int64)
    ends[dated] = np.reshape([(one.first_day, one.last_day) for one in intervals if one], (-1, 2))
    parts = [found]
    for earlier, stretch in _stretches(
        dated[np.argsort(ends[dated, 0], kind="stable")], ends, days
    ):
        if wanted[stretch].any():
            parts.append(among(stretch))
        if len(earlier) and wanted[both := np.append(earlier, stretch)].any():
            some = among(both)
            parts.append(some.take(np.isin(some.documents, stretch).sum(axis=1) == 1))
    found = Found.joined(parts)
    sides = ends[found.documents]
    close = sides[..., 0].max(axis=1) - sides[..., 1].min(axis=1) <= days
    return found.take(close).in_order(np.argsort(time_order(documents))), rarity


def _stretches(order: Int64s, ends: Int64s, days: int) -> Iterator[tuple[Int64s, Int64s]]:
    """The documents of each stretch, after the earlier ones that reach it.

    Those of one stretch are all close enough, or else so few that every pair is matched.
    """
    firsts, start, earlier = ends[order, 0], 0, order[:0]
    while start < len(order):
        end = int(firsts.searchsorted(firsts[start] + days, side="right"))
        end = max(end, start + MAX_COMPLETE_FAMILY // 2)
        earlier = earlier[ends[earlier, 1] + days >= firsts[start]]
        yield earlier, order[start:end]
        start, earlier = end, np.append(earlier, order[start:end])

"""Add the passages that are translated or reworded to those that letters have found."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from pecia.services.alignment.passages.finding import Found, long_enough, series_numbers, time_order
from pecia.shared.compute.arrays import Bools, Int64s
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.contracts.passages import FindOptions
from pecia.shared.text.dates import interval_of

if TYPE_CHECKING:
    from pecia.shared.meaning.model import Model


def with_meaning(
    found: Found,
    documents: Sequence[HeldDocument],
    options: FindOptions,
    model: "Model | None",
    *,
    against: Bools | None = None,
    changed: Bools | None = None,
    searched: int | None = None,
) -> Found:
    """The options are as for `find_matches`. `searched` counts the characters of the corpus that
    the documents were picked from. Without a model, nothing is added or loaded."""
    if model is None:
        return found
    from pecia.shared.meaning.known import Known
    from pecia.shared.meaning.matching import match_meaning

    order = np.array(time_order(documents), np.int64)
    ranks, ordered = np.argsort(order), [documents[place] for place in order]
    matches = match_meaning(
        model,
        [one.text for one in ordered],
        reworded=options.meaning,
        apart=[] if options.within_series else [series_numbers(ordered)],
        reference=None if against is None else against[order],
        repeats=options.repeats,
        wanted=None if changed is None else changed[order],
        days=None if options.within_days is None else _days(ordered, options.within_days),
        known=Known(ranks[found.documents], found.offsets, found.similarity),
        searched=searched,
    )
    columns = matches.offsets, matches.similarity.round(4), matches.parts, matches.languages
    new = Found(order[matches.texts], *columns)
    if against is not None:
        new.turn(against[new.documents[:, 0]])
    kept = np.delete(np.arange(len(found)), matches.replaced)
    return Found.joined([found.take(kept), long_enough(new, options.min_length)]).in_order(ranks)


def _days(documents: Sequence[HeldDocument], within: int) -> Int64s:
    """Each document's days and those that follow. An undated one has none."""
    intervals = (interval_of(one.date) for one in documents)
    never = (1 << 40, -(1 << 40))
    days = [(one.first_day, one.last_day + within) if one else never for one in intervals]
    return np.array(days, np.int64).reshape(-1, 2)

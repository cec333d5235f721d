"""Count each family, and choose families by those counts.

The rules take arrays or the columns of the table `families`, so files and collections agree.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from pecia.services.alignment.families import fitted
from pecia.services.alignment.families.spans import distinct, paired
from pecia.shared.compute.arrays import Int64s
from pecia.shared.contracts.families import PART_SCALE, FamilyFilter, FamilyOrder, TextPart
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.text.dates import OPEN, UNDATED, date_key, interval_of


class Figures(NamedTuple):
    """As the table `families` describes them."""

    size: Int64s
    length: Int64s
    characters: Int64s
    date_key: Int64s
    documents: Int64s
    series: Int64s
    printings: Int64s
    days: Int64s


def figures_of(documents: Sequence[HeldDocument], passages: Int64s, bounds: Int64s) -> Figures:
    """From the arrays of `Families`."""
    places, lengths = passages[:, 0], passages[:, 2] - passages[:, 1]
    held, own = np.unique(places, return_inverse=True)
    numbers: dict[str, int] = {}
    days_of = cache(_days_of)
    about = [
        (numbers.setdefault(one.series, len(numbers)) if one.series else -1, *days_of(one.date))
        for one in map(documents.__getitem__, held.tolist())
    ]
    own_series, keys, first, last = np.array(about, np.int64).reshape(-1, 4)[own].T
    starts, sizes = bounds[:-1], np.diff(bounds)
    family = np.repeat(np.arange(len(sizes)), sizes)
    named = own_series >= 0
    dated = named & (keys != UNDATED)
    days = np.unique(first[dated], return_inverse=True)[1]
    issues = np.unique(paired(own_series[dated], days), return_inverse=True)[1]
    return Figures(
        size=sizes,
        length=np.maximum.reduceat(lengths, starts),
        characters=np.add.reduceat(lengths, starts),
        date_key=np.minimum.reduceat(keys, starts),
        documents=distinct(family, places),
        series=distinct(family[named], own_series[named], len(sizes)),
        printings=distinct(family[dated], issues, len(sizes)),
        days=(np.maximum.reduceat(first, starts) - np.minimum.reduceat(last, starts)).clip(0),
    )


def _days_of(date: str | None) -> tuple[int, int, int]:
    """What it sorts by, its first day and its last."""
    one = interval_of(date)
    return date_key(date) or UNDATED, *((one.first_day, one.last_day) if one else (-OPEN, OPEN))


def is_form(figures: Any) -> Any:
    """A series prints a story once. It prints a form again and again, for a week or more."""
    again = figures.printings - figures.series
    often = (again >= fitted.FORM_REPEATS) & (again * fitted.FORM_SERIES >= figures.series)
    return often & (figures.days >= fitted.FORM_DAYS)


def conditions_on(figures: Any, wanted: FamilyFilter) -> list[Any]:
    """All that the filter asks, but for its words."""
    conditions = []
    for name in ("size", "documents", "series", "days"):
        figure, low, high = (
            getattr(figures, name),
            *(getattr(wanted, f"{end}_{name}") for end in ("min", "max")),
        )
        conditions += ([] if low is None else [figure >= low]) + (
            [] if high is None else [figure <= high]
        )
    if wanted.forms != "show":
        conditions.append(is_form(figures) if wanted.forms == "only" else ~is_form(figures))
    return conditions


def sort_key(figures: Any, order: FamilyOrder) -> Any:
    return figures.date_key if order == "date" else -getattr(figures, order)


def text_part(start: int, end: int) -> TextPart | None:
    """A store from before parts were kept has none until its next run."""
    return TextPart(start / PART_SCALE, end / PART_SCALE) if end else None

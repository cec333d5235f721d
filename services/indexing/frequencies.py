"""A phrase's counts in documents, added up by their dates."""

import numpy as np
from numpy.typing import NDArray

from pecia.shared.compute.arrays import Int64s
from pecia.shared.contracts.search import PeriodCount, YearCount
from pecia.shared.text.dates import OPEN, DateInterval

_UNITS = {"year": "datetime64[Y]", "month": "datetime64[M]", "day": "datetime64[D]"}


def dated_counts(
    days: Int64s, counts: Int64s, letters: NDArray[np.integer], by: str
) -> tuple[list[YearCount], list[PeriodCount]]:
    """The rows of single years, months or days, with the undated last; and those of longer times.

    `days` has each document's first and last day.
    """
    units = days.astype("datetime64[D]").astype(_UNITS[by]).astype(np.int64)
    units = np.where(abs(days) == OPEN, days, units)
    # Two ends as one number, since sorting rows is many times slower.
    _, firsts, which = np.unique(units @ [1 << 32, 1], return_index=True, return_inverse=True)
    columns = counts, counts > 0, np.ones(len(counts)), letters
    sums = np.array([*units[firsts].T, *(np.bincount(which, one) for one in columns)], np.int64)
    # By the start, or by the end where the start is open.
    order = np.argsort(np.where(sums[0] == -OPEN, sums[1], sums[0]), kind="stable")
    rows, periods = [], []
    for first, last, count, held, total, size in sums.T[order].tolist():
        figures = count, held, total, size, round(1e6 * count / max(size, 1), 3)
        start, end = _point(first, by), _point(last, by)
        date = str(DateInterval(start, end)) if start or end else None
        years = [point[0] if point else None for point in (start, end)]
        if start == end:
            rows.append(YearCount(*figures, date, year=years[0]))
        else:
            periods.append(PeriodCount(*figures, date, first_year=years[0], last_year=years[1]))
    return rows, periods


def _point(unit: int, by: str) -> tuple[int, ...]:
    if abs(unit) == OPEN:
        return ()
    written = str(np.array(unit).astype(_UNITS[by]))
    year, *rest = map(int, written.lstrip("-").split("-"))
    year = -year if written.startswith("-") else year
    # NumPy has a year 0, which is 1 BC.
    return year - (year <= 0), *rest

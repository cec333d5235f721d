"""Dates as intervals, read from the forms that catalogues give them.

`normalise_date` turns what was written into the one form that a document's `date` has, and
`interval_of` gives the days that such a date stands for.
"""

from pecia.shared.text.dates.fields import (
    AS_WRITTEN,
    UnreadDates,
    date_fields,
    normalise_date,
    overlay,
)
from pecia.shared.text.dates.interval import (
    OPEN,
    UNDATED,
    DateInterval,
    DateOrder,
    certain_days,
    date_key,
    interval_of,
    years_of,
)

__all__ = [
    "AS_WRITTEN",
    "OPEN",
    "UNDATED",
    "DateInterval",
    "DateOrder",
    "UnreadDates",
    "certain_days",
    "date_fields",
    "date_key",
    "interval_of",
    "normalise_date",
    "overlay",
    "years_of",
]

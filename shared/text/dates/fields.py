"""A document's `date` and `date_as_written`."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from pecia.shared.text.dates.interval import DateOrder, interval_of

AS_WRITTEN = "date_as_written"

# Nearly every date in most corpora: ISO, and real in any year.
_PLAIN = re.compile(
    r"(?:1\d|20)\d\d(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|1\d|2[0-8]|(?<!02-)(?:29|30)))?)?", re.ASCII
)
_WITH_TIME = re.compile(r"(-?\d{4}-\d\d-\d\d)[T ](\d\d:\d\d[\d:.,]* ?(?:[A-Z]+|[+-][\d:]{2,5})?)")
_MIDNIGHT = re.compile(r"00:00(?::00(?:\.0+)?)?(?:Z|[+-]00:?00)?|12:00(?::00)? ?AM")
_BARE_YEAR = re.compile(r"(-?)(\d{1,4})(?:\.0)?", re.ASCII)
# What programs write for a missing date.
_FILLER = "0001-01-01"
# Longer than any date.
_LONGEST_DATE = 80
_VALUES_SHOWN = 5


@lru_cache(maxsize=1 << 16)
def normalise_date(text: str, order: DateOrder | None = None) -> str | None:
    """The date in the form that `interval_of` takes, or None unless all of it is understood.

    Raises ValueError for a day that could be read in two ways.
    """
    if _PLAIN.fullmatch(text):
        return text
    text = " ".join(text.split())
    # A table's guard against formulas, which years BC get.
    text = text[1:] if text.startswith("'-") else text
    if not text or len(text) > _LONGEST_DATE or text == _FILLER:
        return None
    if found := _WITH_TIME.fullmatch(text):
        day = normalise_date(found[1])
        return f"{day}T{found[2]}" if day == found[1] and not _MIDNIGHT.fullmatch(found[2]) else day
    if found := _BARE_YEAR.fullmatch(text):
        text = found[1] + found[2].zfill(4)
    interval = interval_of(text)
    if interval is None:
        # Its patterns take time to compile, and most corpora never need them.
        from pecia.shared.text.dates.written import read_written

        interval = read_written(text, order)
    return str(interval) if interval and interval.is_possible() else None


def date_fields(
    given: str, order: DateOrder | None = None, written: str | None = None, *, refuse: bool = False
) -> dict[str, str]:
    """Those of the two fields that have a value. `written` is the source's form, if not `given`.

    A day that could be read in two ways is undated, or with `refuse` raises ValueError.
    """
    try:
        date = normalise_date(given, order)
    except ValueError:
        if refuse:
            raise
        date = None
    if date == given and not written:
        return {"date": given}
    written = written or given.strip()
    if date is None:
        return {AS_WRITTEN: written} if written else {}
    # The midnight that spreadsheets and databases add to a day is nobody's way of writing it.
    if written.removeprefix("'") == date or (
        written.startswith(date) and _WITH_TIME.fullmatch(written)
    ):
        return {"date": date}
    return {"date": date, AS_WRITTEN: written}


def overlay(fields: dict[str, Any], newer: Mapping[str, Any]) -> dict[str, Any]:
    """Update a document's fields in place. The two of the date change together."""
    if "date" in newer or AS_WRITTEN in newer:
        fields.pop("date", None)
        fields.pop(AS_WRITTEN, None)
    fields.update(newer)
    return fields


class UnreadDates:
    """The values that left documents undated, for a summary."""

    def __init__(self, values: Iterable[str | None] = ()) -> None:
        self._counts = Counter(filter(None, values))

    def __len__(self) -> int:
        return self._counts.total()

    def count(self, fields: Mapping[str, Any]) -> None:
        if AS_WRITTEN in fields and "date" not in fields:
            self._counts[str(fields[AS_WRITTEN])] += 1

    def notes(self) -> list[str]:
        total = len(self)
        if not total:
            return []
        shown = [
            f'"{" ".join(value.split())[:_LONGEST_DATE]}"' + f" ({count:,})" * (count > 1)
            for value, count in self._counts.most_common(_VALUES_SHOWN)
        ]
        if others := len(self._counts) - len(shown):
            shown.append(f"and {others:,} more")
        who = "1 document is" if total == 1 else f"{total:,} documents are"
        return [f"{who} undated, as the date is not understood: {', '.join(shown)}."]

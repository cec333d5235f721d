"""The days that a date stands for, and its one form: 1850-03-12, 1850/1859, ../1850, c. 1850."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date as Day
from functools import lru_cache
from typing import Literal

DateOrder = Literal["day-first", "month-first"]
# A year, a year and month, or a year, month and day. There is no year 0: -44 is 44 BC.
Point = tuple[int, ...]

# The number of days at an open end, which is further than any date.
OPEN = 1 << 30
# Sorts after the key of every date.
UNDATED = 1 << 40
# How far an approximate date may be out, for a year, a month and a day: five of each.
_MARGIN_DAYS = {1: 1826, 2: 153, 3: 5}
_MONTH_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097
_EPOCH = Day(1970, 1, 1).toordinal()
# Later years are fillers such as 9999, or belong to another calendar.
_LATEST_YEAR = 2199

_POINT = r"(?:(-?\d{4})(?:-(0[1-9]|1[0-2])(?:-(0[1-9]|[12]\d|3[01]))?)?|\.\.)"
_FORM = re.compile(rf"(c\. )?{_POINT}(?:(/){_POINT}|T\d\d:[^/]*)?", re.ASCII)


@dataclass(frozen=True, slots=True)
class DateInterval:
    """From the beginning of `start` to the close of `end`. An empty point is an open end."""

    start: Point
    end: Point
    approximate: bool = False

    def __str__(self) -> str:
        ends = dict.fromkeys(map(_iso, (self.start, self.end)))
        return "c. " * self.approximate + "/".join(ends)

    @property
    def first_day(self) -> int:
        """In days from 1 January 1970, as NumPy counts them."""
        return _day_number(*(*self.start, 1, 1)[:3]) if self.start else -OPEN

    @property
    def last_day(self) -> int:
        return _day_number(*self.end, *(12, 31)[len(self.end) - 1 :]) if self.end else OPEN

    @property
    def year(self) -> int | None:
        """The year, if it lies within one."""
        return self.start[0] if self.start[:1] == self.end[:1] else None

    @property
    def certain_days(self) -> tuple[int, int]:
        """The first and last day that it can be, allowing for an approximate date."""
        margin = _MARGIN_DAYS[len(self.start or self.end)] if self.approximate else 0
        return self.first_day - margin, self.last_day + margin

    def is_before(self, other: "DateInterval") -> bool:
        """Whether it is certainly the earlier. 1848 is not before 22 February 1848."""
        return self.certain_days[1] < other.certain_days[0]

    def gap(self, other: "DateInterval") -> int:
        """The fewest days from one to the other: 1 for successive days, 0 if they overlap."""
        return max(0, other.first_day - self.last_day, self.first_day - other.last_day)

    def is_possible(self) -> bool:
        """Whether a text can have this date."""
        points = [point for point in (self.start, self.end) if point]
        return bool(points) and all(map(is_real, points)) and self.first_day <= self.last_day


def is_real(point: Point) -> bool:
    year, month, day = (*point, 1, 1)[:3]
    if year == 0 or year > _LATEST_YEAR or not 1 <= month <= len(_MONTH_DAYS):
        return False
    # The Julian rule, which has every leap day of the Gregorian, and 29 February 1700 too.
    return 1 <= day <= _MONTH_DAYS[month - 1] + (month == 2 and (year + (year < 0)) % 4 == 0)


@lru_cache(maxsize=1 << 16)
def interval_of(date: str | None) -> DateInterval | None:
    """The interval of a document's `date`, or None if it is undated."""
    found = _FORM.fullmatch(date or "")
    if not found:
        return None
    start = tuple(int(part) for part in found.group(2, 3, 4) if part)
    end = tuple(int(part) for part in found.group(6, 7, 8) if part) if found[5] else start
    return DateInterval(start, end, bool(found[1])) if start or end else None


@lru_cache(maxsize=1 << 16)
def date_key(date: str | None) -> int | None:
    """What dates sort by: the start, or the end if the start is open. None if undated.

    It is year * 10000 + month * 100 + day, with 0 for a part not given. A date that is certainly
    before another has the lower key.
    """
    interval = interval_of(date)
    if interval is None:
        return None
    year, month, day = (*(interval.start or interval.end), 0, 0)[:3]
    return year * 10000 + month * 100 + day


def years_of(dates: Iterable[str | None]) -> str:
    """The years from the first of some dates to the last, as in 44 BC–1850."""
    intervals = filter(None, map(interval_of, dates))
    years = [point[0] for one in intervals for point in (one.start, one.end) if point]
    ends = dict.fromkeys((min(years), max(years)) if years else ())
    return "–".join(f"{-year} BC" if year < 0 else str(year) for year in ends)


def certain_days(dates: Iterable[str | None]) -> tuple[list[int], list[int]]:
    """The first and last day that each date can be. No date can be any day.

    Date `a` is certainly before `b` where `last[a] < first[b]`.
    """
    days = [_certain_days(date) for date in dates]
    return [first for first, _ in days], [last for _, last in days]


@lru_cache(maxsize=1 << 16)
def _certain_days(date: str | None) -> tuple[int, int]:
    interval = interval_of(date)
    return interval.certain_days if interval else (-OPEN, OPEN)


def _day_number(year: int, month: int, day: int) -> int:
    """A day past the end of its month counts as the last."""
    # `datetime` has no years BC, but the calendar repeats.
    cycles, rest = divmod(year + (year < 0), _CYCLE_YEARS)
    leap = month == 2 and rest % 4 == 0 and rest not in (100, 200, 300)
    within = Day(_CYCLE_YEARS + rest, month, min(day, _MONTH_DAYS[month - 1] + leap))
    return within.toordinal() + (cycles - 1) * _CYCLE_DAYS - _EPOCH


def _iso(point: Point) -> str:
    if not point:
        return ".."
    year = f"{point[0]:05}" if point[0] < 0 else f"{point[0]:04}"
    return "-".join((year, *(f"{part:02}" for part in point[1:])))

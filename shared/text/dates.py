"""Dates as catalogues give them: a year, ISO 8601, numbers with separators, or written out."""

import re
import unicodedata
from calendar import monthrange
from functools import lru_cache
from typing import Literal

DateOrder = Literal["day-first", "month-first"]

# English, German, French, Italian, Spanish, Portuguese, Dutch and Latin, without accents.
_MONTH_NAMES = (
    "january januar janner janvier gennaio enero janeiro januari ianuarii januarii",
    "february februar fevrier febbraio febrero fevereiro februari februarii",
    "march marz maerz mrz mars marzo marco maart mrt martii",
    "april avril aprile abril aprilis",
    "may mai maggio mayo maio mei maii",
    "june juni juin giugno junio junho iunii junii",
    "july juli juillet luglio julio julho iulii julii",
    "august aout agosto augustus augusti",
    "september septembre settembre septiembre setembro septembris",
    "october oktober octobre ottobre octubre outubro octobris",
    "november novembre noviembre novembro novembris",
    "december dezember decembre dicembre diciembre dezembro decembris",
)
_SHORTEST_ABBREVIATION = 3

_ISO = re.compile(r"(-?\d{4})(?:-(\d\d)(?:-(\d\d)(?:[T ](\d\d:\d\d.*))?)?)?")
_MIDNIGHT = re.compile(r"0?0:00(?::00(?:\.0+)?)?(?:Z|[+-]00:?00)?|12:00(?::00)? ?AM")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
_BARE_YEAR = re.compile(r"(-?\d{1,4})(?:\.0)?")
_BEFORE_ERA = re.compile(r"(\d{1,4}) ?(?:b\.?c\.?(?:e\.?)?|v\. ?chr\.?)", re.IGNORECASE)
_NUMERIC = re.compile(r"(\d{1,4}) ?[./年-] ?(\d{1,2}) ?[./月-] ?(\d{1,4})日?(?:,? \d?\d:\d\d.*)?")
_MONTH_AND_YEAR = re.compile(r"(\d{1,2})[./-](\d{4})")
_YEAR_WITHIN = re.compile(r"(?<!\d)\d{3,4}(?!\d)")
# Longer than any date; what is longer is a remark, and is kept as it is.
_LONGEST_DATE = 80


def _month_numbers() -> dict[str, int]:
    """Every name, and every abbreviation that fits one month only."""
    fits: dict[str, set[int]] = {}
    for number, names in enumerate(_MONTH_NAMES, 1):
        for name in names.split():
            for length in range(_SHORTEST_ABBREVIATION, len(name) + 1):
                fits.setdefault(name[:length], set()).add(number)
    return {word: min(numbers) for word, numbers in fits.items() if len(numbers) == 1}


_MONTHS = _month_numbers()


@lru_cache(maxsize=1 << 16)
def normalise_date(text: str, order: DateOrder | None = None) -> str | None:
    """The date in ISO form (1850, 1850-03 or 1850-03-12), or None for a blank.

    A remark such as "c. 1850" or "n.d." comes back as it is. Raises ValueError for a date that
    could be read in two ways.
    """
    text = " ".join(text.split())
    if not text or len(text) > _LONGEST_DATE:
        return text or None
    if found := _ISO.fullmatch(text):
        if found[4] is None:
            return text
        day = "-".join(found.group(1, 2, 3))
        return day if _MIDNIGHT.fullmatch(found[4]) else f"{day}T{found[4]}"
    if found := _BARE_YEAR.fullmatch(text):
        return _iso(int(found[1]))
    if found := _BEFORE_ERA.fullmatch(text):
        return _iso(-int(found[1]))
    if found := _COMPACT.fullmatch(text):
        return _iso(*map(int, found.groups())) or text
    if found := _MONTH_AND_YEAR.fullmatch(text):
        return _iso(int(found[2]), int(found[1])) or text
    if found := _NUMERIC.fullmatch(text):
        return _numeric(text, found[1], found[2], found[3], order) or text
    return _written_out(text) or text


@lru_cache(maxsize=1 << 16)
def date_key(date: str | None) -> int | None:
    """A document's date as year * 10000 + month * 100 + day, with 0 for a part not given.

    Keys sort in time order, and `key // 10000` is the year. None when the date names no year.
    """
    if not date:
        return None
    if found := _ISO.fullmatch(date):
        year, month, day = (int(part or 0) for part in found.group(1, 2, 3))
        # "1850-55" is a range of years.
        return year * 10000 + (month * 100 + day if month <= len(_MONTH_NAMES) else 0)
    if found := _BEFORE_ERA.search(date):
        return -int(found[1]) * 10000
    found = _YEAR_WITHIN.search(date)
    return int(found[0]) * 10000 if found else None


def _iso(year: int, month: int | None = None, day: int | None = None) -> str | None:
    written = f"{year:05}" if year < 0 else f"{year:04}"
    if month is None:
        return written
    if not 1 <= month <= len(_MONTH_NAMES):
        return None
    if day is None:
        return f"{written}-{month:02}"
    # A leap year stands in for all, since 29 February 1700 exists in the Julian calendar.
    return f"{written}-{month:02}-{day:02}" if 1 <= day <= monthrange(2000, month)[1] else None


def _numeric(text: str, first: str, second: str, third: str, order: DateOrder | None) -> str | None:
    if len(first) > 2:
        return _iso(int(first), int(second), int(third))
    if len(third) <= 2:
        raise _no_century(text)
    day_first = _iso(int(third), int(second), int(first))
    month_first = _iso(int(third), int(first), int(second))
    if not day_first or not month_first or day_first == month_first:
        return day_first or month_first
    if order is None:
        raise ValueError(
            f'the date "{text}" could be {day_first} or {month_first}. Write it in one of those '
            "forms, or give --date-order day-first or --date-order month-first"
        )
    return day_first if order == "day-first" else month_first


def _written_out(text: str) -> str | None:
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    months = [_MONTHS[word] for word in re.findall("[a-z]+", plain) if word in _MONTHS]
    numbers = re.findall(r"\d+", re.sub(r"\d+:\d\d.*", "", plain))
    years = [int(number) for number in numbers if len(number) in (3, 4)]
    days = [int(number) for number in numbers if len(number) <= 2]
    if len(months) == 1 and not years and len(days) == 2:
        raise _no_century(text)
    if not months or len(years) != 1 or len(days) > 1:
        return None
    # Only a weekday can precede the month and look like one: "mar." is Tuesday in French.
    if len(months) > 1 and not (days and plain.startswith("mar")):
        return None
    return _iso(years[0], months[-1], *days)


def _no_century(text: str) -> ValueError:
    return ValueError(f'the date "{text}" does not give its century. Write the year in full')

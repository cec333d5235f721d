"""One year, month or day, from its respelled figures and words."""

import re
from dataclasses import dataclass

from pecia.shared.text.dates.interval import DateInterval, DateOrder, Point, is_real
from pecia.shared.text.numerals import roman_number

# English, German, French, Italian, Spanish, Portuguese, Dutch and Latin, without accents.
_MONTH_NAMES = (
    "january januar janner janvier gennaio enero janeiro januari ianuarii januarii ianuarius",
    "february februar fevrier febbraio febrero fevereiro februari februarii februarius",
    "march marz maerz mrz mars marzo marco maart mrt martii martius",
    "april avril aprile abril aprilis",
    "may mai maggio mayo maio mei maii maij maius",
    "june juni juin giugno junio junho iunii junii junij iunius",
    "july juli juillet luglio julio julho iulii julii julij iulius",
    "august aout agosto augustus augusti",
    "september septembre settembre septiembre setembro septembris",
    "october oktober octobre ottobre octubre outubro octobris",
    "november novembre noviembre novembro novembris",
    "december dezember decembre dicembre diciembre dezembro decembris",
)
_WEEKDAY_NAMES = (
    "monday tuesday wednesday thursday friday saturday sunday "
    "montag dienstag mittwoch donnerstag freitag samstag sonnabend sonntag "
    "lundi mardi mercredi jeudi vendredi samedi dimanche "
    "lunedi martedi mercoledi giovedi venerdi sabato domenica "
    "lunes martes miercoles jueves viernes sabado domingo "
    "segunda terca quarta quinta sexta feira "
    "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag morning evening"
)
_SMALL_WORDS = (
    "the of on in day year dated printed published am im den vom jahr jahre gedruckt le en de du "
    "il di del nel el em ano op het jaar anno die mense mensis"
)
_SHORTEST_ABBREVIATION = 3
# The furthest that "1898-02" may reach into the next century.
_LONGEST_CARRY = 10

_TOKEN = re.compile(r"([ ,/–-]*)(\d+|[^\d ,/–-]+)")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(?:t\d{4,6}z?)?")


def _abbreviations(names: str) -> set[str]:
    """Each name's beginnings, alone and with its last letters: Feb, Feby, Febry."""
    return {
        name[:length] + name[max(length, len(name) - last) :]
        for name in names.split()
        for length in range(_SHORTEST_ABBREVIATION, len(name) + 1)
        for last in range(3)
    }


def _month_numbers() -> dict[str, int]:
    """Every name, and every abbreviation that fits one month only."""
    fits: dict[str, set[int]] = {}
    for number, names in enumerate(_MONTH_NAMES, 1):
        for word in _abbreviations(names):
            fits.setdefault(word, set()).add(number)
    return {word: min(numbers) for word, numbers in fits.items() if len(numbers) == 1}


_MONTHS = _month_numbers()
_PASSED_OVER = _abbreviations(_WEEKDAY_NAMES) - _MONTHS.keys() | set(_SMALL_WORDS.split())


@dataclass(frozen=True)
class Parts:
    """`shape` has a letter a part: Y a year, M a named month, N one or two figures, ? the rest."""

    shape: str
    values: tuple[int, ...]
    widths: tuple[int, ...]
    separators: tuple[str, ...]

    def of(self, letter: str) -> tuple[int, ...]:
        return tuple(v for v, kind in zip(self.values, self.shape, strict=True) if kind == letter)


def parts_of(text: str) -> Parts:
    if found := _COMPACT.fullmatch(text):
        text = "-".join(found.groups())
    tokens = [(gap.strip(), word) for gap, word in _TOKEN.findall(text) if word not in _PASSED_OVER]
    kinds = [_kind(word) for _, word in tokens]
    # 12.III.1850
    if [kind for kind, _ in kinds] == list("N?Y") and (month := roman_number(tokens[1][1])):
        kinds[1] = "M", month
    # "mar." is Tuesday in French and Spanish.
    if "".join(kind for kind, _ in kinds) == "MNMY" and tokens[0][1] == "mar":
        del tokens[0], kinds[0]
    loose_end = text.startswith(tuple("/–-")) or text.endswith(tuple("/–-"))
    return Parts(
        "?" * len(kinds) if loose_end else "".join(kind for kind, _ in kinds),
        tuple(value for _, value in kinds),
        tuple(len(word) for _, word in tokens),
        tuple(gap for gap, _ in tokens[1:]),
    )


def _kind(word: str) -> tuple[str, int]:
    if word.isdecimal():
        return "N" if len(word) <= 2 else "Y" if len(word) <= 4 else "?", int(word)
    return ("M", _MONTHS[word]) if word in _MONTHS else ("?", 0)


def whole_point(parts: Parts, order: DateOrder | None) -> Point | None:
    """The point, which may not be a real one. Raises ValueError if it can be read in two ways."""
    one_separator = len(set(parts.separators)) == 1
    match parts.shape:
        case "Y" | "MY" | "YM" | "NMY" | "MNY" | "YMN" | "YNM":
            return parts.of("Y") + parts.of("M") + parts.of("N")
        case "YNN" if one_separator:
            return _without_zeros(parts.values)
        case "NNY" if one_separator:
            first, second, year = parts.values
            return _day_and_month(first, second, year, order)
        case "NY" if parts.separators[0] not in ("", ","):
            return _without_zeros(parts.values[::-1])
        case "YN" if _is_year_and_month(parts):
            return _without_zeros(parts.values)
        case "NMN" | "MNN" | "NNN" if _lacks_century(parts):
            raise ValueError("does not give its century. Write the year in full")
    return None


def completed_point(parts: Parts, beside: Point) -> Point | None:
    """One end of a range, which leaves out what it shares with the other: 2 in 2–9 March 1850."""
    match parts.shape, len(beside):
        case ("N", 3) | ("M", 2):
            return beside[:-1] + parts.values
        case ("NM" | "MN", 3):
            return beside[:1] + parts.of("M") + parts.of("N")
    return None


def later_year(year: int, figures: int, width: int) -> int | None:
    """The year meant by the last figures of 1850-55 or 1898/02."""
    unit: int = 10**width
    later = year - year % unit + figures
    if later > year >= 0:
        return later
    return later + unit if year > 0 and later + unit - year < min(unit, _LONGEST_CARRY) else None


def _is_year_and_month(parts: Parts) -> bool:
    """1805/09 may be a month, or the years 1805 to 1809. The range holds both."""
    (year, figures), [separator], width = parts.values, parts.separators, parts.widths[1]
    if separator in ("", ","):
        return separator == "" and figures <= len(_MONTH_NAMES)
    is_iso = separator == "-" and width == 2 and 1 <= figures <= len(_MONTH_NAMES)
    return is_iso or later_year(year, figures, width) is None


def _without_zeros(point: Point) -> Point:
    """Databases write a month or day that is not known as 00."""
    return point[: point.index(0, 1)] if 0 in point[1:] else point


def _day_and_month(first: int, second: int, year: int, order: DateOrder | None) -> Point | None:
    if not first or not second:
        return _without_zeros((year, first or second))
    readings = list(filter(is_real, dict.fromkeys([(year, second, first), (year, first, second)])))
    if len(readings) == 2 and order is None:
        one, other = (DateInterval(point, point) for point in readings)
        raise ValueError(
            f"could be {one} or {other}. Write it in one of those "
            "forms, or give --date-order day-first or --date-order month-first"
        )
    return readings[-1 if order == "month-first" else 0] if readings else None


def _lacks_century(parts: Parts) -> bool:
    """Whether it is a day such as 14/03/51, and neither a range nor a filler such as 00/00/00."""
    if parts.shape == "MNN" and parts.separators[1] not in ("", ",", parts.separators[0]):
        return False
    if parts.shape != "NNN":
        return True
    first, second, third = parts.values
    readings = (4, second, first), (4, first, second), (4, second, third)
    return len(set(parts.separators)) == 1 and any(map(is_real, readings))

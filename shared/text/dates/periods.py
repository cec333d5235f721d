"""Centuries, decades, seasons, and years with unknown figures, from their respelled words."""

import re

from pecia.shared.text.dates.days import later_year
from pecia.shared.text.dates.interval import DateInterval
from pecia.shared.text.numerals import roman_number

_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_NUMBERS = {word: number for number, word in enumerate(_ORDINALS.split(), 1)} | {
    word: number
    for number, words in enumerate(
        (
            "erste erstes premier premiere prima primo primer primera primeira eerste",
            "zweite zweites seconde deuxieme seconda secondo segunda segundo tweede",
            "drittes troisieme terzo tercer derde",
            "viertes quatrieme vierde",
        ),
        1,
    )
    for word in words.split()
}
_LAST = "last|latter|letztes|dernier|ultimo|laatste"
_FRACTIONS = {
    2: "half|h|halfte|moitie|meta|mitad|metade|helft",
    3: "third|drittel|tiers|tercio",
    4: "quarter|viertel|quart|quarto|cuarto|kwart",
}
_FRACTION = [
    (count, re.compile(rf"\b(\d|{'|'.join(_NUMBERS)}|{_LAST}) (?:{words})\b"))
    for count, words in _FRACTIONS.items()
]
# As manuscripts are dated: s. xii 2, s. xii 3/4.
_NUMBERED_FRACTION = re.compile(r"(?<=[ivx]) ?(?:([1-4])/4|([12]))\b")
_THIRDS = [
    re.compile(rf"\b(?:{words})\b-?")
    for words in (
        "early|beginning|anfang|fruhes|debut|inizio|principios|inicio|begin|(?<=[ivx] )in",
        "mid|middle|mitte|milieu|meta|mediados|meados|midden|med",
        "late|end|ende|spates|fin|fine|finales|fins|final|eind|ex",
    )
]
_SMALL_WORDS = re.compile(r"\b(?:the|of|in|im|des|du|de|del|do|van|century)\b|,")
_DECADE = re.compile(
    r"(?:(?:annees|anni|anos|jaren|decada) (\d{3})0|(\d{2,3})0(?:'?s|er(?: jahre)?))"
)
_UNKNOWN_FIGURES = re.compile(r"(?=.{4}(?:-|$))(\d+)(x+)(?:-(?:0\d|1[0-2])(?:-\d\d)?)?")
_SIGNIFICANT_FIGURES = re.compile(r"(\d{4})s([1-3])")

# The first and last month. Winter may be at either end of its year, and runs into the next.
_SPRING, _SUMMER, _AUTUMN, _WINTER = (3, 5), (6, 8), (9, 11), (1, 14)
_NEW_YEAR_WINTER = 12, 14
_SEASONS = {
    word: months
    for months, words in (
        (_SPRING, "spring fruhling fruhjahr printemps primavera lente voorjaar"),
        (_SUMMER, "summer sommer ete estate verano verao zomer"),
        (_AUTUMN, "autumn fall herbst automne autunno otono outono herfst najaar"),
        (_WINTER, "winter hiver inverno invierno"),
    )
    for word in words.split()
}
_SEASON = re.compile(r"([a-z]+) (\d{4})(?:[/–-](\d{1,4}))?|(\d{4}) ([a-z]+)")
# EDTF's codes: seasons, those of the north and of the south, quarters, thirds and halves.
_NORTHERN = (_SPRING, _SUMMER, _AUTUMN, _NEW_YEAR_WINTER)
_CODED_MONTHS = dict(
    enumerate(
        (
            *(*_NORTHERN, *_NORTHERN, _AUTUMN, _NEW_YEAR_WINTER, _SPRING, _SUMMER),
            *((1, 3), (4, 6), (7, 9), (10, 12), (1, 4), (5, 8), (9, 12), (1, 6), (7, 12)),
        ),
        21,
    )
)
_CODED = re.compile(r"(\d{4})-(\d\d)")


def read_period(text: str, *, before_era: bool) -> DateInterval | None:
    if re.search(r"\bcentury\b", text):
        return _century(text, before_era)
    third, text = _third(text)
    text = " ".join(_SMALL_WORDS.sub(" ", text).split())
    years = _round_years(text)
    if years is None:
        return None if before_era or third is not None else _season(text)
    first, last = max(years[0], 1), years[1]
    first, last = (-last, -first) if before_era else (first, last)
    return _years(first, last) if third is None else _share(first, last, third, 3, vague=True)


def without_third(text: str) -> str:
    """Where "early" or "late" stands before a year or month, the whole of it is meant."""
    return _third(text)[1].strip()


def _third(text: str) -> tuple[int | None, str]:
    for number, pattern in enumerate(_THIRDS, 1):
        if pattern.search(text):
            return number, pattern.sub(" ", text, 1)
    return None, text


def _century(text: str, before_era: bool) -> DateInterval | None:
    part, count, vague = 1, 1, False
    if found := _NUMBERED_FRACTION.search(text):
        part, count = (int(found[1]), 4) if found[1] else (int(found[2]), 2)
    else:
        for parts, pattern in _FRACTION:
            if found := pattern.search(text):
                part, count = _ordinal(found[1]) or parts, parts
                break
    if found:
        text = f"{text[: found.start()]} {text[found.end() :]}"
    elif (third := _third(text))[0]:
        part, count, vague, text = third[0], 3, True, third[1]
    number = _ordinal(_SMALL_WORDS.sub(" ", text).strip(" -"))
    if not number or part > count:
        return None
    first = -100 * number if before_era else 100 * number - 99
    return _share(first, first + 99, part, count, vague=vague)


def _ordinal(word: str) -> int | None:
    if re.fullmatch(r"\d\d?", word):
        return int(word)
    roman = re.fullmatch(r"([ivx]+)(?:e|er|eme|o|th|°)?", word)
    return roman_number(roman[1]) if roman else _NUMBERS.get(word)


def _round_years(text: str) -> tuple[int, int] | None:
    if found := _DECADE.fullmatch(text):
        first = 10 * int(found[1] or found[2])
        # The 1800s may be a decade or a century. The century holds both.
        return first, first + (9 if first % 100 else 99)
    if found := _UNKNOWN_FIGURES.fullmatch(text):
        known, unknown = found[1], len(found[2])
    elif found := _SIGNIFICANT_FIGURES.fullmatch(text):
        known, unknown = found[1][: int(found[2])], 4 - int(found[2])
    else:
        return None
    return int(known + "0" * unknown), int(known + "9" * unknown)


def _share(first: int, last: int, part: int, count: int, *, vague: bool) -> DateInterval:
    length = last - first + 1
    start, end = first + length * (part - 1) // count, first + length * part // count - 1
    return DateInterval((start,), (end,), vague)


def _years(first: int, last: int) -> DateInterval:
    return DateInterval((first,), (last,))


def _season(text: str) -> DateInterval | None:
    if found := _CODED.fullmatch(text):
        year, code = int(found[1]), int(found[2])
        # 1920-21 is two years. Only in this century is a long range less likely than EDTF.
        is_range = later_year(year, code, 2) and not 2000 <= year <= 1990 + code
        months = None if is_range else _CODED_MONTHS.get(code)
    elif found := _SEASON.fullmatch(text):
        year, months = int(found[2] or found[4]), _SEASONS.get(found[1] or found[5])
        if found[3]:
            two_years = months == _WINTER and str(year + 1).endswith(found[3])
            months = _NEW_YEAR_WINTER if two_years else None
    else:
        return None
    if months is None:
        return None
    first, last = months
    return DateInterval((year, first), (year, last) if last <= 12 else (year + 1, last - 12))

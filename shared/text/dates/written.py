"""Read a date as cataloguers write it: alone, as a range or a list, or with an open end.

Every word and figure must be accounted for. Where a form has two meanings, the interval holds both.
"""

import re
from dataclasses import replace

from pecia.shared.text.dates.days import completed_point, later_year, parts_of, whole_point
from pecia.shared.text.dates.interval import DateInterval, DateOrder, Point, is_real
from pecia.shared.text.dates.periods import read_period, without_third
from pecia.shared.text.dates.spelling import ERA, respell

_UP_TO = re.compile(
    r"(?:(?:not after|no[t]? later than|(?:in|on) or before|by|until|till|up to|nicht nach"
    r"|spatestens|bis|pas apres|non dopo(?: il)?|non post|niet na|hasta) |/ ?|[–-] ?(?!-))(.+)"
    r"|(.+) or (?:earlier|before)"
)
_FROM = re.compile(
    r"(?:not before|no[t]? earlier than|(?:in|on) or after|from|since|nicht vor|fruhestens|ab|seit"
    r"|pas avant|depuis|non prima(?: del)?|non ante|niet voor|vanaf|desde) (.+)"
    r"|(.+?)(?: or (?:later|after)| onwards?| ?ff| ?[/–-])"
)
_BEFORE = re.compile(r"(?:before|bef|prior to|pre|vor|avant|ante|antes|prima|voor)[ -](.+)")
_AFTER = re.compile(r"(?:after|aft|post|nach|apres|dopo|despues|depois|apos|na)[ -](.+)")
_TWO_BOUNDS = re.compile(r"((?:after|not before) .+?)[,;]?(?: and| but)? ((?:before|not after) .+)")
_OPENING = re.compile(r"^(?:between|betw|from|zwischen|von|entre|tra|fra|dal|tussen|van|inter) ")
_JOINT = re.compile(
    r"[/–&-]|(?<=\d) ?x ?(?=\d)"
    r"| (?:to|through|until|and|or|bis|und|oder|a|au|et|ou|al|e|o|y|tot|en|of|aut|vel) "
)
_LIST_SEPARATOR = re.compile(r"(?: ?[,;] ?(?:and |or )?| (?:and|or) )(?=\d{4})")
_NEGATIVE = re.compile(r"-(0\d[\dx]{2}(?![\dx])|\d{1,3}$)")
_YEAR_OF_ERA = re.compile(r"\b\d\d?(?= (?:bc|ad|ah)\b)|(?:(?<=bc )|(?<=ad )|(?<=ah ))\d\d?\b")
_TWO_YEARS = re.compile(r"\b(1[0-7]\d\d)(?:/(\d{1,4})|[–-](\d\d?))\b")
_ISO_START = re.compile(r"\d{4}-\d\d(?:-\d\d)?")
# Britain's last year that began on 25 March.
_LAST_OLD_STYLE_YEAR = 1751
# In years of the Christian era: when the year 1 AH began, and the length of a lunar year.
_HIJRA, _LUNAR_YEAR = 622.5455, 0.970224


def read_written(text: str, order: DateOrder | None) -> DateInterval | None:
    """Raises ValueError for a day that could be read in two ways."""
    plain, approximate = respell(text)
    try:
        interval = _closed(plain, order) or _open_ended(plain, order)
        interval = interval or _bounded(plain, order) or _listed(plain, order)
    except ValueError as error:
        raise ValueError(f'the date "{text}" {error}') from None
    return replace(interval, approximate=True) if interval and approximate else interval


def _closed(text: str, order: DateOrder | None) -> DateInterval | None:
    return _single(text, order) or _old_style(text) or _range(_OPENING.sub("", text), order)


def _bounded(text: str, order: DateOrder | None) -> DateInterval | None:
    """After 1850 and before 1855."""
    found = _TWO_BOUNDS.fullmatch(text)
    lower, upper = (_open_ended(one, order) for one in found.groups()) if found else (None, None)
    return DateInterval(lower.start, upper.end) if lower and upper else None


def _open_ended(text: str, order: DateOrder | None) -> DateInterval | None:
    for pattern in (_UP_TO, _FROM, _BEFORE, _AFTER):
        found = pattern.fullmatch(text)
        bound = found and _closed(found[found.lastindex or 1], order)
        if not bound:
            continue
        # "Before 1850" leaves out 1850. "Before 1850 or 1851" leaves out only 1851.
        if pattern is _UP_TO or pattern is _BEFORE:
            end = _step(bound.end, -1) if pattern is _BEFORE else bound.end
            return replace(bound, start=(), end=end)
        start = _step(bound.start, 1) if pattern is _AFTER else bound.start
        return replace(bound, start=start, end=())
    return None


def _step(point: Point, by: int) -> Point:
    """The next or previous year, month or day."""
    moved = (*point[:-1], point[-1] + by)
    if len(point) == 1:
        return moved if moved[0] else (by,)
    if is_real(moved):
        return moved
    outer = _step(point[:-1], by)
    parts = range(1, 32) if by > 0 else range(31, 0, -1)
    return next(filter(is_real, ((*outer, part) for part in parts)), moved)


def _listed(text: str, order: DateOrder | None) -> DateInterval | None:
    items = _LIST_SEPARATOR.split(text)
    if len(items) == 1:
        return None
    read = [one for item in items if (one := _closed(item, order) or _open_ended(item, order))]
    if len(read) < len(items):
        return None
    first, last = min(read, key=lambda one: one.first_day), max(read, key=lambda one: one.last_day)
    return DateInterval(first.start, last.end, first.approximate or last.approximate)


def _single(text: str, order: DateOrder | None) -> DateInterval | None:
    if found := _NEGATIVE.match(text):
        text = f"{found[1].zfill(4)}{text[found.end() :]} bc"
    eras = ERA.findall(text)
    if len(eras) > 1:
        return None
    if eras and "century" not in text and "Y" not in parts_of(text).shape:
        text = _YEAR_OF_ERA.sub(lambda year: year[0].zfill(4), text, 1)
    text = ERA.sub("", text).strip(" ,")
    interval = read_period(text, before_era=eras == ["bc"])
    if interval is None and (point := whole_point(parts_of(without_third(text)), order)):
        point = (-point[0], *point[1:]) if eras == ["bc"] else point
        interval = DateInterval(point, point)
    if interval is None or not interval.is_possible():
        return None
    return _from_hijri(interval) if eras == ["ah"] else interval


def _from_hijri(years: DateInterval) -> DateInterval | None:
    if len(years.start) > 1:
        return None
    first, after = (_HIJRA + _LUNAR_YEAR * year for year in (years.start[0] - 1, years.end[0]))
    return DateInterval((int(first),), (int(after),), years.approximate)


def _old_style(text: str) -> DateInterval | None:
    """February 1701/2 is in 1702, as years are counted now."""
    found = _TWO_YEARS.search(text)
    if not found or int(found[1]) > _LAST_OLD_STYLE_YEAR:
        return None
    year = str(int(found[1]) + 1)
    if not year.endswith(found[2] or found[3]):
        return None
    text = text[: found.start()] + year + text[found.end() :]
    interval = _single(text, None) or _range(text, None) if "M" in parts_of(text).shape else None
    return interval if interval and (int(year), 1) <= interval.end < (int(year), 4) else None


def _range(text: str, order: DateOrder | None) -> DateInterval | None:
    """The range, if all the places where it may be cut in two agree."""
    readings = set()
    for joint in _JOINT.finditer(text):
        left, right = text[: joint.start()].strip(), text[joint.end() :].strip()
        try:
            first, last = _ends(left, right, order) if left and right else (None, None)
        except ValueError:
            # A cut in the wrong place can leave figures that look like an ambiguous day.
            continue
        if first and last and first.first_day <= last.last_day:
            vague = first.approximate or last.approximate
            readings.add(DateInterval(first.start, last.end, vague))
    return readings.pop() if len(readings) == 1 else None


def _ends(
    left: str, right: str, order: DateOrder | None
) -> tuple[DateInterval | None, DateInterval | None]:
    """Each end may leave out what it shares with the other: an era, a century, a year, a month."""
    before, after = parts_of(left), parts_of(right)
    if (before.shape, after.shape) == ("MN", "NY"):
        return _on((after.values[1], *before.values)), _on(
            (after.values[1], before.values[0], after.values[0])
        )
    if "century" in left + right:
        left, right = (
            one if "century" in one or "Y" in parts_of(one).shape else f"{one} century"
            for one in (left, right)
        )
    left_era, right_era = ERA.search(left), ERA.search(right)
    if left_era and not right_era and left_era[0] != "ad":
        right = f"{right} {left_era[0]}"
    last = _single(right, order)
    if last and last.start == last.end and (point := completed_point(before, last.start)):
        # 28 December - 3 January 1851
        if before.shape != "N" and len(point) == 3 and point[1] > last.start[1]:
            point = _step(point[:1], -1) + point[1:]
        return _on(point), last
    first = _single(f"{left} {right_era[0]}" if right_era and not left_era else left, order)
    if last or not first or first.start != first.end:
        return first, last
    start = first.start
    if after.shape == "N" and len(start) == 1:
        year = later_year(start[0], after.values[0], after.widths[0])
        return first, _on((year,) if year else None)
    # ISO 8601 may shorten the end: 1850-03/05, 1850-03-12/04-09.
    if _ISO_START.fullmatch(left) and after.shape in ("N", "NN") and len(after.shape) < len(start):
        return first, _on(start[: -len(after.shape)] + after.values)
    return first, _on(completed_point(after, start))


def _on(point: Point | None) -> DateInterval | None:
    return DateInterval(point, point) if point and is_real(point) else None

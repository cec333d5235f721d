"""The date that a TEI header gives its text, in attributes or in words."""

import re
from collections.abc import Iterator

from pecia.shared.readers.markup import Element, local_name, text_of
from pecia.shared.text.dates import AS_WRITTEN, date_fields

# Dates of the text, the best first. That of the header's own publicationStmt is the encoding's.
_PLACES = (
    ".//{*}creation//{*}date",
    ".//{*}origDate",
    ".//{*}origin//{*}date",
    ".//{*}correspAction[@type='sent']/{*}date",
    ".//{*}sourceDesc//{*}date",
)
# Within these, a date is that of something that happened to the source, or was written about it.
_OF_OTHER_THINGS = {
    *("accMat", "acquisition", "additional", "additions", "author", "bindingDesc", "editor"),
    *("listPerson", "note", "notesStmt", "provenance", "relatedItem", "respStmt", "title"),
}
# Days in these calendars are near enough to be compared as they stand.
_CHRISTIAN_CALENDAR = re.compile("julian|gregorian", re.IGNORECASE)


def header_date(header: Element | None) -> dict[str, str]:
    """A document's `date`, and its `date_as_written` if the attributes gave the date."""
    unread: dict[str, str] = {}
    for element in _dates_in(header) if header is not None else ():
        coded, written = _from_attributes(element), text_of(element)
        is_christian = _is_christian(element.get("calendar"))
        # The attributes should convert a year of another calendar, but some only repeat it.
        if "date" in date_fields(coded) and (is_christian or not _same_figures(coded, written)):
            return {"date": coded, AS_WRITTEN: written}
        if not is_christian:
            unread = unread or {AS_WRITTEN: written}
        elif written or coded:
            # A later element may be another edition's, so it does not stand in for this one.
            return {"date": written or coded}
    return unread


def _dates_in(header: Element) -> Iterator[Element]:
    for place in _PLACES:
        for element in header.iterfind(place):
            if _OF_OTHER_THINGS.isdisjoint(map(local_name, element.iterancestors())):
                yield element


def _from_attributes(element: Element) -> str:
    """The date that the attributes give, in EDTF."""
    method = element.get("datingMethod") or element.get("calendar")
    suffixes = ["", "-iso", *["-custom"] * (method is not None and _is_christian(method))]

    def first(*names: str) -> str:
        values = (element.get(name + suffix, "").strip() for name in names for suffix in suffixes)
        value = next(filter(None, values), "")
        return value.zfill(4 + value.startswith("-")) if value.lstrip("-").isdecimal() else value

    start, end = first("from", "notBefore"), first("to", "notAfter")
    # P4 calls `when` "value".
    date = first("when", "value") or (f"{start or '..'}/{end or '..'}" if start or end else "")
    doubtful = "low" in (element.get("cert"), element.get("precision"))
    return f"c. {date}" if date and doubtful else date


def _same_figures(coded: str, written: str) -> bool:
    years = {year.lstrip("0") for year in re.findall(r"\d{4}", coded)}
    return years <= set(re.findall(r"\d+", written))


def _is_christian(calendar: str | None) -> bool:
    return calendar is None or _CHRISTIAN_CALENDAR.search(calendar) is not None

"""The MODS or Dublin Core record in a METS file."""

import re
from typing import Any

from pecia.shared.readers.markup import Element, text_of

# The day stands first in every country that writes dates with dots.
_DOTTED_DATE = re.compile(r"(\d\d)\.(\d\d)\.(\d{4})")


def described(section: Element) -> dict[str, Any]:
    """The fields that are not empty. `host` and `host_id` name the paper of an issue."""
    mods = section.find(".//{*}mods")
    fields = _from_dublin_core(section) if mods is None else _from_mods(mods)
    if found := _DOTTED_DATE.fullmatch(fields["date"]):
        fields["date"] = "-".join(reversed(found.groups()))
    return {name: value for name, value in fields.items() if value}


def _first(record: Element, *paths: str) -> str:
    found = (text_of(one) for path in paths for one in record.iterfind(path))
    return next(filter(None, found), "")


def _from_mods(mods: Element) -> dict[str, str]:
    host = "{*}relatedItem[@type='host']"
    # An `originInfo` with an edition of this name is about the scan.
    origins = [
        origin
        for origin in mods.iterfind("{*}originInfo")
        if origin.get("eventType") != "digitization" and "lectronic" not in text_of(origin)
    ]
    dates = (_date(origin, name) for name in ("dateIssued", "dateCreated") for origin in origins)
    article, title = (_first(mods, f"{{*}}titleInfo/{{*}}{name}") for name in ("nonSort", "title"))
    name = mods.find("{*}name")
    parts = [] if name is None else name.findall("{*}displayForm") or name.findall("{*}namePart")
    return {
        "title": article + title if article.endswith(("'", "’")) else f"{article} {title}".strip(),
        "author": ", ".join(text_of(part) for part in parts if part.get("type") != "date"),
        "date": next(filter(None, dates), "")
        or _first(mods, "{*}part/{*}date", f"{host}//{{*}}date"),
        "language": _first(mods, "{*}language/{*}languageTerm[@type='code']"),
        "genre": _first(mods, "{*}genre"),
        "host": _first(mods, f"{host}/{{*}}titleInfo/{{*}}title"),
        "host_id": _first(mods, f"{host}/{{*}}identifier"),
    }


def _date(origin: Element, name: str) -> str:
    # The Library of Congress adds a misprinted date as questionable.
    dates = [one for one in origin.iterfind(f"{{*}}{name}") if text_of(one)]
    dates.sort(
        key=lambda one: (one.get("qualifier") == "questionable", one.get("keyDate") != "yes")
    )
    ends = {one.get("point"): text_of(one) for one in reversed(dates)}
    if "start" in ends and "end" in ends:
        return f"{ends['start']}/{ends['end']}"
    return text_of(dates[0]) if dates else ""


def _from_dublin_core(section: Element) -> dict[str, str]:
    names = {"title": "title", "author": "creator", "date": "date", "language": "language"}
    names |= {"genre": "type", "host_id": "relation"}
    return {field: _first(section, f".//{{*}}{name}") for field, name in names.items()}

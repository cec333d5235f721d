"""Cut a document into the units by which it is cited: verses, lines, pages or paragraphs."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from pecia.shared.contracts.held import HeldDocument
from pecia.shared.pages.places import Locator, has_places

PAGE, PARAGRAPH, LINE = "p.", "¶", "l."
# Lines that are longer than this on average are paragraphs.
_LONGEST_LINE = 120

_EXTENSION = re.compile(r"\.(txt|xml|tei|md|html?|pdf|docx|odt|epub)(\.gz)?$", re.IGNORECASE)
_CHAPTER = re.compile(r"(.*\w\.?)[ ._/-](\d+[a-z]?|[a-z])")
_CHAPTER_AND_VERSE = re.compile(r"(.*[^\W\d]\.?)[ ._](\d{1,3}[a-z]?|[a-z])[:.](\d\w{0,6}|[a-z])")
_NAME_AND_NUMBER = re.compile(r"(.*[^\W\d].*?)[ _](\S*\d\S*)|(\d?[^\W\d]+)\.(\d\S*)")
_PARAGRAPH = re.compile(r"\S(?:.|\n(?![^\S\n]*\n))*")
_LINE = re.compile(r"\S.*")


class Unit(NamedTuple):
    """`sign` is `PAGE`, `PARAGRAPH` or `LINE` for a number that is not the work's own."""

    start: int
    end: int
    work: str
    number: str
    sign: str = ""


def work_of(name: str, title: str | None, metadata: Mapping[str, Any]) -> tuple[str, str]:
    """The work that a document belongs to, and its chapter or verse there if it is only that."""
    names = [*filter(None, [title]), _EXTENSION.sub("", name) or name]
    for one in names:
        if found := _CHAPTER_AND_VERSE.fullmatch(one):
            return found[1], f"{found[2]}:{found[3]}"
        if (found := _CHAPTER.fullmatch(one)) and _listed(metadata.get("verses")):
            return found[1], found[2].lstrip("0") or "0"
    return names[0], ""


def is_numbered(document: HeldDocument) -> bool:
    """Whether it says how it is cited."""
    metadata = document.metadata
    if _listed(metadata.get("verses")) or _listed(metadata.get("locs")):
        return True
    layout = document.layout
    return bool(layout and layout.loci.names) or bool(work_of(document.id, document.title, {})[1])


def units_of(document: HeldDocument) -> tuple[list[Unit], list[Unit]]:
    """The document's own numbered units, and those that serve for text outside them."""
    text, metadata = document.text[:], document.metadata
    work, chapter = work_of(document.id, document.title, metadata)
    own = [*_verses(metadata, work, chapter)] or [*_locs(metadata, work)]
    if not own and (layout := document.layout):
        loci = zip(layout.loci.starts, layout.loci.ends, layout.loci.names, strict=True)
        for start, end, name in loci:
            part, _, number = name.rpartition(" ")
            own.append(Unit(start, end, f"{work}, {part}" if part else work, number))
    own = sorted(one for one in own if 0 <= one.start < min(one.end, len(text)))
    whole = [Unit(0, len(text), work, chapter)]
    if chapter:
        return own, whole
    return own, _pages(document, text, work) or ([] if own else _paragraphs(text, work)) or whole


def _verses(metadata: Mapping[str, Any], work: str, chapter: str) -> Iterator[Unit]:
    for verse in _listed(metadata.get("verses")):
        match verse:
            case [str() | int() as number, int(start), int(end)]:
                if ":" in (name := str(number)) or not chapter:
                    yield Unit(start, end, *_named(name, work))
                else:
                    yield Unit(start, end, work, f"{chapter}:{name}")


def _locs(metadata: Mapping[str, Any], work: str) -> Iterator[Unit]:
    for loc in _listed(metadata.get("locs")):
        match loc:
            case {"start": int(start), "length": int(length), "loc": str() | int() as name}:
                yield Unit(start, start + length, *_named(str(name), work))


def _listed(value: Any) -> list[Any]:
    """A cell of a table holds its list as JSON."""
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    return value if isinstance(value, list) else []


def _named(name: str, work: str) -> tuple[str, str]:
    """The work and the number, where a name such as Gen 1:1 has both."""
    if name.startswith("urn:"):
        return work, name.rpartition(":")[2]
    if found := _NAME_AND_NUMBER.fullmatch(name):
        return found[1] or found[3], found[2] or found[4]
    return work, name


def _pages(document: HeldDocument, text: str, work: str) -> list[Unit]:
    places = Locator(text, document.layout).places(0, len(text)) if has_places(document) else []
    if len(places) == 1 and not places[0].label:
        return []
    numbers = (one.label or f"[{one.page}]" for one in places)
    return sorted(
        Unit(one.start, one.end, work, number, PAGE)
        for one, number in zip(places, numbers, strict=True)
    )


def _paragraphs(text: str, work: str) -> list[Unit]:
    """Blank lines part them, and a text that has none is cited by its lines."""
    for pattern in (_PARAGRAPH, _LINE):
        if len(spans := [one.span() for one in pattern.finditer(text)]) > 1:
            are_lines = pattern is _LINE and len(text) < _LONGEST_LINE * len(spans)
            sign = LINE if are_lines else PARAGRAPH
            return [Unit(*span, work, str(at), sign) for at, span in enumerate(spans, 1)]
    return []

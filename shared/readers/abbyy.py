"""ABBYY FineReader's XML, a page at a time. It gives a box for each character."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from pecia.shared.contracts.layout import Role
from pecia.shared.pages.direction import words_in_reading_order
from pecia.shared.pages.printed import (
    NO_BOX,
    Block,
    Line,
    Page,
    PlacedWord,
    Reading,
    Rectangle,
    enclosing,
    line_of_words,
    percent,
    rectangle,
)
from pecia.shared.readers.markup import Element, is_page, stream_xml
from pecia.shared.readers.sources import Source
from pecia.shared.text.language import language_tag

# A character, its element if it has one, and whether it is italic.
_Character = tuple[str, Element | None, bool]

_ROLES: dict[str, Role] = {"heading": "heading", "footnote": "footnote", "endnote": "footnote"}


def read_abbyy(source: Source) -> Reading:
    pages = []
    languages: Counter[str] = Counter()
    roles: dict[str, Role] = {}
    for element in stream_xml(source, "paragraphStyle", "page"):
        if not is_page(element):
            if role := _ROLES.get(element.get("role", "")):
                roles[element.get("id", "")] = role
            continue
        _, _, width, height = _box(element, ("none", "none", "width", "height"))
        page = Page(width=width or None, height=height or None)
        for paragraph in element.iter("{*}par"):
            if lines := [_line(line) for line in paragraph.iterchildren("{*}line")]:
                role = roles.get(paragraph.get("style", ""), "paragraph")
                page.blocks.append(Block(lines, role, int(role == "heading")))
        languages.update(one.get("lang", "") for one in element.iter("{*}formatting"))
        pages.append(page)
        element.clear()
    named = [name for name, _ in languages.most_common(1)]
    return Reading(pages, {"language": _language(named[0]) if named else ""})


def _language(name: str) -> str:
    """FineReader's names are such as GermanStandard and OldEnglish."""
    found = re.match(r"(?:Old)?([A-Z][a-z]+)", name)
    return (found and language_tag(found[1])) or ""


def _line(element: Element) -> Line:
    runs = groupby(_characters(element), lambda character: character[0].isspace())
    words = [_word(list(run)) for is_space, run in runs if not is_space]
    return line_of_words(words_in_reading_order(words), _box(element))


def _characters(line: Element) -> Iterator[_Character]:
    for run in line.iterchildren("{*}formatting"):
        italic = run.get("italic") in ("1", "true")
        characters = run.findall("{*}charParams")
        if not characters:
            yield from ((one, None, italic) for one in run.text or "")
        for character in characters:
            # Other readings may stand before the character, and a space is often left out.
            own = (character.text or "", *(inner.tail or "" for inner in character))
            yield "".join(own).strip() or " ", character, italic


def _word(characters: list[_Character]) -> PlacedWord:
    elements = [element for _, element, _ in characters if element is not None]
    confidences = [percent(element.get("charConfidence"), 100) for element in elements]
    known = [confidence for confidence in confidences if confidence >= 0]
    text = "".join(text for text, _, _ in characters)
    mean = round(sum(known) / len(known)) if known else -1
    return text, enclosing(map(_box, elements)), mean, characters[0][2]


def _box(element: Element, edges: Iterable[str] = "ltrb") -> Rectangle:
    try:
        return rectangle(*(float(element.get(edge, 0)) for edge in edges))
    except ValueError:
        return NO_BOX

"""PAGE XML, as Transkribus, eScriptorium and OCR-D write it."""

import re
from collections.abc import Iterator
from itertools import count, pairwise

from pecia.shared.contracts.layout import Role
from pecia.shared.pages.printed import (
    NO_BOX,
    Block,
    Line,
    Page,
    Reading,
    Rectangle,
    percent,
    rectangle,
)
from pecia.shared.readers.markup import Element, local_name, note_place, stream_xml
from pecia.shared.readers.sources import Source

_ROLES: dict[str, Role] = {
    "heading": "heading",
    "caption": "caption",
    "header": "header",
    "footer": "footer",
    "page-number": "page-number",
    "catch-word": "catchword",
    "signature-mark": "signature",
    "marginalia": "marginalia",
    "footnote": "footnote",
    "footnote-continued": "footnote",
    "endnote": "footnote",
}
# Transkribus keeps a region's type and a line's styles in the attribute `custom`.
_CUSTOM_TYPE = re.compile(r"structure\s*\{[^}]*?type:([\w-]+)")
_CUSTOM_INDEX = re.compile(r"readingOrder\s*\{index:(\d+)")
_CUSTOM_ITALIC = re.compile(r"textStyle\s*\{offset:(\d{1,6}); ?length:(\d{1,6});[^}]*italic:true")
_COORDINATE = re.compile(r"-?\d+(?:\.\d+)?")


def read_page_xml(source: Source, places: dict[str, list[int]] | None = None) -> Reading:
    """`places` is filled with the numbers of the lines that each region's id stands for."""
    reading, numbers = Reading([]), count()
    for element in stream_xml(source, "Page"):
        width, height = (_whole(element.get(name)) for name in ("imageWidth", "imageHeight"))
        page = Page([], None, element.get("imageFilename"), width or None, height or None)
        for region, block in _blocks(_in_reading_order(element)):
            page.blocks.append(block)
            for _, number in zip(block.lines, numbers, strict=False):
                note_place(places, number, (region, *region.iterancestors()), "id")
        reading.pages.append(page)
        if language := element.get("primaryLanguage"):
            reading.fields.setdefault("language", language)
        element.clear()
    return reading


def _whole(number: str | None) -> int:
    return int(number) if number and number.isdecimal() and len(number) < 10 else 0


def _by_index(elements: Iterator[Element]) -> list[Element]:
    return sorted(elements, key=_index)


def _index(element: Element) -> int:
    found = _CUSTOM_INDEX.search(element.get("custom", ""))
    return _whole(found[1] if found else element.get("index"))


def _references(group: Element) -> Iterator[str]:
    if reference := group.get("regionRef"):
        yield reference
    for member in _by_index(group.iterchildren()):
        yield from _references(member)


def _in_reading_order(page: Element) -> list[Element]:
    """Regions that the reading order leaves out come last, unless they are the page's head."""
    listed = (one for order in page.iterchildren("{*}ReadingOrder") for one in _references(order))
    ranks = {reference: rank for rank, reference in enumerate(listed)}
    middle = _whole(page.get("imageHeight")) / 2

    def rank(region: Element) -> int:
        ids = (one.get("id", "") for one in (region, *region.iterancestors()))
        at_head = _kind(region) in ("header", "page-number") and _box(region)[1] <= middle
        return next((ranks[one] for one in ids if one in ranks), -1 if at_head else len(ranks))

    regions = list(page.iter("{*}TextRegion", "{*}TableCell"))
    return sorted(regions, key=rank) if ranks else regions


def _kind(region: Element) -> str:
    found = _CUSTOM_TYPE.search(region.get("custom", ""))
    return region.get("type") or (found[1] if found else "")


def _blocks(regions: list[Element]) -> Iterator[tuple[Element, Block]]:
    initials: list[Line] = []
    for region in regions:
        if not (lines := [line for line in _lines(region) if line.text]):
            continue
        # A large initial has a region of its own, yet belongs to the word that follows it.
        if _kind(region) == "drop-capital":
            lines[-1].joint = ""
            initials += lines
            continue
        role = _ROLES.get(_kind(region), "paragraph")
        yield region, Block(initials + lines, role, level=int(role == "heading"))
        initials = []
    if initials:
        yield regions[-1], Block(initials)


def _lines(region: Element) -> list[Line]:
    elements = _by_index(region.iterchildren("{*}TextLine"))
    lines = [_line(element) for element in elements]
    texts = _text(region)[0].splitlines()
    if any(line.text for line in lines) or region.find("{*}TextRegion") is not None:
        numbered = any(_index(element) for element in elements)
        return lines if numbered else _put_in_order(lines, texts)
    boxed = elements if len(elements) == len(texts) else [region] * len(texts)
    return [Line(text.strip(), _box(one)) for text, one in zip(texts, boxed, strict=True)]


def _put_in_order(lines: list[Line], region_text: list[str]) -> list[Line]:
    """Editors save lines in the order they were drawn. The region's own text has the true one."""
    ranks = {" ".join(text.split()): rank for rank, text in enumerate(region_text)}
    if len(ranks) == len(lines) and all(line.text in ranks for line in lines):
        return sorted(lines, key=lambda line: ranks[line.text])
    # Failing that, top to bottom, unless lines stand side by side as columns do.
    downwards = sorted(lines, key=_middle)
    stacked = all(_middle(b) - _middle(a) > a.box[3] / 2 for a, b in pairwise(downwards))
    return downwards if stacked else lines


def _middle(line: Line) -> float:
    return line.box[1] + line.box[3] / 2


def _line(element: Element) -> Line:
    words = [(word, *_text(word)) for word in element.iterchildren("{*}Word")]
    text, confidence = _text(element)
    line = Line(" ".join((text or " ".join(word[1] for word in words)).split()), _box(element))
    at = 0
    for word, spelling, own_confidence in words:
        if spelling and (start := line.text.find(spelling, at)) >= 0:
            at = start + len(spelling)
            line.words.append((start, at, _box(word), own_confidence))
            if _is_italic(word):
                line.italics.append((start, at))
    if not words and confidence >= 0:
        spans = (found.span() for found in re.finditer(r"\S+", line.text))
        line.words = [(*span, line.box, confidence) for span in spans]
    if _is_italic(element):
        line.italics = [(0, len(line.text))]
    for offset, length in _CUSTOM_ITALIC.findall(element.get("custom", "")):
        line.italics.append((int(offset), int(offset) + int(length)))
    return line


def _text(element: Element) -> tuple[str, int]:
    """The preferred reading and its confidence. A word may have only its glyphs' readings."""
    for reading in _by_index(element.iterchildren("{*}TextEquiv")):
        text = reading.findtext("{*}Unicode") or reading.findtext("{*}PlainText") or ""
        if text := text.strip():
            return text, percent(reading.get("conf"), 1)
    if local_name(element) == "Word":
        return "".join(_text(glyph)[0] for glyph in element.iterchildren("{*}Glyph")), -1
    return "", -1


def _is_italic(element: Element) -> bool:
    return any(one.get("italic") in ("true", "1") for one in element.iterchildren("{*}TextStyle"))


def _box(element: Element) -> Rectangle:
    outline = next(element.iterchildren("{*}Coords"), None)
    if outline is None:
        return NO_BOX
    points = outline.get("points") or " ".join(f"{p.get('x')},{p.get('y')}" for p in outline)
    numbers = list(map(float, _COORDINATE.findall(points)))
    xs, ys = numbers[0::2], numbers[1::2]
    return rectangle(min(xs), min(ys), max(xs), max(ys)) if ys else NO_BOX

"""hOCR, a page at a time."""

import re
from collections import Counter
from collections.abc import Iterator

from pecia.shared.contracts.layout import Role
from pecia.shared.pages.printed import (
    NO_BOX,
    Block,
    Line,
    Page,
    Reading,
    Rectangle,
    line_of_words,
    percent,
    rectangle,
)
from pecia.shared.readers.html import HEADING_LEVELS, ITALIC_TAGS, head_fields
from pecia.shared.readers.markup import Element, is_page, stream_html, text_of
from pecia.shared.readers.sources import Source
from pecia.shared.text.spacing import unspaced_words

_WORDS = {"ocrx_word", "ocr_word"}
_LINES = {"ocr_line", "ocrx_line"}
_PICTURES = {"ocr_photo", "ocr_image", "ocr_linedrawing"}
_ROLES: dict[str, Role] = {
    "ocr_title": "heading",
    "ocr_header": "header",
    "ocr_footer": "footer",
    "ocr_pageno": "page-number",
    "ocr_caption": "caption",
    "ocr_footnote": "footnote",
}
_NUMBER = r"\s+(-?\d{1,9}(?:\.\d+)?)"
_BOX = re.compile(f"bbox{_NUMBER * 4}")
_CONFIDENCE = re.compile(r"x_wconf\s+([\d.]+)")
_IMAGE = re.compile(r"""\b(?:image|file)\s+(?:"([^"]*)"|'([^']*)'|([^;]*))""")
_LABEL = re.compile(r'\blpageno\s+"?([^";]*)')


def read_hocr(source: Source, encoding: str | None) -> Reading:
    reading = Reading([])
    languages: Counter[str] = Counter()
    for element in stream_html(source, encoding, "head", "div", "section", "body"):
        if element.tag == "head":
            # An OCR engine's <title> names the image or the engine, never the book.
            reading.fields = head_fields(element, with_title_tag=False)
        elif is_page(element) or element.tag == "body":
            page = _page(element)
            if page.blocks or element.tag != "body":
                reading.pages.append(page)
                languages.update(filter(None, (one.get("lang") for one in element.iter("p"))))
            element.clear()
    for name, _ in languages.most_common(1):
        reading.fields.setdefault("language", name)
    return reading


def _classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def _page(element: Element) -> Page:
    title = element.get("title", "")
    image, label = _IMAGE.search(title), _LABEL.search(title)
    _, _, width, height = _box(title)
    page = Page(width=width or None, height=height or None)
    page.image = ("".join(image.groups("")).strip() or None) if image else None
    page.label = (label[1].strip() or None) if label else None
    _gather(element, "paragraph", 0, page.blocks)
    drawn = (one for one in element.iter("div") if _PICTURES.intersection(_classes(one)))
    page.pictures = [box for one in drawn if (box := _box(one.get("title", ""))) != NO_BOX]
    return page


def _gather(parent: Element, role: Role, level: int, blocks: list[Block]) -> None:
    """Lines that follow one another under one parent make a block."""
    current = None
    for element in parent:
        classes = _classes(element)
        own = next((_ROLES[name] for name in classes if name in _ROLES), role)
        own_level = HEADING_LEVELS.get(str(element.tag), level)
        if _is_line(element, classes):
            # Tesseract gives these classes to any line that is large or stands near a picture.
            guessed = own != "page-number" and not _LINES.intersection(classes)
            line_role = role if guessed and element.tag == "span" else own
            if own_level and line_role == "paragraph":
                line_role = "heading"
            if current is None or current.role != line_role:
                current = Block([], line_role, (own_level or 1) if line_role == "heading" else 0)
                blocks.append(current)
            current.lines.append(_line(element))
        elif element.tag != "br":
            _gather(element, own, own_level, blocks)
            current = None


def _is_line(element: Element, classes: list[str]) -> bool:
    if _LINES.intersection(classes):
        return not any(_LINES.intersection(_classes(child)) for child in element[:1])
    if any(_WORDS.intersection(_classes(child)) for child in element):
        return True
    # Some engines stop at paragraphs.
    innermost = not any("ocr" in inner.get("class", "") for inner in element.iterdescendants())
    return innermost and any(name.startswith("ocr") for name in classes) and bool(text_of(element))


def _line(element: Element) -> Line:
    words = list(_words(element, False))
    closed = unspaced_words(word[0] for word in words)
    line = line_of_words(words, _box(element.get("title", "")), closed)
    if all(box == NO_BOX for _, box, _, _ in words):
        line.text, line.words = text_of(element), []
        line.italics = [span for span in line.italics if span[1] <= len(line.text)]
    return line


def _words(parent: Element, italic: bool) -> Iterator[tuple[str, Rectangle, int, bool]]:
    """The marked words, and any text that stands unmarked between them."""
    if parent.text and not parent.text.isspace():
        yield " ".join(parent.text.split()), NO_BOX, -1, italic
    for element in parent:
        if "_word" in element.get("class", ""):
            title = element.get("title", "")
            found = _CONFIDENCE.search(title)
            slanted = italic or "italic" in element.get("style", "")
            if len(element):
                slanted = slanted or any(inner.tag in ITALIC_TAGS for inner in element.iter())
                text = "".join(piece.strip() for piece in _best_reading(element))
            else:
                text = (element.text or "").strip()
            yield text, _box(title), percent(found[1], 100) if found else -1, slanted
        else:
            yield from _words(element, italic or element.tag in ITALIC_TAGS)
        if (tail := element.tail) and not tail.isspace():
            yield " ".join(tail.split()), NO_BOX, -1, italic


def _best_reading(element: Element) -> Iterator[str]:
    """A word's characters, without the engine's second choices."""
    yield element.text or ""
    for inner in element:
        if inner.tag != "del" and not inner.get("id", "").startswith(("lstm_choices", "timestep")):
            yield from _best_reading(inner)
        yield inner.tail or ""


def _box(title: str) -> Rectangle:
    found = _BOX.search(title)
    return rectangle(*map(float, found.groups())) if found else NO_BOX

"""ALTO, versions 2 to 4, a page at a time."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, pairwise

from pecia.shared.contracts.layout import Role, Unit
from pecia.shared.pages.direction import (
    RIGHT_TO_LEFT,
    are_spelt_backwards,
    order_of_words,
    spelt_forwards,
)
from pecia.shared.pages.printed import (
    NO_BOX,
    Block,
    Line,
    Page,
    PlacedWord,
    Reading,
    Rectangle,
    line_of_words,
    lines_in,
    percent,
    rectangle,
)
from pecia.shared.readers.markup import Element, local_name, note_place, stream_xml, text_of
from pecia.shared.readers.sources import Source
from pecia.shared.text.characters import HYPHENS
from pecia.shared.text.spacing import are_unspaced

_UNITS: dict[str, Unit] = {"pixel": "pixel", "mm10": "mm10", "inch1200": "inch1200"}
_MARGINS: dict[str, Role] = {
    "TopMargin": "header",
    "BottomMargin": "footer",
    "LeftMargin": "marginalia",
    "RightMargin": "marginalia",
}
# Tags are free text. These parts of them cover libraries' usual labels and SegmOnto's.
_TAGGED: dict[str, Role] = {
    "running": "header",
    "header": "header",
    "footer": "footer",
    "pagenum": "page-number",
    "numbering": "page-number",
    "footnote": "footnote",
    "caption": "caption",
    "catchword": "catchword",
    "quiremark": "signature",
    "signature": "signature",
    "verse": "verse",
    "margin": "marginalia",
    "heading": "heading",
    "headline": "heading",
}
# In line heights: a gap that is a space though no SP marks it.
_PLAIN_GAP = 0.25
_SMALL_NUMBER = 1 << 30


@dataclass
class _Definitions:
    """What the head of the file says about all of its pages."""

    unit: Unit = "pixel"
    image: str | None = None
    italic_styles: set[str] = field(default_factory=set)
    roles: dict[str, Role] = field(default_factory=dict)
    order: dict[str, int] = field(default_factory=dict)
    # Some producers write no SP at all, and leave the space between two Strings understood.
    marks_spaces: bool = False


def read_alto(source: Source, places: dict[str, list[int]] | None = None) -> Reading:
    """`places` is filled with the numbers of the lines that each id stands for."""
    known, pages, numbers = _Definitions(), [], count()
    languages: Counter[str] = Counter()
    for element in stream_xml(source, "Description", "Styles", "Tags", "ReadingOrder", "Page"):
        if local_name(element) != "Page":
            _define(element, known)
            continue
        blocks = _in_reading_order(list(element.iter("{*}TextBlock")), known.order)
        languages.update(filter(None, (one.get("LANG") or one.get("language") for one in blocks)))
        _, _, width, height = _box(element)
        label = element.get("PRINTED_IMG_NR") or None
        page = Page([], label, known.image, width or None, height or None, known.unit)
        known.marks_spaces = element.find(".//{*}SP") is not None
        page.blocks = [_block(block, known) for block in blocks]
        if _is_spelt_backwards(page):
            for string in element.iter("{*}String"):
                string.set("CONTENT", spelt_forwards(string.get("CONTENT", "")))
            page.blocks = [_block(block, known) for block in blocks]
        for block in blocks if places is not None else ():
            for line, number in zip(block.iterchildren("{*}TextLine"), numbers, strict=False):
                note_place(places, number, (*line, line, *line.iterancestors()), "ID")
        pages.append(page)
        element.clear()
    return Reading(pages, {"language": max(languages, key=languages.__getitem__, default="")})


def _define(element: Element, known: _Definitions) -> None:
    for part in element.iter():
        name, identifier = local_name(part), part.get("ID", "")
        if name == "MeasurementUnit":
            known.unit = _UNITS.get(text_of(part), "pixel")
        elif name == "fileName":
            known.image = text_of(part) or None
        elif name == "TextStyle" and "italic" in part.get("FONTSTYLE", ""):
            known.italic_styles.add(identifier)
        elif name == "ElementRef":
            for reference in part.get("REF", "").split():
                known.order.setdefault(reference, len(known.order))
        elif name.endswith("Tag"):
            label = "".join(filter(str.isalpha, part.get("LABEL", "").lower()))
            if role := next((role for sign, role in _TAGGED.items() if sign in label), None):
                known.roles[identifier] = role


def _in_reading_order(blocks: list[Element], order: dict[str, int]) -> list[Element]:
    """By ALTO 4's ReadingOrder, else along the blocks' IDNEXT links, else as they stand."""
    if order:

        def rank(block: Element) -> int:
            ids = (one.get("ID", "") for one in (block, *block.iterancestors(), *block))
            return next((order[one] for one in ids if one in order), len(order))

        return sorted(blocks, key=rank)
    by_id = {block.get("ID"): block for block in blocks}
    linked = {block.get("IDNEXT") for block in blocks} - {None}
    ordered: dict[Element, None] = {}
    for first in [*(block for block in blocks if block.get("ID") not in linked), *blocks]:
        block: Element | None = first
        while block is not None and block not in ordered:
            ordered[block] = None
            block = by_id.get(block.get("IDNEXT", ""))
    return list(ordered)


def _block(element: Element, known: _Definitions) -> Block:
    tagged = (known.roles.get(tag) for tag in element.get("TAGREFS", "").split())
    margins = (_MARGINS.get(local_name(above)) for above in element.iterancestors())
    role = next(filter(None, tagged), None) or next(filter(None, margins), None) or "paragraph"
    italic = _is_italic(element, known, False)
    lines = [_line(line, known, italic) for line in element.iterchildren("{*}TextLine")]
    return Block(lines, role, level=int(role == "heading"))


def _line(element: Element, known: _Definitions, in_italics: bool) -> Line:
    in_italics = _is_italic(element, known, in_italics)
    strings = list(element.iterchildren("{*}String"))
    words = list(_words(strings, known, in_italics))
    closed = _without_space_before(element, strings, words, known)
    if type(order := order_of_words(words)) is not range:
        closed = {at for at, pair in enumerate(pairwise(order), 1) if max(pair) in closed}
        words, strings = [words[at] for at in order], [strings[at] for at in order]
    line = line_of_words(words, _box(element), closed)
    if line.words:
        hyphen = element.find("{*}HYP")
        last = strings[-2] if len(words) > 1 and _is_hyphen(words[-1][0]) else strings[-1]
        if last.get("SUBS_TYPE") == "HypPart1":
            line.whole_word = last.get("SUBS_CONTENT")
            if hyphen is None and line.text[-1] not in HYPHENS:
                line.text += "-"
        if hyphen is not None and line.text[-1] not in HYPHENS:
            mark = hyphen.get("CONTENT", "")
            line.text += mark if _is_hyphen(mark) else "-"
    return line


def _is_hyphen(text: str) -> bool:
    return len(text) == 1 and text in HYPHENS


def _without_space_before(
    line: Element, strings: list[Element], words: list[PlacedWord], known: _Definitions
) -> set[int]:
    closed: set[int] = set()
    # Nearly every line has an SP between each two Strings.
    if line[::2] == strings and not (words and _is_hyphen(words[-1][0])):
        return closed
    spaces = len(line) > len(strings) and line.find("{*}SP") is not None
    for at in range(1, len(strings)):
        (before, first, _, _), (after, second, _, _) = words[at - 1], words[at]
        ends_word = at == len(strings) - 1 and _is_hyphen(after)
        if strings[at].getprevious() is not strings[at - 1]:
            joined = ends_word and strings[at - 1].get("SUBS_TYPE") == "HypPart1"
        elif spaces or ends_word or are_unspaced(before, after):
            joined = True
        elif known.marks_spaces:
            gap = max(second[0] - first[0] - first[2], first[0] - second[0] - second[2])
            joined = gap <= _PLAIN_GAP * max(first[3], second[3])
        else:
            joined = False
        if joined:
            closed.add(at)
    return closed


def _is_spelt_backwards(page: Page) -> bool:
    text = " ".join(line.text for line in lines_in([page]))
    return bool(RIGHT_TO_LEFT.search(text)) and are_spelt_backwards(text.split())


def _words(strings: list[Element], known: _Definitions, in_italics: bool) -> Iterator[PlacedWord]:
    for string in strings:
        italic = _is_italic(string, known, in_italics)
        yield string.get("CONTENT", "").strip(), _box(string), percent(string.get("WC"), 1), italic


def _is_italic(element: Element, known: _Definitions, inherited: bool) -> bool:
    if (style := element.get("STYLE")) and "italic" in style:
        return True
    if known.italic_styles and (references := element.get("STYLEREFS")):
        return not known.italic_styles.isdisjoint(references.split())
    return inherited


def _box(element: Element) -> Rectangle:
    get = element.get
    edges = get("HPOS", "0"), get("VPOS", "0"), get("WIDTH", "0"), get("HEIGHT", "0")
    try:
        x, y, width, height = map(int, edges)
        # Nearly every box is four small whole numbers, and a book has 200,000 of them.
        if 0 <= x | y | width | height < _SMALL_NUMBER:
            return x, y, width, height
    except ValueError:
        pass
    try:
        left, top, across, down = map(float, edges)
    except ValueError:
        return NO_BOX
    return rectangle(left, top, left + across, top + down)

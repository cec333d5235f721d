"""TEI: the text of the body, in the reading that stands on the page."""

from collections.abc import Iterator
from typing import Any

from pecia.shared.contracts.layout import Role
from pecia.shared.pages.printed import Reading
from pecia.shared.readers.flow import Flow
from pecia.shared.readers.inclusion import parse_with_inclusions
from pecia.shared.readers.inputs import Listing
from pecia.shared.readers.markup import XML_ID, XML_LANG, Element, local_name, text_of
from pecia.shared.readers.sources import Source
from pecia.shared.readers.tei_dates import header_date
from pecia.shared.readers.tei_loci import NUMBERED, Numbering

_BLOCKS = {
    *("ab", "argument", "body", "byline", "castItem", "closer", "dateline", "docAuthor", "div"),
    *("div1", "div2", "div3", "div4", "div5", "div6", "div7", "docImprint", "epigraph", "item"),
    *("list", "opener", "p", "row", "salute", "signed", "sp", "speaker", "titlePart", "trailer"),
    "u",
}
_TEXTS = {"TEI", "TEI.2", "teiCorpus", "teiCorpus.2"}
_UNSEEN = {"teiHeader", "facsimile", "standOff", "del", "figDesc", "desc", "index", "witDetail"}
_UNSEEN |= {"metamark", "certainty", "precision"}
# Space between their children only lays out the file.
_WITHOUT_SPACE = {"subst", "w"}
# How projects said `break="no"` before TEI had it.
_WITHIN_WORD = {"inword", "worddiv", "nobreak", "hyphen"}
_LETTER_UNITS = ("char", "letter", "glyph")
# Within <choice>, what an editor puts in place of the source's own reading.
_EDITORIAL = {"corr", "reg", "expan"}
_FORME_WORK: dict[str, Role] = {
    "pageNum": "page-number",
    "catch": "catchword",
    "sig": "signature",
    "footer": "footer",
}
_ITALIC_RENDITIONS = {"i", "it", "ital", "italic", "italics", "kursiv"}


def read_tei(
    source: Source, listing: Listing, front_and_back: bool
) -> list[tuple[str | None, Reading]]:
    """Each text, with a key if the file is a corpus of them."""
    root = parse_with_inclusions(source, listing)
    texts = list(_texts(root, {}))
    names = [text.get(XML_ID) or text.get("id") for text, _ in texts]
    if None in names or len(set(names)) < len(names):
        names = [str(number) for number in range(1, len(texts) + 1)]
    readings = []
    for name, (text, fields) in zip(names, texts, strict=True):
        flow = Flow()
        _Walk(front_and_back, Numbering(text)).add(text, flow, italic=False)
        readings.append((None if text is root else name, Reading(flow.finish(), fields)))
    return readings


def _texts(element: Element, inherited: dict[str, Any]) -> Iterator[tuple[Element, dict[str, Any]]]:
    """The texts of a corpus have its author and language, unless they have their own."""
    fields = inherited | {name: value for name, value in _header_fields(element).items() if value}
    inner = [child for child in element if local_name(child) in _TEXTS]
    if not inner or _has_text(element):
        yield element, fields
        return
    shared: dict[str, Any] = {
        name: fields[name] for name in ("author", "language") if name in fields
    }
    for child in inner:
        yield from _texts(child, shared)


def _header_fields(root: Element) -> dict[str, Any]:
    def first(*paths: str) -> Element | None:
        steps = ("/".join(f"{{*}}{step}" if step else "" for step in p.split("/")) for p in paths)
        found = (root.find(f"{{*}}teiHeader//{path}") for path in steps)
        return next((one for one in found if one is not None), None)

    language, text = first("langUsage/language"), root.find("{*}text")
    languages = [
        None if text is None else text.get(XML_LANG),
        root.get(XML_LANG),
        None if text is None else text.get("lang"),
        None if language is None else language.get("ident"),
    ]
    return {
        "title": text_of(first("titleStmt/title")),
        "author": text_of(first("titleStmt/author")),
        **header_date(root.find("{*}teiHeader")),
        "language": next(filter(None, languages), ""),
    }


class _Walk:
    def __init__(self, front_and_back: bool, numbering: Numbering) -> None:
        self._numbering = numbering
        self._unseen = _UNSEEN if front_and_back else _UNSEEN | {"front", "back"}

    def add(self, element: Element, flow: Flow, italic: bool) -> None:
        name = local_name(element)
        if is_numbered := name in NUMBERED and flow.role in ("paragraph", "verse", "heading"):
            self._numbering.enter(element, name)
            flow.locus = self._numbering.locus
        if name in self._unseen or (name == "sourceDoc" and _has_text(element.getparent())):
            # The pages of what is left out still count.
            for mark in element.iter("{*}pb") if name == "front" else ():
                self.add(mark, flow, italic)
        elif name == "pb":
            joint = "" if _is_within_word(element) else " "
            flow.new_page(element.get("n"), element.get("facs"), joint)
        elif name in ("lb", "cb") or (name in ("milestone", "gb") and element.get("break")):
            flow.end_line("" if _is_within_word(element) else None)
        elif name == "gap":
            flow.text(" " if _parts_words(element) else "")
        elif name == "g" and "EOL" in element.get("ref", ""):
            # The Text Creation Partnership's mark for a word broken over two lines.
            pass
        elif name in ("choice", "app"):
            readings = sorted(element, key=lambda one: _preference(local_name(one)))
            for reading in readings[:1]:
                self.add(reading, flow, italic)
        elif name == "rdgGrp":
            for reading in element[:1]:
                self.add(reading, flow, italic)
        elif role := _aside_role(name, element):
            with flow.aside(role) as aside:
                self._add_content(element, aside, italic=False)
        elif name in ("l", "line"):
            self._add_verse_line(element, flow, italic)
        elif name in _BLOCKS or name in ("head", "lg") or _holds_verse(element):
            with flow.block(*_block_role(name, element, flow)):
                self._add_content(element, flow, italic)
        else:
            flow.text(" " if name in ("cell", "space") or _adjoins(name, element) else "")
            self._add_content(element, flow, italic or _is_italic(name, element))
        if is_numbered:
            self._numbering.leave(element, name)
            flow.locus = self._numbering.locus

    def _add_verse_line(self, element: Element, flow: Flow, italic: bool) -> None:
        flow.end_line()
        self._add_content(element, flow, italic)
        # Punctuation is sometimes set after the tag, and must not begin a line of its own.
        if not (element.tail or "").strip():
            flow.end_line()

    def _add_content(self, element: Element, flow: Flow, italic: bool) -> None:
        closed = len(element) > 0 and local_name(element) in _WITHOUT_SPACE
        flow.text(_closed_up(element.text) if closed else element.text, italic)
        for child in element:
            self.add(child, flow, italic)
            flow.text(_closed_up(child.tail) if closed else child.tail, italic)


def _closed_up(text: str | None) -> str | None:
    return text.strip() if text and ("\n" in text or text.isspace()) else text


def _adjoins(name: str, element: Element) -> bool:
    """Whether a reference or a stage direction follows another element with nothing between."""
    before = element.getprevious() if name in ("bibl", "stage") else None
    return before is not None and not before.tail


def _is_within_word(mark: Element) -> bool:
    if mark.get("break"):
        return mark.get("break") == "no"
    if not _WITHIN_WORD.isdisjoint(mark.get(name, "").lower() for name in ("type", "rend")):
        return True
    parent = mark.getparent()
    return parent is not None and local_name(parent) == "w"


def _parts_words(gap: Element) -> bool:
    """Letters that are lost leave their word whole. Lost words or lines do not."""
    size = f"{gap.get('unit', '')} {gap.get('extent', '')}".lower()
    return any(map(str.isalpha, size)) and not any(unit in size for unit in _LETTER_UNITS)


def _has_text(root: Element | None) -> bool:
    return root is not None and root.find("{*}text") is not None


def _preference(name: str) -> int:
    return 0 if name == "lem" else 2 if name in _EDITORIAL or name == "note" else 1


def _holds_verse(element: Element) -> bool:
    return len(element) > 0 and element.find("{*}l") is not None


def _aside_role(name: str, element: Element) -> Role | None:
    if name == "note":
        in_margin = element.get("place", "").startswith(("margin", "left", "right"))
        return "marginalia" if in_margin else "footnote"
    if name == "fw":
        return _FORME_WORK.get(element.get("type", ""), "header")
    return "caption" if name == "figure" else None


def _block_role(name: str, element: Element, flow: Flow) -> tuple[Role | None, int]:
    if flow.role not in ("paragraph", "verse"):
        return None, 0
    if name == "head":
        depth = sum(local_name(above).startswith("div") for above in element.iterancestors())
        return "heading", max(depth, 1)
    return "verse" if name == "lg" or _holds_verse(element) else "paragraph", 0


def _is_italic(name: str, element: Element) -> bool:
    rendition = " ".join(element.get(one, "") for one in ("rend", "rendition", "style")).lower()
    if not rendition.strip():
        return name in ("hi", "emph", "foreign", "title")
    return "italic" in rendition or not _ITALIC_RENDITIONS.isdisjoint(
        rendition.replace("#", " ").split()
    )

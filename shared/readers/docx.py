"""DOCX, with tracked changes accepted and each note after the paragraph that refers to it."""

import posixpath
import re
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import chain
from urllib.parse import unquote

from pecia.shared.contracts.layout import Role
from pecia.shared.pages.printed import Reading
from pecia.shared.readers.archives import open_archive
from pecia.shared.readers.flow import Flow
from pecia.shared.readers.looks import TINY_POINTS, is_shaded, names_pale
from pecia.shared.readers.markup import Element, local_name, parse_xml, text_of
from pecia.shared.readers.sources import Source

# Fallback repeats a text box for older programs.
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "rt"}
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_FIELDS = {"title": "title", "creator": "author", "language": "language"}
_HEADING = re.compile(r"heading (\d)")
_ROLES: dict[str, tuple[Role, int]] = {"title": ("heading", 1), "caption": ("caption", 0)}
_QUOTE_STYLE = re.compile(r"quot|block text|zitat|\bcita")
# In twentieths of a point: about a centimetre.
_QUOTE_INDENT = 540
_DEEPEST_STYLE = 10
_OFF = ("0", "false", "off")


@dataclass
class _Parts:
    """What the body refers to."""

    styles: dict[str, Element] = field(default_factory=dict)
    notes: dict[tuple[str, str], Element] = field(default_factory=dict)

    def styles_of(self, element: Element, path: str) -> list[Element]:
        """The style that is named at this path, and then each that the last is based on."""
        found: list[Element] = []
        style = self.styles.get(_value(element.find(path)))
        while style is not None and len(found) < _DEEPEST_STYLE:
            found.append(style)
            style = self.styles.get(_value(style.find("{*}basedOn")))
        return found


def read_docx(source: Source) -> Reading:
    with ExitStack() as cleanup:
        members = open_archive(source, cleanup)
        package = _related(members, "")
        main = package.get("officeDocument", "word/document.xml")
        if main not in members:
            raise source.error("this is not a DOCX file")
        paths = {name: f"word/{name}.xml" for name in ("styles", "footnotes", "endnotes")}
        paths |= {"core-properties": "docProps/core.xml"} | package | _related(members, main)

        def part(name: str) -> list[Element]:
            return list(parse_xml(members[paths[name]])) if paths[name] in members else []

        parts = _Parts({_value(style, "styleId"): style for style in part("styles")})
        for note in part("footnotes") + part("endnotes"):
            parts.notes[f"{local_name(note)}Reference", _value(note, "id")] = note
        flow = Flow()
        for element in parse_xml(members[main]):
            if local_name(element) == "background":
                flow.look = flow.look._replace(shaded=is_shaded(_value(element, "color")))
            _add(element, flow, parts, italic=False)
        about = {local_name(one): text_of(one) for one in part("core-properties")}
    return Reading(flow.finish(), {ours: about.get(its, "") for its, ours in _FIELDS.items()})


def _related(members: dict[str, Source], part: str) -> dict[str, str]:
    """The parts that one part names, by their kind. The package's own are those of ""."""
    folder, name = posixpath.split(part)
    listing = members.get(posixpath.join(folder, "_rels", f"{name}.rels"))
    # The names of parts are the same in any case.
    spelt = {path.lower(): path for path in members}
    related = {}
    for relation in parse_xml(listing) if listing else ():
        target = posixpath.join("/", folder, unquote(relation.get("Target", "")).replace("\\", "/"))
        if path := spelt.get(posixpath.normpath(target).lstrip("/").lower()):
            related[relation.get("Type", "").rpartition("/")[2]] = path
    return related


def _value(element: Element | None, name: str = "val") -> str:
    """An attribute in the element's own namespace, of which Word has two."""
    if element is None:
        return ""
    return element.get(f"{str(element.tag).partition('}')[0]}}}{name}", "")


def _add(element: Element, flow: Flow, parts: _Parts, italic: bool) -> None:
    name = local_name(element)
    if name == "t":
        flow.text(element.text, italic)
    elif name == "p":
        styles = parts.styles_of(element, "{*}pPr/{*}pStyle")
        look = _look([element, *styles]) | {"quoted": _is_quote(element, styles)}
        with flow.block(*_role(styles)), flow.looking(look):
            _add_children(element, flow, parts, _is_italic(styles, italic))
    elif name == "r":
        look = {}
        if element.find("{*}rPr") is not None:
            styles = [element, *parts.styles_of(element, "{*}rPr/{*}rStyle")]
            italic, look = _is_italic(styles, italic), _look(styles)
        with flow.looking(look):
            _add_children(element, flow, parts, italic)
    elif name in ("tbl", "tc"):
        # A table's style may shade its rows, for white headings.
        styles = parts.styles_of(element, "{*}tblPr/{*}tblStyle")
        fills = chain(element.iterfind("{*}tcPr/{*}shd"), *(one.iter("{*}shd") for one in styles))
        shaded = any(is_shaded(_value(one, "fill")) for one in fills)
        with flow.looking({"shaded": True} if shaded else {}):
            _add_children(element, flow, parts, italic)
    elif name in ("br", "cr"):
        flow.end_line()
    elif name in _CHARACTERS:
        flow.text(_CHARACTERS[name])
    elif name in ("footnoteReference", "endnoteReference"):
        # Taken out once read, so that a note cannot lead back to itself.
        if (note := parts.notes.pop((name, _value(element, "id")), None)) is not None:
            with flow.aside("footnote") as aside:
                _add_children(note, aside, _Parts(parts.styles), italic=False)
    elif name == "txbxContent":
        # The shape that holds a text box may have any colour.
        with flow.aside("marginalia") as aside, aside.looking({"shaded": True}):
            _add_children(element, aside, parts, italic=False)
    elif name not in _UNSEEN:
        _add_children(element, flow, parts, italic)


def _add_children(element: Element, flow: Flow, parts: _Parts, italic: bool) -> None:
    for child in element:
        _add(child, flow, parts, italic)


def _name(style: Element) -> str:
    """Built-in styles have English names whatever the language of the program."""
    return _value(style.find("{*}name")).lower()


def _role(styles: Sequence[Element]) -> tuple[Role | None, int]:
    for name in map(_name, styles):
        if found := _HEADING.fullmatch(name):
            return "heading", int(found[1])
        if name in _ROLES:
            return _ROLES[name]
    return None, 0


def _is_italic(styles: Sequence[Element], inherited: bool) -> bool:
    marks = (mark for style in styles for mark in style.iterfind("{*}rPr/{*}i"))
    return next((_value(mark) not in _OFF for mark in marks), inherited)


def _look(styles: Sequence[Element]) -> dict[str, bool]:
    """The fields of `Look` that a paragraph or a run and its styles set. The first holds."""
    look = {}
    for style in reversed(styles):
        for one in chain(style.iterfind("{*}pPr/{*}shd"), style.iterfind("{*}rPr/*")):
            name = local_name(one)
            value = _value(one, "fill" if name == "shd" else "val")
            if name == "vanish":
                look["removed"] = value not in _OFF
            elif name == "color":
                look["pale"] = names_pale(value)
            elif name == "sz" and value.isdecimal():
                look["tiny"] = int(value[:9]) < 2 * TINY_POINTS
            elif name in ("highlight", "shd") and is_shaded(value):
                look["shaded"] = True
    return look


def _is_quote(paragraph: Element, styles: Sequence[Element]) -> bool:
    """It has a style for quotations, or all its lines are indented and it is no item of a list."""
    name = " ".join(map(_name, styles))
    if _QUOTE_STYLE.search(name):
        return True
    indent = paragraph.find("{*}pPr/{*}ind")
    left = _value(indent, "left") or _value(indent, "start")
    is_item = "list" in name or paragraph.find("{*}pPr/{*}numPr") is not None
    is_even = not is_item and not _value(indent, "hanging")
    return is_even and left.isdecimal() and int(left[:9]) >= _QUOTE_INDENT

"""DOCX, with tracked changes accepted and each note after the paragraph that refers to it."""

import posixpath
import re
from contextlib import ExitStack
from dataclasses import dataclass, field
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
_QUOTE_STYLE = re.compile(r"quot|block text|zitat|\bcita")
# In twentieths of a point: about a centimetre.
_QUOTE_INDENT = 540
_OFF = ("0", "false", "off")


@dataclass
class _Parts:
    """What the body refers to."""

    styles: dict[str, Element] = field(default_factory=dict)
    notes: dict[tuple[str, str], Element] = field(default_factory=dict)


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
        style = parts.styles.get(_value(element.find("{*}pPr/{*}pStyle")))
        look = _look(style) | _shading(element.find("{*}pPr"))
        with flow.block(*_role(style)), flow.looking(look | {"quoted": _is_quote(element, style)}):
            _add_children(element, flow, parts, _is_italic(style, italic))
    elif name == "r":
        look = {}
        if element.find("{*}rPr") is not None:
            style = parts.styles.get(_value(element.find("{*}rPr/{*}rStyle")))
            italic = _is_italic(element, _is_italic(style, italic))
            look = _look(style) | _look(element)
        with flow.looking(look):
            _add_children(element, flow, parts, italic)
    elif name in ("tbl", "tc"):
        # A table's style may shade its rows, for white headings.
        style = parts.styles.get(_value(element.find("{*}tblPr/{*}tblStyle")))
        fills = element.iterfind("{*}tcPr/{*}shd") if style is None else style.iter("{*}shd")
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


def _role(style: Element | None) -> tuple[Role | None, int]:
    """Built-in styles have English names whatever the language of the program."""
    if style is None:
        return None, 0
    name = _value(style.find("{*}name")).lower()
    if found := _HEADING.fullmatch(name):
        return "heading", int(found[1])
    if name == "title":
        return "heading", 1
    return "caption" if name == "caption" else None, 0


def _is_italic(styled: Element | None, inherited: bool) -> bool:
    mark = None if styled is None else styled.find("{*}rPr/{*}i")
    return inherited if mark is None else _value(mark) not in _OFF


def _look(styled: Element | None) -> dict[str, bool]:
    """The fields of `Look` that a run or a style sets."""
    if styled is None:
        return {}
    look = _shading(styled.find("{*}pPr"))
    for one in styled.iterfind("{*}rPr/*"):
        name, value = local_name(one), _value(one)
        if name == "vanish":
            look["removed"] = value not in _OFF
        elif name == "color":
            look["pale"] = names_pale(value)
        elif name == "sz" and value.isdecimal():
            look["tiny"] = int(value[:9]) < 2 * TINY_POINTS
        elif name in ("highlight", "shd") and is_shaded(
            _value(one, "fill" if name == "shd" else "val")
        ):
            look["shaded"] = True
    return look


def _shading(properties: Element | None) -> dict[str, bool]:
    fill = "" if properties is None else _value(properties.find("{*}shd"), "fill")
    return {"shaded": True} if is_shaded(fill) else {}


def _is_quote(paragraph: Element, style: Element | None) -> bool:
    """It has a style for quotations, or all its lines are indented and it is no item of a list."""
    name = "" if style is None else _value(style.find("{*}name")).lower()
    if _QUOTE_STYLE.search(name):
        return True
    indent = paragraph.find("{*}pPr/{*}ind")
    left = _value(indent, "left") or _value(indent, "start")
    is_item = "list" in name or paragraph.find("{*}pPr/{*}numPr") is not None
    is_even = not is_item and not _value(indent, "hanging")
    return is_even and left.isdecimal() and int(left[:9]) >= _QUOTE_INDENT

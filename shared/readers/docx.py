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
from pecia.shared.readers.markup import Element, local_name, parse_xml, text_of
from pecia.shared.readers.sources import Source

# Fallback repeats a text box for older programs.
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "rt"}
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_FIELDS = {"title": "title", "creator": "author", "language": "language"}
_HEADING = re.compile(r"heading (\d)")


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
        with flow.block(*_role(style)):
            _add_children(element, flow, parts, _is_italic(style, italic))
    elif name == "r":
        if element.find("{*}rPr") is not None:
            style = parts.styles.get(_value(element.find("{*}rPr/{*}rStyle")))
            italic = _is_italic(element, _is_italic(style, italic))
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
        with flow.aside("marginalia") as aside:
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
    return inherited if mark is None else _value(mark) not in ("0", "false", "off")

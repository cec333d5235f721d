"""OpenDocument text, zipped or flat, with tracked changes accepted."""

from contextlib import ExitStack

from pecia.shared.pages.printed import Reading
from pecia.shared.readers.archives import is_zip, open_archive
from pecia.shared.readers.flow import Flow
from pecia.shared.readers.looks import TINY_POINTS, is_shaded, names_pale
from pecia.shared.readers.markup import Element, local_name, parse_xml, text_of
from pecia.shared.readers.sources import Source

# Comments, deleted text, declarations, and what describes a picture.
_UNSEEN = {"annotation", "tracked-changes", "note-citation", "ruby-text", "binary-data", "forms"}
_UNSEEN |= {"object", "index-title-template", "index-source-styles", "number"}
_PICTURE_WORDS = ("svg-compatible:1.0}title", "svg-compatible:1.0}desc")
_FIELDS = {"title": "title", "initial-creator": "author", "language": "language"}
_DEEPEST_HEADING = 10
_DEEPEST_STYLE = 10

# By the name of a style, the fields of `Look` that it sets, and "italic".
_Styles = dict[str, dict[str, bool]]


def read_odt(source: Source) -> Reading:
    parts, flow = _parts(source), Flow()
    for body in parts[-1].iterfind("{*}body"):
        _add(body, flow, _styles(parts), False)
    about = {local_name(one): text_of(one) for part in parts for one in part.iterfind("{*}meta/*")}
    return Reading(flow.finish(), {ours: about.get(its, "") for its, ours in _FIELDS.items()})


def _parts(source: Source) -> list[Element]:
    """The one with the text comes last."""
    if not is_zip(source.head(4)):
        return [parse_xml(source)]
    with ExitStack() as cleanup:
        members = open_archive(source, cleanup)
        listing = members.get("META-INF/manifest.xml")
        if listing and b"encryption-data" in listing.read():
            raise source.error("this file needs a password. Save a copy without one")
        if "content.xml" not in members:
            raise source.error("this is not an ODT file")
        names = ("meta.xml", "styles.xml", "content.xml")
        return [parse_xml(members[name]) for name in names if name in members]


def _styles(parts: list[Element]) -> _Styles:
    """Each with what it has from its parents, as any change by hand makes a style of its own."""
    named = {_attribute(one, "name"): one for part in parts for one in part.iter("{*}style")}
    named.pop("", None)
    own = {name: _look(style) for name, style in named.items()}
    styles = dict(own)
    for name in named:
        parent = name
        for _ in range(_DEEPEST_STYLE):
            if (parent := _attribute(named[parent], "parent-style-name")) not in named:
                break
            styles[name] = own[parent] | styles[name]
    return styles


def _attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


def _add(element: Element, flow: Flow, styles: _Styles, italic: bool) -> None:
    name = local_name(element)
    if name in _UNSEEN or str(element.tag).endswith(_PICTURE_WORDS):
        return
    if name in ("s", "tab"):
        flow.text(" ")
    elif name == "line-break":
        flow.end_line()
    elif name in ("p", "h"):
        depth = _attribute(element, "outline-level")[:2]
        level = min(int(depth), _DEEPEST_HEADING) if depth.isdecimal() else 0
        with flow.block(*(("heading", level or 1) if name == "h" else (None, 0))):
            _add_content(element, flow, styles, italic)
    elif name in ("note", "text-box"):
        with flow.aside("footnote" if name == "note" else "marginalia") as aside:
            # The frame that holds a text box may have any colour.
            aside.look = aside.look._replace(shaded=name == "text-box")
            _add_content(element, aside, styles, False)
    else:
        _add_content(element, flow, styles, italic)


def _add_content(element: Element, flow: Flow, styles: _Styles, italic: bool) -> None:
    look = dict(styles.get(_attribute(element, "style-name"), {}))
    italic = look.pop("italic", italic)
    with flow.looking(look):
        flow.text(element.text, italic)
        for child in element:
            _add(child, flow, styles, italic)
            flow.text(child.tail, italic)


def _look(style: Element) -> dict[str, bool]:
    names = _attribute(style, "name"), _attribute(style, "parent-style-name")
    look = {"quoted": True} if "Quotations" in names else {}
    for properties in style:
        if is_shaded(_attribute(properties, "background-color")):
            look["shaded"] = True
        if local_name(properties) == "text-properties":
            points = _attribute(properties, "font-size").removesuffix("pt").partition(".")[0]
            if points.isdecimal():
                look["tiny"] = int(points[:9]) < TINY_POINTS
            if slant := _attribute(properties, "font-style"):
                look["italic"] = slant in ("italic", "oblique")
            if colour := _attribute(properties, "color"):
                look["pale"] = names_pale(colour)
            if _attribute(properties, "display") == "none":
                look["removed"] = True
    return look

"""HTML, and Markdown by way of it."""

import re
from html import escape
from typing import Any

from pecia.shared.contracts.layout import Role
from pecia.shared.pages.printed import Reading
from pecia.shared.readers.css import Styles
from pecia.shared.readers.decoding import read_text
from pecia.shared.readers.flow import Flow
from pecia.shared.readers.markup import Element, pull_html, text_of
from pecia.shared.readers.sources import Source

ITALIC_TAGS = frozenset({"i", "em", "cite", "dfn", "var"})
HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}

_UNSEEN = {"head", "script", "style", "template", "noscript", "svg", "rt", "rp", "select", "nav"}
# MathML repeats a formula in these.
_UNSEEN |= {"annotation", "annotation-xml"}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details"),
    *("div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hgroup"),
    *("hr", "legend", "li", "main", "ol", "p", "pre", "section", "summary", "table", "tr", "ul"),
}
# By tag, class, ARIA role or epub:type.
_ROLES: dict[str, Role] = {
    **dict.fromkeys(("caption", "figcaption"), "caption"),
    **dict.fromkeys(("footnote", "endnote", "rearnote", "doc-footnote", "doc-endnote"), "footnote"),
    **dict.fromkeys(("verse", "poem", "poetry", "stanza", "z3998:verse", "z3998:poem"), "verse"),
}
_PAGE_BREAKS = {"pagebreak", "doc-pagebreak", "pagenum"}
_LONGEST_LABEL = 20
_LABEL_WORDS = re.compile(r"(?i)^\W*(?:(?:page|pg|p)\b\W*)?|\W+$")
_NOTE_MARKS = {"noteref", "doc-noteref", "doc-backlink", "backlink"}
_META = {
    **dict.fromkeys(("dc.title", "citation_title"), "title"),
    **dict.fromkeys(("dc.creator", "author", "citation_author"), "author"),
    **dict.fromkeys(("dc.date", "citation_publication_date"), "date"),
    "dc.language": "language",
}
_HEAD_CHARACTERS = 4096
_XHTML = re.compile(r"<\?xml\s|www\.w3\.org/1999/xhtml")
_ONLY_XHTML = re.compile(
    r"(?s)<!\[CDATA\[(.*?)(?:\]\]>|\Z)|<(title|script|style|textarea|iframe)\b[^<>]*+(?<=/)>"
)
_FRONT_MATTER = re.compile(r"--- *\n((?:[\w-]+:.*\n|[ \t-].*\n|\n)+?)(?:---|\.\.\.) *\n")
_FRONT_FIELD = re.compile(r"^(title|author|date|series|language|lang): *(.*)$", re.MULTILINE)


def read_html(source: Source, encoding: str | None) -> Reading:
    flow, html = Flow(), read_text(source, encoding)
    if source.suffix == ".xhtml" or _XHTML.search(html, 0, _HEAD_CHARACTERS):
        html = as_html(html)
    fields = add_html(source, html, flow)
    return Reading(flow.finish(), fields)


def as_html(xhtml: str) -> str:
    """XHTML's CDATA is text, and its `<title/>` is empty. HTML would lose what follows either."""

    def rewritten(found: re.Match[str]) -> str:
        return f"<{found[2]}></{found[2]}>" if found[2] else escape(found[1], quote=False)

    return _ONLY_XHTML.sub(rewritten, xhtml)


def read_markdown(source: Source, encoding: str | None) -> Reading:
    from markdown_it import MarkdownIt

    text, fields = re.sub(r"\r\n?", "\n", read_text(source, encoding)), {}
    if found := _FRONT_MATTER.match(text):
        text = text[found.end() :]
        for name, value in _FRONT_FIELD.findall(found[1]):
            fields["language" if name == "lang" else name] = value.strip("\"' ")
    flow = Flow()
    # CommonMark's own preset drops whatever is nested over 20 deep.
    parser = MarkdownIt("commonmark", {"maxNesting": 150}).enable(["table", "strikethrough"])
    add_html(source, parser.render(text), flow)
    return Reading(flow.finish(), fields)


def add_html(source: Source, html: str, flow: Flow) -> dict[str, Any]:
    """Add a page's text to the flow, and return what its head says about it."""
    fields: dict[str, Any] = {}
    for root in pull_html(source, [html], "html"):
        for head in root.iterchildren("head"):
            fields |= head_fields(head, with_title_tag=True)
        if language := root.get("lang") or root.get("xml:lang"):
            fields.setdefault("language", language)
        styles = Styles(one.text or "" for one in root.iter("style"))
        _add(root, flow, styles, italic=False, preformatted=False)
        flow.end_block()
    return fields


def head_fields(head: Element, *, with_title_tag: bool) -> dict[str, Any]:
    fields = {"title": text_of(head.find("title"))} if with_title_tag else {}
    for meta in head.iter("meta"):
        if name := _META.get(meta.get("name", "").lower()):
            fields[name] = meta.get("content") or meta.get("value") or ""
    return fields


def _add(element: Element, flow: Flow, styles: Styles, italic: bool, preformatted: bool) -> None:
    tag = str(element.tag)
    kinds = [tag]
    if element.attrib:
        kinds += " ".join(element.get(name, "") for name in ("class", "role", "epub:type")).split()
        italic = italic or "italic" in element.get("style", "")
    if tag in _UNSEEN or not _NOTE_MARKS.isdisjoint(kinds):
        return
    italic, preformatted = italic or tag in ITALIC_TAGS, preformatted or tag == "pre"
    if not _PAGE_BREAKS.isdisjoint(kinds) and len(shown := text_of(element)) <= _LONGEST_LABEL:
        label = element.get("aria-label") or element.get("title") or shown
        joint = (
            "" if flow.is_within_word and (element.tail or " ")[0].islower() and not shown else " "
        )
        flow.new_page(_LABEL_WORDS.sub("", label), joint=joint)
    elif tag == "br":
        flow.end_line()
    elif tag in _BLOCKS or tag in HEADING_LEVELS:
        role = next((_ROLES[kind] for kind in kinds if kind in _ROLES), None)
        with flow.block("heading" if tag in HEADING_LEVELS else role, HEADING_LEVELS.get(tag, 0)):
            _add_content(element, flow, styles, italic, preformatted)
    else:
        flow.text(" " if tag in ("td", "th") else "")
        _add_content(element, flow, styles, italic, preformatted)


def _add_content(
    element: Element, flow: Flow, styles: Styles, italic: bool, preformatted: bool
) -> None:
    def add_text(text: str | None) -> None:
        if not text or not preformatted:
            flow.text(text, italic)
            return
        *lines, last = text.split("\n")
        for line in lines:
            flow.text(line, italic)
            flow.end_line()
        flow.text(last, italic)

    quoted = {"quoted": True} if element.tag == "blockquote" else {}
    with flow.looking(styles.look_of(element) | quoted):
        add_text(element.text)
        for child in element:
            _add(child, flow, styles, italic, preformatted)
            add_text(child.tail)

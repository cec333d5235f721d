"""JATS and its forerunner NLM, as PubMed Central and publishers deliver articles."""

from typing import Any

from pecia.shared.contracts.layout import Role
from pecia.shared.pages.printed import Reading
from pecia.shared.readers.flow import Flow
from pecia.shared.readers.markup import XML_LANG, Element, local_name, parse_xml, text_of
from pecia.shared.readers.sources import Source

_BLOCKS = {
    *("abstract", "ack", "app", "attrib", "boxed-text", "def-item", "disp-formula", "disp-quote"),
    *("list-item", "p", "preformat", "ref", "sec", "speaker", "speech", "statement", "tr"),
}
_ASIDES: dict[str, Role] = {
    **dict.fromkeys(("fig", "table-wrap", "supplementary-material"), "caption"),
    "fn": "footnote",
}
_UNSEEN = {"object-id", "alt-text", "long-desc", "sec-meta", "permissions", "annotation"}
# Their children are fields, with no space or stop between them.
_OF_FIELDS = {"element-citation", "citation", "nlm-citation", "name", "person-group", "tr"}
_OF_FIELDS |= {"def-item", "fig", "table-wrap", "ref"}


def read_jats(source: Source, front_and_back: bool) -> list[tuple[str | None, Reading]]:
    """Each article, with a key if the file is a set of them."""
    root = parse_xml(source)
    if local_name(root) == "article":
        return [(None, _article(root, front_and_back))]
    articles = enumerate(root.iterfind("{*}article"), 1)
    return [(str(number), _article(one, front_and_back)) for number, one in articles]


def _article(article: Element, front_and_back: bool) -> Reading:
    flow = Flow()
    parts = ["{*}front//{*}abstract", "{*}body", "{*}floats-group", "{*}floats-wrap"]
    for path in parts + ["{*}back"] * front_and_back:
        for part in article.iterfind(path):
            with flow.block():
                _add(part, flow, italic=False)
    return Reading(flow.finish(), _fields(article))


def _fields(article: Element) -> dict[str, Any]:
    about = "{*}front/{*}article-meta/"
    names = article.iterfind(about + "{*}contrib-group/{*}contrib[@contrib-type='author']//{*}name")
    authors = (
        f"{text_of(name.find('{*}given-names'))} {text_of(name.find('{*}surname'))}".strip()
        for name in names
    )
    # The earliest is when it could first be copied. A year alone is vaguer, not earlier.
    dates = filter(None, map(_date, article.iterfind(about + "{*}pub-date")))
    return {
        "title": text_of(article.find(about + "{*}title-group/{*}article-title")),
        "author": "; ".join(authors),
        "date": min(dates, key=lambda date: f"{date}~", default=""),
        "language": article.get(XML_LANG, ""),
        "journal": text_of(article.find("{*}front/{*}journal-meta//{*}journal-title")),
        "doi": text_of(article.find(about + "{*}article-id[@pub-id-type='doi']")),
    }


def _date(date: Element) -> str:
    parts = []
    for name in ("year", "month", "day"):
        if not (number := text_of(date.find(f"{{*}}{name}"))).isdecimal():
            break
        parts.append(number.zfill(2))
    return "-".join(parts) or date.get("iso-8601-date", "")


def _add(element: Element, flow: Flow, italic: bool) -> None:
    name = local_name(element)
    if name in _UNSEEN:
        return
    if name == "break":
        flow.end_line()
    elif name == "alternatives":
        # One form of a formula is enough, and TeX's comes with its preamble.
        forms = sorted(element, key=lambda form: (not text_of(form), "tex" in local_name(form)))
        for form in forms[:1]:
            _add(form, flow, italic)
    elif name == "tex-math":
        flow.text((element.text or "").rpartition("\\begin{document}")[2].partition("\\end{doc")[0])
    elif name in _ASIDES:
        with flow.aside(_ASIDES[name]) as aside:
            _add_content(element, aside, italic=False)
    elif name == "title" and flow.role == "paragraph":
        depth = sum(local_name(above) == "sec" for above in element.iterancestors())
        with flow.block("heading", max(depth, 1)):
            _add_content(element, flow, italic)
    elif name in _BLOCKS or name in ("title", "verse-group"):
        with flow.block("verse" if name == "verse-group" else None):
            _add_content(element, flow, italic)
    else:
        _add_content(element, flow, italic or name == "italic")
        if name == "verse-line":
            flow.end_line()


def _add_content(element: Element, flow: Flow, italic: bool) -> None:
    of_fields = local_name(element) in _OF_FIELDS
    flow.text(element.text, italic)
    for child in element:
        _add(child, flow, italic)
        flow.text(child.tail or " " * (of_fields or local_name(child) == "label"), italic)

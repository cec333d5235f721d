"""Parsing XML and HTML within limits. No outside entity, DTD or address is ever loaded."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import Any

from lxml import etree

from pecia.shared.errors import PeciaError
from pecia.shared.pages.printed import MAX_PAGES
from pecia.shared.readers.decoding import open_text
from pecia.shared.readers.entities import with_entities_resolved
from pecia.shared.readers.limits import MAX_MARKUP
from pecia.shared.readers.sources import Source

Element = etree._Element

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

# libxml2 then holds the limits: 256 levels, 10 MB of unbroken text, and fivefold entity expansion.
_SAFE: dict[str, Any] = {"no_network": True, "huge_tree": False, "remove_comments": True}
_SAFE_XML: dict[str, Any] = {**_SAFE, "resolve_entities": "internal", "remove_pis": True}
_CHUNK = 1 << 16
_SPACE = b" \t\r\n"
_LIMITS = {
    "depth": "its elements are nested over 256 deep",
    "amplification": "its entities expand to more than five times its size",
    "XML_PARSE_HUGE": "it has over 10 MB of text or of one tag in one piece",
}


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def parse_xml(source: Source, content: bytes | None = None) -> Element:
    """A whole file. Entities such as &mdash; are known without the DTD that declares them."""
    content = source.read() if content is None else content
    count_markup(source, content)
    content = with_entities_resolved(content)
    with _explained(source):
        parser: etree.XMLParser = etree.XMLParser(**_SAFE_XML)
        return etree.fromstring(content.lstrip(_SPACE), parser)


def stream_xml(source: Source, *names: str) -> Iterator[Element]:
    """Each element of these names, in any namespace, once it is complete."""
    parser = etree.XMLPullParser(("end",), tag=[f"{{*}}{name}" for name in names], **_SAFE_XML)
    with source.open() as stream:
        first = stream.read(_CHUNK).lstrip(_SPACE)
        yield from _pulled(source, parser, chain([first], iter(partial(stream.read, _CHUNK), b"")))


def stream_html(source: Source, encoding: str | None, *names: str) -> Iterator[Element]:
    with open_text(source, encoding) as text:
        yield from pull_html(source, iter(partial(text.read, _CHUNK), ""), *names)


def pull_html(source: Source, chunks: Iterable[str], *names: str) -> Iterator[Element]:
    """Each element of these names once it is complete, however untidy the HTML."""
    parser = etree.HTMLPullParser(("end",), tag=names, encoding="utf-8", remove_pis=True, **_SAFE)
    yield from _pulled(source, parser, map(str.encode, chain(" ", chunks)))


def is_page(element: Element) -> bool:
    """In ALTO, PAGE, ABBYY's XML or hOCR."""
    named = local_name(element) in ("Page", "page")
    return named or "ocr_page" in element.get("class", "").split()


def note_place(
    places: dict[str, list[int]] | None, line: int, elements: Iterable[Element], attribute: str
) -> None:
    """Note that the ids of these elements stand for this line, among others."""
    for element in elements:
        if places is not None and (name := element.get(attribute)):
            places.setdefault(name, []).append(line)


def _pulled(source: Source, parser: Any, chunks: Iterable[bytes]) -> Iterator[Element]:
    """Callers clear each page that they are given, so only the markup since the last is held."""
    held = pages = 0
    with _explained(source):
        for chunk in chunks:
            held = count_markup(source, chunk, held)
            parser.feed(chunk)
            for _, element in parser.read_events():
                if is_page(element):
                    held, pages = 0, pages + 1
                    if pages > MAX_PAGES:
                        raise source.past_limit(f"it has over {MAX_PAGES:,} pages")
                yield element
        parser.close()
    # Past a limit the HTML parser stops without raising, which would lose the rest of the text.
    for entry in parser.feed_error_log:
        if refusal := _refusal(source, entry.message):
            raise refusal
    yield from (element for _, element in parser.read_events())


def count_markup(source: Source, content: bytes, held: int = 0) -> int:
    held += content.count(b"<") + content.count(b"=")
    if held > MAX_MARKUP:
        raise source.past_limit(f"it has over {MAX_MARKUP:,} tags and attributes in one piece")
    return held


def _refusal(source: Source, message: str) -> PeciaError | None:
    passed = next((limit for sign, limit in _LIMITS.items() if sign in message), None)
    return source.past_limit(passed) if passed else None


@contextmanager
def _explained(source: Source) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        problem = re.sub(r",? line \d+, column \d+.*", "", error.msg or "", flags=re.DOTALL).strip()
        if "Entity" in problem:
            problem += "; entities outside the file are never loaded"
        failure = source.error(f"this is not well-formed XML ({problem})", error.lineno)
        raise _refusal(source, problem) or failure from None

"""The entities of a DTD that is never loaded: HTML's, which has most of ISO's, and ISO's Greek."""

import re
import unicodedata
from functools import cache
from html.entities import html5

_DOCTYPE = re.compile(
    rb"""<!DOCTYPE[^\[>]*+(\[(?:<!--.*?(?:-->|\Z)|"[^"]*+"|'[^']*+'|[^\]])*+\])?""", re.DOTALL
)
_OWN = re.compile(rb"""<!ENTITY\s+([\w.-]+)\s+["']""")
_PARAMETER_REFERENCE = re.compile(
    rb"""<!--.*?(?:-->|\Z)|"[^"]*+"|'[^']*+'|(%[\w.-]++;)""", re.DOTALL
)
_REFERENCE = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|&([A-Za-z][\w.-]*+);", re.DOTALL)
_HEADER_END = re.compile(rb"</(?:\w+:)?teiHeader>")
_GREEK_NAMES = "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh"
_GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξοπρςστυφχψω", strict=True))
_GREEK_MARKS = {"": "", "ac": "\u0301", "di": "\u0308", "dia": "\u0308\u0301"}


def with_entities_resolved(content: bytes) -> bytes:
    """The file with the standard entities as numbers, and no call for declarations outside it."""
    if not (doctype := _DOCTYPE.search(content)):
        return content
    subset = doctype[1] or b""
    own = {*_OWN.findall(subset), b"amp", b"lt", b"gt", b"quot", b"apos"}
    header = _HEADER_END.search(content)

    def resolved(found: re.Match[bytes], in_header: bool) -> bytes:
        if not found[1] or found[1] in own:
            return found[0]
        if characters := _standard().get(found[1].decode()):
            return b"".join(b"&#%d;" % ord(one) for one in characters)
        # A project's own stock phrases in a TEI header are no part of the text.
        return b"" if in_header else found[0]

    start = doctype.end() - len(subset)
    end = max(header.end() if header else 0, doctype.end())
    subset = _PARAMETER_REFERENCE.sub(lambda found: b"" if found[1] else found[0], subset)
    parts = (subset, False), (content[doctype.end() : end], True), (content[end:], False)
    return content[:start] + b"".join(
        _REFERENCE.sub(lambda found, lenient=lenient: resolved(found, lenient), part)  # type: ignore[misc]
        for part, lenient in parts
    )


@cache
def _standard() -> dict[str, str]:
    entities = {name.removesuffix(";"): characters for name, characters in html5.items()}
    for name, letter in _GREEK.items():
        for infix, marks in _GREEK_MARKS.items():
            for spelt, cased in ((name, letter), (name.upper(), letter.upper())):
                entities[f"{spelt}{infix}gr"] = unicodedata.normalize("NFC", cased + marks)
    return entities

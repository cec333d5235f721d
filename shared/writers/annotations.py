"""Matches and families in the W3C Web Annotation data model."""

import re
import uuid
from collections.abc import Iterable, Iterator
from typing import IO, Any
from urllib.parse import quote

from pydantic_core import to_json

from pecia.shared.contracts.documents import DESCRIPTIVE_FIELDS
from pecia.shared.contracts.passages import Family, Match, Span
from pecia.shared.pages.places import DocumentLookup, Located
from pecia.shared.text.language_names import rendering
from pecia.shared.text.own_columns import as_cell, own_columns, web_address

_CONTEXT = "http://www.w3.org/ns/anno.jsonld"
MEDIA_TYPE = f'application/ld+json; profile="{_CONTEXT}"'

_MEDIA_FRAGMENTS = "http://www.w3.org/TR/media-frags/"
# Enough of the text on either side to tell two like quotations apart.
_SURROUNDINGS = 32
_IRI = re.compile(r'(?:https?://|urn:|oai:|ark:|doi:)[^\s<>"{}|\\^`]+')


def write_page(stream: IO[bytes], annotations: Iterable[dict[str, Any]]) -> None:
    """One AnnotationPage, with an annotation on each line."""
    opening = {"@context": _CONTEXT, "id": "urn:pecia:annotations", "type": "AnnotationPage"}
    stream.write(to_json(opening)[:-1] + b',"items":[')
    for at, annotation in enumerate(annotations):
        stream.write((b",\n" if at else b"\n") + to_json(annotation))
    stream.write(b"\n]}\n")


def of_match(match: Match, lookup: DocumentLookup) -> dict[str, Any]:
    """An annotation on the shared parts of one side that links them to those of the other."""
    similarity = _remark("assessing", f"similarity {match.similarity:g}")
    tags = [_remark("tagging", f"family {match.family}")] if match.family else []
    if match.by == "meaning":
        tags.append(_remark("classifying", rendering(match.a_language, match.b_language)))
    in_a = [Span(match.a.document, one.a_start, one.a_end) for one in match.parts]
    in_b = [Span(match.b.document, one.b_start, one.b_end) for one in match.parts]
    target, linked = (
        [one for part in parts for one in _resources(part, lookup)] for parts in (in_a, in_b)
    )
    return _annotation("linking", [match.a, match.b], [*linked, similarity, *tags], target)


def of_family(family: Family, lookup: DocumentLookup) -> dict[str, Any]:
    """An annotation that tags every copy with the family's id."""
    targets = [target for passage in family.passages for target in _resources(passage, lookup)]
    body = [_remark("tagging", f"family {family.id}")]
    body += [_remark("describing", family.text)] if family.text else []
    return _annotation("tagging", family.passages, body, targets)


def _annotation(
    motivation: str, spans: Iterable[Located], body: list[Any], target: list[Any]
) -> dict[str, Any]:
    identity = to_json([motivation, [(one.document, one.start, one.end) for one in spans]])
    return {
        "id": uuid.uuid5(uuid.NAMESPACE_URL, identity.decode()).urn,
        "type": "Annotation",
        "motivation": motivation,
        "body": body,
        "target": target,
    }


def _remark(purpose: str, value: str) -> dict[str, str]:
    return {"type": "TextualBody", "purpose": purpose, "value": value}


def _resources(span: Located, lookup: DocumentLookup) -> Iterator[dict[str, Any]]:
    """The passage in the text, and then each of its lines on the scans."""
    text, start, end = lookup.document(span.document).text, span.start, span.end
    position = {"type": "TextPositionSelector", "start": start, "end": end}
    quotation = {
        "type": "TextQuoteSelector",
        "exact": text[start:end],
        "prefix": text[max(start - _SURROUNDINGS, 0) : start],
        "suffix": text[end : end + _SURROUNDINGS],
    }
    yield _resource("document", span.document, [position, quotation]) | _about(span, lookup)
    for place in lookup.places(span):
        for box in place.boxes if place.image and place.unit == "pixel" else ():
            value = f"xywh={box.x},{box.y},{box.width},{box.height}"
            selector = {"type": "FragmentSelector", "conformsTo": _MEDIA_FRAGMENTS, "value": value}
            yield _resource("image", place.image or "", selector)


def _about(span: Located, lookup: DocumentLookup) -> dict[str, Any]:
    """What is known of the document, under terms that the standard context defines."""
    document = lookup.document(span.document)
    known = {name: one for name in DESCRIPTIVE_FIELDS if (one := getattr(document, name))}
    columns = own_columns(document.metadata)
    about = {
        "label": document.title,
        "dcterms:description": [
            f"{name}: {as_cell(one)}" for name, one in (*known.items(), *columns.items())
        ],
        "rdfs:seeAlso": [{"id": link} for one in columns.values() if (link := web_address(one))],
    }
    return {term: value for term, value in about.items() if value}


def _resource(kind: str, name: str, selector: Any) -> dict[str, Any]:
    source = name if _IRI.fullmatch(name) else f"urn:pecia:{kind}:{quote(name)}"
    return {"type": "SpecificResource", "source": source, "selector": selector}

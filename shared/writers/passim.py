"""Results as passim 2 writes them: a record for each copy in a cluster, and for each alignment."""

from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from math import comb
from typing import Any

from pecia.shared.contracts.documents import DESCRIPTIVE_FIELDS
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.contracts.passages import Family, Match
from pecia.shared.pages.places import DocumentLookup, Located
from pecia.shared.pages.printed import enclosing
from pecia.shared.readers.passim_input import passim_pages

_GAP = "-"
# A hyphen in the text must not look like a gap.
_HYPHEN = "\u2010"
# jq and JavaScript round numbers of more than 53 bits.
_UID_BYTES = 6


def cluster_records(families: Iterable[Family], lookup: DocumentLookup) -> Iterator[dict[str, Any]]:
    for family in families:
        in_series = Counter(lookup.document(one.document).series for one in family.passages)
        within = sum(comb(count, 2) for series, count in in_series.items() if series is not None)
        about = {
            "cluster": _number(family.id),
            "size": family.size,
            "pboiler": within / (comb(len(family.passages), 2) or 1),
        }
        for passage in family.passages:
            record = _side(passage, lookup, nested=True) | about | {"text": passage.text}
            if passage.language:
                record["copy_language"] = passage.language
            if passage.source is not None:
                source = family.passages[passage.source]
                where = {"uid": _uid(source.document), "begin": source.start, "end": source.end}
                record["src"] = [where]
            yield record


def pairwise_record(match: Match, lookup: DocumentLookup) -> dict[str, Any]:
    first, second = (_side(span, lookup, nested=False) for span in (match.a, match.b))
    texts = (lookup.document(one.document).text[one.start : one.end] for one in (match.a, match.b))
    record = first | {f"{name}2": value for name, value in second.items()} | _aligned(*texts)
    parts = [
        {"begin": one.a_start, "end": one.a_end, "begin2": one.b_start, "end2": one.b_end}
        for one in match.parts
    ]
    record |= {"parts": parts, "by": match.by}
    if match.by == "meaning":
        record |= {"match_language": match.a_language, "match_language2": match.b_language}
    return record


def _uid(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=_UID_BYTES).digest())


def _number(family: str) -> int:
    return int(family) if family.isdecimal() and len(family) < 16 else _uid(family)


def _side(span: Located, lookup: DocumentLookup, *, nested: bool) -> dict[str, Any]:
    """A document's own fields, and where the passage lies in it."""
    document = lookup.document(span.document)
    metadata = document.metadata.items()
    record: dict[str, Any] = {
        name: one for name, one in metadata if nested or not isinstance(one, list | dict)
    }
    record |= {name: one for name in DESCRIPTIVE_FIELDS if (one := getattr(document, name))}
    record |= {"uid": _uid(document.id), "id": document.id, "begin": span.start, "end": span.end}
    if isinstance(loci := document.metadata.get("locs"), list):
        record["locs"] = [one.get("loc") for one in _overlapping(loci, span)]
    if pages := list(_pages(document, span, lookup)):
        record["pages"] = pages
    elif passim_pages(document.metadata):
        record.pop("pages", None)
    return record


def _overlapping(regions: list[Any], span: Located) -> Iterator[dict[str, Any]]:
    for one in regions:
        start, length = (one.get("start"), one.get("length")) if type(one) is dict else (None, None)
        if type(start) is type(length) is int and span.start - length < start < span.end:
            yield one


def _pages(
    document: HeldDocument, span: Located, lookup: DocumentLookup
) -> Iterator[dict[str, Any]]:
    """Each page that the passage touches, with one region round its part of the passage."""
    given = passim_pages(document.metadata)
    for place in lookup.places(span):
        at = place.page - 1
        page: dict[str, Any] = {"id": place.image or place.label or str(place.page), "seq": at}
        if at < len(given):
            page = dict(given[at])
        elif document.layout and (size := document.layout.pages[at]).width:
            page |= {"width": size.width, "height": size.height}
        x, y, w, h = enclosing((box.x, box.y, box.width, box.height) for box in place.boxes)
        coords = {"x": x, "y": y, "w": w, "h": h}
        page["regions"] = [
            {"start": place.start, "length": place.end - place.start, "coords": coords}
        ]
        yield page


def _aligned(first: str, second: str) -> dict[str, Any]:
    from rapidfuzz.distance import Levenshtein

    first, second = first.replace(_GAP, _HYPHEN), second.replace(_GAP, _HYPHEN)
    above, below, equal = [], [], 0
    # The hint makes it search a band, which is what keeps whole books quick.
    for step in Levenshtein.opcodes(first, second, score_hint=32):
        one, other = first[step.src_start : step.src_end], second[step.dest_start : step.dest_end]
        above.append(one.ljust(len(other), _GAP))
        below.append(other.ljust(len(one), _GAP))
        equal += len(one) * (step.tag == "equal")
    return {"s1": "".join(above), "s2": "".join(below), "matches": equal}

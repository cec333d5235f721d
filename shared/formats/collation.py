"""An alignment table of several witnesses, as CollateX JSON and as TEI parallel segmentation."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from lxml import etree

TEI = "http://www.tei-c.org/ns/1.0"
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
# XML 1.0 cannot carry these even as references, and OCR output is full of form feeds.
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Segment:
    """One place in the text, and the tokens that each witness has there.

    A token keeps the space that follows it, so a witness's tokens join to its text.
    """

    readings: Sequence[Sequence[str]]
    lemma: str | None = None
    certainty: float | None = None
    kind: str | None = None


@dataclass(frozen=True, slots=True)
class Collation:
    """Named witnesses and the segments in which they are aligned."""

    witnesses: Sequence[str]
    segments: Sequence[Segment]

    def text_of(self, witness: int) -> str:
        """Join the tokens of one witness."""
        return "".join(token for segment in self.segments for token in segment.readings[witness])


def to_collatex_json(collation: Collation) -> str:
    """Write the table as CollateX for Python does: a row a witness, null for an empty cell.

    Lemmas make one more row, `edition`, beside the table.
    """
    table = [
        [
            [{"t": token, "n": token.strip(), "_sigil": name} for token in segment.readings[row]]
            or None
            for segment in collation.segments
        ]
        for row, name in enumerate(collation.witnesses)
    ]
    record: dict[str, Any] = {"witnesses": list(collation.witnesses), "table": table}
    if any(segment.lemma is not None for segment in collation.segments):
        record["edition"] = [
            {"t": segment.lemma, "confidence": segment.certainty and round(segment.certainty, 4)}
            for segment in collation.segments
        ]
    return json.dumps(record, ensure_ascii=False)


def from_collatex_json(source: str | bytes) -> Collation:
    """Read CollateX's input, as one unaligned segment, or its output table.

    Raises ValueError for anything else.
    """
    try:
        record = json.loads(source)
        if "table" in record:
            names = [str(name) for name in record["witnesses"]]
            return Collation(names, _table_segments(record["table"], names))
        readings = [
            _tokens(witness["tokens"] if "tokens" in witness else [witness["content"]])
            for witness in record["witnesses"]
        ]
        return Collation([str(w["id"]) for w in record["witnesses"]], [Segment(readings)])
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        raise ValueError(
            'not CollateX JSON: expected "witnesses", each with "id" and "content" or "tokens", '
            f'or "witnesses" and a "table" with a cell for each ({error})'
        ) from error


def _tokens(cell: Iterable[Any] | None) -> list[str]:
    tokens = [token if isinstance(token, str) else token["t"] for token in cell or ()]
    if not all(isinstance(token, str) for token in tokens):
        raise TypeError("a token's text must be a string")
    return tokens


def _table_segments(table: list[list[Any]], names: list[str]) -> list[Segment]:
    # CollateX for Python writes a row a witness and signs each token; for Java, a row a place.
    signed = any("_sigil" in t for row in table for c in row for t in c or () if type(t) is dict)
    by_place = not signed and all(len(row) == len(names) for row in table)
    places = table if by_place else zip(*table, strict=True)
    segments = [Segment([_tokens(cell) for cell in place]) for place in places]
    if any(len(segment.readings) != len(names) for segment in segments):
        raise ValueError("the table does not fit the witnesses")
    return segments


def xml_text(text: str) -> str:
    """Put a space for each character that XML forbids."""
    return NOT_XML.sub(" ", text)


def tei_document(
    title: str,
    witnesses: Sequence[str],
    *,
    author: str | None = None,
    note: str = "Collated with Pecia.",
) -> tuple[etree._Element, etree._Element]:
    """Start a TEI document that lists the witnesses as w1, w2, …; return its root and body."""
    root = etree.Element(f"{{{TEI}}}TEI", nsmap={None: TEI})
    header = child(root, "teiHeader")
    description = child(header, "fileDesc")
    child(statement := child(description, "titleStmt"), "title", title)
    if author:
        child(statement, "author", author)
    child(child(description, "publicationStmt"), "p", note)
    listed = child(child(description, "sourceDesc"), "listWit")
    for number, name in enumerate(witnesses, 1):
        child(listed, "witness", name).set(XML_ID, f"w{number}")
    encoding = child(child(header, "encodingDesc"), "variantEncoding")
    encoding.attrib.update({"method": "parallel-segmentation", "location": "internal"})
    return root, child(child(root, "text"), "body")


def append_segments(
    parent: etree._Element, segments: Iterable[Segment], *, trim: bool = False
) -> None:
    """Append plain text where all witnesses agree, and an <app> where they do not.

    `trim` leaves out the space at the end.
    """
    last = parent[-1] if len(parent) else None
    agreed: list[str] = []

    def write_agreed() -> None:
        text = xml_text("".join(agreed))
        if last is None:
            parent.text = (parent.text or "") + text
        else:
            last.tail = (last.tail or "") + text
        agreed.clear()

    for segment in segments:
        texts = ["".join(tokens) for tokens in segment.readings]
        whole = texts if segment.lemma is None else [segment.lemma, *texts]
        stripped = [text.rstrip() for text in whole]
        if len(set(stripped)) == 1:
            agreed.append(whole[0])
            continue
        write_agreed()
        last = _apparatus(parent, segment, [text.rstrip() for text in texts])
        # The space after a variant belongs to the running text, not to any one reading.
        spaces = (text[len(bare) :] for text, bare in zip(whole, stripped, strict=True))
        agreed.append(next(filter(None, spaces), ""))
    if trim:
        agreed[:] = ["".join(agreed).rstrip()]
    write_agreed()


def to_tei(collation: Collation, title: str) -> str:
    """Write the whole table as one TEI document."""
    root, body = tei_document(title, collation.witnesses)
    append_segments(child(body, "p"), collation.segments)
    return etree.tostring(root, encoding="utf-8", xml_declaration=True).decode() + "\n"


def _apparatus(parent: etree._Element, segment: Segment, texts: list[str]) -> etree._Element:
    sigla: dict[str, list[str]] = {}
    for number, text in enumerate(texts, 1):
        sigla.setdefault(text, []).append(f"#w{number}")
    entry = child(parent, "app")
    if segment.kind:
        entry.set("type", segment.kind)
    if segment.lemma is not None:
        lemma = child(entry, "lem", segment.lemma.rstrip())
        if support := sigla.pop(segment.lemma.rstrip(), None):
            lemma.set("wit", " ".join(support))
        if segment.certainty is not None:
            lemma.set("cert", f"{segment.certainty:.2f}")
    for text, support in sigla.items():
        child(entry, "rdg", text).set("wit", " ".join(support))
    return entry


def child(parent: etree._Element, tag: str, text: str = "", **attributes: str) -> etree._Element:
    """Append a TEI element."""
    safe = {name: xml_text(value) for name, value in attributes.items()}
    element = etree.SubElement(parent, f"{{{TEI}}}{tag}", safe)
    element.text = xml_text(text) or None
    return element

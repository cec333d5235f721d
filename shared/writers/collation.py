"""An alignment table of several witnesses, as CollateX JSON and as TEI parallel segmentation."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from lxml import etree

from pecia.shared.sequences.collation import Collation, Segment
from pecia.shared.writers.xml_text import xml_text

TEI = "http://www.tei-c.org/ns/1.0"
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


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

    segments = list(segments)
    rows = [_texts(segment) for segment in segments]
    ends = {row: at for at, texts in enumerate(rows) for row, text in enumerate(texts) if text}
    within_word: set[int] = set()
    for at, (segment, texts) in enumerate(zip(segments, rows, strict=True)):
        for row, text in enumerate(texts):
            if text:
                runs_on = not text[-1].isspace() and at < ends[row]
                (within_word.add if runs_on else within_word.discard)(row)
        # The space after a variant belongs to the running text, if every witness has one there.
        readings = texts if within_word else [text.rstrip() for text in texts]
        spaces = (text[len(bare) :] for text, bare in zip(texts, readings, strict=True))
        if len(set(readings)) == 1:
            agreed.append(readings[0])
        else:
            write_agreed()
            last = _apparatus(parent, segment, readings)
        agreed.append(next(filter(None, spaces), ""))
    if trim:
        agreed[:] = ["".join(agreed).rstrip()]
    write_agreed()


def to_tei(collation: Collation, title: str) -> str:
    """Write the whole table as one TEI document."""
    root, body = tei_document(title, collation.witnesses)
    append_segments(child(body, "p"), collation.segments)
    return etree.tostring(root, encoding="utf-8", xml_declaration=True).decode() + "\n"


def _texts(segment: Segment) -> list[str]:
    """The witnesses' readings, and then the lemma if there is one."""
    texts = ["".join(tokens) for tokens in segment.readings]
    return texts if segment.lemma is None else [*texts, segment.lemma]


def _apparatus(parent: etree._Element, segment: Segment, texts: list[str]) -> etree._Element:
    sigla: dict[str, list[str]] = {}
    for number, text in enumerate(texts[: len(segment.readings)], 1):
        sigla.setdefault(text, []).append(f"#w{number}")
    entry = child(parent, "app")
    if segment.kind:
        entry.set("type", segment.kind)
    if segment.lemma is not None:
        lemma = child(entry, "lem", texts[-1])
        if support := sigla.pop(texts[-1], None):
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

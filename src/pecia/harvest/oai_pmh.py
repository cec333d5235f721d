"""The answers of an OAI-PMH 2.0 repository."""

import re
from dataclasses import dataclass, field
from typing import Any

from lxml import etree

from pecia.shared.contracts.documents import Document, ReadOptions
from pecia.shared.contracts.operation import File
from pecia.shared.errors import BadInputError
from pecia.shared.readers.corpus import read_document
from pecia.shared.readers.markup import Element, local_name, parse_xml, text_of
from pecia.shared.readers.sources import uploaded
from pecia.shared.text.dates import date_fields

# Repositories paste abstracts into their XML unchecked, and one such byte would stop a harvest.
_FORBIDDEN = re.compile(
    rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0*(?:[0-8bcef]|1[0-9a-f])|0*(?:[0-8]|1[124-9]|2\d|3[01]));",
    re.IGNORECASE,
)
# Formats whose records are whole documents.
_DOCUMENT_ROOTS = ("TEI", "TEI.2", "alto", "PcGts")
# In Dublin Core, qualified Dublin Core and MODS.
_TEXT_FIELDS = ("description", "abstract")
_DATE_FIELDS = ("issued", "dateIssued", "created", "date")
_LANGUAGE_FIELDS = ("language", "languageTerm")
_LINK = re.compile(r"https?://\S+")


class ExpiredTokenError(BadInputError):
    """The repository no longer knows the place in its list."""


@dataclass
class Record:
    """`document` is None for a record that was deleted. `links` may lead to its full text."""

    id: str
    document: Document | None = None
    links: list[str] = field(default_factory=list)


@dataclass
class Answer:
    date: str
    records: list[Record]
    token: str | None
    total: int


def has_times(address: str, identify: bytes) -> bool:
    """Whether the repository takes times of day, and not just dates, as bounds."""
    return "T" in text_of(_root(address, identify).find("{*}Identify/{*}granularity"))


def read_answer(address: str, content: bytes, text_fields: list[str]) -> Answer:
    """The answer to ListRecords."""
    root = _root(address, content)
    if root.find("{*}ListRecords") is None and root.find("{*}error") is None:
        raise BadInputError(f"{address}: the answer has no list of records.")
    token = root.find("{*}ListRecords/{*}resumptionToken")
    total = "" if token is None else token.get("completeListSize", "")
    return Answer(
        date=text_of(root.find("{*}responseDate")),
        records=[
            _record(address, one, text_fields) for one in root.iterfind("{*}ListRecords/{*}record")
        ],
        token=None if token is None else (token.text or "").strip() or None,
        total=int(total) if total.isdecimal() else 0,
    )


def _root(address: str, content: bytes) -> Element:
    if b"OAI-PMH" not in content[:4096]:
        raise BadInputError(f"{address}: this is not the address of an OAI-PMH repository.")
    root = parse_xml(uploaded(File(name=address, content=_FORBIDDEN.sub(b" ", content))))
    for error in root.iterchildren("{*}error"):
        code = error.get("code")
        if code != "noRecordsMatch":
            kind = ExpiredTokenError if code == "badResumptionToken" else BadInputError
            raise kind(f"{address}: the repository answered {code}: {text_of(error)[:300]}")
    return root


def _record(address: str, element: Element, text_fields: list[str]) -> Record:
    header = element.find("{*}header")
    if header is None or not (name := text_of(header.find("{*}identifier"))):
        raise BadInputError(f"{address}: a record has no identifier.")
    if header.get("status") == "deleted":
        return Record(name)
    sets = [text_of(one) for one in header.iterchildren("{*}setSpec")]
    content = element.find("{*}metadata/*")
    links: list[str] = []
    if content is not None and local_name(content) in _DOCUMENT_ROOTS:
        file = File(name=f"{name}.xml", content=etree.tostring(content, with_tail=False))
        document = read_document(file, ReadOptions(front_and_back=True))
        document.id = name
    else:
        fields, links = _fields(content)
        document = _document(name, fields, text_fields)
    if sets:
        document.metadata["sets"] = list(sets)
    return Record(name, document, links)


def _fields(content: Element | None) -> tuple[dict[str, list[str]], list[str]]:
    """The innermost elements' texts by name, and every address in a text or a link."""
    fields: dict[str, list[str]] = {}
    links: list[str] = []
    for element in () if content is None else content.iter("*"):
        text = "".join(element.itertext()).strip() if (element.text or "").strip() else ""
        if text:
            fields.setdefault(local_name(element), []).append(text)
        targets = (str(one) for key, one in element.items() if str(key).endswith(("href", "ref")))
        links += filter(_LINK.fullmatch, (text, *targets))
    return fields, list(dict.fromkeys(links))


def _document(name: str, fields: dict[str, list[str]], text_fields: list[str]) -> Document:
    def first(names: tuple[str, ...]) -> str | None:
        return next((fields[one][0] for one in names if one in fields), None)

    title, language = first(("title",)), first(_LANGUAGE_FIELDS)
    # DSpace gives the moments of deposit and release as dates too, and they have times of day.
    dates = [date for one in _DATE_FIELDS for date in fields.get(one, ())]
    date = min(dates, key=lambda one: ":" in one, default="")
    texts = [text for one in text_fields or _TEXT_FIELDS for text in fields.pop(one, ())]
    metadata: dict[str, Any] = {
        f"record {key}" if key in Document.model_fields else key: values
        if values[1:]
        else values[0]
        for key, values in fields.items()
        if values not in ([title], [language], [date])
    }
    text = "\n\n".join(texts) or title or ""
    described: dict[str, Any] = {"title": title, "language": language, **date_fields(date)}
    return Document(id=name, text=text, metadata=metadata, **described)

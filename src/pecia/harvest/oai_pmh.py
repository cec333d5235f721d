"""The answers of an OAI-PMH 2.0 repository."""

import re
from dataclasses import dataclass, field
from html import unescape
from itertools import pairwise
from typing import Any, NamedTuple

from lxml import etree

from pecia.shared.contracts.documents import Document, ReadOptions
from pecia.shared.contracts.operation import File
from pecia.shared.errors import BadInputError, TooLargeError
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
# MARCXML has elements called `record` too, but no header in them.
_RECORD_START = re.compile(rb"<(?:\w+:)?record\b[^<>]*>\s*<(?:\w+:)?header\b")
_RECORD_END = re.compile(rb"(?s).*</(?:\w+:)?record\s*>")
_HEADER_FIELD = re.compile(rb"<(?:\w+:)?(identifier|datestamp)>\s*([^<]*?)\s*<")
_OTHER_ENCODING = re.compile(rb"(?i)\s*<\?xml[^>]*encoding=.(?!utf-?8)")
# What DSpace's `dim` says in a qualifier, by the name that other formats have for it.
_QUALIFIED = {"issued": "issued", "abstract": "abstract", "author": "creator"}


class RefusalError(BadInputError):
    """The repository answered with one of the protocol's errors."""

    oai_code = ""


class ExpiredTokenError(RefusalError):
    """The repository no longer knows the place in its list."""


class Link(NamedTuple):
    """An address in a record, and the name of the element that held it."""

    element: str
    url: str


@dataclass
class Header:
    id: str
    stamp: str = ""
    deleted: bool = False


@dataclass
class Record(Header):
    """`document` is None for one that is deleted, or that has a `fault`."""

    document: Document | None = None
    links: list[Link] = field(default_factory=list)
    fault: str | None = None


@dataclass
class Answer:
    date: str
    records: list[Record]
    token: str | None
    total: int


def has_times(identify: Element) -> bool:
    """Whether the repository takes times of day, and not just dates, as bounds."""
    return "T" in text_of(identify.find("{*}Identify/{*}granularity"))


def read_answer(address: str, verb: str, content: bytes, text_fields: list[str]) -> Answer:
    """The answer to ListRecords or GetRecord, or the bare headers of ListIdentifiers."""
    root, records = _parsed_records(address, _mended(content), text_fields)
    if root.find(f"{{*}}{verb}") is None and root.find("{*}error") is None:
        raise BadInputError(f"{address}: this is no answer to {verb}.")
    records += map(_bare_record, root.iterfind("{*}ListIdentifiers/{*}header"))
    token = root.find("*/{*}resumptionToken")
    total = "" if token is None else token.get("completeListSize", "")
    return Answer(
        date=text_of(root.find("{*}responseDate")),
        records=records,
        token=None if token is None else (token.text or "").strip() or None,
        total=int(total) if total.isdecimal() else 0,
    )


def root_of(address: str, content: bytes) -> Element:
    return _root(address, _mended(content))


def _mended(content: bytes) -> bytes:
    if not _OTHER_ENCODING.match(content):
        content = content.decode(errors="replace").encode()
    return _FORBIDDEN.sub(b" ", content).lstrip()


def _root(address: str, content: bytes) -> Element:
    if b"OAI-PMH" not in content[:4096]:
        raise BadInputError(f"{address}: this is not the address of an OAI-PMH repository.")
    root = parse_xml(uploaded(File(name=address, content=content)))
    for error in root.iterchildren("{*}error"):
        code = error.get("code", "")
        if code != "noRecordsMatch":
            kind = ExpiredTokenError if code == "badResumptionToken" else RefusalError
            refusal = kind(f"{address}: the repository answered {code}: {text_of(error)[:300]}")
            refusal.oai_code = code
            raise refusal
    return root


def _parsed_records(
    address: str, content: bytes, text_fields: list[str]
) -> tuple[Element, list[Record]]:
    """If the answer is not well-formed, each record is parsed alone in the same envelope."""

    def records_of(root: Element) -> list[Record]:
        return [_record(one, text_fields) for one in root.iterfind("*/{*}record")]

    try:
        root = _root(address, content)
    except BadInputError:
        starts = [found.start() for found in _RECORD_START.finditer(content)]
        if not starts or not (last := _RECORD_END.match(content, starts[-1])):
            raise
    else:
        return root, records_of(root)
    opening, ending = content[: starts[0]], content[last.end() :]
    root, records = _root(address, opening + ending), []
    for start, end in pairwise([*starts, last.end()]):
        try:
            records += records_of(_root(address, opening + content[start:end] + ending))
        except BadInputError:
            fields = dict(reversed(_HEADER_FIELD.findall(content[start:end])))
            name, stamp = (
                unescape(fields.get(one, b"").decode(errors="replace"))
                for one in (b"identifier", b"datestamp")
            )
            records.append(Record(name, stamp, fault="it is not well-formed XML"))
    return root, records


def _bare_record(header: Element) -> Record:
    name, stamp = text_of(header.find("{*}identifier")), text_of(header.find("{*}datestamp"))
    return Record(name, stamp, deleted=header.get("status") == "deleted")


def _record(element: Element, text_fields: list[str]) -> Record:
    header = element.find("{*}header")
    if header is None or not (record := _bare_record(header)).id:
        return Record("", fault="it has no identifier")
    if record.deleted:
        return record
    content = element.find("{*}metadata/*")
    try:
        if content is not None and local_name(content) in _DOCUMENT_ROOTS:
            file = File(name=f"{record.id}.xml", content=etree.tostring(content, with_tail=False))
            record.document = read_document(file, ReadOptions(front_and_back=True))
            record.document.id = record.id
        else:
            fields, record.links = _fields(content)
            record.document = _document(record.id, fields, text_fields)
    except (BadInputError, TooLargeError) as error:
        record.fault = str(error)
        return record
    if sets := [text_of(one) for one in header.iterchildren("{*}setSpec")]:
        record.document.metadata["sets"] = list(sets)
    return record


def _fields(content: Element | None) -> tuple[dict[str, list[str]], list[Link]]:
    """The innermost elements' texts by name, and every address in a text or a link."""
    fields: dict[str, list[str]] = {}
    links: list[Link] = []
    for element in () if content is None else content.iter("*"):
        name, qualifier = local_name(element), element.get("qualifier", "")
        if name == "field" and (own := element.get("element")):
            # A provenance is a description by its element, and no part of the abstract.
            name = qualifier if qualifier == "provenance" else _QUALIFIED.get(qualifier, own)
        text = "".join(element.itertext()).strip() if (element.text or "").strip() else ""
        if text:
            fields.setdefault(name, []).append(text)
        targets = (str(one) for key, one in element.items() if str(key).endswith(("href", "ref")))
        links += (Link(name, one) for one in (text, *targets) if _LINK.fullmatch(one))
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

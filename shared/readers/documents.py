"""From a file that is no table to its texts, and from texts to a document.

Each format's reader is loaded when it is needed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.pages.assembly import assemble
from pecia.shared.pages.printed import Page, Reading, lines_in, pages_of_text
from pecia.shared.readers.decoding import read_text
from pecia.shared.readers.detection import OCR_FORMATS
from pecia.shared.readers.gutenberg import unwrap_pages, unwrap_text
from pecia.shared.readers.inputs import Listing
from pecia.shared.readers.rows import Row
from pecia.shared.readers.scans import ScannedPage, lacking_text, scanned_pages
from pecia.shared.readers.sources import Source
from pecia.shared.text.dates import AS_WRITTEN, date_fields
from pecia.shared.text.values import plain_value

# Formats that are made from a page's image, or that draw it.
SCANNED = frozenset({*OCR_FORMATS, "pdf", "image"})
# Formats whose lines are the printer's, so that a hyphen at the end of one may break a word.
_AS_PRINTED = SCANNED | {"djvu", "tei"}


@dataclass
class Text:
    """`key` tells apart the texts of one file. Plain text is kept as it is, in `plain`.

    `scans` has the images of the pages that OCR is still to fill in.
    """

    kind: str
    pages: list[Page]
    fields: dict[str, Any]
    key: str | None = None
    plain: str | None = None
    scans: dict[int, ScannedPage] = field(default_factory=dict)

    def printed(self) -> list[Page]:
        return self.pages if self.plain is None else pages_of_text(self.plain)


def read_texts(
    source: Source,
    kind: str,
    options: ReadOptions,
    listing: Listing,
    places: dict[str, list[int]] | None = None,
) -> list[Text]:
    """`places` is filled with the numbers of the lines under each id of ALTO or PAGE."""
    if source.failure:
        raise source.failure
    if kind == "text":
        text = read_text(source, options.encoding)
        text, fields = (text, {}) if options.input_format or options.as_given else unwrap_text(text)
        return [Text(kind, [], fields, plain=text)]
    if kind in ("tei", "jats"):
        from pecia.shared.readers.jats import read_jats
        from pecia.shared.readers.tei import read_tei

        several = (
            read_tei(source, listing, options.front_and_back)
            if kind == "tei"
            else read_jats(source, options.front_and_back)
        )
        return [Text(kind, one.pages, one.fields, key) for key, one in several]
    if kind == "image":
        scans = dict(enumerate(scanned_pages(source)))
        return [Text(kind, [Page() for _ in scans], {}, scans=scans)]
    reading = _read(source, kind, options, places)
    if kind == "pdf" and options.ocr:
        wanted = (at for at, lacks in enumerate(lacking_text(source)) if lacks)
        scans = {page.position: page for page in scanned_pages(source, wanted)}
        return [Text(kind, reading.pages, reading.fields, scans=scans)]
    if kind in ("html", "epub") and not options.as_given:
        unwrap_pages(reading.pages)
    return [Text(kind, reading.pages, reading.fields)]


def row_of(name: str, texts: Sequence[Text], source: Source, options: ReadOptions) -> Row:
    """One document from one text, or from the texts of its pages."""
    fields: dict[str, Any] = {}
    for one in reversed(texts):
        fields |= {key: plain_value(value) for key, value in one.fields.items() if value}
    fields |= date_fields(fields.pop("date", ""), options.date_order, fields.pop(AS_WRITTEN, None))
    if all(one.plain is not None for one in texts):
        *firsts, last = (one.plain or "" for one in texts)
        return name, "\f".join([*(text.removesuffix("\f") for text in firsts), last]), fields
    pages = [page for one in texts for page in one.printed()]
    kinds = {one.kind for one in texts}
    if "pdf" in kinds and not options.ocr and not any(lines_in(pages)):
        raise source.error("this PDF has no text layer. Give --ocr to read it from its images")
    text, fields["layout"] = assemble(pages, as_printed=not kinds.isdisjoint(_AS_PRINTED))
    return name, text, fields


def _read(
    source: Source, kind: str, options: ReadOptions, places: dict[str, list[int]] | None
) -> Reading:
    match kind:
        case "alto":
            from pecia.shared.readers.alto import read_alto

            return read_alto(source, places)
        case "hocr":
            from pecia.shared.readers.hocr import read_hocr

            return read_hocr(source, options.encoding)
        case "page":
            from pecia.shared.readers.page_xml import read_page_xml

            return read_page_xml(source, places)
        case "abbyy":
            from pecia.shared.readers.abbyy import read_abbyy

            return read_abbyy(source)
        case "xml":
            from pecia.shared.readers.other_xml import read_other_xml

            return read_other_xml(source)
        case "html" | "markdown":
            from pecia.shared.readers.html import read_html, read_markdown

            return (read_html if kind == "html" else read_markdown)(source, options.encoding)
        case "openiti":
            from pecia.shared.readers.openiti import read_openiti

            return read_openiti(source, options.encoding)
        case "epub":
            from pecia.shared.readers.epub import read_epub

            return read_epub(source)
        case "docx":
            from pecia.shared.readers.docx import read_docx

            return read_docx(source)
        case "odt":
            from pecia.shared.readers.odt import read_odt

            return read_odt(source)
        case "pdf":
            from pecia.shared.readers.isolation import isolated

            fields, *pages = isolated(source, "pecia.shared.readers.pdf:read_pdf")
            return Reading(pages, fields)
    return Reading(pages_of_text(read_text(source, options.encoding)))

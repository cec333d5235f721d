"""Formats that hold one document a file. Each reader is loaded when it is needed."""

import logging
from collections.abc import Sequence
from typing import Any

from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.pages.assembly import assemble
from pecia.shared.pages.printed import Page, Reading, lines_in, pages_of_text
from pecia.shared.readers.decoding import read_text
from pecia.shared.readers.rows import Row
from pecia.shared.readers.sources import Source
from pecia.shared.text.dates import AS_WRITTEN, date_fields

# Formats whose lines are the printer's, so that a hyphen at the end of one may break a word.
_AS_PRINTED = {"djvu", "hocr", "alto", "page", "pdf", "tei"}
_PAGES_NAMED = 10
_log = logging.getLogger(__name__)


def read_pages(name: str, files: Sequence[tuple[Source, str]], options: ReadOptions) -> Row:
    """One document from one file, or from the files of its pages, each with its format."""
    kinds = {kind for _, kind in files}
    if kinds == {"text"}:
        *firsts, last = (read_text(source, options.encoding) for source, _ in files)
        return name, "\f".join([*(text.removesuffix("\f") for text in firsts), last]), {}
    pages: list[Page] = []
    fields: dict[str, Any] = {}
    for source, kind in files:
        reading = _read(source, kind, options)
        pages += reading.pages
        fields = {field: value for field, value in reading.fields.items() if value} | fields
    if "pdf" in kinds:
        _check_text_layer(files[0][0], pages)
    fields |= date_fields(fields.pop("date", ""), options.date_order, fields.pop(AS_WRITTEN, None))
    text, fields["layout"] = assemble(pages, as_printed=not kinds.isdisjoint(_AS_PRINTED))
    return name, text, fields


def _check_text_layer(source: Source, pages: list[Page]) -> None:
    if not any(lines_in(pages)):
        raise source.error("this PDF has no text layer. Run OCR on it first, with OCRmyPDF for one")
    # PDFium reads a damaged page as an empty one, so each is worth a word.
    if blank := [str(number) for number, page in enumerate(pages, 1) if not page.blocks]:
        named = ", ".join(blank[:_PAGES_NAMED]) + ", …" * (len(blank) > _PAGES_NAMED)
        _log.info("%s: no text on %d of %d pages: %s", source.name, len(blank), len(pages), named)


def _read(source: Source, kind: str, options: ReadOptions) -> Reading:
    match kind:
        case "alto":
            from pecia.shared.readers.alto import read_alto

            return read_alto(source)
        case "hocr":
            from pecia.shared.readers.hocr import read_hocr

            return read_hocr(source, options.encoding)
        case "page":
            from pecia.shared.readers.page_xml import read_page_xml

            return read_page_xml(source)
        case "tei" | "xml":
            from pecia.shared.readers.tei import read_other_xml, read_tei

            return (
                read_tei(source, options.front_and_back)
                if kind == "tei"
                else read_other_xml(source)
            )
        case "html" | "markdown":
            from pecia.shared.readers.html import read_html, read_markdown

            return (read_html if kind == "html" else read_markdown)(source, options.encoding)
        case "epub":
            from pecia.shared.readers.epub import read_epub

            return read_epub(source)
        case "docx":
            from pecia.shared.readers.docx import read_docx

            return read_docx(source)
        case "pdf":
            from pecia.shared.readers.isolation import isolated

            fields, *pages = isolated(source, "pecia.shared.readers.pdf:read_pdf")
            return Reading(pages, fields)
    return Reading(pages_of_text(read_text(source, options.encoding)))

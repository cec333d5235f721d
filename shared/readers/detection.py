"""Telling a file's format from its name and its first bytes."""

import re
from contextlib import ExitStack

from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.readers.columns import Columns
from pecia.shared.readers.decoding import encoding_of
from pecia.shared.readers.delimited import find_header
from pecia.shared.readers.sources import (
    ZIPPED_DOCUMENTS,
    Source,
    is_hidden,
    is_zip,
    open_archive,
    unpacked_name,
)

TABLES = ("jsonl", "json", "csv", "tsv", "xlsx", "parquet")

_SAMPLE_BYTES = 1 << 14
_MARKUP = "markup"
_BY_SUFFIX = {
    suffix: kind
    for kind, suffixes in {
        "jsonl": ".jsonl .ndjson .jsonlines .jl",
        "json": ".json",
        "csv": ".csv",
        "tsv": ".tsv .tab",
        "xlsx": ".xlsx .xlsm .xls .ods",
        "parquet": ".parquet .pq",
        "text": ".txt .text",
        "markdown": ".md .markdown",
        "epub": ".epub",
        "docx": ".docx",
        "pdf": ".pdf",
        _MARKUP: ".xml .html .htm .xhtml .hocr .alto .tei .page .pagexml",
    }.items()
    for suffix in suffixes.split()
}
_BY_ROOT = {"alto": "alto", "pcgts": "page", "tei": "tei", "tei.2": "tei", "teicorpus": "tei"}
_COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.DOTALL)
_ROOT = re.compile(r"<(?:[\w.-]+:)?([A-Za-z][\w.-]*)")
_HOCR_CLASS = re.compile(r"""class\s*=\s*["']?[^"'<>]*\bocrx?_(?:page|line|word|par|carea)\b""")
_JSON_START = re.compile(r'(?:\[\s*)?\{\s*"')
_OLD_OFFICE_MAGIC = b"\xd0\xcf\x11\xe0"


def format_of(source: Source, options: ReadOptions, columns: Columns) -> str | None:
    """The file's format, or None for a stray file in a folder."""
    named = _BY_SUFFIX.get(source.suffix)
    if source.found:
        # Numbered files (chapter.1) and files with no extension may be text; others are not.
        unknown = not named and source.suffix and not source.suffix[1:].isdigit()
        if is_hidden(source.id) or (unknown and not options.input_format):
            return None
    if options.input_format and not source.found:
        return options.input_format
    head = source.head(_SAMPLE_BYTES)
    if kind := _binary_format(source, head, named):
        return kind
    if named in ("xlsx", "parquet", "epub", "docx", "pdf") and source.suffix != ".xls":
        problem = f"this is no {named.upper()} file, whatever its name says"
        raise source.error(problem if head else "the file is empty")
    if named not in (None, "text", "xlsx", _MARKUP):
        return options.input_format or named
    if not (encoding := options.encoding or encoding_of(head)):
        return None if source.found and not named else "text"
    if options.input_format:
        return options.input_format
    sample = head.decode(encoding, errors="replace").lstrip("\ufeff \t\r\n")
    if named == _MARKUP or sample.startswith("<"):
        kind = _markup_format(sample, source.suffix)
        if kind or named == _MARKUP:
            return kind or (None if source.found else "xml")
    if unpacked_name(source.name).lower().endswith("_djvu.txt"):
        return "djvu"
    if not named and _JSON_START.match(sample):
        return "jsonl"
    # Spreadsheets save tab-separated tables as .txt.
    header = find_header(sample, columns)
    if header and len(header.cells) > 1:
        certain = columns.fit(header.cells) > 1
        if certain or (header.line == 1 and (not named or header.delimiter == "\t")):
            return "csv"
    return "text"


def _binary_format(source: Source, head: bytes, named: str | None) -> str | None:
    if head.startswith(b"%PDF-") or (named == "pdf" and b"%PDF-" in head):
        return "pdf"
    if head.startswith(b"PAR1\x15"):
        return "parquet"
    if head.startswith(_OLD_OFFICE_MAGIC) and source.suffix == ".xls":
        return "xlsx"
    if head.startswith((_OLD_OFFICE_MAGIC, b"{\\rtf")) and (named or not source.found):
        raise source.error(
            "this is RTF, an old Office format or a file with a password. "
            "Save it as DOCX or XLSX, without a password"
        )
    if not is_zip(head):
        return None
    with ExitStack() as cleanup:
        members = open_archive(source, cleanup)
    kind = next((kind for name, kind in ZIPPED_DOCUMENTS.items() if name in members), None)
    if kind == "opendocument":
        if source.suffix != ".ods":
            raise source.error("Pecia does not read this kind of file. Save it as DOCX")
        return "xlsx"
    return kind


def _markup_format(sample: str, suffix: str) -> str | None:
    root = _ROOT.search(_COMMENT.sub("", sample))
    name = root[1].lower() if root else ""
    if name in _BY_ROOT:
        return _BY_ROOT[name]
    if suffix == ".hocr" or _HOCR_CLASS.search(sample):
        return "hocr"
    return "html" if name == "html" or suffix in (".html", ".htm", ".xhtml") else None

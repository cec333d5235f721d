"""Telling a file's format from its name and its first bytes."""

import re
from contextlib import ExitStack

from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.readers.archives import is_zip, open_archive, zipped_document
from pecia.shared.readers.columns import Columns
from pecia.shared.readers.decoding import encoding_of
from pecia.shared.readers.delimited import find_header
from pecia.shared.readers.sources import Source, is_hidden, unpacked_name

TABLES = ("jsonl", "json", "csv", "tsv", "xlsx", "parquet")
# The one that tells most about a page comes first.
OCR_FORMATS = ("alto", "page", "hocr", "abbyy")

_SAMPLE_BYTES = 1 << 14
_LINES_JUDGED = 10
_LONGEST_ENTRY = 400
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
        "openiti": ".completed .inprogress",
        "epub": ".epub",
        "docx": ".docx .docm",
        "odt": ".odt",
        "pdf": ".pdf",
        "image": ".tif .tiff .png .jpg .jpeg .jp2 .j2k .jpx .webp .bmp .gif .pbm .pgm .ppm .pnm",
        _MARKUP: ".xml .html .htm .xhtml .hocr .alto .tei .page .pagexml .nxml .mets .fodt",
    }.items()
    for suffix in suffixes.split()
}
_BY_ROOT = {
    "alto": "alto",
    "pcgts": "page",
    "mets": "mets",
    "pmc-articleset": "jats",
    **dict.fromkeys(("tei", "tei.2", "teicorpus", "teicorpus.2"), "tei"),
}
# Roots that many formats have, each with what shows the format.
_BY_ROOT_AND_SIGN = (
    ("document", re.compile(r"(?i)abbyy|<charParams"), "abbyy"),
    ("page", re.compile(r"<charParams|\bblockType="), "abbyy"),
    ("document", re.compile(r"opendocument\.text"), "odt"),
    ("article", re.compile(r"<front\b|//NLM//|\bdtd-version="), "jats"),
)
_OPENITI_NAME = re.compile(r"\d{4}\w+\.\w+\.[\w-]+-[a-z]{3}\d\w*$")
_XML_START = re.compile(r"<\?xml\s|<!DOCTYPE\s")
_CHECKSUM_LINE = re.compile(r"(?im)^(?:[0-9a-f]{32,128}\s+\S.*|.*\.\w+\W+[0-9a-f]{32,128})\s*$")
_MANIFEST_NAME = re.compile(r"(?i)(?:.*[/_.-])?(?:tag)?manifest[^/]*\.(?:json|csv|tsv|txt)")
_FILE_NAME_LINE = re.compile(r"(?m)^\S+\.[A-Za-z]\w{1,4}\b[\d\s,;|]*$")
_BAG_FILES = ("bagit.txt", "bag-info.txt")
_COMMENT = re.compile(r"""<!--.*?(?:-->|$)|<!ENTITY(?:[^>"']|"[^"]*"|'[^']*')*+>?""", re.DOTALL)
_ROOT = re.compile(r"<(?:[\w.-]+:)?([A-Za-z][\w.-]*)")
_HOCR_CLASS = re.compile(r"""class\s*=\s*["']?[^"'<>]*\bocrx?_(?:page|line|word|par|carea)\b""")
_JSON_START = re.compile(r'(?:\[\s*)?\{\s*"')
_MAIN_PART = re.compile(
    rb"(?P<docx>(?:wordprocessingml|ms-word)\.[\w.]{1,40}\.main\+xml)|"
    rb"(?P<xlsx>spreadsheetml\.\w+\.main\+xml|opendocument\.spreadsheet)|"
    rb"(?P<odt>opendocument\.text)"
)
_IMAGE_MAGIC = re.compile(
    rb"(?s)II[*+]\0|MM\0[*+]|\x89PNG|\xff\xd8\xff|\0\0\0\x0cjP  |RIFF....WEBP|GIF8[79]a..[\0-\x1f]"
)
_OLD_OFFICE_MAGIC = b"\xd0\xcf\x11\xe0"


def is_image(source: Source) -> bool:
    """By its name."""
    return _BY_SUFFIX.get(source.suffix) == "image" and not is_hidden(source.id)


def may_hold_text(source: Source) -> bool:
    """By its name, for a file in a folder. Numbered files and those with no extension may."""
    suffix = source.suffix
    known = _BY_SUFFIX.get(suffix, "image") != "image" or not suffix or suffix[1:].isdigit()
    return (known or bool(_OPENITI_NAME.search(source.name))) and not is_hidden(source.id)


def format_of(source: Source, options: ReadOptions, columns: Columns) -> str | None:
    """The file's format, or None for a stray file in a folder."""
    if source.failure:
        raise source.failure
    named = _BY_SUFFIX.get(source.suffix)
    if options.input_format == "image":
        is_scan = named in ("image", "pdf") and not is_hidden(source.id)
        return "image" if is_scan or not source.found else None
    if source.found and is_image(source):
        return "image" if options.ocr else None
    if source.found and (
        is_hidden(source.id) or not (options.input_format or may_hold_text(source))
    ):
        return None
    if options.input_format and not source.found:
        return options.input_format
    head = source.head(_SAMPLE_BYTES)
    if kind := _binary_format(source, head, named):
        return kind
    if named == "image" or _IMAGE_MAGIC.match(head):
        if not options.ocr and not source.found:
            raise source.error("this is an image. Give --ocr to read its text")
        return "image" if options.ocr else None
    if named in ("xlsx", "parquet", "epub", "docx", "odt", "pdf") and source.suffix != ".xls":
        problem = f"this is no {named.upper()} file, whatever its name says"
        raise source.error(problem if head else "the file is empty")
    if named in TABLES and named != "xlsx" and not _MANIFEST_NAME.fullmatch(source.id):
        return options.input_format or named
    if not (encoding := options.encoding or encoding_of(head)[0]):
        return None if source.found and not named else "text"
    if options.input_format:
        return options.input_format
    sample = head.decode(encoding, errors="replace").lstrip("\ufeff \t\r\n")
    if source.found and named != _MARKUP and _is_manifest(source, sample, named, columns):
        return None
    return _text_format(source, sample, named, columns)


def _text_format(source: Source, sample: str, named: str | None, columns: Columns) -> str | None:
    if sample.startswith("######OpenITI#"):
        return "openiti"
    if named not in (None, "text", "xlsx", "openiti", _MARKUP):
        return named
    if named == _MARKUP or sample.startswith("<"):
        kind = _markup_format(sample, source.suffix)
        if not kind and source.found and named == _MARKUP and "<" not in sample:
            raise source.error("this is not XML" if sample else "the file is empty")
        if kind or named == _MARKUP or _XML_START.match(sample):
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


def _is_manifest(source: Source, sample: str, named: str | None, columns: Columns) -> bool:
    """Whether the file only lists others. Its name cannot tell: a manifesto is a text."""
    if named in TABLES and named != "xlsx":
        return not all(re.search(rf"(?i)\b{re.escape(one)}\b", sample) for one in columns.required)
    lines = [line for line in sample.splitlines()[:_LINES_JUDGED] if line.strip()]
    signs = [_CHECKSUM_LINE, *([_FILE_NAME_LINE] if _MANIFEST_NAME.fullmatch(source.id) else [])]
    listed = sum(any(sign.match(line[:_LONGEST_ENTRY]) for sign in signs) for line in lines)
    return 2 * listed > len(lines) or source.id.rpartition("/")[2] in _BAG_FILES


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
        kind = zipped_document(members)
        if kind not in ("opendocument", "office"):
            return kind
        # Either family names its kind of document in one member.
        names = ("mimetype", "[Content_Types].xml", "META-INF/manifest.xml")
        listing = next(members[name] for name in names if name in members)
        found = _MAIN_PART.search(listing.read())
    if found:
        return found.lastgroup
    if named in ("odt", "xlsx", "docx"):
        return named
    if named or not source.found:
        raise source.error("Pecia does not read this kind of file. Save it as DOCX or PDF")
    return None


def _markup_format(sample: str, suffix: str) -> str | None:
    root = _ROOT.search(_COMMENT.sub("", sample))
    name = root[1].lower() if root else ""
    if name in _BY_ROOT:
        return _BY_ROOT[name]
    for common, sign, kind in _BY_ROOT_AND_SIGN:
        if name == common and sign.search(sample):
            return kind
    if suffix == ".hocr" or _HOCR_CLASS.search(sample):
        return "hocr"
    return "html" if name == "html" or suffix in (".html", ".htm", ".xhtml") else None

"""Bytes as text. chardet names the encoding, and Python decodes strictly."""

import io
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO

import chardet

from pecia.shared.readers import limits
from pecia.shared.readers.sources import Source

_SAMPLE_BYTES = limits.MEBIBYTE
_SHOWN_BYTES = 30
# Under this, chardet's answer is no better than chance: UTF-8 with a bad byte gets 0.01 or less.
_LEAST_CONFIDENCE = 0.015
# What Windows, the web and older systems outside western Europe save. Mac Roman, the DOS pages and
# the other Latin ones of ISO would often be chosen for Windows-1252.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874"),
    *("koi8-r", "koi8-u", "cp866", "iso8859-2", "iso8859-5", "iso8859-7"),
    *("gb18030", "big5", "cp932", "euc-jp", "iso2022_jp_2", "cp949"),
)
# chardet follows a page's own declaration, if that encoding is among those it may choose.
_DECLARATION = re.compile(rb"(?i)<meta[^<>]+charset|<\?xml[^<>]+encoding")
_DECLARATION_BYTES = 4096
# The rest of an ASCII file may use more of UTF-8, and pages that declare Latin-1 mean Windows.
_SUPERSETS = {"ascii": "utf-8", "iso-8859-1": "Windows-1252"}
# chardet takes a page break for a sign that the text is not ASCII.
_PAGE_BREAKS = bytes.maketrans(b"\f\v", b"\n\n")
_log = logging.getLogger(__name__)


def encoding_of(sample: bytes) -> tuple[str | None, float]:
    """The encoding of a file that begins so, or None if it is not text, and how sure that is."""
    found = chardet.detect(
        sample.translate(_PAGE_BREAKS),
        include_encodings=None
        if _DECLARATION.search(sample, 0, _DECLARATION_BYTES)
        else _ENCODINGS,
        max_bytes=len(sample) or 1,
        prefer_superset=False,
    )
    name = found["encoding"]
    return _SUPERSETS.get(name.lower(), name) if name else None, found["confidence"]


def read_text(source: Source, encoding: str | None) -> str:
    """A whole file, with its line ends as they are."""
    content = source.read()
    with _decoded(source, io.BytesIO(content), encoding, content, "") as text:
        return text.read()


@contextmanager
def open_text(source: Source, encoding: str | None, newline: str | None = "") -> Iterator[IO[str]]:
    sample = source.head(_SAMPLE_BYTES)
    with source.open() as stream, _decoded(source, stream, encoding, sample, newline) as text:
        yield text


def lines_of(text: IO[str], source: Source) -> Iterator[str]:
    """The lines of a stream, none of which is held if it is past the limit."""
    limit = limits.MAX_TEXT_BYTES
    for line in iter(partial(text.readline, limit), ""):
        if len(line) == limit:
            raise source.too_long("a line")
        yield line


@contextmanager
def _decoded(
    source: Source, stream: IO[bytes], given: str | None, sample: bytes, newline: str | None
) -> Iterator[IO[str]]:
    encoding, confidence = (given, 1.0) if given else encoding_of(sample)
    if not encoding:
        raise source.error("this looks like a binary file. If it is text, give --encoding")
    if confidence < _LEAST_CONFIDENCE:
        raise source.error(
            "its encoding cannot be told. It may be UTF-8 with a damaged byte. "
            "Save it as UTF-8, or give --encoding"
        )
    if not given and not encoding.lower().startswith("utf"):
        _log.info("%s: read as %s. If that is wrong, give --encoding.", source.name, encoding)
    try:
        yield io.TextIOWrapper(stream, encoding, newline=newline)
    except UnicodeError as error:
        problem = f"this is not {encoding} text"
        if isinstance(error, UnicodeDecodeError):
            problem += f" at {error.object[max(error.start - _SHOWN_BYTES, 0) : error.end]!r}"
        raise source.error(f"{problem}. Save it as UTF-8, or give --encoding") from error

"""Bytes as text. chardet names the encoding, and Python decodes strictly."""

import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO

import chardet

from pecia.shared.readers import limits
from pecia.shared.readers.sources import Source

_SAMPLE_BYTES = limits.MEBIBYTE
_SHOWN_BYTES = 30
# What Windows and spreadsheets save. Each rarer candidate would make wrong guesses likelier.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1253", "cp1255", "cp1256", "gb18030", "big5", "cp932", "cp949"),
)
_log = logging.getLogger(__name__)


def encoding_of(sample: bytes) -> str | None:
    """The encoding of a file that begins with these bytes, or None if they are not text."""
    found = chardet.detect(sample, max_bytes=len(sample) or 1, include_encodings=_ENCODINGS)
    # ASCII is a part of UTF-8, and the rest of the file may use more of it.
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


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
    if not (encoding := given or encoding_of(sample)):
        raise source.error("this looks like a binary file. If it is text, give --encoding")
    if not given and not encoding.lower().startswith("utf"):
        _log.info("%s: read as %s. If that is wrong, give --encoding.", source.name, encoding)
    try:
        yield io.TextIOWrapper(stream, encoding, newline=newline)
    except UnicodeError as error:
        problem = f"this is not {encoding} text"
        if isinstance(error, UnicodeDecodeError):
            problem += f" at {error.object[max(error.start - _SHOWN_BYTES, 0) : error.end]!r}"
        raise source.error(f"{problem}. Save it as UTF-8, or give --encoding") from error

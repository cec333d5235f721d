"""Bytes as text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO

import chardet

from pecia.shared.formats import limits
from pecia.shared.formats.sources import Source

SAMPLE_BYTES = limits.MEBIBYTE

# What Windows, macOS and spreadsheets save. Each rarer candidate would make wrong guesses likelier.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1253", "cp1255", "cp1256", "mac-roman"),
    *("gb18030", "big5", "cp932", "cp949"),
)
# OCR, word processors and terminals leave these in text, so they are no sign of a binary file.
_STRAY_CONTROLS = bytes.maketrans(b"\x01\x02\x07\x08\x1a\x1b\x1c\x1d\x1e\x1f", b" " * 10)


def encoding_of(sample: bytes) -> str | None:
    """The encoding of the bytes, or None if they are not text."""
    sample = sample.translate(_STRAY_CONTROLS)
    name = chardet.detect(sample, max_bytes=len(sample) or 1, include_encodings=_ENCODINGS)
    return "utf-8" if name["encoding"] == "ascii" else name["encoding"]


def read_text(source: Source, encoding: str | None) -> str:
    """A whole file, with its line ends as they are."""
    content = source.read()
    with _decoded(source, io.BytesIO(content), encoding or encoding_of(content), "") as text:
        return text.read()


@contextmanager
def open_text(source: Source, encoding: str | None, newline: str | None = "") -> Iterator[IO[str]]:
    encoding = encoding or encoding_of(source.head(SAMPLE_BYTES))
    with source.open() as stream, _decoded(source, stream, encoding, newline) as text:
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
    source: Source, stream: IO[bytes], encoding: str | None, newline: str | None
) -> Iterator[IO[str]]:
    if encoding is None:
        raise source.error("this is a binary file, not text in a format that Pecia reads")
    # A byte order mark is no part of the text, whoever named the encoding.
    codec = "utf-8-sig" if encoding.lower() in ("utf-8", "utf8") else encoding
    try:
        text = io.TextIOWrapper(stream, codec, newline=newline)
    except LookupError:
        raise source.error(f'there is no encoding called "{encoding}"') from None
    try:
        yield text
    except UnicodeError as error:
        problem = f"this is not {encoding} text. Save the file as UTF-8, or give --encoding"
        raise source.error(problem, _undecodable_line(source, codec)) from error


def _undecodable_line(source: Source, encoding: str) -> int | None:
    with source.open() as stream:
        lines = lines_of(io.TextIOWrapper(stream, encoding, errors="replace"), source)
        try:
            return next((number for number, line in enumerate(lines, 1) if "\ufffd" in line), None)
        except UnicodeError:
            return None

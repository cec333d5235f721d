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
# Under this, chardet's answer is no better than chance: UTF-8 with a bad byte gets 0.01 or less.
_LEAST_CONFIDENCE = 0.015
_ERAS = chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME
# chardet takes a page break for a sign that the text is not ASCII.
_PAGE_BREAKS = bytes.maketrans(b"\f\v", b"\n\n")
_log = logging.getLogger(__name__)


def encoding_of(sample: bytes) -> tuple[str | None, float]:
    """The encoding of a file that begins so, or None if it is not text, and how sure that is."""
    found = chardet.detect(
        sample.translate(_PAGE_BREAKS),
        encoding_era=_ERAS,
        max_bytes=len(sample) or 1,
        compat_names=True,
        prefer_superset=False,
    )
    # ASCII is a part of UTF-8, and the rest of the file may use more of it.
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"], found["confidence"]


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

"""Formats that hold one document a file."""

from collections.abc import Sequence

from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.formats.decoding import read_text
from pecia.shared.formats.rows import Row
from pecia.shared.formats.sources import Source


def read_pages(name: str, files: Sequence[tuple[Source, str]], options: ReadOptions) -> Row:
    """One document from one file, or from the files of its pages, each with its format."""
    for source, kind in files:
        if kind not in ("text", "djvu"):
            raise source.error(f"Pecia does not read {kind}")
    texts = [read_text(source, options.encoding) for source, _ in files]
    return name, "\f".join([*(text.removesuffix("\f") for text in texts[:-1]), texts[-1]]), {}

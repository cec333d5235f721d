"""A publication in each format."""

from collections.abc import Callable

import regex

from pecia.services.consensus.output import epub
from pecia.services.consensus.output.apparatus import to_json, to_tei
from pecia.services.consensus.output.docx import package as docx
from pecia.services.consensus.output.xhtml import to_html
from pecia.services.consensus.publication import Publication
from pecia.shared.contracts.editions import EditionFormat
from pecia.shared.contracts.operation import File
from pecia.shared.progress import report

_TEXTS: dict[str, tuple[str, str, Callable[[Publication], str]]] = {
    "txt": ("txt", "text/plain; charset=utf-8", lambda book: book.edition.text),
    "html": ("html", "text/html; charset=utf-8", to_html),
    "tei": ("xml", "application/tei+xml", to_tei),
    "json": ("json", "application/json", to_json),
}
_LONGEST_STEM = 60


def as_file(
    book: Publication, kind: EditionFormat, changed: str, identity: str | None = None
) -> File:
    """`changed` is a time in UTC, in ISO 8601."""
    changed = f"{changed[:19]}Z"
    report("Writing the edition")
    stem = "-".join(regex.findall(r"\w+", book.title.lower()))[:_LONGEST_STEM] or "edition"
    if kind == "epub":
        content = epub.to_epub(book, identity, changed)
        return File(name=f"{stem}.epub", media_type=epub.MEDIA_TYPE, content=content)
    if kind == "docx":
        content = docx.to_docx(book, changed)
        return File(name=f"{stem}.docx", media_type=docx.MEDIA_TYPE, content=content)
    extension, media_type, write = _TEXTS[kind]
    return File(name=f"{stem}.{extension}", media_type=media_type, content=write(book).encode())

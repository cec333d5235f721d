"""EPUB 2 and 3: the files of the spine, in order."""

import posixpath
from contextlib import ExitStack
from urllib.parse import unquote

from pecia.shared.pages.printed import Reading
from pecia.shared.readers.archives import open_archive
from pecia.shared.readers.decoding import read_text
from pecia.shared.readers.flow import Flow
from pecia.shared.readers.html import add_html, as_html
from pecia.shared.readers.markup import parse_xml, text_of
from pecia.shared.readers.sources import Source
from pecia.shared.text.values import plain_value

_FIELDS = {"title": "title", "creator": "author", "language": "language", "date": "date"}


def read_epub(source: Source) -> Reading:
    with ExitStack() as cleanup:
        # Names are UTF-8, whether or not the zip file says so.
        members = open_archive(source, cleanup, "utf-8")
        members = {_loose(path): found for path, found in members.items()} | members

        def member(path: str) -> Source:
            spellings = (path, unquote(path), _loose(path), _loose(unquote(path)))
            if not (found := next((members[one] for one in spellings if one in members), None)):
                raise source.error(f'the book is incomplete: it lacks "{unquote(path)}"')
            return found

        root_file = parse_xml(member("META-INF/container.xml")).find(".//{*}rootfile")
        package_path = "" if root_file is None else root_file.get("full-path", "")
        package = parse_xml(member(package_path))
        items = {item.get("id"): item for item in package.iter("{*}item")}
        locked = _encrypted(members.get("META-INF/encryption.xml"))
        flow, read, folder = Flow(), set(), posixpath.dirname(package_path)
        for reference in package.iter("{*}itemref"):
            item = items.get(reference.get("idref"))
            if item is None or "html" not in item.get("media-type", "html"):
                continue
            link = item.get("href", "").partition("#")[0]
            path = posixpath.normpath(posixpath.join(folder, link)).lstrip("/")
            if unquote(path) in locked:
                raise source.error("the book is locked with DRM, so its text cannot be read")
            if (part := member(path)).name not in read:
                read.add(part.name)
                add_html(part, as_html(read_text(part, None)), flow)
    found = {field: package.find(f"{{*}}metadata//{{*}}{name}") for name, field in _FIELDS.items()}
    return Reading(flow.finish(), {field: text_of(element) for field, element in found.items()})


def _loose(path: str) -> str:
    """A book that was made on a Mac or on Windows may spell a name in two ways."""
    return plain_value(path).casefold()


def _encrypted(listing: Source | None) -> set[str]:
    references = parse_xml(listing).iter("{*}CipherReference") if listing else ()
    return {unquote(reference.get("URI", "")) for reference in references}

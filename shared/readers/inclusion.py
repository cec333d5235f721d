"""XInclude, of files that lie in the folder that is read."""

from contextlib import suppress

from lxml import etree

from pecia.shared.errors import PeciaError
from pecia.shared.readers import limits
from pecia.shared.readers.decoding import read_text
from pecia.shared.readers.inputs import Listing
from pecia.shared.readers.markup import XML_ID, Element, count_markup, parse_xml
from pecia.shared.readers.sources import Source

_NAMESPACE = "http://www.w3.org/2001/XInclude"
_INCLUDE = f"{{{_NAMESPACE}}}include"


def included_files(source: Source, listing: Listing) -> set[str]:
    """The names of the files that this one takes in. Its faults are told when it is read."""
    inclusion = _Inclusion(source, listing)
    with suppress(PeciaError):
        if _NAMESPACE.encode() in source.read():
            inclusion.parse(source, ())
            return inclusion.names
    return set()


def parse_with_inclusions(source: Source, listing: Listing) -> Element:
    inclusion = _Inclusion(source, listing)
    root = inclusion.parse(source, ())
    # Parsed once more as a whole, so that the limit on nesting holds for the whole.
    return parse_xml(source, etree.tostring(root)) if inclusion.names else root


class _Inclusion:
    """The limits on one file hold for all that it takes in, however often a file is taken."""

    def __init__(self, whole: Source, listing: Listing) -> None:
        self.names: set[str] = set()
        self._whole, self._listing = whole, listing
        self._bytes = self._markup = self._count = 0

    def parse(self, source: Source, above: tuple[str, ...]) -> Element:
        root = parse_xml(source, self._counted(source))
        for include in list(root.iterdescendants(_INCLUDE)):
            self._replace(include, source, (*above, source.name))
        return root

    def _counted(self, source: Source) -> bytes:
        content = source.read()
        self._bytes, self._count = self._bytes + len(content), self._count + 1
        self._markup = count_markup(self._whole, content, self._markup)
        if self._bytes > limits.MAX_TEXT_BYTES:
            raise self._whole.too_long("what it includes")
        if self._count > limits.MAX_INCLUSIONS:
            raise self._whole.past_limit(f"it includes over {limits.MAX_INCLUSIONS:,} files")
        return content

    def _replace(self, include: Element, source: Source, above: tuple[str, ...]) -> None:
        """With text or a fallback the element stays, and readers pass through it."""
        link = include.get("href", "")
        target = self._listing.near(source, link) if link and "://" not in link else None
        if target is None:
            in_header = any(True for _ in include.iterancestors("{*}teiHeader"))
            if in_header or include.find(f"{{{_NAMESPACE}}}fallback") is not None:
                return
            raise source.error(
                f'it includes "{link}", which is not in the folder', include.sourceline
            )
        if target.name in above or len(above) > limits.MAX_INCLUSION_DEPTH:
            raise source.error(
                f'"{link}" includes itself, or files nest too deep', include.sourceline
            )
        self.names.add(target.name)
        if include.get("parse") == "text":
            self._counted(target)
            include[:], include.text = [], read_text(target, None)
            return
        part: Element | None = self.parse(target, above)
        if (name := include.get("xpointer")) and part is not None:
            part = next(
                (one for one in part.iter() if name in (one.get(XML_ID), one.get("id"))), None
            )
        if part is None or (parent := include.getparent()) is None:
            raise source.error(f'"{link}" has no element with the id "{name}"', include.sourceline)
        part.tail = include.tail
        parent.replace(include, part)

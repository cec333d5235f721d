"""METS: the order of a package's pages, what it says of the whole, and a newspaper's articles."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from pecia.shared.readers.detection import OCR_FORMATS
from pecia.shared.readers.inputs import Listing
from pecia.shared.readers.markup import Element, local_name, parse_xml
from pecia.shared.readers.mods import described
from pecia.shared.readers.sources import Source

_XLINK = "{http://www.w3.org/1999/xlink}"
# The formats in which a page's text is read, the best first.
_PAGE_FORMATS = (*OCR_FORMATS, "text")
_TEXT_FILE = re.compile(r"(?i)\.(?:xml|alto|hocr|html?|txt)(?:\.gz)?$")
_ARTICLES = re.compile(r"article|advert\w*|obituary|death_?notice|family_?notices?|weather")
_HEADINGS = ("title", "heading", "headline", "subtitle")
_PERIODICAL = re.compile(r"(?i)newspaper|periodical|issue")
# Labels are the paper's name and then the issue's number or date.
_ISSUE_IN_LABEL = re.compile(r"[\s,]{1,5}(?:no\.\s|\d{4}-\d\d-\d\d|\d\d\.\d\d\.\d{4}).*")
_NO_LABEL = ("", "NP", "-", "[-]")


@dataclass(frozen=True)
class Area:
    """The elements from one id to another in the file of a page."""

    file: str
    begin: str
    end: str
    is_heading: bool


@dataclass
class Article:
    key: str
    fields: dict[str, Any]
    areas: list[Area] = field(default_factory=list)


@dataclass
class Sheet:
    """One page: the file of its text, its printed number, its scan, and its other texts."""

    source: Source
    kind: str
    label: str | None
    image: str | None
    others: list[tuple[Source, str]] = field(default_factory=list)


@dataclass
class Package:
    """`files` names every file that the METS lists and that is there."""

    source: Source
    sheets: list[Sheet]
    files: set[str]
    has_articles: bool

    @property
    def parts(self) -> list[tuple[Source, str]]:
        return [(sheet.source, sheet.kind) for sheet in self.sheets]

    @property
    def folder(self) -> str:
        """The id of the folder that holds the METS and all its pages."""
        ids = (source.id for source in (self.source, *(sheet.source for sheet in self.sheets)))
        return "/".join(posixpath.commonprefix([one.split("/")[:-1] for one in ids]))


def read_mets(
    source: Source, listing: Listing, kind_of: Callable[[Source], str | None]
) -> Package | None:
    """None if the text of no page is there. A package that is no work has no sheets."""
    mets = _Mets(source, listing)
    sheets: dict[str, Sheet] = {}
    for division, identifiers in mets.pages():
        if sheet := _sheet(mets, division, identifiers, kind_of):
            sheets.setdefault(sheet.source.name, sheet)
    if all(sheet.source.failure for sheet in sheets.values()):
        return None
    files = {found.name for found in mets.files.values() if found}
    if mets.is_reel and source.found:
        return Package(source, [], files, False)
    return Package(source, list(sheets.values()), files, any(mets.articles()))


def describe(source: Source, listing: Listing) -> tuple[dict[str, Any], list[Article]]:
    """The fields of the whole, and its articles.

    This parses the METS again, so that a delivery's packages need not all be held at once.
    """
    mets = _Mets(source, listing)
    return mets.fields(), list(mets.articles())


def _sheet(
    mets: "_Mets",
    division: Element,
    identifiers: list[str],
    kind_of: Callable[[Source], str | None],
) -> Sheet | None:
    links = {one: mets.links[one] for one in identifiers if one in mets.links}
    texts = [one for one, link in links.items() if _TEXT_FILE.search(link)]
    image = next((link for one, link in links.items() if one not in texts), None)
    label = division.get("ORDERLABEL", "").strip()
    about = None if label in _NO_LABEL else label, image and image.removeprefix("file://./")
    there = [(found, kind_of(found)) for one in links if (found := mets.files[one])]
    # Of several files in one format, the last is that of the latest step of OCR.
    readable = [(found, kind) for found, kind in reversed(there) if kind in _PAGE_FORMATS]
    if readable:
        best, *others = sorted(readable, key=lambda part: _PAGE_FORMATS.index(part[1]))
        return Sheet(*best, *about, others)
    if absent := [links[one] for one in texts if not mets.files[one]]:
        name = posixpath.join(posixpath.dirname(mets.source.id), posixpath.basename(absent[0]))
        shown = posixpath.join(posixpath.dirname(mets.source.name), posixpath.basename(name))
        missing = replace(mets.source, name=shown, id=name)
        failure = missing.error(f"{mets.source.id} lists this page, and it is missing")
        return Sheet(replace(missing, failure=failure), "text", *about)
    return None


class _Mets:
    def __init__(self, source: Source, listing: Listing) -> None:
        self.source, self._root = source, parse_xml(source)
        self.links = {
            file.get("ID", ""): link
            for file in self._root.iterfind("{*}fileSec//{*}file")
            for place in file.findall("{*}FLocat")[-1:]
            if (link := place.get(f"{_XLINK}href") or place.get("href"))
        }
        self.files = {one: listing.near(source, link) for one, link in self.links.items()}
        # The Library of Congress lists a microfilm's test charts in a METS of their own.
        self.is_reel = _type(self._root).endswith("microfilmreel")
        self._records = {one.get("ID"): one for one in self._root.iterchildren("{*}dmdSec")}
        maps = list(self._root.iterchildren("{*}structMap"))
        self._logical = [one for one in maps if _type(one) == "logical"]
        physical = [one for one in maps if _type(one) == "physical"]
        self._physical = (physical or [one for one in maps if one not in self._logical])[:1]

    def pages(self) -> Iterator[tuple[Element, list[str]]]:
        """Each page with the ids of its files. With no map of pages, each file is one."""
        pages = [page for one in self._physical for page in _pages_under(one)]
        for page in pages:
            named = (one.get("FILEID") for one in page.iter("{*}fptr", "{*}area"))
            yield page, list(dict.fromkeys(filter(None, named)))
        if not pages:
            yield from ((self._root, [one]) for one in self.links)

    def fields(self) -> dict[str, Any]:
        """What the records of the whole say, those of the issue before those of its paper."""
        tops = [
            division
            for structure in (*self._logical, *self._physical)
            for division in reversed(list(_wholes(structure)))
        ]
        records = [record for division in tops for record in self._records_of(division)]
        fields: dict[str, Any] = {}
        for record in records or list(self._records.values())[:1]:
            fields = described(record) | fields
        labels = [one.get("LABEL", "") for one in (self._root, *tops)]
        label = next(filter(None, labels), "")
        host, host_id, genre = (fields.pop(name, "") for name in ("host", "host_id", "genre"))
        if _PERIODICAL.search(" ".join([genre, *map(_type, (self._root, *tops))])):
            title = fields.get("title", "")
            names = (host, title[:1].isalpha() and title, label, host_id)
            fields["series"] = _ISSUE_IN_LABEL.sub("", next(filter(None, names), ""))
        return {"title": label} | fields

    def articles(self) -> Iterator[Article]:
        linked = self._linked()
        for structure in self._logical[:1]:
            divisions = (one for one in structure.iter("{*}div") if _is_article(one))
            for number, division in enumerate(divisions, 1):
                fields = {"title": division.get("LABEL", "")}
                for record in self._records_of(division):
                    found = described(record)
                    fields |= {one: found[one] for one in found.keys() & {"author", "language"}}
                    fields["title"] = fields["title"] or found.get("title", "")
                article = Article(division.get("ID") or str(number), fields)
                article.fields["type"] = _type(division)
                for part in (division, *linked.get(division.get("ID", ""), ())):
                    article.areas += self._areas(part, False)
                if article.areas:
                    yield article

    def _areas(self, element: Element, is_heading: bool) -> Iterator[Area]:
        is_heading |= _type(element) in _HEADINGS or element.get("LABEL") == "Headline"
        if (begin := element.get("BEGIN")) and (found := self.files.get(element.get("FILEID", ""))):
            yield Area(found.name, begin, element.get("END") or begin, is_heading)
        for child in (*(one for one in element if local_name(one) != "div"), *_in_order(element)):
            if not _is_article(child):
                yield from self._areas(child, is_heading)

    def _linked(self) -> dict[str, list[Element]]:
        """The parts of pages that `structLink` gives each logical division."""
        physical = {
            division.get("ID"): division
            for structure in self._physical
            for division in structure.iter("{*}div")
            # A page's own areas are those of all its articles.
            if division.find("{*}div") is None
        }
        pairs = [
            (link.get(f"{_XLINK}from", ""), link.get(f"{_XLINK}to", ""))
            for link in self._root.iterfind("{*}structLink/{*}smLink")
        ]
        for group in self._root.iterfind("{*}structLink/{*}smLinkGrp"):
            ends = [one.get(f"{_XLINK}href", "") for one in group.iterchildren("{*}smLocatorLink")]
            pairs += [(ends[0], end) for end in ends[1:]]
        linked: dict[str, dict[Element, None]] = {}
        for logical, part in pairs:
            if (found := physical.pop(part.lstrip("#"), None)) is not None:
                linked.setdefault(logical.lstrip("#"), {})[found] = None
        return {name: list(parts) for name, parts in linked.items()}

    def _records_of(self, division: Element) -> list[Element]:
        names = division.get("DMDID", "").split()
        return [self._records[name] for name in names if name in self._records]


def _type(element: Element) -> str:
    return element.get("TYPE", "").lower()


def _is_article(element: Element) -> bool:
    return bool(_ARTICLES.fullmatch(_type(element)))


def _in_order(element: Element) -> list[Element]:
    children = element.findall("{*}div")
    orders = [child.get("ORDER", "") for child in children]
    # Some producers count each type of division apart, and then the file's order holds.
    if len(set(orders)) == len(orders) and all(one.isdecimal() and len(one) < 10 for one in orders):
        children.sort(key=lambda child: int(child.get("ORDER", "")))
    return children


def _pages_under(element: Element) -> Iterator[Element]:
    """The outermost divisions that have files, other than one that holds pages of its own."""
    for division in _in_order(element):
        inner = [_type(one) for one in division.iterchildren("{*}div")]
        holds_pages = any(kind.endswith(("page", "object")) for kind in inner)
        if division.find("{*}fptr") is not None and not holds_pages:
            yield division
        else:
            yield from _pages_under(division)


def _wholes(structure: Element) -> Iterator[Element]:
    """The divisions that stand for the whole: the paper, its volume, the issue."""
    divisions = structure.findall("{*}div")
    while len(divisions) == 1 and not _is_article(divisions[0]):
        if divisions[0].find("{*}fptr") is not None and divisions[0].find("{*}div") is None:
            return
        yield divisions[0]
        if _type(divisions[0]) in ("issue", "monograph"):
            return
        divisions = divisions[0].findall("{*}div")

"""Which files are read together: a package, a folder of pages, or one page in several formats."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.operation import File
from pecia.shared.readers.archives import is_archive
from pecia.shared.readers.columns import Columns
from pecia.shared.readers.detection import OCR_FORMATS, TABLES, format_of
from pecia.shared.readers.inputs import Listing, list_inputs, may_be_archive
from pecia.shared.readers.outcome import Outcome
from pecia.shared.readers.sources import Input, Source, input_name, unpacked_name

if TYPE_CHECKING:
    from pecia.shared.readers.mets import Package

# A file and its format.
Part = tuple[Source, str]

_PAGE_FORMATS = (*OCR_FORMATS, "image")
# Of the formats of one page, the one that tells most about it is read.
_PREFERENCE = {kind: rank for rank, kind in enumerate((*OCR_FORMATS, "tei", "pdf", "djvu"))}
_FORMAT_NAME = (
    r"alto|page|pagexml|hocr|abbyy|djvu|xml|txt|text|html|pdf|images?|tiff?|png|jpe?g|jp2"
)
_FORMAT_FOLDER = re.compile(rf"(?i)(?:^|(?<=/))(?:{_FORMAT_NAME})/(?=[^/]*$)")
_FORMAT_ENDING = re.compile(rf"(?i)(?:[._](?:{_FORMAT_NAME}))+$")
_NO_PAGE = re.compile(r"(?i)(?:read_?me|licen[cs]e|copyright|manifest|metadata)\b[^/]*")
# OpenITI keeps these forms beside each book.
_OPENITI_FORMS = ("README.md", "text_questionnaire.md")
_ARCHIVE = "archive"


@dataclass
class Work:
    """`pages` has, for each file, itself and then the others that may hold the same text."""

    name: str
    listing: Listing
    pages: list[list[Part]]
    package: "Package | None" = None


class Works:
    """Iterate once. A work's files can be opened until the next is asked for."""

    def __init__(
        self, inputs: Sequence[Input], options: ReadOptions, columns: Columns, outcome: Outcome
    ) -> None:
        self._inputs, self._options = inputs, options
        self._columns, self._outcome = columns, outcome

    def of(self, cleanup: ExitStack, *, sort_uploads: bool) -> Iterator[Work]:
        return self._in(list_inputs(self._inputs, cleanup, pages=sort_uploads), cleanup)

    def _in(self, listing: Listing, cleanup: ExitStack) -> Iterator[Work]:
        files = [(source, self._kind(source)) for source in listing.sources]
        packages, claimed = self._references(listing, files)
        loose = [(one, kind) for one, kind in files if kind and one.name not in claimed]
        loose = [part for part in self._without_companions(loose) if part[1] != "mets"]
        kept = claimed | {source.name for source, _ in loose}
        works = self._grouped(listing, loose) | packages
        for source, kind in files:
            if kind == _ARCHIVE:
                yield from self._in_archive(listing, source, cleanup)
            elif id(source) in works:
                yield works[id(source)]
            elif source.name not in kept and kind != "":
                self._outcome.skip(source)

    def _kind(self, source: Source) -> str | None:
        """None for a stray file, and "" for one that is accounted for otherwise."""
        with self._outcome.reading(source):
            if source.found and _is_same_file(source, self._options.metadata):
                return ""
            if may_be_archive(source) and not source.failure and is_archive(source):
                return _ARCHIVE
            return format_of(source, self._options, self._columns)
        return ""

    def _in_archive(self, listing: Listing, source: Source, cleanup: ExitStack) -> Iterator[Work]:
        inner = None
        with self._outcome.reading(source):
            inner = listing.inside(source, cleanup)
        if inner:
            yield from self._in(inner, cleanup)

    def _references(
        self, listing: Listing, files: list[tuple[Source, str | None]]
    ) -> tuple[dict[int, Work], set[str]]:
        """The packages by their METS file, and the files that another file stands for."""
        claimed: set[str] = set()
        packages = []
        kinds = {source.name: kind for source, kind in files}

        def kind_of(source: Source) -> str | None:
            return kinds[source.name] if source.name in kinds else self._kind(source)

        for source, kind in files:
            if kind == "tei":
                from pecia.shared.readers.inclusion import included_files

                claimed.update(included_files(source, listing))
            elif kind == "mets":
                from pecia.shared.readers.mets import read_mets

                claimed.add(source.name)
                with self._outcome.reading(source):
                    if package := read_mets(source, listing, kind_of):
                        packages.append(package)
                    elif source.found:
                        claimed.remove(source.name)
                    else:
                        raise source.error("none of the pages that this METS lists is beside it")
        works: dict[int, Work] = {}
        pages: set[str] = set()
        names: set[str] = set()
        # Libraries deliver two METS files for one issue: signed and not, or of pages and articles.
        for package in sorted(packages, key=lambda one: (-one.has_articles, -len(one.files))):
            claimed |= package.files
            if package.sheets and pages.isdisjoint(
                own := {source.name for source, _ in package.parts}
            ):
                name = self._folder_name(package.folder)
                name = package.source.id if name in names or not package.source.found else name
                pages |= own
                names.add(name)
                parts = [[part] for part in package.parts]
                works[id(package.source)] = Work(name, listing, parts, package)
        # The same pages in a format that the METS does not list.
        stems = {_stem(part[0][0]) for work in works.values() for part in work.pages}
        for source, kind in files if stems else ():
            if (
                kind
                and kind not in TABLES
                and source.name not in claimed
                and _stem(source) in stems
            ):
                claimed.add(source.name)
                self._outcome.report.repeated.add(source.id)
        return works, claimed

    def _without_companions(self, files: list[Part]) -> Iterator[Part]:
        """Less the notes that lie among a book's pages."""
        kinds: dict[str, set[str]] = {}
        for source, kind in files:
            if not _NO_PAGE.fullmatch(posixpath.basename(source.id)):
                kinds.setdefault(posixpath.dirname(source.id), set()).add(kind)
        has_openiti = any("openiti" in found for found in kinds.values())
        for source, kind in files:
            folder, name = posixpath.split(source.id)
            beside = kinds.get(folder, set())
            is_note = kind not in (*TABLES, *_PAGE_FORMATS, _ARCHIVE) and (
                (has_openiti and name in _OPENITI_FORMS)
                or (self._options.pages and beside and _NO_PAGE.fullmatch(name))
                or (self._options.pages and _is_unnumbered(name, kind, beside))
            )
            if not (is_note and source.found):
                yield source, kind

    def _grouped(self, listing: Listing, files: list[Part]) -> dict[int, Work]:
        """Each work under the file at which it is due."""
        same: dict[str | int, list[Part]] = {}
        for source, kind in files:
            if kind != _ARCHIVE:
                alone = kind in TABLES or not source.found
                same.setdefault(id(source) if alone else _stem(source), []).append((source, kind))
        works: dict[int, Work] = {}
        folders: dict[str, Work] = {}
        for formats in same.values():
            formats.sort(key=_rank)
            is_page = self._options.pages or formats[0][1] in OCR_FORMATS
            kinds = [kind for _, kind in formats if kind != "image"]
            is_page = (is_page or len(kinds) < len(formats)) and len(set(kinds)) == len(kinds)
            for page in [formats] if is_page else [[part] for part in formats]:
                source, kind = page[0]
                folder = posixpath.dirname(source.id)
                if kind in TABLES or not self._options.pages:
                    works[id(source)] = Work(source.id, listing, [page])
                elif folder in folders:
                    folders[folder].pages.append(page)
                else:
                    folders[folder] = Work(self._folder_name(folder), listing, [page])
                    works[id(source)] = folders[folder]
        places = {id(source): at for at, (source, _) in enumerate(files)}
        for work in folders.values():
            work.pages.sort(key=lambda page: places[id(page[0][0])])
        return works

    def _folder_name(self, folder: str) -> str:
        return folder or input_name(self._inputs[0])


def _rank(part: Part) -> int:
    """An image comes last: it is read only if no other file has its text."""
    return _PREFERENCE.get(part[1], len(_PREFERENCE) + (part[1] == "image"))


def _stem(source: Source) -> str:
    """What the files of one page share: `alto/7.xml`, `txt/7.txt` and `7.hocr` all give `7`."""
    return _FORMAT_ENDING.sub("", _FORMAT_FOLDER.sub("", unpacked_name(source.id)))


def _is_unnumbered(name: str, kind: str, beside: set[str]) -> bool:
    """Among pages of OCR, plain text with no number in its name is something else."""
    is_plain = kind in ("text", "markdown", "html")
    return is_plain and not beside.isdisjoint(_PAGE_FORMATS) and not re.search(r"\d", name)


def _is_same_file(source: Source, file: File | None) -> bool:
    if file is None or posixpath.basename(source.id) != posixpath.basename(file.name):
        return False
    with source.open_raw() as stream:
        return stream.read(len(file.content) + 1) == file.content

"""Fetch a record's files and tell the work from what else a repository hands out."""

import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple

from pecia.harvest.fullness import is_far_shorter
from pecia.harvest.oai_pmh import Record
from pecia.harvest.platforms import ListedFile, Platform
from pecia.harvest.repository import OtherHostError, Repository, RestrictedError
from pecia.harvest.shortfalls import IN_WORDS, Reason, Shortfall
from pecia.shared.contracts.documents import Document, ReadOptions
from pecia.shared.contracts.operation import File
from pecia.shared.errors import BadInputError, PeciaError, TooLargeError, UnavailableError
from pecia.shared.readers.deposits import deposit_corpus
from pecia.shared.readers.faults import text_faults

# A work is often there in several formats. The first of these that can be read is taken.
_FORMATS = {
    ".pdf": "application/pdf",
    ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    ".odt": "application/vnd.oasis.opendocument.text",
    ".epub": "application/epub+zip",
    ".xml": "application/xml text/xml",
    ".hocr": "text/vnd.hocr+html",
    ".html": "text/html application/xhtml+xml",
    ".md": "text/markdown",
    ".txt": "text/plain",
}
_RANKS = {suffix: rank for rank, suffix in enumerate(["", *_FORMATS])}
# A data set may have thousands of text files. A thesis in chapters has fewer than this.
_MOST_FILES = 50

_NEVER_THE_WORK = re.compile(
    r"(?i)(?:licen[cs]e(?:[_-](?:rdf|text|url))?|copying|read_?me|indexcodes)(?:\.\w+)?"
)
# A thesis may be about licences, so these count only in a file that is as short as a form.
_PAPERWORK_NAME = re.compile(
    r"(?i)licen[cszç]|lizenz|copyright|agreement|permission|consent|declara|embargo(?!ed)|autori[sz]a"
)
_PAPERWORK_HEADING = re.compile(
    r"(?im)^.{0,60}(?:(?:distribution|deposit|non-?exclusive|your own) licen[cs]e|"
    r"(?:licen[cs]e|deposit|copyright transfer) (?:agreement|form))"
)
_HEADING_LENGTH, _LONGEST_FORM = 200, 8000
_WEB_PAGE = re.compile(rb"(?i)<(?:!doctype\s+)?html\b")
_PASSWORD_FIELD = re.compile(rb"""(?i)<input[^>]{0,500}type\s*=\s*["']?password""")
# A web page that is shorter than this is a notice, or a test for robots.
_SHORTEST_WEB_PAGE = 1500


@dataclass
class FullText:
    """`document` is None if no file gave a text. `shortfall` says what is missing, if anything."""

    document: Document | None = None
    link: str = ""
    shortfall: Shortfall | None = None


class _Read(NamedTuple):
    link: str
    file: File
    document: Document


class _PassedOverError(Exception):
    def __init__(self, reason: Reason, detail: str) -> None:
        super().__init__(detail)
        self.reason = reason


class FullTexts:
    def __init__(self, repository: Repository, platform: Platform, options: ReadOptions) -> None:
        self._repository, self.platform, self._options = repository, platform, options

    def of(self, record: Record, held: str) -> FullText:
        """All its files of the best format, joined. They must not be far shorter than `held`."""
        try:
            listed = [one for one in self.platform.files(record) if _may_be_text(one)]
        except PeciaError as error:
            return FullText(shortfall=Shortfall(record.id, self._why(error), str(error)))
        missed: list[Shortfall] = []
        for _, alike in groupby(sorted(listed, key=_rank), _rank):
            found = []
            for one in list(alike)[:_MOST_FILES]:
                try:
                    found.append(self._read(one))
                except _PassedOverError as error:
                    missed.append(Shortfall(record.id, error.reason, str(error)))
            if not found:
                continue
            link, whole = self._joined(found)
            if not is_far_shorter(whole.text, held):
                return FullText(whole, link, next((one for one in missed if one.awaits_file), None))
            missed.append(Shortfall(record.id, "not the work", f"{link} is too short."))
        missed.append(Shortfall(record.id, "no file"))
        return FullText(shortfall=min(missed, key=lambda one: list(IN_WORDS).index(one.reason)))

    def _joined(self, found: list[_Read]) -> tuple[str, Document]:
        best = min(_rank(one.file) for one in found)
        parts = list({one.document.text: one for one in found if _rank(one.file) == best}.values())
        if len(parts) == 1:
            return parts[0].link, parts[0].document
        files = [
            one.file.model_copy(update={"name": f"{place}{_suffix(one.file)}"})
            for place, one in enumerate(parts)
        ]
        try:
            return parts[0].link, deposit_corpus(files, self._options).document()
        except (BadInputError, TooLargeError):
            longest = max(parts, key=lambda one: len(one.document.text))
            return longest.link, longest.document

    def _read(self, listed: ListedFile) -> _Read:
        if _NEVER_THE_WORK.fullmatch(listed.name):
            raise _PassedOverError("not the work", listed.name)
        link, file = self._fetch(listed)
        name, suffix = listed.name or file.name, _suffix(listed) or _suffix(file)
        if not suffix:
            raise _PassedOverError("no file", f"{name} is no text.")
        file.name = name if name.lower().endswith(suffix) else name + suffix
        try:
            document = deposit_corpus([file], self._options).document()
        except TooLargeError as error:
            raise _PassedOverError("too large", str(error)) from None
        except BadInputError as error:
            reason: Reason = "no text" if "--ocr" in str(error) else "broken file"
            raise _PassedOverError(reason, str(error)) from None
        faults = text_faults(name, document.text, document.layout)
        if not document.text.strip() or (faults and suffix == ".pdf" and faults.is_unreadable()):
            raise _PassedOverError("no text", f"{link} needs OCR.")
        if suffix == ".html" and len(document.text) < _SHORTEST_WEB_PAGE:
            raise _PassedOverError("restricted", f"{link} gives only a short web page.")
        if _is_paperwork(name, document.text):
            raise _PassedOverError("not the work", name)
        return _Read(link, file, document)

    def _fetch(self, listed: ListedFile) -> tuple[str, File]:
        failures: list[PeciaError] = []
        for link in listed.urls:
            try:
                file = self._repository.download(link)
                _refuse_web_page(link, listed, file)
            except (RestrictedError, TooLargeError) as error:
                failures.insert(0, error)
                break
            except PeciaError as error:
                failures.append(error)
            else:
                return link, file
        raise _PassedOverError(self._why(failures[0]), str(failures[0]))

    def _why(self, error: PeciaError) -> Reason:
        if isinstance(error, UnavailableError):
            self._repository.require_running()
        if isinstance(error, RestrictedError):
            return "restricted"
        if isinstance(error, OtherHostError):
            return "other host"
        return "too large" if isinstance(error, TooLargeError) else "not fetched"


def _refuse_web_page(link: str, listed: ListedFile, file: File) -> None:
    """Repositories answer with a login page, or a form to ask for a copy, and call it success."""
    head = file.content[:1024]
    if head.startswith((b"%PDF-", b"PK")):
        return
    if _WEB_PAGE.search(head) or (file.media_type == "text/html" and b"<" in head):
        promised = _suffix(listed) or _suffix(ListedFile([], file.name))
        if promised not in (".html", ".hocr") or _PASSWORD_FIELD.search(file.content):
            raise RestrictedError(f"{link} gives a web page in place of the file.")


def _is_paperwork(name: str, text: str) -> bool:
    opening = text.lstrip()[:_HEADING_LENGTH]
    signs = _PAPERWORK_NAME.search(name) or _PAPERWORK_HEADING.search(opening)
    return bool(_NEVER_THE_WORK.fullmatch(name) or (signs and len(text) <= _LONGEST_FORM))


def _suffix(file: ListedFile | File) -> str:
    """That of its format, by its name or else its type. Empty if that is none of `_FORMATS`."""
    named = PurePosixPath(file.name.lower()).suffix
    if named == ".htm":
        return ".html"
    if named in _FORMATS:
        return named
    typed = next((one for one, types in _FORMATS.items() if file.media_type in types.split()), "")
    # Servers call tables, scripts and logs plain text.
    return "" if named and typed == ".txt" else typed


def _rank(file: ListedFile | File) -> int:
    return _RANKS[_suffix(file)]


def _may_be_text(listed: ListedFile) -> bool:
    return bool(_suffix(listed)) or not (listed.name or listed.media_type)

"""Reading documents from any mix of files, folders, archives, uploads and standard input."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import PurePosixPath
from typing import Any

from pecia.shared.contracts.documents import Document, DocumentStream, ReadOptions
from pecia.shared.contracts.operation import File
from pecia.shared.errors import BadInputError, TooLargeError
from pecia.shared.readers import limits
from pecia.shared.readers.detection import TABLES, format_of
from pecia.shared.readers.documents import read_pages
from pecia.shared.readers.records import read_table
from pecia.shared.readers.rows import MetadataTable, Row, RowMaker, document_of
from pecia.shared.readers.sources import Input, Source, input_name, walk
from pecia.shared.text.dates import UnreadDates

_SKIPPED_SHOWN = 3
_log = logging.getLogger(__name__)


class Corpus(DocumentStream):
    """Documents that are read as they are asked for. Iterating again reads the files again."""

    def __init__(self, inputs: Iterable[Input], options: ReadOptions) -> None:
        self.inputs = list(inputs)
        self.options = options
        self.skipped: list[str] = []
        self._undescribed = 0
        self._has_text = False
        self._unread_dates = UnreadDates()

    def __iter__(self) -> Iterator[Document]:
        return map(document_of, self.rows())

    def rows(self) -> Iterator[Row]:
        """Each document as (id, text, other fields), which is quicker than a `Document`."""
        self.skipped, self._undescribed, self._has_text = [], 0, False
        self._unread_dates = UnreadDates()
        uploaded = any(isinstance(one, File) for one in self.inputs)
        table = MetadataTable(self.options) if self.options.metadata else None
        seen: dict[str, str] = {}
        allowance = _Allowance()
        for source, rows in self._by_source():
            for line, row in allowance.spent_on(rows) if uploaded else rows:
                if row[0] in seen:
                    raise _repeated(row[0], source, line, seen[row[0]])
                seen[row[0]] = source.name
                if not self._has_text:
                    self._has_text = bool(row[1].strip())
                if table and not table.describe(row):
                    self._undescribed += 1
                self._unread_dates.count(row[2])
                yield row
        if table and seen and self._undescribed == len(seen):
            raise table.no_match(next(iter(seen)))
        for note in self.notes():
            _log.info("%s", note)

    def notes(self) -> list[str]:
        """What a person should be told once the corpus has been read. It is also logged."""
        notes = []
        if count := len(self.skipped):
            names = ", ".join(self.skipped[:_SKIPPED_SHOWN]) + ", …" * (count > _SKIPPED_SHOWN)
            notes.append(f"Skipped {count:,} file{'s' * (count > 1)} with no text to read: {names}")
        if count := self._undescribed:
            notes.append(f"The metadata has no row for {count:,} document{'s' * (count > 1)}.")
        if self.inputs and not self._has_text:
            notes.append("The input holds no text: its files, or their text column, are empty.")
        return notes + self._unread_dates.notes()

    def _by_source(self) -> Iterator[tuple[Source, Iterable[tuple[int, Row]]]]:
        options, maker = self.options, RowMaker(self.options)
        # The pages met so far in each folder that the walk is inside.
        folders: dict[str, list[tuple[Source, str]]] = {}

        def books_before(path: str | None) -> Iterator[tuple[Source, list[tuple[int, Row]]]]:
            for folder in [one for one in folders if path is None or not path.startswith(one)]:
                name, pages = folder[:-1] or input_name(self.inputs[0]), folders.pop(folder)
                yield pages[0][0], [(0, read_pages(name, pages, options))]

        with ExitStack() as cleanup:
            for source, kind in self._readable(walk(self.inputs, cleanup), maker):
                yield from books_before(source.id)
                if kind in TABLES:
                    several = source.found or len(self.inputs) > 1
                    records = read_table(source, kind, maker.columns, options)
                    yield source, maker.rows(source, records, f"{source.id}:" if several else "")
                elif options.pages:
                    folder = source.id[: source.id.rfind("/") + 1]
                    folders.setdefault(folder, []).append((source, kind))
                else:
                    yield source, [(0, read_pages(source.id, [(source, kind)], options))]
            yield from books_before(None)

    def _readable(self, sources: Iterator[Source], maker: RowMaker) -> Iterator[tuple[Source, str]]:
        for source in sources:
            if source.found and _is_same_file(source, self.options.metadata):
                continue
            if kind := format_of(source, self.options, maker.columns):
                yield source, kind
            else:
                self.skipped.append(source.id)


class _Allowance:
    """A server holds an upload's documents in memory, and a small upload may unpack to many."""

    def __init__(self) -> None:
        self._left = limits.MAX_UPLOAD_BYTES

    def spent_on(self, rows: Iterable[tuple[int, Row]]) -> Iterator[tuple[int, Row]]:
        for line, row in rows:
            texts = (row[0], row[1], *(one for one in row[2].values() if type(one) is str))
            self._left -= limits.DOCUMENT_BYTES + sum(map(len, texts))
            if self._left < 0:
                limit = limits.MAX_UPLOAD_BYTES // limits.MEBIBYTE
                raise TooLargeError(
                    f"The upload unpacks to more than the limit of {limit:,} MiB. Send it in parts."
                )
            yield line, row


def read_corpus(inputs: Iterable[Input], options: ReadOptions | None = None) -> Corpus:
    """The documents in files, folders, archives, `-` and uploads."""
    return Corpus(inputs, options or ReadOptions())


def read_document(given: Input | list[File], options: ReadOptions | None = None) -> Document:
    """One document from a file, or from a folder, an archive or a list of its pages."""
    options = options or ReadOptions()
    inputs: list[Input] = [*given] if isinstance(given, list) else [given]
    name, maker = input_name(inputs[0]), RowMaker(options)
    with ExitStack() as cleanup:
        formats = ((one, format_of(one, options, maker.columns)) for one in walk(inputs, cleanup))
        files = [(source, kind) for source, kind in formats if kind]
        pages = [(source, kind) for source, kind in files if kind not in TABLES]
        rows: list[Any] = [read_pages(name, pages, options)] if pages else []
        for source, kind in files if not pages else []:
            records = read_table(source, kind, maker.columns, options)
            rows.extend(row for _, row in maker.rows(source, records, ""))
    if len(rows) != 1:
        raise BadInputError(f"{name}: one document is needed, and this holds {len(rows):,}.")
    return document_of(rows[0])


def _is_same_file(source: Source, file: File | None) -> bool:
    if file is None or PurePosixPath(source.id).name != PurePosixPath(file.name).name:
        return False
    with source.open_raw() as stream:
        return stream.read(len(file.content) + 1) == file.content


def _repeated(repeated: str, source: Source, line: int, first: str) -> BadInputError:
    where = "earlier in this file" if first == source.name else f"in {first}"
    problem = f'the id "{repeated}" was already used {where}. Each document needs its own'
    return source.error(problem, line)

"""Reading documents from any mix of files, folders, archives, uploads and standard input."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack

from pecia.shared.compute.parallel import thread_count
from pecia.shared.contracts.documents import Document, DocumentStream, ReadOptions
from pecia.shared.contracts.operation import File
from pecia.shared.contracts.read_report import ReadReport
from pecia.shared.errors import BadInputError, TooLargeError
from pecia.shared.ocr.resuming import KeptPages, PageKeeper
from pecia.shared.pages.printed import lines_in
from pecia.shared.readers import limits
from pecia.shared.readers.detection import TABLES
from pecia.shared.readers.documents import SCANNED, Text, read_texts, row_of
from pecia.shared.readers.faults import text_faults
from pecia.shared.readers.outcome import Outcome, tell
from pecia.shared.readers.records import read_table
from pecia.shared.readers.rows import MetadataTable, Row, RowMaker, document_of
from pecia.shared.readers.sources import Input, Source, input_name
from pecia.shared.readers.works import Part, Work, Works
from pecia.shared.text.dates import UnreadDates

# Two readings of one page share at least this much of the shorter one's words.
_SAME_PAGE = 0.4
# Short scans wait for one another until there are this many pages for each core.
_PAGES_A_CORE = 8

# A document's id and its texts.
_Named = tuple[str, list[Text]]


class Corpus(DocumentStream):
    """Documents that are read as they are asked for. Iterating again reads the files again."""

    def __init__(
        self, inputs: Iterable[Input], options: ReadOptions, keeper: PageKeeper | None = None
    ) -> None:
        """`keeper` is for a caller whose work goes on after this corpus, and who then clears it."""
        self.inputs = list(inputs)
        self._is_upload = any(isinstance(one, File) for one in self.inputs)
        self._own_pages = KeptPages()
        self._keeper = keeper or (None if self._is_upload else self._own_pages)
        self.options = options
        self._maker = RowMaker(options)
        self._outcome = Outcome()
        self._has_text = True
        self._unread_dates = UnreadDates()

    def __iter__(self) -> Iterator[Document]:
        return map(document_of, self.rows())

    def rows(self) -> Iterator[Row]:
        """Each document as (id, text, other fields), which is quicker than a `Document`."""
        self._outcome, self._has_text = Outcome(), not self.inputs
        self._unread_dates = UnreadDates()
        report, has_rows = self._outcome.report, False
        table = MetadataTable(self.options) if self.options.metadata else None
        rows = _within_allowance(self._rows()) if self._is_upload else self._rows()
        for work, row in rows:
            # After one bad file the run is lost, and the rest are read only to name them all.
            if report.unreadable and not self.options.skip_unreadable:
                continue
            if not self._has_text:
                self._has_text = bool(row[1].strip())
            if table and not table.describe(row, work):
                report.without_metadata.add(row[0])
            self._unread_dates.count(row[2])
            has_rows = True
            yield row
        if not self.options.skip_unreadable:
            self._outcome.refuse_unreadable()
        if table and has_rows:
            table.check_use(report)
        self._own_pages.remove()
        tell(report, self.notes())

    def document(self) -> Document:
        """One document from all the files: its pages, or a table of one row."""
        self._outcome = outcome = Outcome()
        name = input_name(self.inputs[0])
        whole = Corpus(self.inputs, self.options.model_copy(update={"pages": True}))
        whole._outcome = outcome
        texts: list[Text] = []
        files: list[Source] = []
        tables: list[Part] = []
        rows: list[Row] = []
        with ExitStack() as cleanup:
            works = Works(self.inputs, whole.options, self._maker.columns, outcome)
            for work in works.of(cleanup, sort_uploads=False):
                source, kind = work.pages[0][0]
                if kind in TABLES:
                    tables.append((source, kind))
                else:
                    files.append(source)
                    texts += whole._texts(work)
            self._recognise([texts])
            texts = texts if _was_read(texts) else []
            for source, kind in tables if not texts else []:
                with outcome.reading(source):
                    rows += (row for _, row in self._records(source, kind, ""))
        if not self.options.skip_unreadable or not (texts or rows):
            outcome.refuse_unreadable()
        if texts:
            rows = []
            with outcome.reading(files[0]):
                rows = [self._row(name, texts, files[0])]
            if not rows:
                outcome.refuse_unreadable()
        if len(rows) != 1:
            raise BadInputError(f"{name}: one document is needed, and this holds {len(rows):,}.")
        self._own_pages.remove()
        tell(outcome.report, self.notes())
        return document_of(rows[0])

    def notes(self) -> list[str]:
        """What a person should be told once the corpus has been read. It is also logged."""
        notes = list(self._outcome.report.in_words())
        if not self._has_text and not self._outcome.report.unreadable:
            notes.append("The input holds no text: its files, or their text column, are empty.")
        return notes + self._unread_dates.notes()

    def report(self) -> ReadReport | None:
        """The same for a program. None if there is nothing to tell."""
        notes = self.notes()
        return self._outcome.report.model_copy(update={"notes": notes}) if notes else None

    def skipped(self) -> list[str]:
        """The ids of all the files that had no text to read."""
        return self._outcome.skipped

    def _rows(self) -> Iterator[tuple[str, Row]]:
        """Each row, with the name of the file or package that it is a part of."""
        seen: dict[str, str] = {}
        batch = _PAGES_A_CORE * thread_count()
        with ExitStack() as cleanup:
            works = Works(self.inputs, self.options, self._maker.columns, self._outcome)
            waiting: list[tuple[Work, list[_Named]]] = []
            scans = 0
            for work in works.of(cleanup, sort_uploads=self.options.pages):
                source, kind = work.pages[0][0]
                if kind not in TABLES:
                    waiting.append((work, documents := self._documents(work)))
                    scans += sum(len(text.scans) for _, texts in documents for text in texts)
                if kind in TABLES or not scans or scans + len(waiting) > batch:
                    yield from self._text_rows(waiting, seen)
                    waiting, scans = [], 0
                if kind in TABLES:
                    yield from self._table_rows(source, kind, seen)
            yield from self._text_rows(waiting, seen)

    def _records(self, source: Source, kind: str, prefix: str) -> Iterator[tuple[int, Row]]:
        records = read_table(source, kind, self._maker.columns, self.options)
        return self._maker.rows(source, records, prefix)

    def _table_rows(
        self, source: Source, kind: str, seen: dict[str, str]
    ) -> Iterator[tuple[str, Row]]:
        prefix = f"{source.id}:" if source.found or len(self.inputs) > 1 else ""
        with self._outcome.reading(source):
            if self.options.skip_unreadable:
                # A table is left out whole or not at all, so it is read through once beforehand.
                own: dict[str, str] = {}
                for line, row in self._records(source, kind, prefix):
                    _note_id(row[0], source, line, seen if row[0] in seen else own)
            for line, row in self._records(source, kind, prefix):
                _note_id(row[0], source, line, seen)
                yield "", row

    def _documents(self, work: Work) -> list[_Named]:
        if self.options.pages:
            return [(work.name, texts)] if (texts := self._texts(work)) else []
        if work.package:
            return [(_name(work.name, one), [one]) for one in self._texts(work)]
        return [(_name(file.id, one), [one]) for file, one in self._distinct(work.pages[0], work)]

    def _text_rows(
        self, works: list[tuple[Work, list[_Named]]], seen: dict[str, str]
    ) -> Iterator[tuple[str, Row]]:
        self._recognise([texts for _, documents in works for _, texts in documents])
        for work, documents in works:
            source = work.package.source if work.package else work.pages[0][0][0]
            with self._outcome.reading(source):
                rows = [
                    self._row(name, texts, source) for name, texts in documents if _was_read(texts)
                ]
                for row in rows:
                    _note_id(row[0], source, 0, seen)
                yield from ((work.name, row) for row in rows)

    def _recognise(self, documents: list[list[Text]]) -> None:
        is_lost = self._outcome.report.unreadable and not self.options.skip_unreadable
        if not is_lost and any(text.scans for texts in documents for text in texts):
            from pecia.shared.readers.recognition import recognise

            recognise(documents, self.options, self._outcome, self._keeper)

    def _texts(self, work: Work) -> list[Text]:
        """Of a package, or of a folder's pages. A page that cannot be read keeps its place."""
        if work.package:
            from pecia.shared.readers.packages import read_package

            return read_package(work.package, work.listing, self.options, self._outcome)
        pages = [[text for _, text in self._distinct(page, work)] for page in work.pages]
        blank = Text("text", [], {}, plain="")
        return [text for page in pages for text in page or [blank]] if any(pages) else []

    def _distinct(self, formats: list[Part], work: Work) -> list[tuple[Source, Text]]:
        """The texts of files that are named alike, less those that repeat the first."""
        found: list[tuple[Source, Text]] = []
        for source, kind in formats:
            with self._outcome.reading(source):
                texts = read_texts(source, kind, self.options, work.listing)
                may_repeat = self.options.pages or not self.options.as_given
                if found and kind == "image":
                    # A page's image is read only if no other file has its text.
                    first, text = found[0]
                    is_empty = not (text.scans or any(lines_in(text.printed())))
                    found[0] = (source, texts[0]) if is_empty else found[0]
                    self._outcome.report.repeated.add(first.id if is_empty else source.id)
                elif may_repeat and found and len(texts) == 1 and _repeats(texts[0], found[0][1]):
                    self._outcome.report.repeated.add(source.id)
                else:
                    found += [(source, text) for text in texts]
        return found

    def _row(self, name: str, texts: list[Text], source: Source) -> Row:
        row = row_of(name, texts, source, self.options)
        if any(text.kind in SCANNED for text in texts) and (
            faults := text_faults(name, row[1], row[2]["layout"])
        ):
            self._outcome.report.faults.append(faults)
        return row


def read_corpus(inputs: Iterable[Input], options: ReadOptions | None = None) -> Corpus:
    """The documents in files, folders, archives, `-` and uploads."""
    return Corpus(inputs, options or ReadOptions())


def read_document(given: Input | list[File], options: ReadOptions | None = None) -> Document:
    """One document from a file, or from a folder, an archive or a list of its pages."""
    return read_corpus(given if isinstance(given, list) else [given], options).document()


def _name(whole: str, text: Text) -> str:
    return whole if text.key is None else f"{whole}:{text.key}"


def _was_read(texts: list[Text]) -> bool:
    """False if OCR has failed on every page."""
    return not all(text.scans and len(text.scans) == len(text.pages) for text in texts)


def _repeats(text: Text, first: Text) -> bool:
    words, known = (
        {word for line in lines_in(one.printed()) for word in _words(line.text)}
        for one in (text, first)
    )
    shared = len(words & known)
    return not words or (shared > 0 and shared >= _SAME_PAGE * min(len(words), len(known)))


def _words(line: str) -> Iterator[str]:
    """Runs of five letters serve for words, in scripts with spaces or without."""
    letters = "".join(filter(str.isalnum, line.casefold()))
    return (letters[at : at + 5] for at in range(max(len(letters) - 4, bool(letters))))


def _note_id(name: str, source: Source, line: int, seen: dict[str, str]) -> None:
    if name in seen:
        where = "earlier in this file" if seen[name] == source.name else f"in {seen[name]}"
        raise source.error(
            f'the id "{name}" was already used {where}. Each document needs its own', line
        )
    seen[name] = source.name


def _within_allowance(rows: Iterable[tuple[str, Row]]) -> Iterator[tuple[str, Row]]:
    """A server holds an upload's documents in memory, and a small upload may unpack to many."""
    left = limits.MAX_UPLOAD_BYTES
    for work, row in rows:
        texts = (row[0], row[1], *(one for one in row[2].values() if type(one) is str))
        left -= limits.DOCUMENT_BYTES + sum(map(len, texts))
        if left < 0:
            limit = limits.MAX_UPLOAD_BYTES // limits.MEBIBYTE
            raise TooLargeError(
                f"The upload unpacks to more than the limit of {limit:,} MiB. Send it in parts."
            )
        yield work, row

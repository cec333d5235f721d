"""The top of a table, for a person who has yet to say which column holds the text."""

import csv
import io
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from itertools import islice
from statistics import median_high
from typing import Any

from pydantic_core import to_json

from pecia.shared.contracts.documents import DESCRIPTIVE_FIELDS, ReadOptions
from pecia.shared.contracts.reading import TablePreview
from pecia.shared.readers.columns import HEADER_ROWS, Columns, naming_column
from pecia.shared.readers.decoding import open_text
from pecia.shared.readers.delimited import DELIMITERS, SAMPLE_CHARACTERS
from pecia.shared.readers.detection import TABLES, format_of
from pecia.shared.readers.inputs import walk
from pecia.shared.readers.records import read_table
from pecia.shared.readers.sources import Input, Source
from pecia.shared.readers.workbooks import sheet_tops

_ROWS_SHOWN = 5
_CHARACTERS_SHOWN = 200
_MOST_ROWS = 0.5
_USUAL = Columns(("text",), ("id", *DESCRIPTIVE_FIELDS))

Rows = list[list[str]]


def preview_table(given: Input, options: ReadOptions) -> TablePreview:
    """It is empty if the input is not one table."""
    with ExitStack() as cleanup:
        found = ((one, format_of(one, options, _USUAL)) for one in walk([given], cleanup))
        files = list(islice(((one, kind) for one, kind in found if kind), 2))
        if len(files) != 1 or files[0][1] not in TABLES:
            return TablePreview()
        return _preview(*files[0], options)


def _preview(source: Source, kind: str, options: ReadOptions) -> TablePreview:
    preview, top = TablePreview(), None
    if kind == "xlsx":
        tops = sheet_tops(source)
        # A sheet of notes has few rows, and no column of texts.
        ranked = sorted(
            tops, key=lambda name: (-max(map(_USUAL.fit, tops[name])), -len(tops[name]))
        )
        preview.sheets, preview.sheet = list(tops), options.sheet or next(iter(ranked), None)
        options = options.model_copy(update={"sheet": preview.sheet})
        chosen = sheet_tops(source, options.sheet) if options.sheet not in tops else tops
        top = chosen.get(options.sheet or "") or next(iter(chosen.values()), [])
    elif kind in ("csv", "tsv"):
        top = _delimited_top(source, options.encoding)
    if top == []:
        return preview
    header = _header(top) if top else []
    # The real reader takes over, so that these are the names and cells that it will give.
    records = read_table(source, kind, Columns(header, () if header else ("id", "text")), options)
    shown = [record for _, record in islice(records, _ROWS_SHOWN)]
    preview.columns = list(dict.fromkeys([*(name for one in shown for name in one), *header]))
    preview.rows = [[_shown(one.get(name)) for name in preview.columns] for one in shown]
    preview.id_column = naming_column(preview.columns)
    return preview


def _delimited_top(source: Source, encoding: str | None) -> Rows:
    """The first rows, by the delimiter that gives most of them as many cells as the header."""
    with open_text(source, encoding) as text:
        sample = text.read(SAMPLE_CHARACTERS)

    def split(delimiter: str) -> Rows:
        rows: Rows = []
        reader = csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter)
        with suppress(csv.Error):
            rows.extend(islice((row for row in reader if _filled(row)), HEADER_ROWS))
        return rows

    def score(rows: Rows) -> tuple[int, bool, float]:
        header = _header_row(rows) if rows else []
        even = sum(len(row) == len(header) for row in rows) / (len(rows) or 1)
        return _USUAL.fit(header), len(header) > 1 and even > _MOST_ROWS, even

    return max(map(split, DELIMITERS), key=score)


def _header_row(rows: Rows) -> list[str]:
    """The row that names a text, or else the first that is as full as most. Titles are emptier."""
    if _USUAL.fit(named := max(rows, key=_USUAL.fit)):
        return named
    usual = median_high(len(_filled(row)) for row in rows)

    def is_full(row: list[str]) -> bool:
        # pandas leaves the heading of its first column blank.
        filled = len(_filled(row))
        return filled >= usual or (filled == usual - 1 > 1 and not row[0].strip())

    return next(filter(is_full, rows))


def _header(rows: Rows) -> list[str]:
    return list(dict.fromkeys(_filled(_header_row(rows))))


def _filled(cells: Iterable[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def _shown(value: Any) -> str:
    text = value if isinstance(value, str) else "" if value is None else to_json(value).decode()
    return text[:_CHARACTERS_SHOWN]

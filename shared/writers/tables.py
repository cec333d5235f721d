"""Tables for other programs: CSV, TSV, JSON Lines, XLSX and Parquet, written row by row."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import IO, Any, Literal

from pydantic_core import to_json

from pecia.shared.errors import TooLargeError

TableFormat = Literal["csv", "tsv", "jsonl", "xlsx", "parquet"]
# Each column's name and type: str, int, float or bool. Any cell may be None.
Schema = Mapping[str, type]
Rows = Iterable[Sequence[Any]]

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "tsv": "text/tab-separated-values; charset=utf-8",
    "jsonl": "application/jsonl",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "parquet": "application/vnd.apache.parquet",
    "graphml": "application/graphml+xml",
}

# A batch ends at either. A cell may hold a book.
_BATCH_ROWS, _BATCH_CHARACTERS = 10_000, 8_000_000
_MEASURED_ROWS = 10
# A spreadsheet runs a cell that begins so. A plain number is harmless, and may be an id.
_FORMULA = re.compile(r"(?!-[0-9]+(?:\.[0-9]+)?\Z)'*(?:\s*[=+\-@]|[\t\r])")
_FIRST_OF_FORMULA = frozenset("'=+-@ \t\r\n")
_SHEET_ROWS = 1_048_576
_SHEET_COLUMNS = 16_384
_CELL_CHARACTERS = 32_767


def write_table(stream: IO[bytes], kind: TableFormat, schema: Schema, rows: Rows) -> None:
    """Write the rows, and leave the stream open."""
    if kind == "jsonl":
        write_json_lines(stream, (dict(zip(schema, row, strict=True)) for row in rows))
    elif kind == "xlsx":
        _write_xlsx(stream, schema, rows)
    elif kind == "parquet":
        _write_parquet(stream, schema, rows)
    else:
        _write_delimited(stream, schema, rows, "," if kind == "csv" else "\t")


def write_json_lines(stream: IO[bytes], records: Iterable[object]) -> None:
    """Write messages, dataclasses or dictionaries, one a line."""
    stream.writelines(to_json(record) + b"\n" for record in records)


def _batches(rows: Rows) -> Iterator[list[Sequence[Any]]]:
    batch: list[Sequence[Any]] = []
    characters = 0
    remaining = iter(rows)
    while few := list(islice(remaining, _MEASURED_ROWS)):
        batch += few
        characters += sum(len(cell) for row in few for cell in row if type(cell) is str)
        if len(batch) >= _BATCH_ROWS or characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def as_string(value: Any) -> str | None:
    return value if value is None or isinstance(value, str) else to_json(value).decode()


def _inert(value: Any) -> str | None:
    """An apostrophe in front makes a spreadsheet take the cell for text."""
    text = value if type(value) is str else as_string(value)
    return f"'{text}" if text and text[0] in _FIRST_OF_FORMULA and _FORMULA.match(text) else text


def _write_delimited(stream: IO[bytes], schema: Schema, rows: Rows, delimiter: str) -> None:
    def write(batch: Iterable[Iterable[Any]]) -> None:
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(batch)
        stream.write(text.getvalue().encode())

    write([map(_inert, schema)])
    for batch in _batches(rows):
        columns = zip(zip(*batch, strict=True), schema.values(), strict=True)
        write(zip(*(map(_inert, c) if kind is str else c for c, kind in columns), strict=True))


def _write_xlsx(stream: IO[bytes], schema: Schema, rows: Rows) -> None:
    """A text too long for a cell runs on to the right of the table; rows run on to new sheets."""
    import datetime

    import xlsxwriter

    if len(schema) > _SHEET_COLUMNS:
        raise TooLargeError(f"A sheet holds {_SHEET_COLUMNS:,} columns. Choose another format.")
    with xlsxwriter.Workbook(stream, {"constant_memory": True, "use_zip64": True}) as book:
        # The same rows must give the same bytes.
        book.set_properties({"created": datetime.datetime(2000, 1, 1)})
        bold = book.add_format({"bold": True})

        def new_sheet() -> Any:
            sheet = book.add_worksheet()
            sheet.freeze_panes(1, 0)
            for column, name in enumerate(schema):
                _write_string(sheet, 0, column, name, bold)
            return sheet

        sheet, at = new_sheet(), 0
        for row in rows:
            if (at := at + 1) == _SHEET_ROWS:
                sheet, at = new_sheet(), 1
            spare = len(schema)
            for column, (value, kind) in enumerate(zip(row, schema.values(), strict=True)):
                if value is None:
                    continue
                if kind is not str:
                    (sheet.write_boolean if kind is bool else sheet.write_number)(at, column, value)
                    continue
                text = as_string(value) or ""
                first, *others = _cell_sized(text)
                _write_string(sheet, at, column, first)
                for part in others:
                    _write_string(sheet, at, spare, part)
                    spare += 1


def _cell_sized(text: str) -> list[str]:
    # Excel counts a character beyond the BMP twice.
    size = _CELL_CHARACTERS
    if len(text) > size // 2 and max(text) > "\uffff":
        size //= 2
    return [text[at : at + size] for at in range(0, len(text) or 1, size)]


def _write_string(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    # XlsxWriter takes a string in these tags for markup of its own, and would not escape it.
    if text.startswith("<r>") and text.endswith("</r>"):
        sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:])
    else:
        sheet.write_string(row, column, text, style)


def _write_parquet(stream: IO[bytes], schema: Schema, rows: Rows) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    types = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
    arrow = pa.schema([(name, types[kind]) for name, kind in schema.items()])
    with pq.ParquetWriter(stream, arrow, compression="zstd") as writer:
        for batch in _batches(rows):
            columns = zip(zip(*batch, strict=True), schema.values(), strict=True)
            arrays = [list(map(as_string, c) if kind is str else c) for c, kind in columns]
            writer.write_batch(pa.record_batch(arrays, schema=arrow))

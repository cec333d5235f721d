"""Cells from workbooks and Parquet. This runs in the process that `isolation` starts."""

import datetime
import math
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from pecia.shared.readers.isolation import UnreadableError

_BATCH_ROWS = 2000
_BATCH_BYTES = 1 << 24
# Whole numbers up to here are exact in a spreadsheet.
_EXACT = 2**53


def sheet_rows(path: str, wanted: str | None) -> Iterator[tuple[str, list[list[Any]]]]:
    """Each sheet's name and its rows from the first, a batch at a time."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with Path(path).open("rb") as file:
        book = CalamineWorkbook.from_filelike(file)
    visible = SheetVisibleEnum.Visible
    names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == visible]
    if wanted is not None:
        names = [name for name in book.sheet_names if name.casefold() == wanted.casefold()]
        if not names:
            listed = ", ".join(f'"{name}"' for name in book.sheet_names)
            raise UnreadableError(f'there is no sheet "{wanted}"; the sheets are {listed}')
    for name in names:
        sheet = book.get_sheet_by_name(name)
        rows = sheet.iter_rows() if sheet.height else iter(())
        while batch := list(islice(rows, _BATCH_ROWS)):
            yield name, [[c if type(c) is str else _cell(c) for c in row] for row in batch]


def _cell(value: Any) -> str:
    """A cell as CSV would have it, so that both give the same documents."""
    if isinstance(value, float) and value.is_integer() and abs(value) < _EXACT:
        return str(int(value))
    if isinstance(value, bool):
        return str(value).upper()
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else str(value)


def parquet_rows(path: str) -> Iterator[tuple[int, list[dict[str, Any]]]]:
    """Batches of records, each with the bytes that it takes unpacked."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    def is_json(kind: Any) -> bool:
        return bool(
            pa.types.is_string(kind) or pa.types.is_large_string(kind) or pa.types.is_integer(kind)
        )

    # Spark's timestamps would be read as nanoseconds, which wrap round before 1678.
    with pq.ParquetFile(
        path, pre_buffer=False, buffer_size=1 << 20, coerce_int96_timestamp_unit="us"
    ) as file:
        names = [name for name in file.schema_arrow.names if not name.startswith("__index_level_")]
        # Fewer rows at a time where they are whole books.
        groups = [file.metadata.row_group(at) for at in range(file.num_row_groups)]
        row_bytes = max((one.total_byte_size // (one.num_rows or 1) for one in groups), default=0)
        size = max(1, min(_BATCH_ROWS, _BATCH_BYTES // (row_bytes or 1)))
        for batch in file.iter_batches(size, columns=names, use_threads=False):
            columns = [
                column.to_pylist() if is_json(column.type) else map(_as_json, column.to_pylist())
                for column in batch.columns
            ]
            rows = zip(*columns, strict=True)
            yield batch.nbytes, [dict(zip(names, row, strict=True)) for row in rows]


def _as_json(value: Any) -> Any:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return [_as_json(inner) for inner in value]
    if isinstance(value, dict):
        return {str(name): _as_json(inner) for name, inner in value.items()}
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return None
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return value if value is None or isinstance(value, str | int) else str(value)

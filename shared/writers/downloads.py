"""Records of any shape as a file to download."""

import io
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pecia.shared.contracts.operation import File
from pecia.shared.writers.tables import (
    MEDIA_TYPES,
    TableFormat,
    write_json_lines,
    write_table,
)


def records_file(stem: str, kind: TableFormat, records: Iterable[Mapping[str, Any]]) -> File:
    """In a table, a field inside a field gets a column such as `a.start`, and a list is JSON."""
    stream = io.BytesIO()
    if kind == "jsonl":
        write_json_lines(stream, records)
    else:
        rows = [dict(_flattened(record)) for record in records]
        types: dict[str, set[type]] = {}
        for row in rows:
            for name, value in row.items():
                types.setdefault(name, set()).add(type(value))
        schema = {name: _column_type(found - {type(None)}) for name, found in types.items()}
        write_table(stream, kind, schema, ([row.get(name) for name in schema] for row in rows))
    return File(name=f"{stem}.{kind}", media_type=MEDIA_TYPES[kind], content=stream.getvalue())


def _flattened(record: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _column_type(found: set[type]) -> type:
    if found == {int, float}:
        return float
    return found.pop() if found in ({int}, {float}, {bool}) else str

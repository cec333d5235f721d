"""Records of any shape as a file to download."""

import pickle
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any

from pecia.shared.compute.spill import scratch_file
from pecia.shared.contracts.operation import UnwrittenFile
from pecia.shared.writers.tables import (
    MEDIA_TYPES,
    TableFormat,
    write_json_lines,
    write_table,
)

# A spreadsheet rounds a larger number, which is mostly an id, so its column is text.
_LARGEST_EXACT = 10**15 - 1


def records_file(
    stem: str, kind: TableFormat, records: Iterable[Mapping[str, Any]]
) -> UnwrittenFile:
    """In a table, a field inside a field gets a column such as `a.start`, and a list is JSON."""

    def write(stream: IO[bytes]) -> None:
        write_json_lines(stream, records) if kind == "jsonl" else _write(stream, kind, records)

    return UnwrittenFile(name=f"{stem}.{kind}", media_type=MEDIA_TYPES[kind], writer=write)


def _write(stream: IO[bytes], kind: TableFormat, records: Iterable[Mapping[str, Any]]) -> None:
    """The columns are known only after the last record, so the rows wait in a scratch file."""
    types: dict[str, set[type]] = {}
    count = 0
    with scratch_file() as waiting:
        for record in records:
            row = dict(_flattened(record))
            for name, value in row.items():
                types.setdefault(name, set()).add(_type_of(value))
            pickle.dump(row, waiting)
            count += 1
        waiting.seek(0)
        schema = {name: _column_type(found - {type(None)}) for name, found in types.items()}
        rows = (pickle.load(waiting) for _ in range(count))
        write_table(stream, kind, schema, ([row.get(name) for name in schema] for row in rows))


def _flattened(record: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _type_of(value: Any) -> type:
    return str if type(value) is int and abs(value) > _LARGEST_EXACT else type(value)


def _column_type(found: set[type]) -> type:
    if found == {int, float}:
        return float
    return found.pop() if found in ({int}, {float}, {bool}) else str

"""Records from any kind of table, for callers that need other fields than a document's."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack
from typing import Any

from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.readers.columns import Columns, Numbered
from pecia.shared.readers.delimited import read_delimited
from pecia.shared.readers.detection import TABLES, format_of
from pecia.shared.readers.inputs import walk
from pecia.shared.readers.json_records import read_json
from pecia.shared.readers.sources import Input, Source


def read_table(
    source: Source, kind: str, columns: Columns, options: ReadOptions
) -> Iterator[Numbered]:
    if kind in ("jsonl", "json"):
        return read_json(source, columns, options.encoding)
    if kind in ("xlsx", "parquet"):
        from pecia.shared.readers.workbooks import read_parquet, read_workbook

        if kind == "parquet":
            return read_parquet(source, columns)
        return read_workbook(source, columns, options.sheet)
    return read_delimited(source, columns, options.encoding)


def read_records(
    given: Input,
    required: Collection[str],
    optional: Collection[str] = (),
    options: ReadOptions | None = None,
) -> Iterator[dict[str, Any]]:
    """The records of a table, such as a file of pairs or of queries.

    Each has the `required` fields as strings, and an `id`: the row number if the table has none.
    """
    options = options or ReadOptions()
    columns = Columns(required, ("id", *optional))
    count = 0
    with ExitStack() as cleanup:
        for source in walk([given], cleanup):
            kind = format_of(source, options, columns)
            if kind is None or (source.found and kind not in TABLES):
                continue
            if kind not in (*TABLES, "text"):
                raise source.error("this is not a table or a file of JSON Lines")
            for line, record in read_table(source, kind, columns, options):
                count += 1
                record.setdefault("id", count)
                for name in ("id", *required):
                    record[name] = as_text(record[name], name, source, line)
                yield record


def as_text(value: Any, name: str, source: Source, line: int) -> str:
    if isinstance(value, list | dict):
        kind = "a list" if isinstance(value, list) else "an object"
        raise source.error(f'"{name}" must be text, not {kind}', line)
    return "" if value is None else str(value)

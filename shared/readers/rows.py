"""From a table's records to documents."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import Any

from pecia.shared.contracts.documents import DESCRIPTIVE_FIELDS, Document, ReadOptions
from pecia.shared.contracts.layout import Layout
from pecia.shared.contracts.operation import checked
from pecia.shared.contracts.read_report import ReadReport
from pecia.shared.errors import BadInputError
from pecia.shared.readers.columns import Columns, Numbered
from pecia.shared.readers.detection import TABLES, format_of
from pecia.shared.readers.inputs import walk
from pecia.shared.readers.passim_input import passim_layout, passim_pages
from pecia.shared.readers.preview import preview_table
from pecia.shared.readers.records import as_text, read_table
from pecia.shared.readers.sources import Source, unpacked_name
from pecia.shared.text.dates import AS_WRITTEN, date_fields, normalise_date, overlay
from pecia.shared.text.values import plain_value, tidy_values

# A document's id, its text, and whatever else is known: series, title, date and language as
# strings that are not empty, a Layout under "layout", and metadata under any other name.
Row = tuple[str, str, dict[str, Any]]

_EXTENSION = re.compile(r"\.[A-Za-z]\w*$")
_set = object.__setattr__
_ALL_FIELDS = set(Document.model_fields)


class RowMaker:
    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._date_order = options.date_order
        self._id = options.id_column or "id"
        self._aliases = [
            (column, field)
            for column, field in ((options.series_column, "series"), (options.date_column, "date"))
            if column and column != field
        ]
        named = (options.id_column, options.series_column, options.date_column)
        self.columns = Columns(
            (options.text_column, *filter(None, named)), (self._id, *DESCRIPTIVE_FIELDS)
        )

    def rows(
        self, source: Source, records: Iterable[Numbered], prefix: str
    ) -> Iterator[tuple[int, Row]]:
        """Each record as a row, with its line. Without ids, `prefix` and the row number serve."""
        id_column, text_column = self._id, self._options.text_column
        has_ids = None
        for number, (line, fields) in enumerate(records, 1):
            if has_ids is None:
                has_ids = id_column in fields
            text = fields.get(text_column)
            if has_ids:
                name = fields.pop(id_column, None)
                if type(name) is not str:
                    name = as_text(name, id_column, source, line)
                if not name or name.isspace():
                    raise source.error(f'"{id_column}" is missing or empty', line)
            elif id_column in fields:
                raise source.error(f'this record has "{id_column}" and the first has not', line)
            else:
                name = f"{prefix}{number}"
            fields.pop(text_column, None)
            if type(text) is not str:
                text = as_text(text, text_column, source, line)
            if fields:
                self.tidy(fields, source, line)
                if type(fields.get("layout")) is dict:
                    _read_layout(fields, text, source, line)
                elif "pages" in fields and "layout" not in fields:
                    _read_passim_pages(fields, text, source, line)
            yield line, (name, text, fields)

    def tidy(self, fields: dict[str, Any], source: Source, line: int) -> None:
        for column, field in self._aliases:
            if column in fields:
                if field in fields:
                    fields[f"original {field}"] = fields[field]
                fields[field] = fields[column]
        tidy_values(fields)
        for name in DESCRIPTIVE_FIELDS:
            if name not in fields:
                continue
            value = fields[name]
            if type(value) is not str:
                listed = type(value) is list and all(type(part) is str for part in value)
                value = "; ".join(value) if listed else as_text(value, name, source, line)
            if value := value.strip():
                fields[name] = value
            else:
                del fields[name]
        date, order = fields.get("date"), self._date_order
        try:
            if AS_WRITTEN in fields or (date and normalise_date(date, order) != date):
                written = as_text(fields.pop(AS_WRITTEN, None), AS_WRITTEN, source, line)
                fields |= date_fields(fields.pop("date", ""), order, written, refuse=True)
        except ValueError as error:
            raise source.error(str(error), line) from None


def _read_layout(fields: dict[str, Any], text: str, source: Source, line: int) -> None:
    """Take up the layout of an exported document. Anyone else's "layout" stays metadata."""
    if {"version", "lines"} <= fields["layout"].keys():
        try:
            fields["layout"] = checked(Layout, fields["layout"])
        except BadInputError as error:
            raise source.error(f"the layout is damaged ({error})", line) from None
        if not fields["layout"].fits(len(text)):
            raise source.error("the layout points outside the text", line)


def _read_passim_pages(fields: dict[str, Any], text: str, source: Source, line: int) -> None:
    try:
        if pages := passim_pages(fields):
            fields["layout"] = passim_layout(text, pages)
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
        needed = 'each region needs numbers for "start", "length" and "coords" (x, y, w, h)'
        raise source.error(f'"pages" is not in passim\'s form: {needed}', line) from None


def document_of(row: Row) -> Document:
    """The row as a document. It takes over the row's fields."""
    name, text, fields = row
    take = fields.pop
    values = {
        "id": name,
        "text": text,
        "series": take("series", None),
        "title": take("title", None),
        "date": take("date", None),
        "language": take("language", None),
        "metadata": fields,
        "layout": take("layout") if type(fields.get("layout")) is Layout else None,
        AS_WRITTEN: take(AS_WRITTEN, None),
    }
    if type(fields.get("metadata")) is dict:
        values["metadata"] = take("metadata") | fields
    # The row is checked already. This is what model_construct does, at a fraction of the cost.
    document = object.__new__(Document)
    _set(document, "__dict__", values)
    _set(document, "__pydantic_fields_set__", _ALL_FIELDS)
    _set(document, "__pydantic_extra__", None)
    _set(document, "__pydantic_private__", None)
    return document


class MetadataTable:
    """The table given as `metadata`. A file's id may be written without its extension."""

    def __init__(self, options: ReadOptions) -> None:
        assert options.metadata is not None
        self._name = options.metadata.name
        self._fields: dict[str, dict[str, Any]] = {}
        self._used: set[str] = set()
        maker = RowMaker(options)
        named = filter(None, (options.series_column, options.date_column))
        plain = ReadOptions()
        # Standard input can be read only once.
        preview = self._name != "-" and preview_table(options.metadata, plain)
        key = (preview and preview.id_column) or "id"
        columns = Columns((key,), (*DESCRIPTIVE_FIELDS, *named))
        with ExitStack() as cleanup:
            for source in walk([options.metadata], cleanup):
                kind = format_of(source, plain, columns)
                if kind not in (*TABLES, "text"):
                    raise source.error("the metadata must be a table with a column of ids")
                for line, fields in read_table(source, kind, columns, plain):
                    name = plain_value(as_text(fields.pop(key), key, source, line))
                    maker.tidy(fields, source, line)
                    if self._fields.setdefault(name, fields) != fields:
                        raise source.error(f'the id "{name}" has two different rows', line)

    def describe(self, row: Row, whole: str) -> bool:
        """Add what the table knows of the row, or else of its whole file or package."""
        names = (row[0], whole) if whole else (row[0],)
        for name in map(plain_value, names):
            plain = unpacked_name(name)
            for spelling in (name, plain, _EXTENSION.sub("", plain)):
                if spelling in self._fields:
                    overlay(row[2], self._fields[spelling])
                    self._used.add(spelling)
                    return True
        return False

    def check_use(self, report: ReadReport) -> None:
        """Count the rows that described no document, and refuse a table that described none."""
        if not self._used:
            example = report.without_metadata.names[0]
            raise BadInputError(
                f"{self._name}: none of its ids is a document's. "
                f'Documents have ids like "{example}".'
            )
        for name in self._fields:
            if name not in self._used:
                report.unused_metadata.add(name)

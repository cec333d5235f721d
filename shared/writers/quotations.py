"""Quotations and their index of passages as tables."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from typing import IO, Any, cast, get_args

from pecia.shared.contracts.exports import ExportFormat
from pecia.shared.contracts.operation import File, UnwrittenFile
from pecia.shared.contracts.quotations import PassageIndex, Quotation, QuotationTable
from pecia.shared.writers.tables import MEDIA_TYPES, TableFormat, write_json_lines, write_table

_DESCRIPTION: dict[str, type] = {"series": str, "title": str, "date": str}
_SPAN: dict[str, type] = {"document": str, "start": int, "end": int}
_QUOTATION: dict[str, type] = {"source": str, "parallels": str, "quoted_in": str}
_QUOTATION |= {"before": str, "text": str, "after": str, "source_text": str, "similarity": float}
_QUOTATION |= _SPAN | _DESCRIPTION | {f"source_{name}": kind for name, kind in _SPAN.items()}
_PASSAGE: dict[str, type] = {"passage": str, "work": str}
_COLUMNS: dict[QuotationTable, dict[str, type]] = {
    "passages": _PASSAGE
    | {"quotations": int, "parallels": int, "documents": int, "text": str}
    | {f"source_{name}": kind for name, kind in _SPAN.items()},
    "passages-by-document": _PASSAGE | {"document": str, "quotations": int} | _DESCRIPTION,
    "passages-by-year": _PASSAGE | {"year": str, "quotations": int, "characters_searched": int},
}


def table_names(formats: Iterable[ExportFormat]) -> dict[str, tuple[QuotationTable, TableFormat]]:
    """The file for each table, in each of these formats that can hold one."""
    kinds = [cast(TableFormat, kind) for kind in formats if kind in get_args(TableFormat)]
    return {f"{one}.{kind}": (one, kind) for kind, one in product(kinds, get_args(QuotationTable))}


def quotation_files(
    formats: Iterable[ExportFormat],
    quotations: Callable[[], Iterable[Quotation]],
    index: PassageIndex,
) -> Iterator[File]:
    for table, kind in table_names(formats).values():
        yield table_file(table, kind, quotations, lambda: index)


def table_file(
    table: QuotationTable,
    kind: TableFormat,
    quotations: Callable[[], Iterable[Quotation]],
    index: Callable[[], PassageIndex],
) -> File:
    writer = partial(_write, table=table, kind=kind, quotations=quotations, index=index)
    return UnwrittenFile(name=f"{table}.{kind}", media_type=MEDIA_TYPES[kind], writer=writer)


def _write(
    stream: IO[bytes],
    table: QuotationTable,
    kind: TableFormat,
    quotations: Callable[[], Iterable[Quotation]],
    index: Callable[[], PassageIndex],
) -> None:
    if table != "quotations":
        write_table(stream, kind, _COLUMNS[table], _index_rows(table, index()))
    elif kind == "jsonl":
        write_json_lines(stream, quotations())
    else:
        write_table(stream, kind, _QUOTATION, map(_quotation_row, quotations()))


def _quotation_row(one: Quotation) -> tuple[Any, ...]:
    best, *others = one.sources
    return (
        *(best.citation, "; ".join(other.citation for other in others), one.citation),
        *(one.before, one.text, one.after, best.text, best.similarity),
        *(one.document, one.start, one.end, one.series, one.title, one.date),
        *(best.document, best.start, best.end),
    )


def _index_rows(table: QuotationTable, index: PassageIndex) -> Iterator[tuple[Any, ...]]:
    described = {one.document: (one.series, one.title, one.date) for one in index.documents}
    searched = {one.year: one.characters for one in index.years}
    for passage in index.passages:
        name = passage.citation, passage.work
        if table == "passages":
            counts = passage.quotations, passage.parallels, len(passage.documents)
            yield *name, *counts, passage.text, passage.document, passage.start, passage.end
        elif table == "passages-by-document":
            for one in passage.documents:
                yield *name, one.document, one.quotations, *described[one.document]
        else:
            for year in passage.years:
                yield *name, year.year or None, year.quotations, searched[year.year]

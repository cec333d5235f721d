"""Records from workbooks and from Parquet."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, groupby, islice

from pecia.shared.readers.archives import is_zip, open_archive
from pecia.shared.readers.columns import HEADER_ROWS, Columns, Numbered
from pecia.shared.readers.isolation import isolated
from pecia.shared.readers.sources import Source

_READERS = "pecia.shared.readers.native_tables"


def read_workbook(source: Source, columns: Columns, sheet: str | None) -> Iterator[Numbered]:
    """The one sheet that has the columns. Others, such as notes, are passed over."""
    chosen, unfit = None, None
    for name, filled in _sheets(source, sheet):
        top = list(islice(filled, HEADER_ROWS))
        if not top:
            continue
        line, header = max(top, key=lambda row: (columns.fit(row[1]), _is_wide(row[1]), -row[0]))
        if not columns.fit(header):
            unfit = unfit or columns.missing(source, header, None)
            continue
        if chosen is not None:
            raise source.error(
                f'the sheets "{chosen}" and "{name}" both hold a table. Choose one with --sheet'
            )
        chosen, names = name, columns.header(source, header, line)
        unnamed = [names[at] for at, cell in enumerate(header) if not cell.strip()]
        for number, cells in chain((row for row in top if row[0] > line), filled):
            record = dict(zip(names, cells, strict=True))
            for column in unnamed:
                if not record[column]:
                    del record[column]
            yield number, record
    if chosen is None and unfit:
        raise unfit


def sheet_tops(source: Source, sheet: str | None = None) -> dict[str, list[list[str]]]:
    """The first rows of each sheet that has any."""
    tops = ((name, list(islice(rows, HEADER_ROWS))) for name, rows in _sheets(source, sheet))
    return {name: [cells for _, cells in top] for name, top in tops if top}


def _sheets(
    source: Source, sheet: str | None
) -> Iterator[tuple[str, Iterator[tuple[int, list[str]]]]]:
    """Each sheet's name, and its rows that are not empty with their numbers."""
    if is_zip(source.head(4)):
        with ExitStack() as cleanup:
            open_archive(source, cleanup)
    for name, batches in groupby(isolated(source, f"{_READERS}:sheet_rows", sheet), lambda b: b[0]):
        rows = enumerate(chain.from_iterable(batch for _, batch in batches), 1)
        yield name, ((number, cells) for number, cells in rows if "".join(cells).strip())


def _is_wide(cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1


def read_parquet(source: Source, columns: Columns) -> Iterator[Numbered]:
    def records() -> Iterator[dict[str, object]]:
        unpacked = 0
        for size, batch in isolated(source, f"{_READERS}:parquet_rows"):
            unpacked += size
            source.check_expansion(source.size, unpacked)
            yield from batch

    return columns.named(source, enumerate(records(), 1))

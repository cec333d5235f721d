"""CSV and TSV as people and spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from pecia.shared.readers import limits
from pecia.shared.readers.columns import HEADER_ROWS, Columns, Numbered
from pecia.shared.readers.decoding import lines_of, open_text
from pecia.shared.readers.sources import Source
from pecia.shared.text.counts import counted

DELIMITERS = ",;\t|"
# A table of one column has no delimiter, so a character that no text holds stands in for it.
_NO_DELIMITER = "\x1f"
SAMPLE_CHARACTERS = 1 << 16
_WHOLLY_QUOTED = re.compile(r'"[^"]*(?:""[^"]*)*"')

csv.field_size_limit(limits.MAX_TEXT_BYTES)


@dataclass(frozen=True)
class Header:
    cells: list[str]
    line: int
    delimiter: str


def find_header(sample: str, columns: Columns) -> Header | None:
    """The row and the delimiter that show most of the known columns."""
    best, best_fit = None, (0, False)
    for line, text in enumerate(islice(io.StringIO(sample, newline=""), HEADER_ROWS), 1):
        for delimiter in DELIMITERS:
            with suppress(csv.Error):
                cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
                fit = (columns.fit(cells), len(cells) > 1)
                if fit[0] and fit > best_fit:
                    best, best_fit = Header(cells, line, delimiter), fit
    return best


def read_delimited(source: Source, columns: Columns, encoding: str | None) -> Iterator[Numbered]:
    with open_text(source, encoding) as text:
        sample = text.read(SAMPLE_CHARACTERS)
        if not sample.strip():
            return
        header = find_header(sample, columns)
        if header is None:
            raise columns.missing(source, *_widest_row(sample))
        delimiter = header.delimiter if len(header.cells) > 1 else _NO_DELIMITER
        names = columns.header(source, header.cells, header.line)

        def body() -> Iterator[str]:
            text.seek(0)
            return islice(lines_of(text, source), header.line, None)

        literal = delimiter not in ",;" and _quotes_are_text(body(), delimiter, len(names))
        rows = csv.reader(
            body(),
            delimiter=delimiter,
            quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
            skipinitialspace=_is_spaced(sample, header),
            strict=True,
        )
        width = len(names)
        needed = 1 + max(names.index(name) for name in columns.required)
        unnamed = [at for at, cell in enumerate(header.cells) if not cell.strip()]
        line = header.line + 1
        try:
            for cells in rows:
                if cells and (cells[0].strip() or "".join(cells).strip()):
                    if len(cells) != width and (len(cells) < needed or any(cells[width:])):
                        raise source.error(_ragged(len(cells), width, delimiter), line)
                    record = dict(zip(names, cells))  # noqa: B905 - a strict zip is slower
                    for at in unnamed:
                        if not record.get(names[at]):
                            record.pop(names[at], None)
                    yield line, record
                line = header.line + rows.line_num + 1
        except csv.Error as error:
            if "field limit" in str(error):
                raise source.too_long(f"the cell that begins on line {line}") from error
            raise source.error(
                "a quotation mark is out of place. A cell that holds one must be put in "
                'quotation marks, with each one inside it doubled ("")',
                line,
            ) from error


def _widest_row(sample: str) -> tuple[list[str], int]:
    """The row that was most likely meant as the header, for a message."""
    lines = [(n, text) for n, text in enumerate(sample.splitlines(), 1) if text.strip()]
    line, text = next((pair for pair in lines[:5] if set(pair[1]) & set(DELIMITERS)), lines[0])
    return [cell.strip('" ') for cell in text.split(max(DELIMITERS, key=text.count))], line


def _is_spaced(sample: str, header: Header) -> bool:
    """Whether the table was typed with a space after each delimiter."""
    lines = sample.splitlines()[header.line - 1 : header.line + 1]
    splits = (line.partition(header.delimiter) for line in lines if line)
    return all(after.startswith(" ") for _, _, after in splits)


def _quotes_are_text(lines: Iterator[str], delimiter: str, width: int) -> bool:
    """Whether a tab-separated file was written without quoting, as scripts and databases do.

    Spreadsheets do quote. The sign of a file that does not is a cell that only begins with a
    quotation mark, while every line is a whole row.
    """
    stray = False
    for line in lines:
        if line.count(delimiter) != width - 1 and line.strip():
            return False
        if not stray and '"' in line:
            cells = line.rstrip("\r\n").split(delimiter)
            opened = [c for c in cells if c.startswith('"') and not _WHOLLY_QUOTED.fullmatch(c)]
            # With one column, a quoted cell that runs on to the next line looks like a whole row.
            stray = any(width > 1 or not _WHOLLY_QUOTED.fullmatch(f'{c}"') for c in opened)
    return stray


def _ragged(cells: int, width: int, delimiter: str) -> str:
    holds = {"\t": "a tab", ",": "a comma", ";": "a semicolon"}.get(delimiter, delimiter)
    return (
        f"this row has {counted(cells, 'cell')} and the header has {width}. "
        f"A cell that holds {holds} or a line break must be put in quotation marks"
    )

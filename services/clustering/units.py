"""Cut documents into the lines, sentences or paragraphs that are to be clustered."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from pecia.shared.contracts.cluster_options import Unit
from pecia.shared.readers.rows import Row
from pecia.shared.text.sentences import sentence_starts

# The field of a part's row that holds its document and its start. No column can have this name.
ORIGIN = "\0origin"

_LINE_END = r"(?>\r\n|[\n\r\v\x85\u2028])"
_DIVIDERS = {
    "line": re.compile(rf"{_LINE_END}|[\f\u2029]"),
    "paragraph": re.compile(rf"{_LINE_END}[^\S\n\r]*{_LINE_END}|[\f\u2029]"),
}


def in_units(rows: Iterable[Row], unit: Unit) -> Iterable[Row]:
    if unit == "text":
        return rows
    if unit == "sentence":
        return (part for row in rows for part in _parts(row, sentence_starts(row[1])))
    divider = _DIVIDERS[unit]
    return (
        part
        for row in rows
        for part in _parts(row, (one.end() for one in divider.finditer(row[1])))
    )


def part_id(document: str, start: int, end: int) -> str:
    return f"{document}:{start}-{end}"


def _parts(row: Row, cuts: Iterable[int]) -> Iterator[Row]:
    name, text, fields = row
    for start, end in pairwise([0, *cuts, len(text)]):
        part = text[start:end].lstrip()
        start, part = end - len(part), part.rstrip()
        if part:
            yield part_id(name, start, start + len(part)), part, fields | {ORIGIN: (name, start)}

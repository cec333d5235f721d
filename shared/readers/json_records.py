"""JSON Lines, and JSON that holds a list of records."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from pecia.shared.errors import PeciaError, TooLargeError
from pecia.shared.readers.columns import Columns, Numbered
from pecia.shared.readers.decoding import lines_of, open_text, read_text
from pecia.shared.readers.sources import Source

_SAMPLE_CHARACTERS = 1 << 16
# A list, an object laid out over several lines, or an object that opens with a list of objects.
_ONE_VALUE = re.compile(r'\s*(?:\[|\{\s*\n|\{\s*"[^"]*"\s*:\s*\[\s*\{\s*\n)')
_POSITION = re.compile(r"(.*) at line (\d+) column (\d+)")
_FRACTION_ID = re.compile(r'(?i)"id"\s*:\s*-?\d+[.e]')
_SPACE = re.compile(r"\s*")
# What may surround a record on its line: a mark left by joining files, or a record separator.
_PADDING = " \t\r\n\ufeff\x1e\x1a"


def read_json(source: Source, columns: Columns, encoding: str | None) -> Iterator[Numbered]:
    """The records of either kind of file, since people call both `.json`."""
    with open_text(source, encoding, newline=None) as text:
        whole = _ONE_VALUE.match(text.read(_SAMPLE_CHARACTERS))
        if not whole:
            text.seek(0)
            yield from columns.named(source, _by_line(source, lines_of(text, source), columns))
    if whole:
        yield from columns.named(source, _by_value(source, read_text(source, encoding), columns))


def _by_line(source: Source, lines: Iterator[str], columns: Columns) -> Iterator[Numbered]:
    first_required = next(iter(columns.required), None)
    for number, line in enumerate(lines, 1):
        try:
            value = from_json(line, allow_inf_nan=False, cache_strings="keys")
        except ValueError:
            value = None
        if type(value) is dict and first_required in value and type(value.get("id")) is not float:
            yield number, value
        elif line := line.strip(_PADDING).removesuffix(","):
            yield from _records_in(source, _parsed(source, line, number), number, columns)


def _by_value(source: Source, text: str, columns: Columns) -> Iterator[Numbered]:
    """One JSON value, or several in a row as `jq` prints them."""
    at, line, counted = 0, 1, 0
    in_list = text.lstrip().startswith("[")
    if in_list:
        at = text.index("[") + 1
    while (at := _past_space(text, at)) < len(text):
        if in_list and text[at] == "]":
            at, in_list = at + 1, False
            continue
        line, counted = line + text.count("\n", counted, at), at
        try:
            end = _DECODER.raw_decode(text, at)[1]
        except json.JSONDecodeError as error:
            problem = f"this is not valid JSON ({error.msg.removesuffix(' at').lower()})"
            raise source.error(problem, error.lineno) from None
        except (RecursionError, ValueError):
            raise _too_deep(source, line) from None
        yield from _records_in(source, _parsed(source, text[at:end], line), line, columns)
        at = _past_space(text, end)
        at += text.startswith(",", at)
    if in_list:
        raise source.error("the list is not closed, so the file may be cut short", line)


def _past_space(text: str, at: int) -> int:
    found = _SPACE.match(text, at)
    return found.end() if found else at


def _records_in(source: Source, value: Any, line: int, columns: Columns) -> Iterator[Numbered]:
    """The value itself, or the records of a wrapper such as {"documents": [...]}."""
    if isinstance(value, dict) and not columns.fit(list(value)):
        lists = [
            inner
            for inner in value.values()
            if isinstance(inner, list) and inner and isinstance(inner[0], dict)
            if columns.fit(list(inner[0]))
        ]
        if len(lists) == 1:
            value = lists[0]
    for record in value if isinstance(value, list) else [value]:
        if not isinstance(record, dict):
            raise source.error('a record must be an object such as {"id": …, "text": …}', line)
        yield line, record


def _parsed(source: Source, text: str, line: int) -> Any:
    try:
        value = from_json(text, cache_strings="keys")
    except ValueError as error:
        if "recursion limit" in str(error):
            raise _too_deep(source, line) from None
        found = _POSITION.fullmatch(str(error))
        problem, below = (found[1], int(found[2]) - 1) if found else (str(error), 0)
        raise source.error(f"this is not valid JSON ({problem})", line + below) from None
    # pandas writes an empty cell as NaN, which this decoder reads as null.
    needs_care = "NaN" in text or "Infinity" in text or _FRACTION_ID.search(text)
    return _DECODER.decode(text) if needs_care else value


def _too_deep(source: Source, line: int) -> PeciaError:
    return TooLargeError(f"{source.name}, line {line}: the JSON is nested over 200 deep.")


class WrittenNumber(float):
    """A number that remembers its spelling, so that the id 1.10 does not become 1.1."""

    written: str

    def __str__(self) -> str:
        return self.written


def _written_number(text: str) -> WrittenNumber:
    number = WrittenNumber(text)
    number.written = text
    return number


_DECODER = json.JSONDecoder(parse_float=_written_number, parse_constant=lambda _: None)

"""CollateX JSON: its input, and its table of output."""

import json
from collections.abc import Iterable
from typing import Any

from pecia.shared.sequences.collation import Collation, Segment


def from_collatex_json(source: str | bytes) -> Collation:
    """Read CollateX's input, as one unaligned segment, or its output table.

    Raises ValueError for anything else.
    """
    try:
        record = json.loads(source)
        if "table" in record:
            names = [str(name) for name in record["witnesses"]]
            return Collation(names, _table_segments(record["table"], names))
        readings = [
            _tokens(witness["tokens"] if "tokens" in witness else [witness["content"]])
            for witness in record["witnesses"]
        ]
        return Collation([str(w["id"]) for w in record["witnesses"]], [Segment(readings)])
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        raise ValueError(
            'not CollateX JSON: expected "witnesses", each with "id" and "content" or "tokens", '
            f'or "witnesses" and a "table" with a cell for each ({error})'
        ) from error


def _tokens(cell: Iterable[Any] | None) -> list[str]:
    tokens = [token if isinstance(token, str) else token["t"] for token in cell or ()]
    if not all(isinstance(token, str) for token in tokens):
        raise TypeError("a token's text must be a string")
    return tokens


def _table_segments(table: list[list[Any]], names: list[str]) -> list[Segment]:
    # CollateX for Python writes a row a witness and signs each token; for Java, a row a place.
    signed = any("_sigil" in t for row in table for c in row for t in c or () if type(t) is dict)
    by_place = not signed and all(len(row) == len(names) for row in table)
    places = table if by_place else zip(*table, strict=True)
    segments = [Segment([_tokens(cell) for cell in place]) for place in places]
    if any(len(segment.readings) != len(names) for segment in segments):
        raise ValueError("the table does not fit the witnesses")
    return segments

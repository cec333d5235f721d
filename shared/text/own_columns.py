"""The columns of a user's own that go along with a document's passages."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

_ADDRESS = re.compile(r"https?://[^\s/\\]\S*", re.IGNORECASE)


def own_columns(metadata: Mapping[str, Any]) -> dict[str, Any]:
    """What fits in a cell. Nested records, such as passim's pages, would repeat in every copy."""
    return {
        name: value
        for name, value in metadata.items()
        if value not in (None, "", [])
        and not any(
            isinstance(one, dict | list) for one in (value if isinstance(value, list) else [value])
        )
    }


def own_column_names(described: Iterable[Mapping[str, Any]]) -> list[str]:
    """In the order of the alphabet, which does not depend on that of the documents."""
    return sorted({name for metadata in described for name in own_columns(metadata)})


def as_cell(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(as_cell, value))
    return value if isinstance(value, str) else json.dumps(value)


def web_address(value: object) -> str | None:
    """The value, if it is safe to link to."""
    return value.strip() if isinstance(value, str) and _ADDRESS.fullmatch(value.strip()) else None


def record_address(metadata: Mapping[str, Any]) -> str | None:
    """Where a person finds the document's record. Other columns may link to a licence."""
    named = {name.casefold(): value for name, value in metadata.items()}
    for name in ("link", "url", "uri", "handle", "doi", "identifier"):
        for value in named[name] if isinstance(named.get(name), list) else [named.get(name)]:
            is_doi = isinstance(value, str) and re.fullmatch(r"10\.\d+/\S+", value)
            if address := web_address(f"https://doi.org/{value}" if is_doi else value):
                return address
    return None

"""A `DocumentFilter` as a condition in SQL."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

from pecia.shared.contracts.collections import DocumentFilter
from pecia.shared.store.tables.documents import document_fields, documents
from pecia.shared.text.dates import date_key, interval_of
from pecia.shared.text.values import plain_label, plain_value


def is_filtering(wanted: DocumentFilter) -> bool:
    return any(getattr(wanted, name) for name in DocumentFilter.model_fields)


def document_condition(
    wanted: DocumentFilter, table: sa.FromClause = documents
) -> sa.ColumnElement[bool]:
    """Which rows of `documents`, or of an alias of it, pass. The caller picks the collection."""
    conditions: list[sa.ColumnElement[bool]] = []
    if wanted.series:
        conditions.append(table.c.series.in_(list(map(plain_label, wanted.series))))
    if first := interval_of(wanted.date_from):
        conditions.append(table.c.last_day >= first.first_day)
    if last := interval_of(wanted.date_to):
        conditions.append(table.c.first_day <= last.last_day)
    language = [("language", wanted.language)] if wanted.language else []
    conditions += [
        sa.exists().where(
            document_fields.c.collection == table.c.collection,
            document_fields.c.serial == table.c.serial,
            document_fields.c.digest.in_([_digest(name, value), _digest(name, plain_value(value))]),
        )
        for name, value in [*wanted.where.items(), *language]
    ]
    return sa.and_(sa.true(), *conditions)


def date_columns(date: str | None) -> dict[str, int | None]:
    """What `documents` holds for sorting and filtering by a date."""
    interval = interval_of(date)
    first, last = (interval.first_day, interval.last_day) if interval else (None, None)
    return {"date_key": date_key(date), "first_day": first, "last_day": last}


def field_digests(described: Mapping[str, Any]) -> set[int]:
    """What `document_fields` holds for a document. A list answers to each of its items."""
    pairs = [pair for pair in described.items() if pair[0] != "metadata"]
    return {
        _digest(name, item if isinstance(item, str) else json.dumps(item))
        for name, value in [*pairs, *described["metadata"].items()]
        for item in (value if isinstance(value, list) else [value])
        if not isinstance(item, dict | list)
    }


def _digest(name: str, value: str) -> int:
    pair = f"{len(name)}:{name}{value}".encode("utf-8", "surrogatepass")
    return int.from_bytes(hashlib.blake2b(pair, digest_size=8).digest(), signed=True)

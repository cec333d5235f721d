"""Pages that follow a key, so that adding or deleting rows skips and repeats nothing."""

import base64
import hashlib
import struct
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import sqlalchemy as sa

from pecia.shared.contracts.paging import DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, PageRequest
from pecia.shared.errors import BadInputError

# A page of whole books ends early, at about what gRPC clients accept by default.
_PAGE_CHARACTERS = 1_000_000


def page(
    connection: sa.Connection,
    query: sa.Select[*tuple[Any, ...]],
    order: Sequence[sa.ColumnElement[int]],
    request: PageRequest,
    characters: sa.ColumnElement[int] | None = None,
) -> tuple[Sequence[sa.Row[*tuple[Any, ...]]], str]:
    """The rows asked for and the next token. `order` is integers that tell any two rows apart.

    `characters` is a column of the query that says how much text a row will bring to the page.
    """
    size = min(request.page_size or DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE)
    asked = request.model_dump(exclude={"page_size", "page_token"})
    fingerprint = hashlib.sha256(ascii(asked).encode()).digest()[:4]
    token = struct.Struct(f">4s{len(order)}q")
    if request.page_token:
        try:
            found, *last = token.unpack(base64.urlsafe_b64decode(request.page_token + "=="))
        except (ValueError, struct.error):
            found, last = None, []
        if found != fingerprint:
            raise BadInputError(
                "this is no token of a page of the same request", field="page_token"
            )
        bounds = (sa.literal(value, sa.BigInteger) for value in last)
        query = query.where(sa.tuple_(*order) > sa.tuple_(*bounds))
    keys = (key.label(f"order_{index}") for index, key in enumerate(order))
    rows = connection.execute(query.add_columns(*keys).order_by(*order).limit(size + 1)).all()
    if characters is not None:
        totals = accumulate(row._mapping[characters] for row in rows)
        size = min(size, max(1, sum(total <= _PAGE_CHARACTERS for total in totals)))
    if len(rows) <= size:
        return rows, ""
    packed = token.pack(fingerprint, *rows[size - 1][-len(order) :])
    return rows[:size], base64.urlsafe_b64encode(packed).decode().rstrip("=")

"""Pages that follow a key, so that adding or deleting rows skips and repeats nothing."""

import base64
import hashlib
import operator
import struct
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import sqlalchemy as sa

from pecia.shared.contracts.paging import DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, PageRequest
from pecia.shared.errors import BadInputError

# A page of whole books ends early, at about what gRPC clients accept by default.
PAGE_CHARACTERS = 1_000_000
_LARGEST = (1 << 63) - 1


class PageTokens:
    """Tokens that hold the key of a page's last item, `width` integers, and fit one request."""

    def __init__(self, request: PageRequest, width: int) -> None:
        asked = request.model_dump(exclude={"page_size", "page_token"})
        self._fingerprint = hashlib.sha256(ascii(asked).encode()).digest()[:4]
        self._format, self._given = struct.Struct(f">4s{width}q"), request.page_token

    def last(self) -> list[int]:
        """The key at which the page before ended. It is empty for the first page."""
        if not self._given:
            return []
        try:
            found, *last = self._format.unpack(base64.urlsafe_b64decode(self._given + "=="))
        except (ValueError, struct.error):
            found, last = None, []
        if found != self._fingerprint:
            raise BadInputError(
                "this is no token of a page of the same request", field="page_token"
            )
        return last

    def after(self, key: Sequence[int]) -> str:
        packed = self._format.pack(self._fingerprint, *key)
        return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def page_size(request: PageRequest) -> int:
    return min(request.page_size or DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE)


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
    size, tokens = page_size(request), PageTokens(request, len(order))
    if last := tokens.last():
        bounds = (sa.literal(value, sa.BigInteger) for value in last)
        query = query.where(sa.tuple_(*order) > sa.tuple_(*bounds))
        if (falling := _negated(order[0])) is not None:
            query = query.where(falling <= sa.literal(-max(last[0], -_LARGEST), sa.BigInteger))
    keys = (key.label(f"order_{index}") for index, key in enumerate(order))
    ordering = (key if (one := _negated(key)) is None else one.desc() for key in order)
    rows = connection.execute(query.add_columns(*keys).order_by(*ordering).limit(size + 1)).all()
    if characters is not None:
        totals = accumulate(row._mapping[characters] for row in rows)
        size = min(size, max(1, sum(total <= PAGE_CHARACTERS for total in totals)))
    if len(rows) <= size:
        return rows, ""
    return rows[:size], tokens.after(rows[size - 1][-len(order) :])


def _negated(key: sa.ColumnElement[int]) -> sa.ColumnElement[int] | None:
    """The column of a key `-column`. Its index serves only a query that names it bare."""
    is_negated = isinstance(key, sa.UnaryExpression) and key.operator is operator.neg
    return key.element if is_negated else None

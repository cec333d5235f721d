"""Pages of a list that follows from one build of an edition."""

from collections.abc import Sequence
from typing import Any, TypeVar

from pecia.shared.contracts.paging import PageRequest
from pecia.shared.errors import ConflictError
from pecia.shared.store.paging import PageTokens, page_size

Item = TypeVar("Item")


def offset_of(tokens: PageTokens, row: Any) -> int:
    build, offset = tokens.last() or (row.build, 0)
    if build != row.build:
        raise ConflictError("the edition has been rebuilt since. Start again", field="page_token")
    return max(offset, 0)


def page_of(items: Sequence[Item], request: PageRequest, row: Any) -> tuple[Sequence[Item], str]:
    tokens = PageTokens(request, 2)
    first = offset_of(tokens, row)
    end = first + page_size(request)
    return items[first:end], tokens.after([row.build, end]) if end < len(items) else ""

"""Who a call is made for. It follows the call into other threads, services and jobs."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from pecia.shared.errors import ForbiddenError


@dataclass(frozen=True)
class Caller:
    """By default the store's own user, who has no key and may see everything."""

    request_id: str | None = None
    key: str | None = None
    collections: tuple[str, ...] | None = None

    def require(self, collection: str) -> None:
        """Refuse alike whether or not there is such a collection."""
        if self.collections is not None and collection not in self.collections:
            raise ForbiddenError(f"this key may not use {collection!r}", field="collection")

    def as_text(self) -> str:
        return json.dumps([self.request_id, self.key, self.collections])

    @staticmethod
    def from_text(text: str | None) -> "Caller":
        if text is None:
            return Caller()
        request_id, key, collections = json.loads(text)
        return Caller(request_id, key, None if collections is None else tuple(collections))


_OWN_USER = Caller()
_caller: ContextVar[Caller] = ContextVar("caller", default=_OWN_USER)


def caller() -> Caller:
    return _caller.get()


@contextmanager
def acting_as(who: Caller) -> Iterator[None]:
    token = _caller.set(who)
    try:
        yield
    finally:
        _caller.reset(token)

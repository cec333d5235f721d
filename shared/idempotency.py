"""The idempotency key of the call that is being made or answered."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pecia.shared.errors import BadInputError

IDEMPOTENCY_HEADER = "Idempotency-Key"
KEY_PATTERN = "[!-~]([ -~]{0,253}[!-~])?"

_key: ContextVar[str | None] = ContextVar("idempotency_key", default=None)


def idempotency_key() -> str | None:
    return _key.get()


@contextmanager
def using_idempotency_key(key: str | None) -> Iterator[None]:
    if key is not None and not re.fullmatch(KEY_PATTERN, key):
        raise BadInputError("must be 1 to 255 printable ASCII characters", field=IDEMPOTENCY_HEADER)
    # The IETF's draft puts the key in quotation marks, and most clients do not.
    token = _key.set(key and (key.strip('"') or key))
    try:
        yield
    finally:
        _key.reset(token)

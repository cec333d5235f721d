"""Find the key that a call was sent with."""

import time

from pecia.services.gateway.keys.records import (
    TRUSTED_SECONDS,
    digest_of,
    has_keys,
    key_where,
    usable,
)
from pecia.shared.contracts.keys import ApiKey
from pecia.shared.errors import UnauthenticatedError
from pecia.shared.store.database import Store
from pecia.shared.store.tables.access import api_keys


class Keyring:
    """`authorization` is the header's value. A server without keys gives None as the key."""

    def __init__(self, store: Store, *, required: bool) -> None:
        self._store = store
        self._required = required
        # Only what let a call in is kept, so strangers cannot fill it.
        self._read: dict[bytes, tuple[float, ApiKey | None]] = {}

    def recall(self, authorization: str | None) -> ApiKey | None:
        """Answer without waiting for the store, or raise `KeyError`."""
        when, key = self._read[_digest(authorization)]
        if time.monotonic() - when > TRUSTED_SECONDS:
            raise KeyError
        return key and usable(key)

    def check(self, authorization: str | None) -> ApiKey | None:
        try:
            return self.recall(authorization)
        except KeyError:
            when, digest, key = time.monotonic(), _digest(authorization), None
        if digest:
            with self._store.read() as connection:
                key = usable(key_where(connection, api_keys.c.digest == digest))
        elif self._is_closed():
            raise UnauthenticatedError(
                "this server needs a key. Send `Authorization: Bearer KEY`, or set PECIA_KEY"
            )
        self._read[digest] = when, key
        return key

    def _is_closed(self) -> bool:
        if not self._required:
            with self._store.read() as connection:
                self._required = has_keys(connection)
        return self._required


def _digest(authorization: str | None) -> bytes:
    """Empty without a bearer key. A proxy in front may have asked for a password of its own."""
    scheme, _, secret = (authorization or "").partition(" ")
    return digest_of(secret.strip()) if scheme.lower() == "bearer" else b""

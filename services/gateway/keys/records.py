"""Keys as the store holds them."""

import hashlib
from typing import Any

import sqlalchemy as sa

from pecia.shared.caller import Caller
from pecia.shared.contracts.keys import ApiKey
from pecia.shared.errors import UnauthenticatedError
from pecia.shared.store.schema import now
from pecia.shared.store.tables.access import api_keys

# How long a gateway trusts what it has read about a key. Revoking one waits this long.
TRUSTED_SECONDS = 0.2


def digest_of(secret: str) -> bytes:
    """A secret is 256 random bits, so a slow or salted hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def key_from(row: Any) -> ApiKey:
    return ApiKey.model_validate(row, from_attributes=True)


def key_where(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> ApiKey | None:
    row = connection.execute(sa.select(api_keys).where(condition).limit(1)).first()
    return None if row is None else key_from(row)


def has_keys(connection: sa.Connection) -> bool:
    """Revoked and expired keys count, or losing the last one would open the server to all."""
    return connection.scalar(sa.select(api_keys.c.number).limit(1)) is not None


def usable(key: ApiKey | None) -> ApiKey:
    if key is None:
        raise UnauthenticatedError("this server has no such key")
    if key.revoked:
        raise UnauthenticatedError("this key has been revoked")
    if key.expires and key.expires <= now():
        raise UnauthenticatedError(f"this key expired at {key.expires}")
    return key


def caller_with(key: ApiKey | None, request_id: str | None = None) -> Caller:
    if key is None:
        return Caller(request_id)
    return Caller(request_id, key.id, tuple(key.collections) or None)

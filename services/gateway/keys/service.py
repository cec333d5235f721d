"""The operations on keys. An admin of some collections manages only keys within those."""

import secrets
import time
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from pecia.services.gateway.keys.records import (
    TRUSTED_SECONDS,
    digest_of,
    has_keys,
    key_from,
    key_where,
)
from pecia.shared.caller import caller
from pecia.shared.context import Context
from pecia.shared.contracts import keys as api
from pecia.shared.errors import ForbiddenError, NotFoundError
from pecia.shared.store.paging import page
from pecia.shared.store.schema import now, timestamp
from pecia.shared.store.tables.access import api_keys

_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days"}


def create_key(context: Context, request: api.CreateKeyRequest) -> api.NewKey:
    if not _within_reach(request.collection):
        raise ForbiddenError("name only collections that this key may use", field="collection")
    key = api.ApiKey(
        id=secrets.token_hex(6),
        name=request.name,
        scope=request.scope,
        collections=sorted(set(request.collection)),
        rate=request.rate,
        created=now(),
        expires=request.expires_in and _after(request.expires_in),
    )
    secret = f"pecia_{key.id}_{secrets.token_hex(32)}"
    with context.store.write() as connection:
        if not has_keys(connection):
            context.store.after_commit(_wait_for_gateways)
        connection.execute(api_keys.insert(), key.model_dump() | {"digest": digest_of(secret)})
    return api.NewKey(**key.model_dump(), secret=secret)


def get_access(context: Context, request: api.AccessRequest) -> api.Access:
    with context.store.read() as connection:
        key = key_where(connection, api_keys.c.id == caller().key)
    return api.Access(scope=key.scope if key else "admin")


def list_keys(context: Context, request: api.ListKeysRequest) -> api.KeyPage:
    with context.store.read() as connection:
        rows, token = page(connection, sa.select(api_keys), [api_keys.c.number], request)
    found = [key_from(row) for row in rows if _within_reach(row.collections)]
    return api.KeyPage(keys=found, next_page_token=token)


def revoke_key(context: Context, request: api.KeyRequest) -> api.ApiKey:
    named = api_keys.c.id == request.id
    with context.store.write() as connection:
        key = key_where(connection, named)
        if key is None or not _within_reach(key.collections):
            raise NotFoundError(f"there is no key {request.id!r}", field="id")
        key.revoked = key.revoked or now()
        connection.execute(api_keys.update().where(named).values(revoked=key.revoked))
        context.store.after_commit(_wait_for_gateways)
    return key


def _within_reach(collections: list[str]) -> bool:
    own = caller().collections
    return own is None or (bool(collections) and set(collections) <= set(own))


def _after(period: str) -> str:
    return timestamp(datetime.now(UTC) + timedelta(**{_UNITS[period[-1]]: int(period[:-1])}))


def _wait_for_gateways() -> None:
    time.sleep(TRUSTED_SECONDS)

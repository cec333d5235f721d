"""The operations on webhooks. Each belongs to the key that made it."""

import base64
import secrets
from typing import Any

import sqlalchemy as sa

from pecia.services.gateway.keys.records import key_where
from pecia.services.gateway.webhooks.hosts import allowed_url
from pecia.shared.caller import caller
from pecia.shared.context import Context
from pecia.shared.contracts import webhooks as api
from pecia.shared.contracts.jobs import Deleted
from pecia.shared.errors import ConflictError, NotFoundError
from pecia.shared.store.collections import collection_named
from pecia.shared.store.paging import page
from pecia.shared.store.schema import now
from pecia.shared.store.tables.access import api_keys, deliveries, webhooks
from pecia.shared.store.tables.documents import collections

# Every job's end writes a row for each.
MAX_WEBHOOKS_OF_A_KEY = 100

_PENDING = sa.select(sa.func.count()).where(deliveries.c.webhook == webhooks.c.number)
_WEBHOOKS = sa.select(
    webhooks, collections.c.name, _PENDING.scalar_subquery().label("pending")
).select_from(webhooks.outerjoin(collections))


def create_webhook(context: Context, request: api.CreateWebhookRequest) -> api.NewWebhook:
    row: dict[str, Any] = {
        "id": secrets.token_hex(6),
        "owner": caller().key,
        "url": str(allowed_url(request.url, context.settings.webhook_hosts)),
        "secret": f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}",
        "created": now(),
    }
    with context.store.write() as connection:
        held = sa.select(sa.func.count()).where(webhooks.c.owner == caller().key)
        if connection.execute(held).scalar_one() >= MAX_WEBHOOKS_OF_A_KEY:
            raise ConflictError(f"a key may have {MAX_WEBHOOKS_OF_A_KEY} webhooks. Delete one")
        if request.collection is not None:
            row["collection"] = collection_named(connection, request.collection, lock=True).key
        connection.execute(webhooks.insert(), row)
        stored = connection.execute(_WEBHOOKS.where(webhooks.c.id == row["id"])).one()
    return api.NewWebhook(**_described(stored).model_dump(), secret=stored.secret)


def list_webhooks(context: Context, request: api.ListWebhooksRequest) -> api.WebhookPage:
    with context.store.read() as connection:
        query = _WEBHOOKS.where(_visible(connection))
        rows, token = page(connection, query, [webhooks.c.number], request)
    return api.WebhookPage(webhooks=list(map(_described, rows)), next_page_token=token)


def delete_webhook(context: Context, request: api.WebhookRequest) -> Deleted:
    with context.store.write() as connection:
        deletion = webhooks.delete().where(webhooks.c.id == request.id, _visible(connection))
        if not connection.execute(deletion).rowcount:
            raise NotFoundError(f"there is no webhook {request.id!r}", field="id")
        context.store.after_commit(context.store.scrub)
    return Deleted()


def _visible(connection: sa.Connection) -> sa.ColumnElement[bool]:
    """A URL may hold a token, so only an admin of the whole store sees those of others."""
    key = key_where(connection, api_keys.c.id == caller().key)
    if key is None or (key.scope == "admin" and not key.collections):
        return sa.true()
    return webhooks.c.owner == key.id


def _described(row: Any) -> api.Webhook:
    return api.Webhook.model_validate({**row._mapping, "collection": row.name}, extra="ignore")

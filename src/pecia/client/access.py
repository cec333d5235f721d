"""Calls for keys and webhooks."""

from pecia.client.base import BaseClient, Call, Each
from pecia.shared.contracts import keys, webhooks


class AccessCalls(BaseClient):
    create_key = Call(keys.CREATE_KEY)
    get_access = Call(keys.GET_ACCESS)
    list_keys = Call(keys.LIST_KEYS)
    revoke_key = Call(keys.REVOKE_KEY)
    each_key = Each(keys.LIST_KEYS, lambda page: page.keys)

    create_webhook = Call(webhooks.CREATE_WEBHOOK)
    list_webhooks = Call(webhooks.LIST_WEBHOOKS)
    delete_webhook = Call(webhooks.DELETE_WEBHOOK)
    each_webhook = Each(webhooks.LIST_WEBHOOKS, lambda page: page.webhooks)

"""Webhooks: a signed POST to another system whenever a job ends."""

from pydantic import Field

from pecia.shared.contracts.collections import CollectionName
from pecia.shared.contracts.jobs import Deleted
from pecia.shared.contracts.operation import Message, Operation
from pecia.shared.contracts.paging import Page, PageRequest


class Webhook(Message):
    id: str
    url: str
    collection: str | None = None
    created: str
    pending: int = Field(description="The events that have yet to be delivered.")
    last_tried: str | None = None
    last_outcome: str | None = Field(
        default=None,
        description="Such as `204` or `ConnectError`. After `410`, nothing more is sent.",
    )


class NewWebhook(Webhook):
    secret: str = Field(description="Verifies signatures, as Standard Webhooks says. Shown once.")


class CreateWebhookRequest(Message):
    url: str = Field(
        kw_only=False, max_length=2000, description="On a host that the operator has allowed."
    )
    collection: CollectionName | None = Field(
        default=None, description="Only this collection's jobs. By default, all that the key sees."
    )


class ListWebhooksRequest(PageRequest):
    pass


class WebhookPage(Page):
    webhooks: list[Webhook]


class WebhookRequest(Message):
    id: str = Field(kw_only=False, pattern="^[0-9a-f]{12}$", description="The webhook's id.")


_HERE = "gateway.webhooks"

CREATE_WEBHOOK = Operation(
    "create_webhook",
    CreateWebhookRequest,
    NewWebhook,
    handled_by=_HERE,
    route="POST /v1/webhooks",
    summary="Have each job posted to a URL when it ends.",
    status=201,
    changes=True,
    filtered=True,
)
LIST_WEBHOOKS = Operation(
    "list_webhooks",
    ListWebhooksRequest,
    WebhookPage,
    handled_by=_HERE,
    route="GET /v1/webhooks",
    summary="List webhooks, with how their last delivery went.",
    filtered=True,
)
DELETE_WEBHOOK = Operation(
    "delete_webhook",
    WebhookRequest,
    Deleted,
    handled_by=_HERE,
    route="DELETE /v1/webhooks/{id}",
    summary="Delete a webhook, and the events it has yet to be sent.",
    changes=True,
    filtered=True,
)

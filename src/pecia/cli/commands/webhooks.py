"""Have a server tell another system when jobs end."""

from collections.abc import Iterable

import click

from pecia.cli.listing import list_command, print_fields, print_table
from pecia.cli.running import plain_command
from pecia.shared.contracts import webhooks as api


def _table(found: Iterable[api.Webhook]) -> None:
    rows = ((one.id, one.url, one.collection, one.pending, one.last_outcome) for one in found)
    print_table(("id", "url", "collection", "pending", "last outcome"), rows)


command = click.Group(
    "webhooks",
    [
        plain_command("create", api.CREATE_WEBHOOK, lambda new: print_fields(new.model_dump())),
        list_command(api.LIST_WEBHOOKS, "webhooks", _table, "No webhooks."),
        plain_command("delete", api.DELETE_WEBHOOK, lambda _: click.echo("Deleted.")),
    ],
)

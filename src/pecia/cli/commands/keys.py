"""Create, list and revoke the keys to a server."""

from collections.abc import Iterable

import click

from pecia.cli.listing import list_command, print_table
from pecia.cli.running import plain_command
from pecia.cli.terminal import one_line
from pecia.shared.contracts import keys as api


def _table(found: Iterable[api.ApiKey]) -> None:
    rows = (
        (key.id, key.name, key.scope, key.collections or "(all)", key.expires, key.revoked)
        for key in found
    )
    print_table(("id", "name", "scope", "collections", "expires", "revoked"), rows)


def _show_secret(key: api.NewKey) -> None:
    reach = one_line(", ".join(key.collections)) or "all collections"
    click.echo(f"Key {key.id}: {key.scope}, for {reach}. It will not be shown again.", err=True)
    click.echo(key.secret)


command = click.Group(
    "keys",
    [
        plain_command("create", api.CREATE_KEY, _show_secret),
        list_command(api.LIST_KEYS, "keys", _table, "No keys, so a server on loopback needs none."),
        plain_command("own", api.GET_ACCESS, lambda access: click.echo(access.scope)),
        plain_command("revoke", api.REVOKE_KEY, lambda key: click.echo(f"Revoked {key.id}.")),
    ],
)

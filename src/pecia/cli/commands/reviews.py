"""List and withdraw reviews of matches."""

from collections.abc import Iterable

import click

from pecia.cli.listing import list_command, print_table
from pecia.cli.running import plain_command
from pecia.cli.stored_find import located
from pecia.shared.contracts import findings as api


def _table(found: Iterable[api.Review]) -> None:
    rows = (
        (one.id, one.decision, located(one.a), located(one.b), one.matches, one.note)
        for one in found
    )
    print_table(("id", "decision", "a", "b", "matches", "note"), rows)


command = click.Group(
    "reviews",
    [
        list_command(api.LIST_REVIEWS, "reviews", _table, "No match has been reviewed."),
        plain_command("delete", api.DELETE_REVIEW, lambda _: click.echo("Withdrawn.")),
    ],
    epilog="`pecia matches review` accepts or rejects a match.",
)

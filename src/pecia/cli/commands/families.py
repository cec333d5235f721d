"""List and export stored families, and see which series share most."""

from collections.abc import Iterable

import click

from pecia.cli.listing import download_command, list_command, print_table
from pecia.cli.running import plain_command
from pecia.cli.stored_find import NOTHING_STORED, located
from pecia.shared.contracts import findings as api
from pecia.shared.contracts.passages import Family

_OPENING_CHARACTERS = 60


def _table(found: Iterable[Family]) -> None:
    def first_copy(family: Family) -> list[object]:
        for one in family.passages:
            return [one.date, located(one), one.text[:_OPENING_CHARACTERS]]
        return [None] * 3

    rows = ((family.id, family.size, *first_copy(family)) for family in found)
    print_table(("id", "size", "date", "first copy", "opening"), rows)


def _series(found: api.SeriesPairs) -> None:
    if not found.pairs:
        click.echo("No two series share a family, or the documents have no series.", err=True)
        return
    rows = ((one.a, one.b, one.families, one.a_to_b, one.b_to_a) for one in found.pairs)
    print_table(("a", "b", "families", "a to b", "b to a"), rows)


command = click.Group(
    "families",
    [
        list_command(api.LIST_FAMILIES, "families", _table, f"No families: {NOTHING_STORED}"),
        plain_command("series", api.LIST_SERIES_PAIRS, _series),
        download_command("export", api.EXPORT_FAMILIES),
    ],
)

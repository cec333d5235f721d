"""List, correct and export stored families, and see which series share most."""

from collections.abc import Iterable

import click

from pecia.cli.listing import download_command, list_command, print_table
from pecia.cli.running import plain_command
from pecia.cli.stored_find import NOTHING_STORED, located
from pecia.shared.contracts import family_edits
from pecia.shared.contracts import findings as api
from pecia.shared.contracts.passages import Family
from pecia.shared.text.counts import counted

_OPENING_CHARACTERS = 60


def _table(found: Iterable[Family]) -> None:
    def row(family: Family) -> list[object]:
        first = [[one.date, located(one)] for one in family.passages[:1]] or [[None, None]]
        counts = family.size, family.documents, family.series, family.days
        languages = f"[{', '.join(family.languages)}] " if family.languages[1:] else ""
        opening = "[form] " * family.form + languages + family.text[:_OPENING_CHARACTERS]
        return [family.id, *counts, *first[0], opening]

    headings = "id", "size", "documents", "series", "days", "date", "first copy", "opening"
    print_table(headings, map(row, found))


def _edited(edit: family_edits.FamilyEdit) -> None:
    moved = counted(len(edit.copies), "copy", "copies")
    click.echo(f"Edit {edit.id}: {moved} of family {edit.source} now in family {edit.target}.")


def _edits(found: Iterable[family_edits.FamilyEdit]) -> None:
    rows = (
        (one.id, one.kind, one.source, one.target, len(one.copies), one.created) for one in found
    )
    print_table(("id", "kind", "from", "to", "copies", "made"), rows)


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
        plain_command("split", family_edits.SPLIT_FAMILY, _edited),
        plain_command("merge", family_edits.MERGE_FAMILIES, _edited),
        plain_command("move", family_edits.MOVE_COPIES, _edited),
        list_command(family_edits.LIST_FAMILY_EDITS, "edits", _edits, "No edits.", name="edits"),
        plain_command("undo", family_edits.UNDO_FAMILY_EDIT, lambda _: click.echo("Undone.")),
        download_command("export", api.EXPORT_FAMILIES),
    ],
)

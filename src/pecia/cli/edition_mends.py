"""The commands that mend an edition's structure, and list what there is to mend."""

from collections.abc import Iterable

import click

from pecia.cli.edition_output import show_structure_doubts
from pecia.cli.listing import list_command, print_table
from pecia.cli.running import plain_command
from pecia.shared.contracts import edition_mends as api
from pecia.shared.contracts.edition_review import Mend


def show_mends(found: Iterable[Mend]) -> None:
    rows = (
        (
            one.id,
            "unplaced" if one.word is None else one.word,
            one.action,
            " ".join(str(part) for part in (one.kind, one.level, one.language, one.text) if part),
            one.at,
        )
        for one in found
    )
    print_table(("id", "word", "action", "to", "at"), rows)


def _show_notes(found: Iterable[api.Note]) -> None:
    rows = ((one.id, one.number, one.word, one.text) for one in found)
    print_table(("id", "note", "after word", "text"), rows)


def _show_pages(found: Iterable[api.PageBreak]) -> None:
    print_table(("word", "number", "scan"), ((one.word, one.label, one.page) for one in found))


COMMANDS = [
    plain_command("mend", api.MEND_EDITION, lambda made: show_mends([made])),
    list_command(api.LIST_MENDS, "mends", show_mends, "No mends.", "mends"),
    plain_command("unmend", api.DELETE_MEND, lambda _: click.echo("Taken back.")),
    list_command(
        api.LIST_STRUCTURE_DOUBTS,
        "doubts",
        show_structure_doubts,
        "Nothing in the structure is in doubt.",
        "structure-doubts",
    ),
    list_command(api.LIST_NOTES, "notes", _show_notes, "No notes.", "notes"),
    list_command(api.LIST_PAGES, "pages", _show_pages, "No page numbers were found.", "pages"),
]

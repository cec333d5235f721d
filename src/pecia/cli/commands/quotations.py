"""List, count and export what `find --collection --against` has stored."""

from collections.abc import Iterable

import click

from pecia.cli.listing import download_command, list_command, print_table
from pecia.cli.running import plain_command
from pecia.shared.contracts import stored_quotations as api
from pecia.shared.contracts.quotations import PassageIndex, Quotation

_NOTHING = "No quotations: none was found, or none passes the filters."
_SHOWN = 70


def _opening(text: str) -> str:
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}…"


def _quotations(found: Iterable[Quotation]) -> None:
    rows = (
        (one.citation, one.date, one.sources[0].citation, len(one.sources) - 1, _opening(one.text))
        for one in found
    )
    print_table(("quoted in", "date", "source", "parallels", ""), rows)


def _index(index: PassageIndex) -> None:
    if not index.quotations:
        click.echo(_NOTHING, err=True)
        return
    rows = (
        (one.citation, one.quotations, one.parallels, len(one.documents), _opening(one.text))
        for one in index.passages
    )
    print_table(("passage", "quotations", "parallels", "documents", ""), rows)


def _references(reply: api.References) -> None:
    rows = ((one.against, one.quotations, one.pending, one.last_run) for one in reply.references)
    print_table(("against", "quotations", "pending", "last run"), rows)


command = click.Group(
    "quotations",
    [
        list_command(api.LIST_QUOTATIONS, "quotations", _quotations, _NOTHING),
        plain_command("index", api.GET_PASSAGE_INDEX, _index),
        download_command("export", api.EXPORT_QUOTATIONS),
        plain_command("references", api.LIST_REFERENCES, _references),
        plain_command("delete", api.DELETE_QUOTATIONS, lambda _: click.echo("Deleted.")),
    ],
)

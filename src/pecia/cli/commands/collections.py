"""List, create and delete collections."""

from collections.abc import Iterable
from typing import Any

import click

from pecia.cli.dependents import show_dependents, show_touched, touched_by
from pecia.cli.listing import list_command, print_fields, print_table
from pecia.cli.options import request_options
from pecia.cli.running import Run, plain_command, print_json, runs
from pecia.shared.contracts import collections as api
from pecia.shared.text.counts import counted


def _table(found: Iterable[api.Collection]) -> None:
    rows = ((one.name, one.documents, one.characters, one.description) for one in found)
    print_table(("name", "documents", "characters", "description"), rows)


def _show(collection: api.Collection) -> None:
    print_fields({"name": collection.name} | collection.model_dump())


@click.command("delete", help=api.DELETE_COLLECTION.summary)
@request_options(api.DeleteCollectionRequest)
@click.option("--yes", is_flag=True, help="Do not ask first. Hand-made work still needs --force.")
@runs
def _delete(run: Run, /, collection: str, yes: bool, **fields: Any) -> None:
    held = run.client.get_collection(collection).documents
    found = [] if yes else run.client.list_dependents(collection).dependents
    if (held or found) and not yes:
        show_dependents(found, "Hand-made work depends on it:", err=True)
        question = f"Delete {collection} and its {counted(held, 'document')} for good?"
        click.confirm(question, abort=True, err=True)
        fields["force"] = fields["force"] or bool(found)
    job = run.client.wait(run.call(api.DELETE_COLLECTION, collection=collection, **fields))
    if run.as_json:
        print_json([job])
    else:
        click.echo(f"Deleted {collection}.")
        show_touched(touched_by(job))


def _show_dependents(reply: api.Dependents) -> None:
    show_dependents(reply.dependents, "This hand-made work would be touched:")
    if not reply.dependents:
        click.echo("No hand-made work would be touched.")


command = click.Group(
    "collections",
    [
        list_command(
            api.LIST_COLLECTIONS,
            "collections",
            _table,
            "No collections yet. `pecia add` makes one.",
        ),
        plain_command("create", api.CREATE_COLLECTION, _show),
        plain_command("show", api.GET_COLLECTION, _show),
        plain_command("update", api.UPDATE_COLLECTION, _show),
        plain_command("dependents", api.LIST_DEPENDENTS, _show_dependents),
        _delete,
    ],
)

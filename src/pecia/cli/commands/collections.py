"""List, create and delete collections."""

from collections.abc import Iterable

import click

from pecia.cli.listing import list_command, print_fields, print_table
from pecia.cli.running import Run, plain_command, print_json, runs
from pecia.shared.contracts import collections as api


def _table(found: Iterable[api.Collection]) -> None:
    rows = ((one.name, one.documents, one.characters, one.description) for one in found)
    print_table(("name", "documents", "characters", "description"), rows)


def _show(collection: api.Collection) -> None:
    print_fields({"name": collection.name} | collection.model_dump())


@click.command("delete", help=api.DELETE_COLLECTION.summary)
@click.argument("collection")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@runs
def _delete(run: Run, /, collection: str, yes: bool) -> None:
    held = run.client.get_collection(collection).documents
    if held and not yes:
        question = f"Delete {collection} and its {held:,} document{'s' * (held != 1)} for good?"
        click.confirm(question, abort=True, err=True)
    job = run.client.wait(run.client.delete_collection(collection))
    print_json([job]) if run.as_json else click.echo(f"Deleted {collection}.")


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
        _delete,
    ],
)

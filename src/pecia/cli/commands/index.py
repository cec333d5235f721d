"""Describe or merge a collection's index, or index it for meaning."""

from typing import Any

import click

from pecia.cli.listing import print_fields
from pecia.cli.options import request_options
from pecia.cli.running import Run, model_option, plain_command, print_json, runs
from pecia.shared.contracts.collections import CollectionRequest, IndexRequest
from pecia.shared.contracts.indexes import (
    DELETE_MEANING_INDEX,
    GET_INDEX,
    INDEX_MEANING,
    MERGE_INDEX,
    IndexState,
)


def _show(state: IndexState) -> None:
    meaning = {f"meaning_{name}": value for name, value in state.meaning or ()}
    print_fields(state.model_dump(exclude={"meaning"}) | meaning)


@click.command("merge", help=MERGE_INDEX.summary)
@request_options(IndexRequest)
@runs
def _merge(run: Run, /, **fields: Any) -> None:
    job = run.wait(run.call(MERGE_INDEX, **fields))
    print_json([job]) if run.as_json else _show(IndexState.model_validate(job.summary))


@click.command("meaning", help=INDEX_MEANING.summary)
@request_options(CollectionRequest)
@click.option("--delete", is_flag=True, help="Delete that index instead. The documents stay.")
@model_option
@runs
def _meaning(run: Run, /, collection: str, delete: bool) -> None:
    if delete:
        state = run.call(DELETE_MEANING_INDEX, collection=collection)
        print_json([state]) if run.as_json else click.echo("Deleted.")
    else:
        job = run.wait(run.call(INDEX_MEANING, collection=collection))
        print_json([job]) if run.as_json else print_fields(job.summary)


command = click.Group("index", [plain_command("show", GET_INDEX, _show), _merge, _meaning])

"""Describe or merge a collection's index."""

import click

from pecia.cli.listing import print_fields
from pecia.cli.running import Run, plain_command, print_json, runs
from pecia.shared.contracts.indexes import GET_INDEX, MERGE_INDEX


@click.command("merge", help=MERGE_INDEX.summary)
@click.argument("collection")
@runs
def _merge(run: Run, /, collection: str) -> None:
    job = run.wait(run.call(MERGE_INDEX, collection=collection))
    print_json([job]) if run.as_json else print_fields(job.summary)


command = click.Group(
    "index",
    [plain_command("show", GET_INDEX, lambda state: print_fields(dict(state))), _merge],
)

"""Describe or merge a collection's index."""

from typing import Any

import click

from pecia.cli.listing import print_fields
from pecia.cli.options import request_options
from pecia.cli.running import Run, plain_command, print_json, runs
from pecia.shared.contracts.collections import IndexRequest
from pecia.shared.contracts.indexes import GET_INDEX, MERGE_INDEX


@click.command("merge", help=MERGE_INDEX.summary)
@request_options(IndexRequest)
@runs
def _merge(run: Run, /, **fields: Any) -> None:
    job = run.wait(run.call(MERGE_INDEX, **fields))
    print_json([job]) if run.as_json else print_fields(job.summary)


command = click.Group(
    "index",
    [plain_command("show", GET_INDEX, lambda state: print_fields(dict(state))), _merge],
)

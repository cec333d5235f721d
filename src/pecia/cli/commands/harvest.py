"""Harvest a repository over OAI-PMH into a collection."""

from typing import Any

import click

from pecia.cli.dependents import show_touched
from pecia.cli.options import given, request_options
from pecia.cli.progress import showing_progress
from pecia.cli.running import Run, print_json, runs
from pecia.harvest.harvester import Harvested, HarvestRequest, harvest
from pecia.shared.contracts.operation import checked


@click.command("harvest")
@request_options(HarvestRequest)
@runs
def command(run: Run, /, **fields: Any) -> None:
    """Harvest a repository over OAI-PMH into a collection.

    Run it again to go on after an interruption, or to fetch what has changed since.
    """
    done = Harvested()
    try:
        with showing_progress():
            harvest(run.client, checked(HarvestRequest, given(fields)), done)
    except BaseException:
        show_touched(done.dependents, err=True)
        raise
    if run.as_json:
        print_json([done])
    elif not done.stored and not done.deleted:
        reason = f"Nothing has changed since {done.since}." if done.since else None
        click.echo(reason or "The repository lists no records. Check --set, --since and --until.")
    else:
        click.echo(f"Records stored: {done.stored:,}. Deleted: {done.deleted:,}.")
        if done.without_file:
            click.echo(f"With no file to read, so with their own text: {done.without_file:,}.")
        if done.kept_text:
            click.echo(f"Left with their stored text, which is fuller: {done.kept_text:,}.")
        show_touched(done.dependents)

"""Harvest a repository over OAI-PMH into a collection."""

from typing import Any

import click

from pecia.cli.dependents import show_touched
from pecia.cli.options import given, request_options
from pecia.cli.progress import showing_progress
from pecia.cli.running import Run, print_json, runs
from pecia.cli.terminal import one_line
from pecia.harvest.harvester import harvest
from pecia.harvest.request import Harvested, HarvestRequest
from pecia.harvest.shortfalls import IN_WORDS, Shortfall
from pecia.shared.contracts.operation import checked

_RECORDS_SHOWN = 5


@click.command("harvest")
@request_options(HarvestRequest)
@runs
def command(run: Run, /, **fields: Any) -> None:
    """Harvest a repository over OAI-PMH into a collection.

    Run it again to go on after an interruption, or to fetch what has changed since.
    """
    request, done = checked(HarvestRequest, given(fields)), Harvested()
    try:
        with showing_progress():
            harvest(run.client, request, done)
    except BaseException:
        _show_checks(done, err=True)
        show_touched(done.dependents, err=True)
        raise
    if run.as_json:
        print_json([done])
        return
    _show_changes(done)
    if request.files and done.records:
        where = f" in this {done.platform} repository" if done.platform else ""
        click.echo(f"With a full text: {done.full_texts:,} of {done.records:,} records{where}.")
    _show_shortfalls(done.shortfalls)
    if done.unlisted:
        click.echo(f"No longer listed, but left in the collection: {len(done.unlisted):,}.")
        _show_some(done.unlisted)
    _show_checks(done)
    show_touched(done.dependents)


def _show_checks(done: Harvested, *, err: bool = False) -> None:
    if done.checked:
        click.echo(f"Checked: {done.checked:,}. To review: {len(done.to_review):,}.", err=err)
    for check in done.to_review:
        click.echo(one_line(f"{check.deposit}: {check.verdict}, kept as {check.id}."), err=err)


def _show_changes(done: Harvested) -> None:
    if done.stored or done.deleted or (done.records and not done.since):
        click.echo(f"Records stored: {done.stored:,}. Deleted: {done.deleted:,}.")
    elif done.since:
        click.echo(f"Nothing has changed since {done.since}.")
    else:
        click.echo("The repository lists no records. Check --set, --since and --until.")
    if done.kept_text:
        click.echo(f"Left with their stored text, which is fuller: {done.kept_text:,}.")


def _show_shortfalls(shortfalls: list[Shortfall]) -> None:
    for reason, words in IN_WORDS.items():
        if alike := [one for one in shortfalls if one.reason == reason]:
            again = alike[0].awaits_file or reason == "broken record"
            partial = sum(one.partial for one in alike)
            click.echo(
                f"For {len(alike):,}, {words}."
                + f" Of these, {partial:,} have a file's text all the same." * bool(partial)
                + " The next harvest tries again." * again
            )
            _show_some([f"{one.id}: {one.detail}".strip(": ") for one in alike])


def _show_some(lines: list[str]) -> None:
    for line in lines[:_RECORDS_SHOWN]:
        click.echo(f"  {one_line(line)}")
    if more := len(lines[_RECORDS_SHOWN:]):
        click.echo(f"  and {more:,} more, which --json lists")

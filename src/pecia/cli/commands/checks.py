"""List, review and delete the checks that were kept."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from pecia.cli.deposits import report_path, show_report
from pecia.cli.listing import list_command, print_table
from pecia.cli.options import request_options
from pecia.cli.running import Run, plain_command, print_json, runs
from pecia.cli.terminal import one_line
from pecia.shared.contracts import kept_checks as api
from pecia.shared.writers.output import atomic_output


def _table(found: Iterable[api.KeptCheck]) -> None:
    rows = (
        (one.id, one.created[:10], one.verdict, f"{one.coverage:.1%}", one.dismissals, one.deposit)
        for one in found
    )
    print_table(("id", "checked", "verdict", "shared", "dismissals", "deposit"), rows)


def _outcome(kept: api.KeptCheck) -> None:
    click.echo(one_line(f"{kept.deposit}: {kept.verdict}, {kept.coverage:.1%} shared."))


@click.command("report", help=api.EXPORT_KEPT_CHECK.summary)
@request_options(api.KeptCheckRequest)
@click.option("--out", required=True, callback=report_path, metavar="FILE.html")
@runs
def _report(run: Run, /, out: Path, **fields: Any) -> None:
    with run.stream(api.EXPORT_KEPT_CHECK, **fields) as file, atomic_output(out) as stream:
        file.write(stream)


@click.command("announce", help=api.ANNOUNCE_CHECK.summary)
@request_options(api.KeptCheckRequest)
@runs
def _announce(run: Run, /, **fields: Any) -> None:
    job = run.wait(run.call(api.ANNOUNCE_CHECK, **fields))
    print_json([job]) if run.as_json else click.echo("Queued for the webhooks.")


command = click.Group(
    "checks",
    [
        list_command(api.LIST_KEPT_CHECKS, "checks", _table, "No such check is kept."),
        plain_command("show", api.GET_KEPT_CHECK, show_report),
        _report,
        plain_command("dismiss", api.DISMISS, _outcome),
        plain_command("restore", api.DELETE_DISMISSAL, _outcome),
        _announce,
        plain_command("delete", api.DELETE_KEPT_CHECK, lambda _: click.echo("Deleted.")),
    ],
    epilog="`pecia check --keep` keeps a check.",
)

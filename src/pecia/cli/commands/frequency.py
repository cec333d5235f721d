"""Count a phrase year by year."""

from dataclasses import astuple

from pecia.cli.listing import print_table
from pecia.cli.rankings import print_notes
from pecia.cli.running import plain_command
from pecia.shared.contracts.search import FREQUENCY, Frequencies

_HEADINGS = ("year", "count", "in documents", "of", "letters", "per million letters")


def _show(reply: Frequencies) -> None:
    years = [(str(row.year or "undated"), *astuple(row)[1:]) for row in reply.years]
    periods = [
        (f"{row.first_year or '..'}/{row.last_year or '..'}", *astuple(row)[2:])
        for row in reply.periods
    ]
    print_table(_HEADINGS, years + periods)
    print_notes(reply)


command = plain_command("frequency", FREQUENCY, _show)

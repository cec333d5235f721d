"""Count a phrase by year, month or day."""

from dataclasses import astuple

from pecia.cli.listing import print_table
from pecia.cli.rankings import print_notes
from pecia.cli.running import plain_command
from pecia.shared.contracts.search import FREQUENCY, Frequencies

_HEADINGS = ("date", "count", "in documents", "of", "letters", "per million letters")


def _show(reply: Frequencies) -> None:
    years = [(row.date or "undated", *astuple(row)[1:-1]) for row in reply.years]
    periods = [(row.date, *astuple(row)[2:-1]) for row in reply.periods]
    print_table(_HEADINGS, years + periods)
    print_notes(reply)


command = plain_command("frequency", FREQUENCY, _show)

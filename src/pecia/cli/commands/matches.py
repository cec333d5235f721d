"""List, review and export the matches that `find --collection` has stored."""

from collections.abc import Iterable

import click

from pecia.cli.listing import download_command, list_command, print_fields, print_table
from pecia.cli.running import plain_command
from pecia.cli.stored_find import NOTHING_STORED, located
from pecia.shared.contracts import findings as api
from pecia.shared.text.language_names import rendering


def _table(found: Iterable[api.StoredMatch]) -> None:
    rows = (
        (
            one.id,
            located(one.a),
            located(one.b),
            one.similarity,
            one.family,
            one.review,
            _about(one),
        )
        for one in found
    )
    print_table(("id", "a", "b", "similarity", "family", "review", ""), rows)


def _about(match: api.StoredMatch) -> str:
    how = f"[{rendering(match.a_language, match.b_language)}] " * (match.by == "meaning")
    return (how + (match.a_text or "")).rstrip()


def _reviewed(review: api.Review) -> None:
    click.echo(f"Review {review.id}: {review.decision}.")


def _state(state: api.FindState) -> None:
    options = state.options.model_dump(exclude_defaults=True) if state.options else {}
    runs = state.model_dump(exclude={"summary", "options"})
    print_fields(state.summary.model_dump() | runs | options)


command = click.Group(
    "matches",
    [
        list_command(api.LIST_MATCHES, "matches", _table, f"No matches: {NOTHING_STORED}"),
        plain_command("review", api.REVIEW_MATCH, _reviewed),
        download_command("export", api.EXPORT_MATCHES),
        plain_command("state", api.GET_FIND_STATE, _state),
    ],
)

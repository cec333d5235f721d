"""Give a text's n-gram counts and probabilities."""

import click

from pecia.cli.listing import print_fields, print_table
from pecia.cli.rankings import print_notes
from pecia.cli.running import plain_command
from pecia.shared.contracts.search import NGRAMS, Ngram, NgramCounts

_CONTINUATIONS_SHOWN = 10


def _show(reply: NgramCounts) -> None:
    following = [f"{one.letter} {one.count}" for one in reply.continuations[:_CONTINUATIONS_SHOWN]]
    totals = reply.model_dump(exclude={"ngrams", "note", "unindexed"})
    print_fields(totals | {"continuations": following})
    click.echo()
    headings = ["n-gram", "count", "probability"]
    if reply.document_count is not None:
        headings += ["in the document", "probability"]
    print_table(headings, (_row(one)[: len(headings)] for one in reply.ngrams))
    print_notes(reply)


def _row(one: Ngram) -> tuple[object, ...]:
    own = f"{one.document_probability or 0:.6f}"
    return one.ngram, one.count, f"{one.probability:.6f}", one.document_count, own


command = plain_command("ngrams", NGRAMS, _show)

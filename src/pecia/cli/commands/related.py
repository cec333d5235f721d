"""Find the documents most like a stored one, or like a file."""

from typing import Any

import click

from pecia.cli.corpus import reading_options
from pecia.cli.options import request_options
from pecia.cli.rankings import heading, print_rankings, read_queries, shared_line
from pecia.cli.running import Run, runs
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.related import RELATED, RELATED_TO_TEXT, RelatedHit
from pecia.shared.readers.corpus import read_document
from pecia.shared.text.language_names import rendering


@click.command("related")
@click.argument("collection")
@click.argument("id", required=False)
@click.option(
    "--queries",
    type=click.Path(allow_dash=True),
    help="JSON Lines or a table, with the `id` of a stored document in each row.",
)
@click.option(
    "--file", type=click.Path(allow_dash=True), help="A text that is not stored, in place of ID."
)
@request_options(RELATED.request, without=["collection", "document"])
@reading_options
@runs
def command(
    run: Run,
    /,
    id: str | None,
    queries: str | None,
    file: str | None,
    reading: ReadOptions,
    **fields: Any,
) -> None:
    if [id, queries, file].count(None) != 2:
        raise click.UsageError("Give one of ID, --queries and --file.")
    if file:
        document = read_document(file, reading)
        print_rankings(run, RELATED_TO_TEXT, fields, "text", [(document.id, document.text)], _show)
    else:
        asked = read_queries(queries, reading, with_texts=False) if queries else [(id or "",) * 2]
        print_rankings(run, RELATED, fields, "document", asked, _show)


def _show(hit: RelatedHit) -> None:
    how = f"1 − √JSD {hit.jsd_similarity:.3f}"
    if hit.by == "meaning":
        first = hit.passages[:1]
        how = rendering(first[0].a_language, first[0].b_language) if first else "by meaning"
    click.echo(f"{hit.score:.3f}  {heading(hit)}  ({how})")
    for one in hit.passages:
        click.echo(f"       {shared_line(one, one.excerpt)}")

"""What the commands that ask an index share: files of queries, headings and notes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import click

from pecia.cli.options import given
from pecia.cli.progress import showing_progress
from pecia.cli.running import Run, print_json
from pecia.cli.terminal import one_line
from pecia.shared.compute.parallel import parallel_map, thread_count
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.operation import AnyOperation, checked
from pecia.shared.contracts.passages import Match, Span
from pecia.shared.contracts.related import SharedPassage
from pecia.shared.contracts.search import IndexReply
from pecia.shared.errors import BadInputError, NotFoundError

# Queries answered for each thread before their rankings are printed.
_AT_ONCE = 16
# Characters shown of a shared passage.
_OPENING = 60


def read_queries(file: str, reading: ReadOptions, *, with_texts: bool) -> list[tuple[str, str]]:
    """Each query's id, and its text or that id again."""
    from pecia.shared.readers.records import read_records

    name = reading.id_column or "id"
    asked = reading.text_column if with_texts else name
    records = read_records(file, {asked, reading.id_column or asked}, options=reading)
    # An empty row gets an empty ranking, and does not stop the others.
    if queries := [(record[name], record[asked] or " " * with_texts) for record in records]:
        return queries
    raise BadInputError(f"{file} has no queries.")


def print_rankings(
    run: Run,
    operation: AnyOperation,
    fields: dict[str, Any],
    field: str,
    queries: Sequence[tuple[str, str]],
    show: Callable[[Any], None],
) -> None:
    """Call the operation with each query in its `field`. `show` prints a hit for people."""

    def ask(query: tuple[str, str]) -> Any:
        try:
            request = checked(operation.request, given(fields) | {field: query[1]})
            return run.transport.call(operation, request)
        except (BadInputError, NotFoundError) as error:
            if len(queries) > 1 and error.field == field:
                raise BadInputError(f"query {query[0]!r}: {error}") from None
            raise

    def replies() -> Iterator[Any]:
        size = _AT_ONCE * thread_count()
        for first in range(0, len(queries), size):
            with showing_progress():
                answered = parallel_map(ask, queries[first : first + size])
            yield from answered

    for (name, _), reply in zip(queries, replies(), strict=True):
        if run.as_json:
            print_json([{"id": name, **dict(reply)}])
            continue
        if len(queries) > 1:
            click.secho(f"Query {one_line(name)}", underline=True)
        for hit in reply.hits:
            show(hit)
        print_notes(reply)


def heading(hit: Any) -> str:
    """A document's id, with its title and date if it has them."""
    described = [one_line(one) for one in (hit.title, hit.date) if one]
    return "  ".join([click.style(one_line(hit.document), bold=True), *described])


def shared_line(match: Match | SharedPassage, text: str) -> str:
    """Where a passage lies in the text asked about and in a stored one, and how it begins."""
    opening = one_line(text[:_OPENING]) + "…" * (len(text) > _OPENING)
    return f"{_where(match.a)} = {_where(match.b)}, {match.similarity:.0%} alike: {opening}"


def _where(span: Span) -> str:
    pages = [one_line(place.label or str(place.page)) for place in span.places]
    on = f" (p. {'–'.join(dict.fromkeys([pages[0], pages[-1]]))})" if pages else ""
    return f"{span.start}–{span.end}{on}"


def print_notes(reply: IndexReply) -> None:
    if reply.note:
        click.echo(reply.note, err=True)
    elif reply.unindexed:
        click.echo(f"{reply.unindexed:,} documents are still being indexed.", err=True)

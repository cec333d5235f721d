"""Keep the places of stored decisions, in the columns that `_place_columns` gives a table."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from pecia.services.consensus.anchoring.carrying import Decision, carried
from pecia.services.consensus.anchoring.places import Anchor, Place
from pecia.services.consensus.anchoring.relocation import Relocation
from pecia.shared.store.tables.editions import edition_corrections, edition_mends


class _Placed(NamedTuple):
    """A table of decisions, with the columns `id` and `edition`.

    wordings   other forms that a row's words may take in another build
    group      rows of one group never share a letter
    """

    table: sa.Table
    wordings: Callable[[Any], Sequence[str]]
    group: Callable[[Any], Hashable]


_TABLES = [
    _Placed(edition_corrections, lambda row: (row.was, row.text), lambda row: row.replaced_by),
    _Placed(edition_mends, lambda row: (), lambda row: row.id),
]


def place_of(row: Any) -> Place:
    start, stop, _ = row.edges or (0, None, 0)
    return Place(row.word, row.word + row.words, start, stop)


def rank_of(row: Any) -> int:
    return int(row.edges[2]) if row.edges else 0


def carry_decisions(
    connection: sa.Connection, edition: int, old: Sequence[str], new: Sequence[str]
) -> None:
    """Move them from the words of one build to those of the next."""
    relocation = None
    for table, wordings, group in _TABLES:
        groups: dict[Hashable, dict[int, Decision]] = defaultdict(dict)
        for row in connection.execute(sa.select(table).where(table.c.edition == edition)):
            where = Anchor(*row.context) if row.word is None else place_of(row)
            groups[group(row)][row.id] = Decision(where, wordings(row), rank_of(row))
        for decisions in groups.values():
            relocation = relocation or Relocation(old, new)
            for key, decision in carried(relocation, decisions).items():
                connection.execute(table.update().where(table.c.id == key), _columns(decision))


def _columns(decision: Decision) -> dict[str, Any]:
    if isinstance(decision.where, Anchor):
        return {"word": None, "edges": None, "context": decision.where}
    first, end, start, stop = decision.where
    edges = [start, stop, decision.rank]
    return {"word": first, "words": end - first, "edges": edges, "context": None}

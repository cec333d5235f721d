"""Gather again only the families that a rerun touches.

Where a story ends depends on the stories beside it, and on those that share its text. So these
neighbours are gathered too, but only for that: they lack neighbours of their own, and stay as they
are stored. One that turns out to change with a touched family is touched too, and all begins again.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.families.edits import Edit
from pecia.services.alignment.families.fitted import NEARBY
from pecia.services.alignment.families.spans import (
    NONE,
    best_of_each,
    documents_of,
    heirs_of,
    lengths,
    on_line,
    overlapping,
)
from pecia.services.alignment.findings.run.corpus import Corpus
from pecia.services.alignment.findings.run.merging import Gathered, gathered, gathered_spans
from pecia.services.alignment.findings.run.rows import (
    FAMILY,
    ID,
    MATCH_FAMILY,
    Rows,
    sides_of,
    spans_of,
)
from pecia.services.alignment.passages.finding import Found
from pecia.shared.compute.arrays import Bools, Int64s
from pecia.shared.store.numbers import read_numbers_with
from pecia.shared.store.tables import findings as tables

# The stand-in of a neighbour that is like no stored family. No family has this id.
_UNKNOWN = 0


def regathered(
    connection: sa.Connection,
    key: int,
    corpus: Corpus,
    new: Found,
    changed: Bools,
    edits: Sequence[Edit],
    touched: Int64s,
) -> Gathered:
    """As `gathered`, for these families and all that the changed documents touch."""
    stored, serials = _Stored(connection, key), corpus.serials[changed]
    sides = on_line(corpus.serials[new.documents], new.offsets).reshape(-1, 2)
    stale = np.concatenate([stored.rows(side, serials) for side in tables.matches.c["a", "b"]])
    theirs = stored.rows(tables.copies.c.serial, serials)[:, FAMILY], stale[:, MATCH_FAMILY]
    at_matches = stored.families_at(np.concatenate([sides, *sides_of(stale).swapaxes(0, 1)]))
    touched = np.unique(np.concatenate([touched, *theirs, at_matches]))
    parts = stored.rows(tables.match_parts.c.match, stale[:, ID])
    while True:
        touched = _with_edited(stored, touched, edits)
        before = replace(_around(stored, touched, sides), match_parts=parts)
        fresh = gathered(corpus, before, new, changed, edits)
        stand_ins, reached = _outcome(stored, corpus, fresh, touched, sides)
        if np.isin(reached, touched).all():
            return replace(fresh, replaced=touched, stand_ins=stand_ins)
        touched = np.union1d(touched, reached)


class _Stored:
    """Reads rows by the values of a column, and none twice by the same."""

    def __init__(self, connection: sa.Connection, key: int) -> None:
        self._connection, self._key = connection, key
        self._read: dict[sa.Column[int], tuple[Int64s, list[Int64s]]] = {}

    def rows(self, column: sa.Column[int], values: Int64s) -> Int64s:
        known, read = self._read.get(column, (values[:0], []))
        lacking = np.setdiff1d(values, known)
        read.append(read_numbers_with(self._connection, column, self._key, lacking))
        self._read[column] = np.append(known, lacking), read
        rows = np.concatenate(read)
        return rows[np.isin(rows[:, column.table.c.keys().index(column.name) - 1], values)]

    def copies_beside(self, spans: Int64s) -> Int64s:
        """All that are in the same documents."""
        return self.rows(tables.copies.c.serial, documents_of(spans))

    def families_at(self, spans: Int64s, margin: int = 0) -> Int64s:
        copies = self.copies_beside(spans)
        wider = spans + np.array([-margin, margin])
        return np.unique(copies[overlapping(wider, spans_of(copies))[1], FAMILY])


def _with_edited(stored: _Stored, touched: Int64s, edits: Sequence[Edit]) -> Int64s:
    """An edit can be made again only with the copies on both its sides."""
    named = [np.concatenate([edit.moved, edit.anchors]) for edit in edits]
    numbers = np.repeat(np.arange(len(named)), list(map(len, named)))
    while named:
        spans, copies = np.concatenate(named), stored.rows(tables.copies.c.family, touched)
        concerned = np.isin(numbers, numbers[overlapping(spans, spans_of(copies))[0]])
        more = np.setdiff1d(stored.families_at(spans[concerned]), touched)
        if not len(more):
            break
        touched = np.append(touched, more)
    return touched


def _around(stored: _Stored, touched: Int64s, sides: Int64s) -> Rows:
    """The rows of these families and of their neighbours, without the parts of matches."""
    copies = spans_of(stored.rows(tables.copies.c.family, touched))
    matched = sides_of(stored.rows(tables.matches.c.family, touched)).reshape(-1, 2)
    links = stored.rows(tables.family_links.c.family, touched)
    near = stored.families_at(np.concatenate([copies, sides]), NEARBY)
    ids = np.unique(np.concatenate([touched, near, stored.families_at(matched), links[:, 1]]))
    matches = stored.rows(tables.matches.c.family, ids)
    return Rows(
        matches[np.argsort(matches[:, ID])],
        np.empty((0, 0), np.int64),
        stored.rows(tables.copies.c.family, ids),
        stored.rows(tables.families.c.id, ids),
        np.unique(np.concatenate([links, links[:, ::-1]]), axis=0),
    )


def _outcome(
    stored: _Stored, corpus: Corpus, fresh: Gathered, touched: Int64s, sides: Int64s
) -> tuple[Int64s, Int64s]:
    """The stand-ins, and the stored families that the others have copies of."""
    families, before = fresh.families, fresh.before
    spans, family_of = gathered_spans(corpus, families), families.of_passages()
    heirs, sources = (
        heirs_of(spans_of(before.copies), spans),
        heirs_of(spans, spans_of(before.copies)),
    )
    lived, known = np.flatnonzero(heirs != NONE), np.flatnonzero(sources != NONE)
    old = before.copies[np.append(lived, sources[known]), FAMILY]
    copies = np.append(heirs[lived], known)
    numbers = family_of[copies]

    stand_ins = np.full(len(families), _UNKNOWN)
    longest = best_of_each(numbers, lengths(spans)[copies])
    stand_ins[numbers[longest]] = old[longest]
    # Every match that is new, or leaves a touched family, needs a family to go to.
    moving = np.isin(before.matches[fresh.kept, MATCH_FAMILY], touched)
    homes = families.of_matches[np.append(moving, np.ones(len(fresh.new), np.bool_))]
    stand_ins[homes[stand_ins[homes] == _UNKNOWN]] = NONE
    stand_ins[numbers[np.isin(old, touched)]] = NONE
    stand_ins[family_of[overlapping(sides, spans)[1]]] = NONE

    own = spans[stand_ins[family_of] == NONE]
    others = stored.copies_beside(own)
    sources = heirs_of(own, spans_of(others))
    reached = old[stand_ins[numbers] == NONE], others[sources[sources != NONE], FAMILY]
    return stand_ins, np.union1d(*reached)

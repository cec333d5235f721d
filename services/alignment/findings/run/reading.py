"""A collection's stored rows, and the same as `find` on its files would give them."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import groupby
from typing import Any

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.families.edits import Edit
from pecia.services.alignment.families.gathering import Families
from pecia.services.alignment.families.spans import NONE, on_line, paired, unpaired
from pecia.services.alignment.findings.records import stored_summary
from pecia.services.alignment.findings.run.merging import (
    COPY,
    COPY_LANGUAGE,
    COPY_PART,
    EDITED,
    FAMILY,
    ID,
    MATCH_FAMILY,
    SERIAL,
    Rows,
    found_in,
    places_by_serial,
)
from pecia.services.alignment.findings.run.texts import rebuilt_texts
from pecia.services.alignment.findings.runs import last_run
from pecia.services.alignment.passages.finding import Found, time_order
from pecia.services.alignment.passages.holding import holding
from pecia.services.alignment.passages.records import (
    family_records,
    findings_of,
    match_records,
    narrowed,
)
from pecia.services.alignment.texts.judging import judged, set_rebuilt
from pecia.shared.compute.arrays import Int64s
from pecia.shared.context import Context
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.findings import GetFindingsRequest
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.contracts.memory import MemoryOptions
from pecia.shared.contracts.passages import Findings, Match
from pecia.shared.store.collections import collection_named
from pecia.shared.store.documents import read_documents
from pecia.shared.store.languages import unpacked
from pecia.shared.store.numbers import read_numbers
from pecia.shared.store.tables import findings as tables
from pecia.shared.store.tables.documents import documents


def read_rows(connection: sa.Connection, key: int, last: Any) -> Rows:
    return Rows(
        read_numbers(connection, tables.matches, key),
        read_numbers(connection, tables.match_parts, key),
        read_numbers(connection, tables.copies, key),
        read_numbers(connection, tables.families, key),
        read_numbers(connection, tables.family_links, key),
        read_numbers(connection, tables.family_heirs, key),
        next_match=last.next_match if last else 1,
        next_family=last.next_family if last else 1,
    )


def read_edits(connection: sa.Connection, key: int, serials: Int64s) -> list[Edit]:
    """Oldest first, with the copies that are in these documents."""
    named = tables.edited_copies
    query = sa.select(
        named.c.edit, tables.family_edits.c.kind, *named.c["moved", "serial", "start", "end"]
    )
    query = query.join(tables.family_edits).where(named.c.collection == key)
    edits = []
    for (_, kind), its in groupby(
        connection.execute(query.order_by(named.c.edit)), lambda row: row[:2]
    ):
        rows = np.array([row[2:] for row in its], np.int64)
        rows = rows[np.isin(rows[:, 1], serials)]
        spans, moved = on_line(rows[:, 1], rows[:, 2:]), rows[:, 0] > 0
        edits.append(Edit(kind, spans[moved], spans[~moved]))
    return edits


@contextmanager
def stored_findings(context: Context, request: GetFindingsRequest) -> Iterator[Findings]:
    limits = MemoryOptions(memory=request.memory)
    with ExitStack() as scratch:
        with context.store.read() as connection:
            collection = collection_named(connection, request.collection)
            last = last_run(connection, collection.key)
            summary = stored_summary(connection, collection, last.notes if last else [])
            rows = read_rows(connection, collection.key, last)
            rebuilt = rebuilt_texts(connection, collection.key)
            copied = sa.select(tables.copies.c.serial).where(
                tables.copies.c.collection == collection.key
            )
            serials: list[int] = []

            def matched() -> Iterator[Document]:
                wanted = documents.c.serial.in_(copied)
                for serial, one in read_documents(connection, collection, wanted, layouts=True):
                    serials.append(serial)
                    yield one

            [corpus], _ = scratch.enter_context(holding([matched()], limits))
        places, ranks = (
            places_by_serial(np.array(serials, np.int64)),
            np.argsort(time_order(corpus)),
        )
        found = found_in(rows, places)
        families, ids = _families(rows, places, ranks)
        chosen, listed, summary = narrowed(corpus, found, families, summary, request)
        yield findings_of(
            summary,
            lambda: _matches(corpus, found.take(listed), rows.matches[listed, MATCH_FAMILY], ranks),
            lambda: (
                set_rebuilt(one, rebuilt.get(one.id))
                for one in judged(family_records(corpus, families, ids, chosen))
            ),
            request.export,
            corpus,
        )


def _matches(
    corpus: Sequence[HeldDocument], found: Found, family_ids: Int64s, ranks: Int64s
) -> Iterator[Match]:
    order = np.lexsort((*found.offsets[:, ::-1, 0].T, *ranks[found.documents[:, ::-1]].T))
    return match_records(corpus, found.take(order), list(map(str, family_ids[order].tolist())))


def _families(rows: Rows, places: Int64s, ranks: Int64s) -> tuple[Families, list[str]]:
    """Those that are shown, and their ids."""
    ids, firsts, sizes = np.unique(rows.copies[:, FAMILY], return_index=True, return_counts=True)
    edited = np.isin(ids, rows.families[rows.families[:, EDITED] > 0, ID])
    serial, start, end = rows.copies[firsts, COPY].T
    order = np.lexsort((start, ranks[places[serial]], start - end, -sizes))
    order = order[(edited | (sizes > 1))[order]]
    numbers = np.full(rows.next_family, NONE)
    numbers[ids[order]] = np.arange(len(order))

    copies = rows.copies[numbers[rows.copies[:, FAMILY]] != NONE]
    copies = copies[np.argsort(numbers[copies[:, FAMILY]], kind="stable")]
    links = numbers[rows.family_links]
    links = np.sort(paired(*links[(links != NONE).all(axis=1)].T))
    families = Families(
        passages=np.column_stack([places[copies[:, SERIAL]], copies[:, COPY][:, 1:]]),
        bounds=np.append(0, np.cumsum(sizes[order])),
        parts=copies[:, COPY_PART],
        links=np.column_stack(unpaired(links)),
        edited=edited[order],
        of_matches=numbers[rows.matches[:, MATCH_FAMILY]],
        languages=unpacked(copies[:, COPY_LANGUAGE])[:, 0],
    )
    return families, list(map(str, ids[order].tolist()))

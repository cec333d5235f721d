"""A collection's stored rows, and the same as `find` on its files would give them."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.findings.records import stored_summary
from pecia.services.alignment.findings.run.merging import (
    COPY,
    FAMILY,
    MATCH_FAMILY,
    SERIAL,
    Rows,
    found_in,
    places_by_serial,
)
from pecia.services.alignment.findings.run.texts import rebuilt_texts
from pecia.services.alignment.findings.runs import last_run
from pecia.services.alignment.passages.families import Families
from pecia.services.alignment.passages.finding import time_order
from pecia.services.alignment.passages.holding import holding
from pecia.services.alignment.passages.records import family_records, findings_of, match_records
from pecia.services.alignment.texts.judging import judged, set_rebuilt
from pecia.shared.compute.arrays import Int64s
from pecia.shared.context import Context
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.findings import GetFindingsRequest
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.contracts.memory import MemoryOptions
from pecia.shared.contracts.passages import Family, Findings, Match
from pecia.shared.store.collections import collection_named
from pecia.shared.store.documents import read_documents
from pecia.shared.store.numbers import read_numbers
from pecia.shared.store.tables import findings as tables
from pecia.shared.store.tables.documents import documents


def read_rows(connection: sa.Connection, key: int, last: Any) -> Rows:
    return Rows(
        read_numbers(connection, tables.matches, key),
        read_numbers(connection, tables.match_parts, key),
        read_numbers(connection, tables.copies, key),
        read_numbers(connection, tables.families, key),
        next_match=last.next_match if last else 1,
        next_family=last.next_family if last else 1,
    )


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
        yield findings_of(
            summary,
            lambda: _matches(corpus, rows, places, ranks),
            lambda: (
                set_rebuilt(one, rebuilt.get(one.id))
                for one in judged(_families(corpus, rows.copies, places, ranks))
            ),
            request.export,
            corpus,
        )


def _matches(
    corpus: Sequence[HeldDocument], rows: Rows, places: Int64s, ranks: Int64s
) -> Iterator[Match]:
    found = found_in(rows, places)
    order = np.lexsort((*found.offsets[:, ::-1, 0].T, *ranks[found.documents[:, ::-1]].T))
    return match_records(
        corpus, found.take(order), list(map(str, rows.matches[order, MATCH_FAMILY].tolist()))
    )


def _families(
    corpus: Sequence[HeldDocument], copies: Int64s, places: Int64s, ranks: Int64s
) -> Iterator[Family]:
    ids, firsts, sizes = np.unique(copies[:, FAMILY], return_index=True, return_counts=True)
    serial, start, end = copies[firsts, COPY].T
    order = np.lexsort((start, ranks[places[serial]], start - end, -sizes))
    copies = copies[np.argsort(np.repeat(np.argsort(order), sizes), kind="stable")]
    order = order[sizes[order] > 1]
    passages = np.column_stack([places[copies[:, SERIAL]], copies[:, COPY][:, 1:]])
    families = Families(passages, np.append(0, np.cumsum(sizes[order])), np.empty((0, 2), np.int64))
    return family_records(corpus, families, list(map(str, ids[order].tolist())))

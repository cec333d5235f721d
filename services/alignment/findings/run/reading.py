"""A collection's stored findings, as `find` on its files would give them."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.families.gathering import Families
from pecia.services.alignment.families.spans import NONE, paired, unpaired
from pecia.services.alignment.findings.records import stored_summary
from pecia.services.alignment.findings.run.corpus import places_by_serial
from pecia.services.alignment.findings.run.rows import (
    COPY,
    COPY_LANGUAGE,
    COPY_PART,
    EDITED,
    FAMILY,
    ID,
    LANGUAGES,
    MATCH_FAMILY,
    OFFSETS,
    PART,
    SERIAL,
    SERIALS,
    SIMILARITY,
    Rows,
    read_rows,
)
from pecia.services.alignment.findings.runs import last_run
from pecia.services.alignment.findings.texts import kept_texts, with_texts
from pecia.services.alignment.passages.finding import Found, time_order
from pecia.services.alignment.passages.holding import holding
from pecia.services.alignment.passages.records import (
    family_records,
    findings_of,
    match_records,
    narrowed,
)
from pecia.shared.compute.arrays import Int64s
from pecia.shared.context import Context
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.findings import GetFindingsRequest
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.contracts.memory import MemoryOptions
from pecia.shared.contracts.passages import Family, Findings, Match
from pecia.shared.sequences.parts import Parts
from pecia.shared.store.collections import collection_named
from pecia.shared.store.documents import read_documents
from pecia.shared.store.languages import unpacked
from pecia.shared.store.tables import findings as tables
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.findings import SIMILARITY_SCALE

_FAMILIES_AT_ONCE = 200


@contextmanager
def stored_findings(context: Context, request: GetFindingsRequest) -> Iterator[Findings]:
    limits = MemoryOptions(memory=request.memory)
    with context.store.read() as connection, ExitStack() as scratch:
        collection = collection_named(connection, request.collection)
        last = last_run(connection, collection.key)
        summary = stored_summary(connection, collection, last.notes if last else [])
        rows = read_rows(connection, collection.key)
        copied = sa.select(tables.copies.c.serial).where(
            tables.copies.c.collection == collection.key
        )
        serials: list[int] = []

        def matched() -> Iterator[Document]:
            wanted = documents.c.serial.in_(copied)
            for serial, one in read_documents(connection, collection, wanted, layouts=True):
                serials.append(serial)
                yield one

        def with_their_texts() -> Iterator[Family]:
            records = family_records(corpus, families, ids, chosen)
            while batch := list(islice(records, _FAMILIES_AT_ONCE)):
                numbers = [int(one.id) for one in batch]
                yield from with_texts(batch, kept_texts(connection, collection.key, numbers))

        [corpus], _ = scratch.enter_context(holding([matched()], limits))
        places = places_by_serial(np.array(serials, np.int64))
        ranks = np.argsort(time_order(corpus))
        found = _found(rows, places)
        families, ids = _families(rows, places, ranks)
        chosen, listed, summary = narrowed(corpus, found, families, summary, request)
        yield findings_of(
            summary,
            lambda: _matches(corpus, found.take(listed), rows.matches[listed, MATCH_FAMILY], ranks),
            with_their_texts,
            request.export,
            corpus,
        )


def _found(rows: Rows, places: Int64s) -> Found:
    matches, stored = rows.matches, rows.match_parts
    offsets = matches[:, OFFSETS].reshape(-1, 2, 2)
    counts = np.bincount(matches[:, ID].searchsorted(stored[:, ID]), minlength=len(matches))
    parts = Parts(offsets.repeat(counts.clip(1), axis=0), counts.clip(1))
    parts.spans[parts.spread(counts) > 0] = stored[:, PART].reshape(-1, 2, 2)
    similarity = matches[:, SIMILARITY] / SIMILARITY_SCALE
    languages = unpacked(matches[:, LANGUAGES])
    return Found(places[matches[:, SERIALS]], offsets, similarity, parts, languages)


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
    numbers = np.full(rows.families[:, ID].max(initial=0) + 1, NONE)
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

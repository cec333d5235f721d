"""The job that finds where a collection quotes another, and stores it."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import astuple
from itertools import islice
from typing import Any

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.passages.by_meaning import with_meaning
from pecia.services.alignment.passages.finding import find_matches
from pecia.services.alignment.passages.holding import holding
from pecia.services.alignment.passages.model import model_for
from pecia.services.alignment.passages.quotations import places_by_document
from pecia.services.alignment.quotations.ranking import Ranked
from pecia.services.alignment.quotations.reference import Reference
from pecia.services.alignment.stored_quotations.runs import (
    count_quotations,
    forget,
    reference_named,
    visible_runs,
)
from pecia.shared.context import Context
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.passages import FindOptions, MatchOptions
from pecia.shared.contracts.stored_quotations import FindQuotationsRequest
from pecia.shared.errors import NotFoundError
from pecia.shared.jobs.running import RunningJob
from pecia.shared.progress import report
from pecia.shared.store.collections import StoredCollection, collection_named
from pecia.shared.store.documents import read_documents
from pecia.shared.store.languages import number_of
from pecia.shared.store.schema import now
from pecia.shared.store.statistics import refresh_statistics
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.findings import SIMILARITY_SCALE
from pecia.shared.store.tables.quotations import quotation_runs, quotation_sources

_STORED_AT_ONCE = 5000


def search(context: Context, request: FindQuotationsRequest, job: RunningJob) -> dict[str, Any]:
    """A document's quotations depend on no other, so only a changed reference needs all again."""
    serials: list[int] = []

    def noted(stored: Iterable[tuple[int, Document]]) -> Iterator[Document]:
        for serial, document in stored:
            serials.append(serial)
            yield document

    with ExitStack() as scratch:
        with context.store.read() as connection:
            collection = collection_named(connection, request.collection)
            against = reference_named(connection, request.against)
            options = collection.options(MatchOptions, request).model_dump()
            options["preset"] = request.preset
            last = visible_runs(connection, collection).get(against.name)
            holds = last and (last.options, last.reference_revision) == (options, against.revision)
            first = last.next_serial if last and holds and not request.full else 0
            sides = [read_documents(connection, collection, documents.c.serial >= first)]
            if first < collection.next_serial:
                sides.append(read_documents(connection, against))
            (ours, *others), space = scratch.enter_context(
                holding(list(map(noted, sides)), request)
            )
        places: Iterable[list[Ranked]] = []
        if ours and (theirs := others[0]):
            # Two collections are set against each other whatever their documents' series.
            rules = FindOptions(**options, within_series=True)
            is_reference = np.arange(len(serials)) >= len(ours)
            found, _ = find_matches([*ours, *theirs], rules, against=is_reference, space=space)
            model = model_for(context, rules)
            found = with_meaning(found, [*ours, *theirs], rules, model, against=is_reference)
            places = list(places_by_document(found, len(ours), Reference.of(theirs)))
    run = {"collection": collection.key, "reference": against.key, "options": options}
    run |= {"next_serial": collection.next_serial, "reference_revision": against.revision}
    with job.write() as connection:
        if reference_named(connection, against.name).key != against.key:
            raise NotFoundError("it was deleted during the search", field="against")
        forget(connection, collection.key, against.key, places=not first)
        connection.execute(quotation_runs.insert().values(**run, ended=now()))
        rows = _rows(zip(serials, places, strict=False), serials[len(ours) :])
        _store(connection, collection, against, rows)
        total = count_quotations(connection, collection.key, against.key)
        refresh_statistics(connection, 0, total, quotation_sources)
    return {"quotations": total, "full": not first, "searched_documents": len(ours)}


def _rows(
    quoting: Iterable[tuple[int, list[Ranked]]], sources: list[int]
) -> Iterator[dict[str, Any]]:
    for serial, places in quoting:
        for number, place in enumerate(places):
            for rank, one in enumerate(place):
                spans = {n: getattr(one, n) for n in ("a_start", "a_end", "b_start", "b_end")}
                parts = list(map(astuple, one.parts))
                yield spans | {
                    "serial": serial,
                    "place": number,
                    "rank": rank,
                    "source": sources[one.source],
                    "similarity": round(one.similarity * SIMILARITY_SCALE),
                    "parts": [] if parts == [tuple(spans.values())] else parts,
                    "languages": number_of(one.languages),
                }


def _store(
    connection: sa.Connection,
    collection: StoredCollection,
    against: StoredCollection,
    rows: Iterator[dict[str, Any]],
) -> None:
    """Documents that were deleted during the search are treated as if deleted just after it."""
    serials = sa.select(documents.c.serial)
    ours = set(connection.scalars(serials.where(documents.c.collection == collection.key)))
    # The job holds only its own collection still, so the other's documents are locked here.
    held = serials.where(documents.c.collection == against.key)
    theirs = set(connection.scalars(held.with_for_update(read=True, key_share=True)))
    keys = {"collection": collection.key, "reference": against.key}
    live = (row | keys for row in rows if row["serial"] in ours and row["source"] in theirs)
    while batch := list(islice(live, _STORED_AT_ONCE)):
        report("Storing quotations")
        connection.execute(quotation_sources.insert(), batch)

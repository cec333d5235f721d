"""The job that finds a collection's parallel passages and stores them."""

from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.findings.records import stored_summary
from pecia.services.alignment.findings.run.corpus import Corpus, UnreadCorpora
from pecia.services.alignment.findings.run.merging import Gathered, Merged, gathered, merge
from pecia.services.alignment.findings.run.neighbourhood import regathered
from pecia.services.alignment.findings.run.reading import stored_findings
from pecia.services.alignment.findings.run.rows import ID, read_edits, read_rows, write_rows
from pecia.services.alignment.findings.run.searching import Search, search
from pecia.services.alignment.findings.run.texts import (
    NewText,
    keep_texts,
    new_texts,
    stored_digests,
)
from pecia.services.alignment.findings.runs import last_run
from pecia.services.alignment.findings.texts import unjudged
from pecia.services.alignment.passages.records import notes_on
from pecia.shared.compute.arrays import Int64s
from pecia.shared.context import Context
from pecia.shared.contracts.findings import PARTS, FindInCollectionRequest, GetFindingsRequest
from pecia.shared.contracts.passages import Findings
from pecia.shared.jobs.running import RunningJob
from pecia.shared.progress import report
from pecia.shared.store.numbers import each_number
from pecia.shared.store.schema import now
from pecia.shared.store.statistics import refresh_statistics
from pecia.shared.store.tables import findings as tables
from pecia.shared.store.tables.documents import documents

_FILLED = (
    *(tables.matches, tables.match_parts, tables.copies, tables.families, tables.family_links),
    *(tables.family_texts, tables.family_sources, tables.family_words),
)


@dataclass(frozen=True)
class _Outcome:
    """What is to be stored. It follows from the `last` run's row, and from these `serials`."""

    last: Any
    serials: Int64s
    fresh: Gathered
    merged: Merged
    texts: dict[int, NewText]
    notes: list[str]


def run_find(context: Context, request: FindInCollectionRequest, job: RunningJob) -> dict[str, Any]:
    with ExitStack() as scratch:
        unread = UnreadCorpora()
        found = search(context, request, scratch, unread)
        while True:
            outcome = _outcome(context, request, found, unread)
            with job.write() as connection:
                latest = last_run(connection, found.collection.key)
                # If a person has edited the families meanwhile, they are gathered again.
                if not latest or latest.edits == outcome.last.edits:
                    _store(connection, request, found, outcome)
                    break
    job.parts += PARTS
    with context.store.read() as connection:
        summary = stored_summary(connection, found.collection, outcome.notes)
    return summary.model_dump() | {
        "full": found.changed is None,
        "searched_documents": len(found.corpus.serials if found.changed is None else found.changed),
        "new_matches": outcome.merged.next_match - (latest.next_match if latest else 1),
    }


def get_findings(context: Context, request: GetFindingsRequest) -> AbstractContextManager[Findings]:
    return stored_findings(context, request)


def _outcome(
    context: Context, request: FindInCollectionRequest, found: Search, unread: UnreadCorpora
) -> _Outcome:
    report("Gathering families")
    key = found.collection.key
    with ExitStack() as reading:
        connection = reading.enter_context(context.store.read())
        last = last_run(connection, key)
        same_texts = last and last.best_texts == request.best_texts
        if found.changed is None:
            corpus, before = found.corpus, read_rows(connection, key)
            edits = read_edits(connection, key, corpus.serials)
            known = stored_digests(connection, key, before.families[:, ID]) if same_texts else {}
            # While this is open, SQLite cannot empty its log of deleted texts.
            reading.close()
            fresh = gathered(corpus, before, found.new, None, edits)
        else:
            corpus = unread.corpus(connection, found.collection)
            families = sa.select(tables.families.c.id).where(tables.families.c.collection == key)
            touched = each_number(connection, unjudged(key) if same_texts else families)
            fresh = _regathered(connection, found, corpus, touched)
            known = stored_digests(connection, key, fresh.replaced) if same_texts else {}
        merged = merge(corpus, fresh, *((last.next_match, last.next_family) if last else (1, 1)))
        texts = new_texts(context, corpus, fresh, merged.ids, known, best_texts=request.best_texts)
        matched = len(merged.rows.matches) > 0 or (
            found.changed is not None and _has_others(connection, key, len(fresh.before.matches))
        )
        notes = notes_on(corpus.documents, found.options, matched=matched)
    return _Outcome(
        last, np.union1d(corpus.serials, found.corpus.serials), fresh, merged, texts, notes
    )


def _regathered(
    connection: sa.Connection, found: Search, corpus: Corpus, touched: Int64s
) -> Gathered:
    """Documents that have gone since the search take their new matches along."""
    assert found.changed is not None
    serials = found.corpus.serials[found.new.documents]
    there = np.flatnonzero(np.isin(serials, corpus.serials).all(axis=1))
    new = replace(found.new.take(there), documents=corpus.places[serials[there]])
    key, changed = found.collection.key, np.isin(corpus.serials, found.changed)
    edits = read_edits(connection, key, corpus.serials)
    return regathered(connection, key, corpus, new, changed, edits, touched)


def _has_others(connection: sa.Connection, key: int, count: int) -> bool:
    """Whether more than so many matches are stored."""
    query = sa.select(tables.matches.c.id).where(tables.matches.c.collection == key)
    return connection.scalar(query.offset(count).limit(1)) is not None


def _store(
    connection: sa.Connection, request: FindInCollectionRequest, found: Search, outcome: _Outcome
) -> None:
    collection, fresh, merged = found.collection, outcome.fresh, outcome.merged
    key, last = collection.key, outcome.last
    there = sa.select(documents.c.serial).where(documents.c.collection == key)
    gone = np.setdiff1d(outcome.serials, each_number(connection, there))
    unchanged = np.setdiff1d(merged.rows.families[:, ID], list(outcome.texts))
    keep_texts(connection, key, outcome.texts, np.setdiff1d(fresh.replaced, unchanged))
    write_rows(connection, key, fresh.before, merged.rows, merged.heirs, gone)
    refresh_statistics(connection, last.next_match if last else 0, merged.next_match, *_FILLED)
    run = {
        "revision": collection.revision,
        "next_match": merged.next_match,
        "next_family": merged.next_family,
        "best_texts": request.best_texts,
        "notes": outcome.notes,
        "ended": now(),
    }
    if found.changed is None:
        run |= {
            "characters": collection.characters,
            "options": found.options.model_dump(),
            "full_ended": run["ended"],
            "statistics": found.statistics.to_bytes(),
        }
    mine = tables.find_runs.c.collection == key
    change = tables.find_runs.update().where(mine) if last else tables.find_runs.insert()
    connection.execute(change.values(collection=key, **run))

"""The job that finds a collection's parallel passages and stores them."""

from contextlib import AbstractContextManager, ExitStack
from typing import Any

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.findings.run.merging import (
    COPY,
    FAMILY,
    ID,
    SERIAL,
    SERIALS,
    Rows,
    merge,
)
from pecia.services.alignment.findings.run.reading import read_edits, read_rows, stored_findings
from pecia.services.alignment.findings.run.reattaching import reattach_reviews
from pecia.services.alignment.findings.run.texts import family_digests, new_texts, stored_digests
from pecia.services.alignment.findings.runs import last_run
from pecia.services.alignment.findings.texts import keep_texts
from pecia.services.alignment.passages.close_in_time import find_close_in_time
from pecia.services.alignment.passages.holding import holding
from pecia.services.alignment.passages.records import family_records, summarise
from pecia.shared.compute.arrays import Int64s
from pecia.shared.context import Context
from pecia.shared.contracts.findings import PARTS, FindInCollectionRequest, GetFindingsRequest
from pecia.shared.contracts.passages import Findings, FindOptions
from pecia.shared.jobs.running import RunningJob
from pecia.shared.progress import report
from pecia.shared.sequences.rarity import Rarity
from pecia.shared.store.cascades import after_loss
from pecia.shared.store.collections import StoredCollection, collection_named
from pecia.shared.store.documents import read_documents
from pecia.shared.store.numbers import rows_among, write_difference
from pecia.shared.store.schema import now
from pecia.shared.store.tables import findings as tables
from pecia.shared.store.tables.documents import documents

# Once a collection has grown by this factor, its old statistics say too little of it.
_OUTGROWN = 2


def run_find(context: Context, request: FindInCollectionRequest, job: RunningJob) -> dict[str, Any]:
    with ExitStack() as scratch:
        return _run(context, request, job, scratch)


def _run(
    context: Context, request: FindInCollectionRequest, job: RunningJob, scratch: ExitStack
) -> dict[str, Any]:
    with context.store.read() as connection:
        collection = collection_named(connection, request.collection)
        options = collection.options(FindOptions, request)
        last = last_run(connection, collection.key)
        before = read_rows(connection, collection.key, last)
        known = stored_digests(connection, collection.key, rebuilt=request.best_texts)
        serials, revisions = _serials_and_revisions(connection, collection.key)
        edits = read_edits(connection, collection.key, serials)
        stored = (document for _, document in read_documents(connection, collection))
        [corpus], space = scratch.enter_context(holding([stored], request))
    changed, statistics = None, None
    if last and not request.full and _still_holds(last, options, collection):
        changed, statistics = revisions > last.revision, Rarity.from_bytes(last.statistics)
    new, statistics = find_close_in_time(
        corpus, options, changed=changed, rarity=statistics, space=space
    )
    while True:
        report("Gathering families")
        merged = merge(corpus, serials, before, new, changed, edits)
        summary = summarise(corpus, options, merged.found, merged.families)
        copies = merged.rows.copies
        digests = family_digests(
            copies[:, FAMILY], copies[:, COPY], revisions[merged.families.passages[:, 0]]
        )
        records = family_records(corpus, merged.families, list(map(str, digests)))
        unknown = (one for one in records if (int(one.id), digests[int(one.id)]) not in known)
        texts = new_texts(context, unknown, best_texts=request.best_texts)
        run = {
            "revision": collection.revision,
            "next_match": merged.rows.next_match,
            "next_family": merged.rows.next_family,
            "notes": summary.notes,
            "ended": now(),
        }
        if changed is None:
            run |= {
                "characters": collection.characters,
                "options": options.model_dump(),
                "full_ended": run["ended"],
                "statistics": statistics.to_bytes(),
            }
        with job.write() as connection:
            latest = last_run(connection, collection.key)
            if last and latest.edits != last.edits:
                # A person has edited the families meanwhile, so they are gathered again.
                last, before = latest, read_rows(connection, collection.key, latest)
                edits = read_edits(connection, collection.key, serials)
                known = stored_digests(connection, collection.key, rebuilt=request.best_texts)
                continue
            keep_texts(connection, collection.key, texts, digests)
            _write_rows(connection, collection.key, serials, before, merged.rows)
            mine = tables.find_runs.c.collection == collection.key
            change = tables.find_runs.update().where(mine) if last else tables.find_runs.insert()
            connection.execute(change.values(collection=collection.key, **run))
        break
    job.parts += PARTS
    return summary.model_dump() | {
        "full": changed is None,
        "searched_documents": len(corpus) if changed is None else int(changed.sum()),
        "new_matches": merged.rows.next_match - before.next_match,
    }


def get_findings(context: Context, request: GetFindingsRequest) -> AbstractContextManager[Findings]:
    return stored_findings(context, request)


def _still_holds(last: Any, options: FindOptions, collection: StoredCollection) -> bool:
    outgrown = collection.characters > _OUTGROWN * last.characters
    return FindOptions.model_validate(last.options) == options and not outgrown


def _serials_and_revisions(connection: sa.Connection, key: int) -> tuple[Int64s, Int64s]:
    query = sa.select(documents.c.serial, documents.c.revision).where(documents.c.collection == key)
    rows = connection.execute(query.order_by(documents.c.position)).all()
    columns = np.array(list(map(tuple, rows)), np.int64).reshape(-1, 2)
    return columns[:, 0], columns[:, 1]


def _write_rows(
    connection: sa.Connection, key: int, serials: Int64s, before: Rows, after: Rows
) -> None:
    """Documents that were deleted during the run are treated as if deleted just after it."""
    gone = np.setdiff1d(serials, _serials_and_revisions(connection, key)[0])
    matches = after.matches[~np.isin(after.matches[:, SERIALS], gone).any(axis=1)]
    copies = after.copies[~np.isin(after.copies[:, SERIAL], gone)]
    write_difference(connection, tables.matches, key, before.matches, matches)
    # A match that changed was deleted first, and its parts with it.
    untouched = matches[rows_among(matches, before.matches) >= 0, ID]
    left = before.match_parts[np.isin(before.match_parts[:, ID], untouched)]
    parts = after.match_parts[np.isin(after.match_parts[:, ID], matches[:, ID])]
    write_difference(connection, tables.match_parts, key, left, parts)
    write_difference(connection, tables.copies, key, before.copies, copies)
    write_difference(connection, tables.families, key, before.families, after.families)
    write_difference(connection, tables.family_links, key, before.family_links, after.family_links)
    write_difference(connection, tables.family_heirs, key, before.family_heirs, after.family_heirs)
    lost = [rows.copies[np.isin(rows.copies[:, SERIAL], gone), FAMILY] for rows in (before, after)]
    after_loss(connection, key, np.union1d(*lost).tolist())
    reattach_reviews(connection, key)

"""The operations on a collection's stored matches, families and reviews."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import PurePath

import sqlalchemy as sa

from pecia.services.alignment.findings.queries import family_query, match_query
from pecia.services.alignment.findings.records import Records, stored_summary
from pecia.services.alignment.findings.reviewing import REVIEWS, add_review, review_records
from pecia.services.alignment.findings.runs import last_run
from pecia.services.alignment.findings.series import series_pairs
from pecia.services.alignment.findings.texts import earliest_copies
from pecia.services.alignment.passages.model import require_model
from pecia.shared.context import Context
from pecia.shared.contracts import findings as api
from pecia.shared.contracts.collections import CollectionRequest
from pecia.shared.contracts.exports import ExportFormat, ResultPart
from pecia.shared.contracts.jobs import Deleted, Job
from pecia.shared.contracts.operation import File, UnwrittenFile
from pecia.shared.contracts.passages import Family
from pecia.shared.errors import NotFoundError, UnavailableError
from pecia.shared.store.collections import collection_named
from pecia.shared.store.paging import page
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.findings import families, matches, reviews
from pecia.shared.writers import exports

_COPIES_TO_REBUILD_FROM = 200


def find_in_collection(context: Context, request: api.FindInCollectionRequest) -> Job:
    require_model(context, request)
    with context.store.write() as connection:
        collection = collection_named(connection, request.collection, lock=True)
        return context.jobs.submit(api.FIND_JOB, request, collection_key=collection.key)


def get_find_state(context: Context, request: CollectionRequest) -> api.FindState:
    with context.store.read() as connection:
        collection = collection_named(connection, request.collection)
        last = last_run(connection, collection.key)
        summary = stored_summary(connection, collection, last.notes if last else [])
        if last is None:
            return api.FindState(summary=summary, pending=collection.documents)
        newer = sa.select(sa.func.count()).where(
            documents.c.collection == collection.key, documents.c.revision > last.revision
        )
        return api.FindState(
            summary=summary,
            options=last.options,
            last_run=last.ended,
            last_full_run=last.full_ended,
            pending=connection.execute(newer).scalar_one(),
        )


def list_matches(context: Context, request: api.ListMatchesRequest) -> api.MatchPage:
    with context.store.read() as connection:
        collection = collection_named(connection, request.collection)
        query, order = match_query(connection, collection, request)
        if request.id:
            query = query.where(matches.c.id == int(request.id))
        characters = (2 * matches.c.length).label("characters")
        query = query.add_columns(characters)
        rows, token = page(connection, query, order, request, characters if request.text else None)
        records = Records(connection, collection)
        found = records.matches(rows, with_texts=request.text)
    for match in found if request.text else ():
        match.a_text, match.b_text = (
            records.documents[span.document].text[span.start : span.end]
            for span in (match.a, match.b)
        )
        records.lookup.located(match)
    return api.MatchPage(matches=found, next_page_token=token)


def list_families(context: Context, request: api.ListFamiliesRequest) -> api.FamilyPage:
    with context.store.read() as connection:
        collection = collection_named(connection, request.collection)
        query, order = family_query(connection, collection, request)
        shown = families.c.length * (request.copies or 0)
        characters = (families.c.characters if request.copies is None else shown).label("shown")
        rows, token = page(connection, query.add_columns(characters), order, request, characters)
        most = request.copies
        if request.family and most is not None:
            most = max(most, _COPIES_TO_REBUILD_FROM)
        found = Records(connection, collection).families(rows, most)
    if request.family:
        found = [earliest_copies(_rebuilt(context, one), request.copies) for one in found]
    return api.FamilyPage(families=found, next_page_token=token)


@contextmanager
def export_matches(context: Context, request: api.ExportMatchesRequest) -> Iterator[File]:
    with context.store.read() as connection:
        collection = collection_named(connection, request.collection)
        query, order = match_query(connection, collection, request)
        records = Records(connection, collection)
        found = records.in_batches(
            query.order_by(*order), partial(records.matches, with_texts=True)
        )
        write = partial(exports.write_matches, matches=found, lookup=records.lookup)
        yield _file("matches", request.format, write)


@contextmanager
def export_families(context: Context, request: api.ExportFamiliesRequest) -> Iterator[File]:
    with context.store.read() as connection:
        collection = collection_named(connection, request.collection)
        query, order = family_query(connection, collection, request)
        records = Records(connection, collection)
        found = records.in_batches(query.order_by(*order), records.families)
        write = partial(exports.write_families, families=found, lookup=records.lookup)
        yield _file("families", request.format, write)


def list_series_pairs(context: Context, request: api.SeriesPairsRequest) -> api.SeriesPairs:
    with context.store.read() as connection:
        collection = collection_named(connection, request.collection)
        return series_pairs(connection, collection, request)


def review_match(context: Context, request: api.ReviewMatchRequest) -> api.Review:
    with context.store.write() as connection:
        collection = collection_named(connection, request.collection, lock=True)
        added = REVIEWS.where(reviews.c.id == add_review(connection, collection.key, request))
        if request.note is not None:  # it may have replaced one
            context.store.after_commit(context.store.scrub)
        return review_records(connection, connection.execute(added).all())[0]


def list_reviews(context: Context, request: api.ListReviewsRequest) -> api.ReviewPage:
    with context.store.read() as connection:
        collection = collection_named(connection, request.collection)
        query = REVIEWS.where(reviews.c.collection == collection.key)
        rows, token = page(connection, query, [reviews.c.id], request)
        return api.ReviewPage(reviews=review_records(connection, rows), next_page_token=token)


def delete_review(context: Context, request: api.ReviewRequest) -> Deleted:
    with context.store.write() as connection:
        collection = collection_named(connection, request.collection, lock=True)
        which = reviews.c.collection == collection.key, reviews.c.id == int(request.id)
        if not connection.execute(reviews.delete().where(*which)).rowcount:
            raise NotFoundError(f"{collection.name!r} has no review {request.id}", field="id")
        context.store.after_commit(context.store.scrub)
    return Deleted()


def _rebuilt(context: Context, family: Family) -> Family:
    """While the consensus service is down, the typical copy serves."""
    from pecia.services.alignment.texts.judging import rebuilt_text, set_rebuilt

    with suppress(UnavailableError):
        set_rebuilt(family, None if family.rebuilt else rebuilt_text(context, family))
    return family


def _file(part: ResultPart, kind: ExportFormat, write: Callable[..., None]) -> File:
    name = part + PurePath(exports.export_path(part, kind)).suffix
    media_type = exports.export_media_type(kind)
    return UnwrittenFile(name=name, media_type=media_type, writer=partial(write, kind=kind))

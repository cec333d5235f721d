"""The indexing service: its jobs, and the operations on the index."""

import time
from contextlib import suppress

from pecia.services.indexing.meaning import upkeep as sentences
from pecia.services.indexing.queries import concordance, frequency, ngrams, search
from pecia.services.indexing.upkeep import Upkeep, live_characters
from pecia.shared.compute.parallel import using_scheduler
from pecia.shared.compute.spill import remove_abandoned_scratch
from pecia.shared.context import Context
from pecia.shared.contracts import indexes as api
from pecia.shared.contracts.collections import CollectionRequest, IndexRequest
from pecia.shared.contracts.jobs import Job
from pecia.shared.errors import NotFoundError
from pecia.shared.jobs.running import RunningJob
from pecia.shared.progress import report
from pecia.shared.segments.folder import Folder, listed_segments, sweep_deleted_collections
from pecia.shared.segments.opening import forget_removed_files, viewing
from pecia.shared.store.collections import collection_named

__all__ = ["concordance", "frequency", "ngrams", "search"]

# Under gRPC's default limit on a message.
_PART_BYTES = 3 << 20
# Each try at emptying the database's log holds up writers, so they get a turn in between.
_READERS_SECONDS = 2


def run_index(context: Context, request: IndexRequest, job: RunningJob) -> None:
    try:
        with suppress(NotFoundError), using_scheduler(request.scheduler):
            upkeep = Upkeep(context.store, request.collection, request)
            upkeep.append()
            upkeep.merge(fully=False)
            upkeep.check(fully=False)
            sentences.follow(context.store, request.collection, job)
    finally:
        # Also when the job ends because its collection was deleted under it.
        sweep_deleted_collections(context.store)
        forget_removed_files()


def merge_index(context: Context, request: IndexRequest) -> Job:
    with context.store.write() as connection:
        key = collection_named(connection, request.collection, lock=True).key
        return context.jobs.submit(api.MERGE, request, collection_key=key)


def run_merge(context: Context, request: IndexRequest, job: RunningJob) -> api.IndexState:
    with using_scheduler(request.scheduler):
        upkeep = Upkeep(context.store, request.collection, request)
        upkeep.append()
        upkeep.merge(fully=True)
        upkeep.check(fully=True)
    sentences.follow(context.store, request.collection, job)
    remove_abandoned_scratch()
    report("Compacting")
    context.store.compact()
    while not context.store.scrub():
        report("Waiting for readers")
        time.sleep(_READERS_SECONDS)
    return get_index(context, request)


def index_meaning(context: Context, request: CollectionRequest) -> Job:
    from pecia.shared.meaning.model import model_of

    with context.store.read() as connection:
        collection_named(connection, request.collection)  # before a model is fetched for nothing
    model = model_of(context)
    with context.store.write() as connection:
        collection = collection_named(connection, request.collection, lock=True)
        sentences.begin_anew(connection, collection, model.identity)
        return context.jobs.submit(api.MEANING, request, collection_key=collection.key)


def run_meaning(
    context: Context, request: CollectionRequest, job: RunningJob
) -> api.MeaningIndexState | None:
    sentences.follow(context.store, request.collection, job)
    with context.store.read() as connection:
        return sentences.state_of(connection, collection_named(connection, request.collection))


def delete_meaning_index(context: Context, request: CollectionRequest) -> api.IndexState:
    with context.store.write() as connection:
        sentences.drop(connection, collection_named(connection, request.collection, lock=True))
        context.store.after_commit(context.store.scrub)
    return get_index(context, request)


def get_index(context: Context, request: CollectionRequest) -> api.IndexState:
    with viewing(context, request.collection) as view:
        listed = listed_segments(view.connection, view.collection)
        live = sum(live_characters(view.connection, view.collection, one) for one in listed)
        return api.IndexState(
            segments=len(listed),
            documents=view.collection.documents - view.unindexed,
            unindexed=view.unindexed,
            letters=view.index.size,
            deleted_characters=sum(one.characters for one in listed) - live,
            bytes=sum(column.nbytes for one in view.index.segments for column in one.columns),
            meaning=sentences.state_of(view.connection, view.collection),
        )


def prepare_index(context: Context, request: api.PrepareIndexRequest) -> api.Prepared:
    upkeep = Upkeep(context.store, request.collection)
    upkeep.repair(request.lacking)
    upkeep.append(patient=request.whole)
    return api.Prepared()


def read_segment(context: Context, request: api.ReadSegmentRequest) -> api.SegmentPart:
    with context.store.read() as connection:
        folder = Folder(context.store, collection_named(connection, request.collection))
    try:
        with folder.file(request.segment).open("rb") as file:
            file.seek(request.offset)
            return api.SegmentPart(content=file.read(_PART_BYTES))
    except FileNotFoundError:
        raise NotFoundError("there is no such segment", field="segment") from None

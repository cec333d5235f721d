"""Keep the sentences of a collection's documents. Foreign keys remove those of a deleted one."""

import sqlalchemy as sa

from pecia.shared.compute.parallel import batches
from pecia.shared.contracts.indexes import MeaningIndexState
from pecia.shared.jobs.running import RunningJob
from pecia.shared.progress import as_one_step
from pecia.shared.segments.meaning import indexed_for
from pecia.shared.store.collections import StoredCollection, collection_named
from pecia.shared.store.database import Store
from pecia.shared.store.documents import read_texts
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.meaning import document_sentences, meaning_indexes

# Each batch is one transaction, so an interrupted job goes on from there.
_BATCH_CHARACTERS = 1 << 22


def drop(connection: sa.Connection, collection: StoredCollection) -> None:
    for table in (meaning_indexes, document_sentences):
        connection.execute(table.delete().where(table.c.collection == collection.key))


def begin_anew(connection: sa.Connection, collection: StoredCollection, identity: str) -> None:
    from pecia.shared.meaning.sentences import FORMAT

    drop(connection, collection)
    row = {"collection": collection.key, "model": identity, "format": FORMAT, "end_serial": 0}
    connection.execute(meaning_indexes.insert(), row)


def follow(store: Store, name: str, job: RunningJob) -> None:
    """Index what is new. Without the model it is left for later, and no add fails for that."""
    with store.read() as connection:
        collection = collection_named(connection, name)
        if not (collection.key == job.collection_key and indexed_for(connection, collection)):
            return
    with store.lock(f"meaning {collection.uid}"):
        _follow(store, collection, job)


def _follow(store: Store, collection: StoredCollection, job: RunningJob) -> None:
    from pecia.shared.segments.sentence_index import documents_from, packed_sentences

    with store.read() as connection:
        made = indexed_for(connection, collection)
        if not (made and (model := made.model_at_hand())):
            return
        new = documents_from(connection, collection, made.end_serial)
    serials, first = [*new], made.end_serial
    ours = meaning_indexes.c.collection == collection.key
    for batch in batches([size + 1 for size in new.values()], _BATCH_CHARACTERS):
        with store.read() as connection:
            texts = read_texts(connection, collection, serials[batch.start : batch.stop])
        with as_one_step("Indexing for meaning", batch.start, len(serials)):
            packed = dict(zip(texts, packed_sentences(model, [*texts.values()]), strict=True))
        end = serials[batch.stop - 1] + 1
        with job.write() as connection:
            unchanged = meaning_indexes.c.model == made.model, meaning_indexes.c.end_serial == first
            advance = meaning_indexes.update().where(ours, *unchanged).values(end_serial=end)
            if not connection.execute(advance).rowcount:
                return  # it has been dropped or begun anew meanwhile
            live = sa.select(documents.c.serial).where(
                documents.c.collection == collection.key, documents.c.serial.between(first, end - 1)
            )
            if rows := [(collection.key, one, *packed[one]) for one in connection.scalars(live)]:
                names = document_sentences.c.keys()
                connection.execute(
                    document_sentences.insert(),
                    [dict(zip(names, row, strict=True)) for row in rows],
                )
        first = end


def state_of(connection: sa.Connection, collection: StoredCollection) -> MeaningIndexState | None:
    if (made := indexed_for(connection, collection)) is None:
        return None
    table = document_sentences.c
    size = sa.func.sum(sa.func.length(table.sentences) + sa.func.length(table.pieces))
    query = sa.select(sa.func.count(), size).where(table.collection == collection.key)
    count, stored = connection.execute(query).one()
    return MeaningIndexState(
        model=made.model, documents=count, unindexed=collection.documents - count, bytes=stored or 0
    )

"""Cluster a collection's documents, and write the result to the store."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import sqlalchemy as sa

from pecia.services.clustering.corpus import in_blocks
from pecia.services.clustering.minhash import KEY_FORMAT
from pecia.services.clustering.results import Results, cluster_rows, model_for, row_of, values_of
from pecia.services.clustering.stored.keys import key_rows
from pecia.services.clustering.stored.reading import searchable
from pecia.services.clustering.units import ORIGIN
from pecia.shared.context import Context
from pecia.shared.contracts.cluster_options import ClusterOptions
from pecia.shared.contracts.clusters import ClusterSummary
from pecia.shared.contracts.stored_clusters import ClusterCollectionRequest
from pecia.shared.jobs.running import RunningJob
from pecia.shared.progress import report
from pecia.shared.readers.rows import Row
from pecia.shared.store.collections import StoredCollection, collection_named
from pecia.shared.store.database import Store, in_chunks
from pecia.shared.store.documents import read_documents
from pecia.shared.store.filters import document_condition
from pecia.shared.store.statistics import refresh_statistics
from pecia.shared.store.tables.clusters import cluster_keys, cluster_members, clusterings
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.jobs import jobs

_SERIAL = "\0serial"


def cluster_and_save(
    context: Context, request: ClusterCollectionRequest, job: RunningJob
) -> ClusterSummary:
    store, model = context.store, model_for(context, request)
    with store.read() as connection:
        collection = collection_named(connection, request.collection)
    options = collection.options(ClusterOptions, request, folds=request.method == "average-link")
    with cluster_rows(_rows(store, collection, request), options, model) as results:
        with job.write() as connection:
            _drop_unfinished(connection, job)
            run = {
                "job": job.number,
                "collection": collection.key,
                "revision": collection.revision,
                "options": options.model_dump(),
                "spellings": int(results.clustering.corpus.spellings.sum()),
                "key_format": KEY_FORMAT,
            }
            connection.execute(clusterings.insert(), run)
        _save_members(results, options, job)
        for keys in key_rows(results.clustering.corpus):
            with job.write() as connection:
                connection.execute(cluster_keys.insert(), {"job": job.number, **keys})
        return results.summary


def _rows(
    store: Store, collection: StoredCollection, request: ClusterCollectionRequest
) -> Iterator[Row]:
    with store.read() as connection:
        for serial, document in read_documents(connection, collection, document_condition(request)):
            fields = row_of(document)[2] if request.truth else {}
            yield document.id, document.text, fields | {_SERIAL: serial}


def _drop_unfinished(connection: sa.Connection, job: RunningJob) -> None:
    """Remove what an earlier attempt at this job, or a job that never ended well, has left."""
    ended_badly = sa.select(jobs.c.number).where(
        jobs.c.collection == job.collection_key, jobs.c.state.in_(("failed", "canceled"))
    )
    left = (clusterings.c.job == job.number) | clusterings.c.job.in_(ended_badly)
    connection.execute(clusterings.delete().where(left))


def _save_members(results: Results, options: ClusterOptions, job: RunningJob) -> None:
    found, count = results.clustering, results.summary.texts
    places = np.empty(count, np.int64)
    places[results.by_cluster()] = np.arange(count)
    columns = {
        "number": np.arange(count),
        "cluster": found.cluster,
        "place": places - (np.cumsum(found.sizes) - found.sizes)[found.cluster - 1],
        "certainty": found.certainty,
        "similarity": found.similarity,
        "nearest": found.nearest,
        "nearest_similarity": found.nearest_similarity,
    }
    figures = zip(*map(values_of, columns.values()), strict=True)
    for block in in_blocks(found.corpus.rows()):
        members: list[dict[str, Any]] = []
        letters = searchable([text for _, text, _ in block], options)
        for (_, text, fields), folded, values in zip(block, letters, figures, strict=False):
            member = dict(zip(columns, values, strict=True))
            start = fields[ORIGIN][1] if ORIGIN in fields else 0
            member |= {
                "job": job.number,
                "collection": job.collection_key,
                "serial": fields[_SERIAL],
                "start": start,
                "end": start + len(text),
                "nearest": member["nearest"] if member["nearest"] >= 0 else None,
                "letters": folded,
                "part": text if ORIGIN in fields else None,
            }
            members.append(member)
        report("Saving", members[0]["number"], count)
        with job.write() as connection:
            # Documents may have been deleted since they were read.
            live = _live(connection, job, {member["serial"] for member in members})
            if members := [member for member in members if member["serial"] in live]:
                connection.execute(cluster_members.insert(), members)
    with job.write() as connection:
        refresh_statistics(connection, 0, count, cluster_members)


def _live(connection: sa.Connection, job: RunningJob, serials: set[int]) -> set[int]:
    held = sa.select(documents.c.serial).where(documents.c.collection == job.collection_key)
    return {
        serial
        for chunk in in_chunks(sorted(serials))
        for serial in connection.scalars(held.where(documents.c.serial.in_(chunk)))
    }

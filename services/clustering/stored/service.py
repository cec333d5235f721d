"""Cluster a collection as a job, and answer questions about its clusters."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from pecia.services.clustering.export import as_file
from pecia.services.clustering.members import edges_of, with_differences
from pecia.services.clustering.results import model_for
from pecia.services.clustering.stored.lookup import place
from pecia.services.clustering.stored.reading import CHARACTERS, Selection, StoredClusters
from pecia.services.clustering.stored.saving import cluster_and_save
from pecia.shared.context import Context
from pecia.shared.contracts.clusters import ClusterSummary
from pecia.shared.contracts.jobs import Job
from pecia.shared.contracts.operation import File
from pecia.shared.contracts.stored_clusters import (
    CLUSTER_JOB,
    ClusterCollectionRequest,
    ClusterDetail,
    ClusterPage,
    ExportClustersRequest,
    GetClusterRequest,
    ListClustersRequest,
    LookUpReply,
    LookUpRequest,
)
from pecia.shared.errors import NotFoundError
from pecia.shared.jobs.running import RunningJob
from pecia.shared.store.collections import collection_named
from pecia.shared.store.paging import page
from pecia.shared.store.tables.clusters import cluster_members as members


def cluster_collection(context: Context, request: ClusterCollectionRequest) -> Job:
    model_for(context, request)  # a missing one is told now, and not by a failed job
    with context.store.write() as connection:
        collection = collection_named(connection, request.collection, lock=True)
        return context.jobs.submit(CLUSTER_JOB, request, collection_key=collection.key)


def run_cluster(
    context: Context, request: ClusterCollectionRequest, job: RunningJob
) -> ClusterSummary:
    return cluster_and_save(context, request, job)


def list_clusters(context: Context, request: ListClustersRequest) -> ClusterPage:
    with context.store.read() as connection:
        stored = StoredClusters(connection, request)
        query = stored.totals(stored.chosen_by(request), min_size=request.min_size)
        # A token holds only while the job is the same: another run numbers its clusters anew.
        asked = request.model_copy(update={"job": stored.run.id})
        totals, token = page(connection, query, [members.c.cluster], asked)
        count = sa.select(sa.func.count()).select_from(query.subquery())
        return ClusterPage(
            job=stored.run.id,
            outdated=stored.run.revision != stored.collection.revision,
            clusters=stored.described(totals),
            total=connection.execute(count).scalar_one(),
            next_page_token=token,
        )


def get_cluster(context: Context, request: GetClusterRequest) -> ClusterDetail:
    with context.store.read() as connection:
        stored, this = StoredClusters(connection, request), members.c.cluster == request.cluster
        described = stored.described(connection.execute(stored.totals(this)).all())
        if not described:
            raise NotFoundError(f"there is no cluster {request.cluster}", field="cluster")
        asked = request.model_copy(update={"job": stored.run.id})
        rows, token = page(
            connection, stored.member_rows(this), [members.c.place], asked, CHARACTERS
        )
    described[0].members = list(map(stored.member, rows))
    (cluster,) = with_differences(described)
    edges = list(edges_of(cluster.representative, cluster.members))
    return ClusterDetail(job=stored.run.id, cluster=cluster, edges=edges, next_page_token=token)


@contextmanager
def export_clusters(context: Context, request: ExportClustersRequest) -> Iterator[File]:
    with context.store.read() as connection:
        stored = StoredClusters(connection, request)
        conditions = [stored.chosen_by(request)]
        if request.clusters:
            conditions.append(members.c.cluster.in_(request.clusters))
        if request.min_size > 1:
            large = stored.totals(min_size=request.min_size).with_only_columns(members.c.cluster)
            conditions.append(members.c.cluster.in_(large.correlate(None)))
        details = request.details or stored.options.unit != "text"
        yield as_file(request.format, Selection(stored, *conditions), details)


def look_up_clusters(context: Context, request: LookUpRequest) -> LookUpReply:
    with context.store.read() as connection:
        stored = StoredClusters(connection, request)
        return LookUpReply(job=stored.run.id, placements=place(context, stored, request.texts))

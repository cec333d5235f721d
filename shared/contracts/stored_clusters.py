"""Clustering a collection, and reading the clusters that it keeps."""

from typing import Annotated

from pydantic import Field

from pecia.shared.contracts.cluster_options import ClusterOptions
from pecia.shared.contracts.clusters import Cluster, ClusterEdge, ClusterFormat, TableOptions
from pecia.shared.contracts.collections import CollectionRequest, DocumentFilter, DocumentId
from pecia.shared.contracts.folding import CollectionProfile
from pecia.shared.contracts.jobs import Job, JobKind
from pecia.shared.contracts.operation import File, Message, Operation
from pecia.shared.contracts.paging import Page, PageRequest

MAX_CHOSEN_CLUSTERS = 2000
MAX_LOOKUPS = 1000
MAX_QUERY_LENGTH = 2000
MAX_QUERY_WORDS = 100

ClusterId = Annotated[int, Field(ge=1, lt=1 << 62)]


class ClusterCollectionRequest(DocumentFilter, ClusterOptions, CollectionRequest):
    profile: CollectionProfile = None  # type: ignore[assignment]


class StoredClustersRequest(CollectionRequest):
    job: str | None = Field(
        default=None,
        max_length=100,
        description="The job that made the clusters. By default the collection's latest.",
    )


class ClusterChoice(StoredClustersRequest):
    q: str = Field(
        default="",
        max_length=MAX_QUERY_LENGTH,
        description="Only clusters with a text that holds all these words, in any spelling and "
        f"order. Words in quotation marks, or more than {MAX_QUERY_WORDS}, are a phrase.",
    )
    document: DocumentId | None = Field(
        default=None, description="Only clusters with this document, or a part of it."
    )


class ListClustersRequest(PageRequest, ClusterChoice):
    min_size: int = Field(default=2, ge=1, lt=1 << 31, description="The fewest texts in a cluster.")


class ClusterPage(Page):
    job: str
    outdated: bool = Field(description="Whether the collection has changed since the job read it.")
    clusters: list[Cluster] = Field(description="The largest first, without their members.")
    total: int = Field(description="How many clusters fit, on all pages.")


class GetClusterRequest(PageRequest, StoredClustersRequest):
    cluster: ClusterId = Field(kw_only=False, description="The cluster's number.")


class ClusterDetail(Page):
    job: str
    cluster: Cluster = Field(description="With a page of its members, the most certain first.")
    edges: list[ClusterEdge] = Field(
        description="The graph: from these members to their nearest and to the representative."
    )


class ExportClustersRequest(TableOptions, ClusterChoice):
    clusters: list[ClusterId] = Field(
        default_factory=list, max_length=MAX_CHOSEN_CLUSTERS, description="Only these clusters."
    )
    min_size: int = Field(default=1, ge=1, lt=1 << 31, description="The fewest texts in a cluster.")
    format: ClusterFormat = Field(default="csv", description="The file's format.")


class LookUpRequest(StoredClustersRequest):
    texts: list[str] = Field(kw_only=False, min_length=1, max_length=MAX_LOOKUPS)


class NearCluster(Message):
    cluster: int
    size: int
    similarity: float = Field(description="The mean similarity to the cluster's texts.")
    nearest: str = Field(description="The id of the likest member that was compared.")
    nearest_text: str
    nearest_similarity: float


class Placement(Message):
    cluster: int | None = Field(default=None, description="The cluster it belongs in, if any.")
    candidates: list[NearCluster] = Field(description="The likest clusters, that one first.")


class LookUpReply(Message):
    job: str
    placements: list[Placement] = Field(description="One for each text.")


_STORED = "clustering.stored"

CLUSTER_JOB = JobKind("cluster", ClusterCollectionRequest, handled_by=_STORED)

CLUSTER_COLLECTION = Operation(
    "cluster_collection",
    ClusterCollectionRequest,
    Job,
    handled_by=_STORED,
    route="POST /v1/collections/{collection}/cluster",
    summary="Group a collection's near-duplicate texts, and keep the clusters.",
    status=202,
    scope="write",
    changes=True,
)
LIST_CLUSTERS = Operation(
    "list_clusters",
    ListClustersRequest,
    ClusterPage,
    handled_by=_STORED,
    route="GET /v1/collections/{collection}/clusters",
    summary="List or search a collection's clusters.",
)
GET_CLUSTER = Operation(
    "get_cluster",
    GetClusterRequest,
    ClusterDetail,
    handled_by=_STORED,
    route="GET /v1/collections/{collection}/clusters/{cluster}",
    summary="Read a cluster: its members, their differences, its spread and its graph.",
)
EXPORT_CLUSTERS = Operation(
    "export_clusters",
    ExportClustersRequest,
    File,
    handled_by=_STORED,
    route="GET /v1/collections/{collection}/cluster-export",
    summary="Download all of a collection's clusters, or chosen ones.",
)
LOOK_UP_CLUSTERS = Operation(
    "look_up_clusters",
    LookUpRequest,
    LookUpReply,
    handled_by=_STORED,
    route="POST /v1/collections/{collection}/cluster-lookup",
    summary="Find the clusters that new texts belong in, storing nothing.",
)

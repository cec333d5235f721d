"""Clusters of near-duplicate texts, and the operations that need no store."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, model_validator

from pecia.shared.contracts.cluster_options import (
    MAX_SHINGLE,
    MIN_THRESHOLD,
    ClusterOptions,
    MethodOptions,
)
from pecia.shared.contracts.differences import Difference
from pecia.shared.contracts.documents import Documents, ReadOptions
from pecia.shared.contracts.operation import File, Message, Operation
from pecia.shared.contracts.read_report import ReportsReading

ClusterFormat = Literal["csv", "tsv", "xlsx", "parquet", "jsonl", "graphml"]

# Each setting of a sweep is a whole run.
MAX_SWEPT_VALUES = 20


@dataclass(slots=True)
class Assignment:
    """The cluster of one text. Certainty is its mean similarity to the cluster's other texts."""

    id: str
    cluster: int
    certainty: float


@dataclass(slots=True)
class ClusterMember:
    """A text, or characters `start:end` of a document.

    `similarity` and `differences` are to the representative. `nearest` is the likest other member.
    """

    id: str
    cluster: int
    text: str
    certainty: float
    similarity: float
    nearest: str | None = field(default=None, kw_only=True)
    nearest_similarity: float
    document: str
    start: int
    end: int
    metadata: dict[str, JsonValue]
    differences: list[Difference]


@dataclass(slots=True)
class ValueCount:
    value: str
    count: int


@dataclass(slots=True)
class FieldSpread:
    """A field of the metadata, how many values it has in a cluster, and the commonest."""

    name: str
    distinct: int
    values: list[ValueCount]


@dataclass(slots=True)
class ClusterSpread:
    """`years` counts the members that are dated within one year, in the order of time."""

    first_date: str | None = field(default=None, kw_only=True)
    last_date: str | None = field(default=None, kw_only=True)
    years: list[ValueCount]
    fields: list[FieldSpread]


@dataclass(slots=True)
class ClusterEdge:
    source: str
    target: str
    similarity: float


@dataclass(slots=True)
class Cluster:
    """`representative` is the id of the most central member, and `text` is its text."""

    id: int
    size: int
    certainty: float
    representative: str
    text: str
    spread: ClusterSpread
    members: list[ClusterMember]


class ClusterScores(Message):
    ari: float = Field(description="The adjusted Rand index: 1 is perfect, 0 is chance.")
    v_measure: float
    homogeneity: float
    completeness: float
    purity: float = Field(description="The share of texts in their cluster's commonest group.")
    group_purity: float = Field(description="The mean share of a group that stays together.")
    overclustering: float = Field(description="Clusters for each true group.")
    texts: int = Field(description="The texts that have a true group. Only they are scored.")
    groups: int


class ClusterSummary(Message):
    texts: int
    clusters: int = Field(description="Lone texts included.")
    lone: int = Field(description="Texts that are a cluster by themselves.")
    blank: int = Field(description="Lone texts that have no letters.")
    largest: int
    scores: ClusterScores | None = None


class TextsToCluster(ReadOptions):
    texts: list[str] = Field(
        default_factory=list, kw_only=False, description="Bare texts, whose ids count from 1."
    )
    documents: Documents = Field(default_factory=list, description="Texts with ids.")  # type: ignore[arg-type]
    files: list[File] = Field(default_factory=list, description="Tables or other files.")

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if bool(self.texts) + bool(self.documents) + bool(self.files) > 1:
            raise ValueError("give only one of texts, documents and files")
        return self


class TableOptions(Message):
    details: bool = Field(
        default=False,
        description="Add to a table each text, its document and offsets, its similarity to the "
        "representative, and its other fields.",
    )


class ClusterOutput(TableOptions, ClusterOptions):
    limit: int | None = Field(
        default=None, ge=0, description="Describe only this many clusters, the largest."
    )
    export: ClusterFormat | None = Field(
        default=None, description="Also return the result as a file of this format."
    )

    @property
    def detailed(self) -> bool:
        """A table of parts would mean little without their places and texts."""
        return self.details or self.unit != "text"


class ClusterRequest(ClusterOutput, TextsToCluster):
    differences: bool = Field(
        default=False, description="List each member's differences from the representative."
    )


class ClusterReply(ReportsReading):
    summary: ClusterSummary
    assignments: list[Assignment] = Field(description="One for each text, in the order given.")
    clusters: list[Cluster] = Field(description="Those of two or more texts, the largest first.")
    export: File | None = None


class SweepOptions(MethodOptions):
    truth: str = Field(description="The column or field that holds each text's true group.")
    shingles: list[Annotated[int, Field(ge=1, le=MAX_SHINGLE)]] = Field(
        default_factory=list,
        max_length=MAX_SWEPT_VALUES,
        description="The shingle sizes to try. By default 2 to 5.",
    )
    thresholds: list[Annotated[float, Field(ge=MIN_THRESHOLD, le=1)]] = Field(
        default_factory=list,
        max_length=MAX_SWEPT_VALUES,
        description="The thresholds to try. By default 0.2 to 0.8.",
    )


class SweepRequest(SweepOptions, TextsToCluster):
    pass


class SweepTrial(ClusterScores):
    shingle: int | None = Field(default=None, description="Absent in the trial of the defaults.")
    threshold: float | None = None
    clusters: int
    largest: int


class SweepReply(ReportsReading):
    trials: list[SweepTrial] = Field(description="The defaults first, then every setting.")
    plot: str = Field(description="The scores as an SVG image.")


CLUSTER = Operation(
    "cluster",
    ClusterRequest,
    ClusterReply,
    handled_by="clustering",
    route="POST /v1/cluster",
    summary="Group near-duplicate texts.",
)
SWEEP_CLUSTERS = Operation(
    "sweep_clusters",
    SweepRequest,
    SweepReply,
    handled_by="clustering",
    route="POST /v1/cluster-sweep",
    summary="Score each shingle size and threshold against true groups.",
)

"""The deposit check: what a text that is not stored shares with a collection."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from pecia.shared.contracts.collections import CollectionRequest, DocumentFilter, DocumentId
from pecia.shared.contracts.documents import Document, ReadOptions
from pecia.shared.contracts.jobs import Job, JobKind
from pecia.shared.contracts.layout import Layout
from pecia.shared.contracts.operation import File, Operation
from pecia.shared.contracts.paraphrase import Verdict
from pecia.shared.contracts.passages import Match, PassageOptions
from pecia.shared.contracts.read_report import ReportsReading
from pecia.shared.contracts.search import IndexReply

Relation = Literal["duplicate", "version", "contains", "contained", "quotes"]


class CheckOptions(DocumentFilter, PassageOptions):
    exclude_self: bool = Field(
        default=False, description="Leave out the stored document that has the deposit's own id."
    )
    exclude: list[DocumentId] = Field(
        default_factory=list, max_length=1000, description="Leave out these stored documents."
    )
    copies: int = Field(
        default=50,
        ge=1,
        le=10_000,
        description="The most sources to seek for any one passage, the closest first.",
    )
    paraphrase: bool = Field(
        default=False, description="Also judge whether it rewords the ten documents most like it."
    )


class CheckRequest(ReadOptions, CheckOptions, CollectionRequest):
    text: str | None = Field(default=None, kw_only=False, description="The deposit's text.")
    files: list[File] = Field(
        default_factory=list, description="In place of `text`, its file or the files of its pages."
    )
    id: str | None = Field(
        default=None, max_length=10_000, description="Its id. By default, its file's name."
    )
    layout: Layout | None = Field(default=None, description="The pages and boxes of `text`.")


class SubmitCheckRequest(ReadOptions, CheckOptions, CollectionRequest):
    documents: list[Document] = Field(default_factory=list, kw_only=False)
    files: list[File] = Field(default_factory=list, description="Files to read deposits from.")


@dataclass(slots=True)
class Source:
    """A stored document that shares text with the deposit."""

    document: str
    relation: Annotated[
        Relation,
        Field(
            description="The deposit is a `duplicate` or a `version` of it, `contains` it, is "
            "`contained` in it, or `quotes` it."
        ),
    ]
    coverage: Annotated[float, Field(description="The share of the deposit that is in it.")]
    source_coverage: Annotated[float, Field(description="The share of it that is in the deposit.")]
    similarity: Annotated[float, Field(description="The mean over the matches, by their length.")]
    matches: Annotated[list[Match], Field(description="`a` is in the deposit, and `b` in it.")]
    series: str | None = None
    title: str | None = None
    date: str | None = None
    language: str | None = None
    paraphrase: Annotated[
        Verdict | None,
        Field(description="If asked for. A source that is only reworded has no matches."),
    ] = None


class DepositCheck(ReportsReading, IndexReply):
    id: str
    coverage: float = Field(description="The share of the deposit that is in any source.")
    sources: list[Source] = Field(description="Those that account for most of it first.")


CHECKS = JobKind("check", SubmitCheckRequest, handled_by="alignment.deposits")

CHECK = Operation(
    "check",
    CheckRequest,
    DepositCheck,
    handled_by="alignment.deposits",
    route="POST /v1/collections/{collection}/check",
    summary="Find what a text shares with a collection, storing nothing.",
)
SUBMIT_CHECK = Operation(
    "submit_check",
    SubmitCheckRequest,
    Job,
    handled_by="alignment.deposits",
    route="POST /v1/collections/{collection}/checks",
    summary="Check whole books, or many deposits, as a job.",
    status=202,
    scope="write",
    changes=True,
)

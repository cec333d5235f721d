"""`find` on a collection, its stored matches and families, and reviews of them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from pecia.shared.contracts.collections import CollectionRequest, DocumentFilter, DocumentId
from pecia.shared.contracts.exports import ExportFormat, ExportOptions
from pecia.shared.contracts.families import Count, FamilyChoice, FamilyFilter
from pecia.shared.contracts.folding import CollectionProfile
from pecia.shared.contracts.jobs import Deleted, Job, JobKind
from pecia.shared.contracts.memory import CorpusMemoryOptions, MemoryBudget
from pecia.shared.contracts.operation import File, Message, Operation
from pecia.shared.contracts.paging import Page, PageRequest
from pecia.shared.contracts.passages import (
    Family,
    FamilyTextOptions,
    Findings,
    FindOptions,
    FindSummary,
    Match,
    WithinDays,
)

Decision = Literal["accepted", "rejected"]
Similarity = Annotated[float, Field(ge=0, le=1)]
ResultId = Annotated[str, Field(pattern="^[0-9]{1,18}$")]


class FindInCollectionRequest(
    CorpusMemoryOptions, FamilyTextOptions, FindOptions, CollectionRequest
):
    profile: CollectionProfile = None  # type: ignore[assignment]
    full: bool = Field(
        default=False, description="Start afresh, even if few documents changed since the last run."
    )


class GetFindingsRequest(FamilyChoice, ExportOptions, CollectionRequest):
    memory: MemoryBudget = Field(default=None)


class FindState(Message):
    summary: FindSummary = Field(description="What is stored now.")
    options: FindOptions | None = Field(default=None, description="Those of the last run.")
    last_run: str | None = Field(default=None, description="When it ended; absent if none has.")
    last_full_run: str | None = None
    pending: int = Field(description="How many documents are new or changed since the last run.")


@dataclass(slots=True, kw_only=True)
class StoredMatch(Match):
    """A match in a collection."""

    id: Annotated[str, Field(description="Stays as long as reruns find the same two spans.")]
    review: Decision | None = None
    review_id: str | None = None
    note: str | None = None
    a_text: str | None = None
    b_text: str | None = None


class FindingFilter(FamilyFilter, DocumentFilter):
    """Which matches or families to look at. One side, or one copy, must be in a document that
    passes all the conditions on documents."""

    document: DocumentId | None = Field(default=None, description="Only in this document.")
    other: DocumentId | None = Field(default=None, description="Only shared with this document.")
    other_series: str | None = Field(default=None, description="Only shared with this series.")
    family: ResultId | None = Field(
        default=None, description="Only this family, or its heir. A list then has its text rebuilt."
    )
    related_to: ResultId | None = Field(
        default=None, description="Only the families that share some text with this one."
    )
    min_length: Count | None = Field(default=None, description="At least this many characters.")
    max_length: Count | None = Field(default=None, description="At most this many characters.")
    min_similarity: Similarity | None = Field(default=None, description="At least this similar.")
    max_similarity: Similarity | None = Field(default=None, description="At most this similar.")
    review: Literal["accepted", "rejected", "unreviewed"] | None = Field(
        default=None, description="Only matches with this review, or families that have one."
    )
    within_days: WithinDays = None


class MatchQuery(FindingFilter, CollectionRequest):
    order: Literal["found", "length", "similarity"] = Field(
        default="found", description="As they were found, longest first or closest first."
    )


class ListMatchesRequest(PageRequest, MatchQuery):
    id: ResultId | None = Field(default=None, description="Only this match.")
    text: bool = Field(default=False, description="Give both passages' texts and places too.")


class MatchPage(Page):
    matches: list[StoredMatch]


class FamilyQuery(FindingFilter, FamilyChoice, CollectionRequest):
    pass


class ListFamiliesRequest(PageRequest, FamilyQuery):
    copies: Count | None = Field(
        default=None, description="Give only this many of each family's copies, the earliest."
    )


class FamilyPage(Page):
    families: list[Family]


class ExportMatchesRequest(MatchQuery):
    format: ExportFormat = Field(default="jsonl", description="The file's format.")


class ExportFamiliesRequest(FamilyQuery):
    format: ExportFormat = Field(default="jsonl", description="The file's format.")


class SeriesPairsRequest(FindingFilter, CollectionRequest):
    limit: int = Field(default=100, ge=1, le=10_000, description="The most pairs to give.")


class SeriesPair(Message):
    a: str = Field(description="A series with copies that pass the conditions on documents.")
    b: str
    families: int = Field(
        description="How many the same filter lists, with `series` a and `other_series` b."
    )
    a_to_b: int = Field(description="How many of their copies in `b` have their source in `a`.")
    b_to_a: int
    a_title: str | None = Field(default=None, description="The title that its documents share.")
    b_title: str | None = None


class SeriesPairs(Message):
    pairs: list[SeriesPair]
    total: int = Field(default=0, description="How many pairs there are, whatever the `limit`.")


class ReviewMatchRequest(CollectionRequest):
    id: ResultId = Field(kw_only=False, description="The match's id.")
    decision: Decision = Field(kw_only=False)
    note: str | None = Field(
        default=None, max_length=10_000, description="Why. By default as before; empty for none."
    )


class ReviewedSpan(Message):
    document: str
    start: int
    end: int


class Review(Message):
    id: str
    a: ReviewedSpan = Field(description="Where the match lay when it was reviewed.")
    b: ReviewedSpan
    decision: Decision
    note: str
    created: str
    matches: list[str] = Field(description="The matches that it now applies to; perhaps none.")


class ListReviewsRequest(PageRequest, CollectionRequest):
    pass


class ReviewPage(Page):
    reviews: list[Review]


class ReviewRequest(CollectionRequest):
    id: ResultId = Field(kw_only=False, description="The review's id.")


# The lists of results of its job, which are those stored now.
PARTS = ("matches", "families")
FIND_JOB = JobKind(
    "find", FindInCollectionRequest, handled_by="alignment.findings.run", in_turn=True
)

_HERE = "alignment.findings"
_COLLECTION = "/v1/collections/{collection}"

FIND_IN_COLLECTION = Operation(
    "find_in_collection",
    FindInCollectionRequest,
    Job,
    handled_by=_HERE,
    grpc_name="Gateway",
    route=f"POST {_COLLECTION}/find",
    summary="Find and store a collection's parallel passages. A rerun looks only at what is new.",
    status=202,
    scope="write",
    changes=True,
)
GET_FIND_STATE = Operation(
    "get_find_state",
    CollectionRequest,
    FindState,
    handled_by=_HERE,
    grpc_name="Gateway",
    route=f"GET {_COLLECTION}/find",
    summary="Say what `find` has stored, and whether documents have changed since.",
)
GET_FINDINGS = Operation(
    "get_findings",
    GetFindingsRequest,
    Findings,
    handled_by=FIND_JOB.handled_by,
    route=f"GET {_COLLECTION}/findings",
    summary="Read all stored matches and families at once, as `find` on files gives them.",
)
LIST_MATCHES = Operation(
    "list_matches",
    ListMatchesRequest,
    MatchPage,
    handled_by=_HERE,
    grpc_name="Gateway",
    route=f"GET {_COLLECTION}/matches",
    summary="List stored matches.",
)
EXPORT_MATCHES = Operation(
    "export_matches",
    ExportMatchesRequest,
    File,
    handled_by=_HERE,
    grpc_name="Gateway",
    route=f"GET {_COLLECTION}/matches/export",
    summary="Download stored matches as one file.",
)
LIST_FAMILIES = Operation(
    "list_families",
    ListFamiliesRequest,
    FamilyPage,
    handled_by=_HERE,
    grpc_name="Gateway",
    route=f"GET {_COLLECTION}/families",
    summary="List stored families with their copies.",
)
EXPORT_FAMILIES = Operation(
    "export_families",
    ExportFamiliesRequest,
    File,
    handled_by=_HERE,
    grpc_name="Gateway",
    route=f"GET {_COLLECTION}/families/export",
    summary="Download stored families as one file.",
)
LIST_SERIES_PAIRS = Operation(
    "list_series_pairs",
    SeriesPairsRequest,
    SeriesPairs,
    handled_by=_HERE,
    grpc_name="Gateway",
    route=f"GET {_COLLECTION}/series-pairs",
    summary="List the pairs of series that share most families, and who copied whom.",
)
REVIEW_MATCH = Operation(
    "review_match",
    ReviewMatchRequest,
    Review,
    handled_by=_HERE,
    grpc_name="Gateway",
    route=f"PUT {_COLLECTION}/matches/{{id}}/review",
    summary="Accept or reject a match. The decision survives reruns.",
    scope="write",
    changes=True,
)
LIST_REVIEWS = Operation(
    "list_reviews",
    ListReviewsRequest,
    ReviewPage,
    handled_by=_HERE,
    grpc_name="Gateway",
    route=f"GET {_COLLECTION}/reviews",
    summary="List reviews, oldest first.",
)
DELETE_REVIEW = Operation(
    "delete_review",
    ReviewRequest,
    Deleted,
    handled_by=_HERE,
    grpc_name="Gateway",
    route=f"DELETE {_COLLECTION}/reviews/{{id}}",
    summary="Withdraw a review.",
    scope="write",
    changes=True,
)

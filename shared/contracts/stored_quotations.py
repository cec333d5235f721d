"""A collection's quotations of another collection, which is its reference work."""

from typing import Literal

from pydantic import Field

from pecia.shared.contracts.collections import (
    CollectionName,
    CollectionRequest,
    DocumentFilter,
    DocumentId,
)
from pecia.shared.contracts.folding import CollectionProfile
from pecia.shared.contracts.jobs import Deleted, Job, JobKind
from pecia.shared.contracts.memory import CorpusMemoryOptions
from pecia.shared.contracts.operation import File, Message, Operation
from pecia.shared.contracts.paging import Page, PageRequest
from pecia.shared.contracts.passages import Findings, MatchOptions, PassageOptions, Preset
from pecia.shared.contracts.quotations import PassageIndex, Quotation, QuotationTable

_Format = Literal["jsonl", "csv", "tsv", "xlsx", "parquet"]


class FindQuotationsRequest(CorpusMemoryOptions, MatchOptions, CollectionRequest):
    against: CollectionName = Field(kw_only=False, description="The collection that is quoted.")
    preset: Preset = Field(
        default="quotations", description=PassageOptions.model_fields["preset"].description
    )
    profile: CollectionProfile = None  # type: ignore[assignment]
    full: bool = Field(default=False, description="Search every document, not only the new ones.")


class ReferenceRequest(CollectionRequest):
    against: CollectionName | None = Field(
        default=None, description="The collection that is quoted, if there are several."
    )


class ReferenceState(Message):
    against: str
    quotations: int
    options: MatchOptions = Field(description="Those of the last run.")
    last_run: str
    pending: int = Field(description="How many documents of either are new or changed since.")


class References(Message):
    references: list[ReferenceState]


class QuotationQuery(DocumentFilter, ReferenceRequest):
    document: DocumentId | None = Field(default=None, description="Only in this document.")
    passage: str | None = Field(
        default=None,
        max_length=2000,
        description="Only of this passage, chapter or work, such as `Jn 3:16`, `Jn 3` or `Jn`.",
    )
    source: DocumentId | None = Field(
        default=None, description="Only of this document of the reference work."
    )
    parallels: bool = Field(
        default=False, description="Let a parallel source meet those two conditions too."
    )


class ListQuotationsRequest(PageRequest, QuotationQuery):
    pass


class QuotationPage(Page):
    quotations: list[Quotation]


class ExportQuotationsRequest(QuotationQuery):
    table: QuotationTable = Field(
        default="quotations", description="The quotations, or a table of the index of passages."
    )
    format: _Format = Field(default="jsonl", description="The file's format.")


class QuotationFindingsRequest(ReferenceRequest):
    export: list[_Format] = Field(
        default_factory=list, description="Also give the quotations' tables in this format."
    )


_HERE = "alignment.stored_quotations"
_COLLECTION = "/v1/collections/{collection}"

QUOTATIONS_JOB = JobKind("quotations", FindQuotationsRequest, handled_by=_HERE, in_turn=True)

FIND_QUOTATIONS = Operation(
    "find_quotations",
    FindQuotationsRequest,
    Job,
    handled_by=_HERE,
    route=f"POST {_COLLECTION}/quotations",
    summary="Find and store where a collection quotes another. A rerun looks only at what is new.",
    status=202,
    changes=True,
)
LIST_REFERENCES = Operation(
    "list_references",
    CollectionRequest,
    References,
    handled_by=_HERE,
    route=f"GET {_COLLECTION}/references",
    summary="List the collections that this one has been searched for quotations of.",
)
LIST_QUOTATIONS = Operation(
    "list_quotations",
    ListQuotationsRequest,
    QuotationPage,
    handled_by=_HERE,
    route=f"GET {_COLLECTION}/quotations",
    summary="List stored quotations, in the order of the documents.",
)
GET_PASSAGE_INDEX = Operation(
    "get_passage_index",
    QuotationQuery,
    PassageIndex,
    handled_by=_HERE,
    route=f"GET {_COLLECTION}/quotations/index",
    summary="Count stored quotations by passage, document and year.",
)
EXPORT_QUOTATIONS = Operation(
    "export_quotations",
    ExportQuotationsRequest,
    File,
    handled_by=_HERE,
    route=f"GET {_COLLECTION}/quotations/export",
    summary="Download stored quotations, or their index of passages, as one file.",
)
GET_QUOTATION_FINDINGS = Operation(
    "get_quotation_findings",
    QuotationFindingsRequest,
    Findings,
    handled_by=_HERE,
    route=f"GET {_COLLECTION}/quotations/findings",
    summary="Read all stored quotations, their matches and their index at once.",
)
DELETE_QUOTATIONS = Operation(
    "delete_quotations",
    ReferenceRequest,
    Deleted,
    handled_by=_HERE,
    route=f"DELETE {_COLLECTION}/quotations",
    summary="Forget a collection's quotations of another. No document is deleted.",
    changes=True,
)

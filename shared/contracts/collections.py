"""Collections and the documents in them."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, JsonValue

from pecia.shared.contracts.documents import Document, ReadOptions
from pecia.shared.contracts.folding import FoldingOptions
from pecia.shared.contracts.jobs import DownloadFormat, Job, JobKind
from pecia.shared.contracts.layout import Layout
from pecia.shared.contracts.meaning_options import MeaningChanges, MeaningDefaults
from pecia.shared.contracts.memory import CorpusMemoryOptions
from pecia.shared.contracts.operation import File, Message, Operation
from pecia.shared.contracts.paging import Page, PageRequest
from pecia.shared.contracts.thresholds import ThresholdChanges, Thresholds
from pecia.shared.text.counts import counted
from pecia.shared.text.dates import interval_of, normalise_date

# At four bytes a character, the longest id that fits an index of Postgres.
MAX_ID_LENGTH = 600
_MAX_CONDITIONS = 1000
_DOCUMENTS_NAMED = 3
# What the summary of an add's job counts. An update changes metadata or layout, but no text.
ADD_COUNTS = ("added", "replaced", "updated", "unchanged")


def _usable_name(name: str) -> str:
    if "/" in name or name != name.strip() or name.startswith(".") or not name.isprintable():
        raise ValueError(
            "a collection's name has no slash or control character, no space at either end, "
            "and no dot at its start"
        )
    return name


def _usable_date(text: str) -> str:
    # A bound need not be a date that a text can have: 0, 9999 and 1850-06-31 all serve.
    date = normalise_date(text) or text.strip().zfill(4 * bool(text.strip()))
    if interval_of(date) is None:
        raise ValueError("write a date as 1850, 1850-03 or 1850-03-12")
    return date


# For the API's description only: `_usable_name` says in words what is wrong.
_NAME_PATTERN = r"^[^/. \x00-\x1f]([^/\x00-\x1f]*[^/ \x00-\x1f])?$"
CollectionName = Annotated[
    str,
    Field(min_length=1, max_length=100, json_schema_extra={"pattern": _NAME_PATTERN}),
    AfterValidator(_usable_name),
]
DocumentId = Annotated[str, Field(min_length=1, max_length=MAX_ID_LENGTH)]
Date = Annotated[str, AfterValidator(_usable_date)]
Force = Annotated[
    bool, Field(description="Go ahead although hand-made work, such as reviews, would be lost.")
]
ClearMetadata = Annotated[
    bool, Field(description="Drop the stored metadata and layout that are not sent again.")
]
DeleteEditions = Annotated[
    bool, Field(description="Also delete the editions that are left with no witness.")
]


class CollectionRequest(Message):
    collection: CollectionName = Field(kw_only=False, description="The collection's name.")


class DocumentFilter(Message):
    """Which documents to look at. All that is given must hold."""

    series: list[str] = Field(
        default_factory=list, max_length=_MAX_CONDITIONS, description="Only in these series."
    )
    language: str | None = Field(default=None, description="Only in this language.")
    date_from: Date | None = Field(
        default=None, description="Only those that may be from this year or date on."
    )
    date_to: Date | None = Field(default=None, description="Only up to the end of this one.")
    where: dict[str, str] = Field(
        default_factory=dict, max_length=50, description="Only with these values of metadata."
    )


class Collection(MeaningDefaults, Thresholds, FoldingOptions):
    name: str
    description: str
    documents: int = Field(description="How many it holds.")
    characters: int
    created: str
    revision: int = Field(description="Rises with every change to the documents.")


class CreateCollectionRequest(MeaningDefaults, Thresholds, FoldingOptions):
    name: CollectionName = Field(kw_only=False)
    description: str = Field(default="", max_length=10_000, description="What it holds.")


class UpdateCollectionRequest(MeaningChanges, ThresholdChanges, CollectionRequest):
    description: str | None = Field(default=None, max_length=10_000, description="What it holds.")


class DeleteCollectionRequest(CollectionRequest):
    force: Force = False
    delete_editions: DeleteEditions = False


class ListCollectionsRequest(PageRequest):
    pass


class CollectionPage(Page):
    collections: list[Collection]


class StoredDocument(Message):
    id: str
    characters: int
    added: str
    series: str | None = None
    title: str | None = None
    date: str | None = None
    language: str | None = None
    metadata: dict[str, JsonValue] = Field(default_factory=dict)
    text: str | None = None
    layout: Layout | None = None
    date_as_written: str | None = None


class AddDocumentsRequest(CorpusMemoryOptions, ReadOptions, CollectionRequest):
    documents: list[Document] = Field(default_factory=list, kw_only=False)
    files: list[File] = Field(default_factory=list, description="Files to read documents from.")
    replace: bool = Field(default=False, description="Replace documents that have the same ids.")
    create: bool = Field(default=False, description="Create the collection if it is not there.")
    force: Force = False
    clear_metadata: ClearMetadata = False


class ListDocumentsRequest(PageRequest, DocumentFilter, CollectionRequest):
    id: list[DocumentId] = Field(
        default_factory=list, max_length=_MAX_CONDITIONS, description="Only these ids."
    )
    text: bool | None = Field(
        default=None, description="Give the texts too. By default, only when ids are given."
    )


class DocumentPage(Page):
    documents: list[StoredDocument]


class _OneDocument(CollectionRequest):
    id: DocumentId = Field(kw_only=False, description="The document's id.")


class GetDocumentRequest(_OneDocument):
    layout: bool = Field(default=False, description="Give its pages, lines and boxes too.")


class ReplaceDocumentRequest(_OneDocument):
    text: str = Field(kw_only=False)
    series: str | None = None
    title: str | None = None
    date: str | None = None
    language: str | None = None
    metadata: dict[str, JsonValue] = Field(default_factory=dict)
    layout: Layout | None = None
    date_as_written: str | None = None
    force: Force = False
    clear_metadata: ClearMetadata = False


class DocumentRequest(_OneDocument):
    force: Force = False
    delete_editions: DeleteEditions = False


class DeleteDocumentsRequest(CollectionRequest):
    id: list[DocumentId] = Field(kw_only=False, min_length=1, description="The documents' ids.")
    force: Force = False
    delete_editions: DeleteEditions = False


class ListDependentsRequest(CollectionRequest):
    id: list[DocumentId] = Field(
        default_factory=list,
        max_length=_MAX_CONDITIONS,
        description="The documents that would go. By default the whole collection.",
    )
    replace: bool = Field(
        default=False, description="Their texts would be replaced, and not deleted."
    )


Effect = Literal["deleted", "loses witnesses", "loses all witnesses", "loses sources", "kept"]


class Dependent(Message):
    """Hand-made work that a delete or replace touches."""

    kind: str = Field(description="`edition`, `review`, `family edit` or `kept check`.")
    effect: Effect = Field(description="Any but `kept` needs `force`.")
    count: int = Field(default=1, description="How many. Each edition has an entry of its own.")
    id: str | None = Field(default=None, description="Absent if this key may not see it.")
    title: str | None = None
    decisions: int = Field(default=0, description="An edition's corrections and descriptions.")
    documents: list[str] = Field(
        default_factory=list, description="Those of the given documents that it depends on."
    )

    def __str__(self) -> str:
        name = f"{self.kind} {self.id}" if self.id else counted(self.count, self.kind)
        facts = [f"“{self.title}”"] if self.title else []
        if self.decisions:
            facts.append(counted(self.decisions, "decision"))
        more = len(self.documents) - _DOCUMENTS_NAMED
        named = ", ".join(self.documents[:_DOCUMENTS_NAMED]) + f" and {more:,} more" * (more > 0)
        about = f" ({', '.join(facts)})" if facts else ""
        return f"{name}{about}{f', on {named}' if named else ''}: {self.effect}"


class Dependents(Message):
    dependents: list[Dependent]


class ExportDocumentsRequest(DocumentFilter, CollectionRequest):
    format: DownloadFormat = Field(
        default="jsonl", description="Only JSON Lines keeps layouts and the types of metadata."
    )


class IndexRequest(CorpusMemoryOptions, CollectionRequest):
    pass


# Follows every change to a collection, its deletion included.
INDEX = JobKind("index", IndexRequest, handled_by="indexing", in_turn=True)

_HERE = "gateway.collections"
_COLLECTION = "/v1/collections/{collection}"
_DOCUMENT = _COLLECTION + "/documents/{id:any}"

CREATE_COLLECTION = Operation(
    "create_collection",
    CreateCollectionRequest,
    Collection,
    handled_by=_HERE,
    route="POST /v1/collections",
    summary="Create an empty collection. Its folding options hold for good.",
    status=201,
    scope="write",
    changes=True,
    filtered=True,
)
LIST_COLLECTIONS = Operation(
    "list_collections",
    ListCollectionsRequest,
    CollectionPage,
    handled_by=_HERE,
    route="GET /v1/collections",
    summary="List the collections, oldest first.",
    filtered=True,
)
GET_COLLECTION = Operation(
    "get_collection",
    CollectionRequest,
    Collection,
    handled_by=_HERE,
    route=f"GET {_COLLECTION}",
    summary="Read a collection's size and options.",
)
UPDATE_COLLECTION = Operation(
    "update_collection",
    UpdateCollectionRequest,
    Collection,
    handled_by=_HERE,
    route=f"PATCH {_COLLECTION}",
    summary="Change a collection's description, or its thresholds for deposits.",
    scope="write",
    changes=True,
)
DELETE_COLLECTION = Operation(
    "delete_collection",
    DeleteCollectionRequest,
    Job,
    handled_by=_HERE,
    route=f"DELETE {_COLLECTION}",
    summary="Delete a collection with its documents, jobs, results, reviews and editions.",
    scope="write",
    changes=True,
)
LIST_DEPENDENTS = Operation(
    "list_dependents",
    ListDependentsRequest,
    Dependents,
    handled_by=_HERE,
    route=f"GET {_COLLECTION}/dependents",
    summary="List the hand-made work that a delete or replace would touch.",
)
ADD_DOCUMENTS = Operation(
    "add_documents",
    AddDocumentsRequest,
    Job,
    handled_by=_HERE,
    route=f"POST {_COLLECTION}/documents",
    summary="Store documents, all or none. The job indexes them.",
    status=202,
    scope="write",
    changes=True,
)
LIST_DOCUMENTS = Operation(
    "list_documents",
    ListDocumentsRequest,
    DocumentPage,
    handled_by=_HERE,
    route=f"GET {_COLLECTION}/documents",
    summary="List documents in the order they were added.",
)
DELETE_DOCUMENTS = Operation(
    "delete_documents",
    DeleteDocumentsRequest,
    Job,
    handled_by=_HERE,
    route=f"DELETE {_COLLECTION}/documents",
    summary="Delete documents, all or none.",
    scope="write",
    changes=True,
)
GET_DOCUMENT = Operation(
    "get_document",
    GetDocumentRequest,
    StoredDocument,
    handled_by=_HERE,
    route=f"GET {_DOCUMENT}",
    summary="Read a document.",
)
REPLACE_DOCUMENT = Operation(
    "replace_document",
    ReplaceDocumentRequest,
    Job,
    handled_by=_HERE,
    route=f"PUT {_DOCUMENT}",
    summary="Store a document in place of any that has its id.",
    status=202,
    scope="write",
    changes=True,
)
DELETE_DOCUMENT = Operation(
    "delete_document",
    DocumentRequest,
    Job,
    handled_by=_HERE,
    route=f"DELETE {_DOCUMENT}",
    summary="Delete a document.",
    scope="write",
    changes=True,
)
EXPORT_DOCUMENTS = Operation(
    "export_documents",
    ExportDocumentsRequest,
    File,
    handled_by=_HERE,
    route=f"GET {_COLLECTION}/export",
    summary="Download documents as one file, which can be added to another collection.",
)

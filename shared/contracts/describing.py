"""What is known of stored documents, apart from their texts."""

from pydantic import Field

from pecia.shared.contracts.collections import CollectionRequest, DocumentId
from pecia.shared.contracts.documents import MetadataFile
from pecia.shared.contracts.operation import Message, Operation
from pecia.shared.contracts.read_report import ReportsReading
from pecia.shared.text.dates import DateOrder

MAX_SERIES = 5_000


class DescribeDocumentsRequest(CollectionRequest):
    id: DocumentId | None = Field(default=None, description="The one document to correct.")
    date: str | None = Field(default=None, description="Its new date. An empty one clears it.")
    series: str | None = Field(default=None, description="Its new series.")
    title: str | None = Field(default=None, description="Its new title.")
    language: str | None = Field(default=None, description="Its new language.")
    metadata: MetadataFile = Field(
        default=None,  # type: ignore[arg-type]
        description="In place of an id: a table that gives documents a date or more, by id.",
    )
    date_order: DateOrder | None = Field(
        default=None, description="How to read a date like 01/02/1850."
    )


class Described(ReportsReading):
    updated: int = Field(description="How many documents changed.")


class SeriesCount(Message):
    series: str
    documents: int


class SeriesCounts(Message):
    series: list[SeriesCount] = Field(description=f"The largest first, up to {MAX_SERIES:,}.")


_HERE = "gateway.describing"

DESCRIBE_DOCUMENTS = Operation(
    "describe_documents",
    DescribeDocumentsRequest,
    Described,
    handled_by=_HERE,
    route="POST /v1/collections/{collection}/metadata",
    summary="Correct one document's date, series, title or language, or many from a table.",
    changes=True,
)
COUNT_SERIES = Operation(
    "count_series",
    CollectionRequest,
    SeriesCounts,
    handled_by=_HERE,
    route="GET /v1/collections/{collection}/series-counts",
    summary="List a collection's series, with their numbers of documents.",
)

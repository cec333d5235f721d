"""Storing a file as a document, under an id and with metadata that the caller gives."""

from pydantic import Field, JsonValue

from pecia.shared.contracts.collections import ClearMetadata, CollectionRequest, DocumentId, Force
from pecia.shared.contracts.documents import InputFormat
from pecia.shared.contracts.jobs import Job
from pecia.shared.contracts.operation import File, Operation


class UploadDocumentRequest(CollectionRequest):
    id: DocumentId = Field(kw_only=False, description="The document's id.")
    files: list[File] = Field(min_length=1, description="Its file, or the files of its pages.")
    title: str | None = Field(default=None, description="By default, what the file says.")
    date: str | None = Field(default=None, description="By default, what the file says.")
    series: str | None = None
    language: str | None = None
    metadata: dict[str, JsonValue] = Field(
        default_factory=dict, description="Other fields, such as `creator` and `link`."
    )
    encoding: str | None = Field(default=None, description="By default it is detected.")
    input_format: InputFormat | None = Field(default=None, description="By default it is detected.")
    replace: bool = Field(default=False, description="Replace a document that has this id.")
    create: bool = Field(default=False, description="Create the collection if it is not there.")
    force: Force = False
    clear_metadata: ClearMetadata = False


UPLOAD_DOCUMENT = Operation(
    "upload_document",
    UploadDocumentRequest,
    Job,
    handled_by="gateway.collections",
    route="POST /v1/collections/{collection}/documents/{id:any}",
    summary="Store a file as a document, with the id and metadata that you give.",
    status=202,
    changes=True,
)

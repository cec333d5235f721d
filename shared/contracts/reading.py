"""Reading documents from uploaded files, to check them or to convert them."""

from pydantic import Field

from pecia.shared.contracts.documents import Document, ReadOptions
from pecia.shared.contracts.operation import File, Message, Operation


class ReadFilesRequest(ReadOptions):
    files: list[File] = Field(kw_only=False, min_length=1, description="The files to read.")


class ReadFilesReply(Message):
    documents: list[Document]
    notes: list[str] = Field(default_factory=list, description="What was skipped or is empty.")


READ_FILES = Operation(
    "read_files",
    ReadFilesRequest,
    ReadFilesReply,
    handled_by="gateway.reading",
    route="POST /v1/read",
    summary="Read documents, with their pages and boxes, from files. Nothing is stored.",
)

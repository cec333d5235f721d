"""Reading documents from uploaded files, to check them or to convert them."""

from typing import Literal

from pydantic import Field

from pecia.shared.contracts.documents import Document, ReadOptions
from pecia.shared.contracts.operation import File, Message, Operation
from pecia.shared.contracts.read_report import ReportsReading


class PreviewFilesRequest(ReadOptions):
    files: list[File] = Field(kw_only=False, min_length=1, description="The files to read.")


class ReadFilesRequest(PreviewFilesRequest):
    export: Literal["hocr", "alto"] | None = Field(
        default=None, description="Also give each document as a file, with its boxes."
    )


class ReadFilesReply(ReportsReading):
    documents: list[Document]
    notes: list[str] = Field(default_factory=list, description="What was skipped or is empty.")
    exports: list[File] = Field(default_factory=list, description="One for each document.")


class SampleDocument(Message):
    id: str
    characters: int
    opening: str = Field(description="The start of its text.")
    series: str | None = None
    title: str | None = None
    date: str | None = None


class FilesPreview(ReportsReading):
    documents: int = Field(description="How many the files hold.")
    characters: int
    dated: int = Field(description="How many have a date that is understood.")
    first: list[SampleDocument] = Field(description="The first five.")


class ReadColumnsRequest(Message):
    files: list[File] = Field(kw_only=False, min_length=1, max_length=1, description="One table.")
    sheet: str | None = Field(default=None, description="The sheet to show from a workbook.")
    encoding: str | None = Field(default=None, description="By default it is detected.")


class TablePreview(Message):
    sheets: list[str] = Field(default_factory=list, description="A workbook's sheets.")
    sheet: str | None = Field(default=None, description="The one that is shown.")
    columns: list[str] = Field(default_factory=list, description="None if the file is no table.")
    rows: list[list[str]] = Field(default_factory=list, description="The first five.")
    id_column: str | None = Field(
        default=None, description="The column that would name the documents, as `metadata`."
    )


PREVIEW_FILES = Operation(
    "preview_files",
    PreviewFilesRequest,
    FilesPreview,
    handled_by="gateway.reading",
    route="POST /v1/read/preview",
    summary="Count the documents and dates in files, and show the first. Nothing is stored.",
)
READ_FILES = Operation(
    "read_files",
    ReadFilesRequest,
    ReadFilesReply,
    handled_by="gateway.reading",
    route="POST /v1/read",
    summary="Read documents, with their pages and boxes, from files. Nothing is stored.",
)
READ_COLUMNS = Operation(
    "read_columns",
    ReadColumnsRequest,
    TablePreview,
    handled_by="gateway.reading",
    route="POST /v1/read/columns",
    summary="Give a table's columns and first rows, so that its columns can be chosen.",
)

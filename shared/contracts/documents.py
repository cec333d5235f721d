"""A document, and the options for reading documents from files."""

import codecs
import os
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    Field,
    GetPydanticSchema,
    JsonValue,
    WrapValidator,
    field_validator,
    model_validator,
)

from pecia.shared.contracts.conversions import Converted
from pecia.shared.contracts.layout import Layout
from pecia.shared.contracts.operation import File, Message
from pecia.shared.contracts.read_report import ReadReport
from pecia.shared.text.dates import AS_WRITTEN, DateOrder, date_fields, normalise_date
from pecia.shared.text.values import plain_label, tidy_values

InputFormat = Literal[
    "jsonl",
    "json",
    "csv",
    "tsv",
    "xlsx",
    "parquet",
    "text",
    "djvu",
    "markdown",
    "html",
    "hocr",
    "alto",
    "page",
    "abbyy",
    "tei",
    "jats",
    "openiti",
    "odt",
    "epub",
    "docx",
    "pdf",
    "image",
]


# Fields of a document that may be given as whole numbers, as ids and years often are.
NUMBERS_AS_TEXT = ("id", "series", "title", "date")


class Document(Message):
    """A text and what is known of it. Fields of other names are moved into `metadata`."""

    id: str = Field(min_length=1, description="Kept exactly as given.")
    text: str
    series: str | None = Field(
        default=None, description="The newspaper, journal or work it belongs to."
    )
    title: str | None = None
    date: str | None = Field(
        default=None,
        description="ISO 8601, EDTF or as catalogues write it. Kept as 1850-03-12, 1850/1859, "
        "../1850 or c. 1850, and left out if it is not understood.",
    )
    language: str | None = None
    metadata: dict[str, JsonValue] = Field(default_factory=dict)
    layout: Layout | None = Field(default=None, description="Pages, lines and boxes, where known.")
    date_as_written: str | None = Field(
        default=None, description="The date as it was given, where that differs from `date`."
    )

    @model_validator(mode="before")
    @classmethod
    def _gather_metadata(cls, given: Any) -> Any:
        if not isinstance(given, dict) or given.keys() <= _DOCUMENT_FIELDS:
            return given
        metadata = given.get("metadata") or {}
        if not isinstance(metadata, dict):
            metadata = {"metadata": metadata}
        others = {name: value for name, value in given.items() if name not in _DOCUMENT_FIELDS}
        known = {name: value for name, value in given.items() if name in _DOCUMENT_FIELDS}
        return known | {"metadata": metadata | others}

    @model_validator(mode="before")
    @classmethod
    def _keep_written_date(cls, given: Any) -> Any:
        if not isinstance(given, dict) or type(given.get("date")) not in (str, int):
            return given
        written = given.get(AS_WRITTEN) or date_fields(str(given["date"])).get(AS_WRITTEN)
        return given | {AS_WRITTEN: written} if written else given

    @field_validator(*NUMBERS_AS_TEXT, mode="before")
    @classmethod
    def _whole_number_as_text(cls, value: Any) -> Any:
        return str(value) if type(value) is int else value

    @field_validator("series")
    @classmethod
    def _plain_series(cls, series: str | None) -> str | None:
        return series and plain_label(series)

    @field_validator("metadata")
    @classmethod
    def _plain_values(cls, metadata: dict[str, JsonValue]) -> dict[str, JsonValue]:
        tidy_values(metadata)
        return metadata

    @field_validator("date")
    @classmethod
    def _iso_date(cls, date: str | None) -> str | None:
        return normalise_date(date or "")

    @model_validator(mode="after")
    def _layout_fits(self) -> Self:
        if self.layout and not self.layout.fits(len(self.text)):
            raise ValueError("the layout points outside the text")
        return self

    def record(self) -> dict[str, Any]:
        """The document as one flat record, which the readers turn back into this document."""
        record: dict[str, Any] = {"id": self.id, "text": self.text}
        for name in (*DESCRIPTIVE_FIELDS, AS_WRITTEN):
            if (value := getattr(self, name)) is not None:
                record[name] = value
        if self.metadata.keys().isdisjoint(_DOCUMENT_FIELDS):
            record |= self.metadata
        else:
            record["metadata"] = self.metadata
        if self.layout:
            record["layout"] = self.layout.model_dump()
        return record


DESCRIPTIVE_FIELDS = ("series", "title", "date", "language")
_DOCUMENT_FIELDS = frozenset(Document.model_fields)


class DocumentStream(Iterable[Document]):
    """Documents that are read as they are asked for. Only a call in this process can carry one."""


class DocumentList(list[Document]):
    """Documents that were read from files, with what became of the files if anything is amiss."""

    reading: ReadReport | None = None


FilePath = str | os.PathLike[str]
Documents = Converted[
    FilePath | Iterable[FilePath] | Iterable[Document | Mapping[str, Any]],
    Annotated[
        Iterable[Document],
        GetPydanticSchema(lambda _, schema_of: schema_of(list[Document])),
        WrapValidator(lambda one, check: one if isinstance(one, DocumentStream) else check(one)),
    ],
]


MetadataFile = Converted[File | FilePath | None, File | None]


class ReadOptions(Message):
    # Whether to keep wrappers and second formats too, in which a deposit could hide text.
    as_given: ClassVar[bool] = False

    id_column: str | None = Field(
        default=None,
        description="The column or field with the ids. By default `id`, else the row number.",
    )
    text_column: str = Field(default="text", description="The column or field with the texts.")
    series_column: str | None = Field(
        default=None, description="The column or field with the series, if it is not `series`."
    )
    date_column: str | None = Field(
        default=None, description="The column or field with the dates, if it is not `date`."
    )
    date_order: DateOrder | None = Field(
        default=None, description="How to read a date like 01/02/1850."
    )
    sheet: str | None = Field(default=None, description="The sheet to read from a workbook.")
    encoding: str | None = Field(
        default=None,
        description="The encoding of text files, such as cp1250. By default it is detected.",
    )
    input_format: InputFormat | None = Field(
        default=None,
        description="The format of the files. By default their names and contents tell it.",
    )
    front_and_back: bool = Field(
        default=False, description="Read the front and back matter of TEI as well as the body."
    )
    pages: bool = Field(
        default=False, description="Read each folder of page files as one document."
    )
    skip_unreadable: bool = Field(
        default=False, description="Go on without the files that cannot be read, and list them."
    )
    metadata: MetadataFile = Field(
        default=None,  # type: ignore[arg-type]
        description="A table that gives documents a date, series, title or more, by id.",
    )
    ocr: bool = Field(
        default=False, description="Read images, and a PDF's pages without usable text, by OCR."
    )
    ocr_language: str | None = Field(
        default=None,
        max_length=100,
        description="The language for OCR, such as de, frk or eng+lat. By default it is found.",
    )

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        if name is None:
            return None
        try:
            "a".encode(name)
        except LookupError:
            raise ValueError(f'there is no encoding called "{name}"') from None
        # A byte order mark is no part of the text.
        return "utf-8-sig" if codecs.lookup(name).name == "utf-8" else name

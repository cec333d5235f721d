"""The formats in which matches and families can be had."""

from typing import Literal

from pydantic import Field

from pecia.shared.contracts.operation import Message

ExportFormat = Literal["jsonl", "csv", "tsv", "xlsx", "parquet", "graphml", "annotations", "passim"]
ResultPart = Literal["matches", "families"]


class ExportOptions(Message):
    export: list[ExportFormat] = Field(
        default_factory=list, description="Also give the matches and families in this format."
    )

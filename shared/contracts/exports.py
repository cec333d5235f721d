"""The formats in which matches and families can be had."""

from typing import Literal

ExportFormat = Literal["jsonl", "csv", "tsv", "xlsx", "parquet", "graphml", "annotations", "passim"]
ResultPart = Literal["matches", "families"]

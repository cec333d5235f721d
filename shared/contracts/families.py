"""Which families to look at, and in what order."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from pecia.shared.contracts.operation import Message

Count = Annotated[int, Field(ge=0, lt=1 << 31)]
EditKind = Literal["split", "merge", "move"]
FamilyOrder = Literal["size", "length", "date", "documents", "series", "days"]

# Parts are given to the nearest hundredth.
PART_SCALE = 100
_MOSTLY = 0.8


@dataclass(slots=True)
class TextPart:
    """Where a copy begins and ends in all the text that its family has, from 0 to 1."""

    start: float
    end: float

    def __str__(self) -> str:
        return f"{self.start:.0%}–{self.end:.0%}"

    def is_partial(self) -> bool:
        return self.end - self.start < _MOSTLY


class FamilyFilter(Message):
    min_size: Count | None = Field(default=None, description="In a family of at least this size.")
    max_size: Count | None = Field(default=None, description="In a family of at most this size.")
    min_documents: Count | None = Field(
        default=None, description="In a family that at least this many documents hold."
    )
    max_documents: Count | None = Field(
        default=None, description="In a family that at most this many documents hold."
    )
    min_series: Count | None = Field(
        default=None, description="In a family that at least this many series hold."
    )
    max_series: Count | None = Field(
        default=None, description="In a family that at most this many series hold."
    )
    min_days: Count | None = Field(
        default=None, description="In a family whose copies span at least this many days."
    )
    max_days: Count | None = Field(
        default=None, description="In a family whose copies span at most this many days."
    )
    words: str | None = Field(
        default=None,
        max_length=500,
        description="In a family that has each of these words in some copy.",
    )
    forms: Literal["show", "hide", "only"] = Field(
        default="show",
        description="What to do with forms: texts that the same series print again and again.",
    )


class FamilyChoice(FamilyFilter):
    order: FamilyOrder = Field(
        default="size",
        description="Which families come first: the largest, the longest, the earliest, or those "
        "with most documents, series or days.",
    )

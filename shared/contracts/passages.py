"""Parallel passages: `compare` for two texts, `find` for a corpus."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from pecia.shared.contracts.folding import FoldingOptions
from pecia.shared.contracts.operation import Message, Operation


@dataclass(slots=True)
class Span:
    """Code points `start` up to `end` of a document's text."""

    document: str
    start: int
    end: int


@dataclass(slots=True)
class Match:
    """One passage in two places."""

    a: Span
    b: Span
    similarity: Annotated[
        float,
        Field(description="1 less the edit distance over the longer side, in folded letters."),
    ]
    family: Annotated[str | None, Field(description="The id of its family.")] = None


@dataclass(slots=True)
class Passage:
    """One copy in a family."""

    document: str
    start: int
    end: int
    text: str
    series: str | None = None
    title: str | None = None
    date: str | None = None
    source: Annotated[
        int | None, Field(description="The place in `passages` of its likeliest earlier source.")
    ] = None


@dataclass(slots=True)
class Family:
    """All the copies of a passage, earliest first."""

    id: str
    size: int
    passages: list[Passage]
    sparse: Annotated[
        bool, Field(description="Too large for every pair of copies to be listed as a match.")
    ] = False


class CompareRequest(FoldingOptions):
    a: str = Field(kw_only=False, description="The first text.")
    b: str = Field(kw_only=False, description="The second text.")


class Comparison(Message):
    matches: list[Match]


COMPARE = Operation(
    "compare",
    CompareRequest,
    Comparison,
    handled_by="alignment.passages",
    route="POST /v1/compare",
    summary="Find the passages that two texts share.",
)

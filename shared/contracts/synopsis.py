"""Versions of one passage in parallel columns."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from pecia.shared.contracts.operation import Message, Operation
from pecia.shared.contracts.passages import MAX_COMPLETE_FAMILY

# A long chapter. Marking differences takes time in the square of the length.
MAX_LENGTH = 100_000

Change = Literal["misreading", "number", "name", "wording", "added", "dropped", "translated"]


class SynopsisRequest(Message):
    texts: list[str] = Field(
        kw_only=False,
        min_length=1,
        max_length=MAX_COMPLETE_FAMILY,
        description="The versions. The others are set against the first.",
    )
    max_length: int = Field(
        default=10_000, ge=1, le=MAX_LENGTH, description="Stop after about this many characters."
    )
    languages: list[str] = Field(
        default_factory=list,
        max_length=MAX_COMPLETE_FAMILY,
        description="The language of each text. One in another than the first is set against it "
        "as a translation, which needs the sentence model.",
    )


@dataclass(slots=True)
class Stretch:
    text: str
    differs: Annotated[
        bool,
        Field(description="From the first text; in the first, from at least half of the others."),
    ]
    change: Annotated[
        Change | None,
        Field(
            description="How it differs. Spelling is `misreading`; the first has only `wording`."
        ),
    ] = None
    instead_of: Annotated[
        str | None, Field(description="The first text's words, for any change but a misreading.")
    ] = None
    unshared: Annotated[
        bool, Field(description="It is added at length, as a running head or a sentence is.")
    ] = False


@dataclass(slots=True)
class SynopsisCell:
    stretches: list[Stretch]


@dataclass(slots=True)
class SynopsisRow:
    """A few sentences, with a cell for each text."""

    cells: list[SynopsisCell]


class SynopsisReply(Message):
    rows: list[SynopsisRow]
    cut_short: bool = Field(description="Whether the texts go on past the last row.")


SYNOPSIS = Operation(
    "synopsis",
    SynopsisRequest,
    SynopsisReply,
    handled_by="alignment.synopsis",
    route="POST /v1/synopsis",
    summary="Set versions of a passage in rows that keep step, and mark the words that differ.",
)

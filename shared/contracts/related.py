"""The documents of a collection that are most like a given one, or like any text."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from pecia.shared.contracts.collections import CollectionRequest, DocumentFilter, DocumentId
from pecia.shared.contracts.operation import Message, Operation
from pecia.shared.contracts.passages import SharedParts, Span
from pecia.shared.contracts.quotations import FoundBy
from pecia.shared.contracts.search import MAX_HITS, MAX_TEXT_LENGTH, IndexReply


class RelatedOptions(Message):
    limit: int = Field(default=10, ge=1, le=MAX_HITS, description="The most hits to give.")
    method: Literal["passages", "jsd"] = Field(
        default="passages",
        description="`passages` ranks by how much of the text a document follows, in order. "
        "`jsd` ranks by the likeness of their 7-gram models alone.",
    )
    passages: int = Field(
        default=3, ge=0, le=1000, description="The most shared passages to show for each hit."
    )
    translations: bool | None = Field(
        default=None,
        description="With `passages`, also find translations. By default, if the collection is "
        "indexed for meaning.",
    )
    meaning: bool = Field(
        default=False,
        description="As `translations`, and also run the sentence model, which is slower: for "
        "freer translations, and for rewording in one language.",
    )

    @model_validator(mode="after")
    def _meaning_needs_passages(self) -> Self:
        if self.method != "passages" and (self.translations or self.meaning):
            raise ValueError("translations and meaning apply only to the method passages")
        return self

    @property
    def seeks_meaning(self) -> bool | None:
        """None leaves it to the collection."""
        return self.method == "passages" and (self.meaning or self.translations)


class RelatedRequest(DocumentFilter, RelatedOptions, CollectionRequest):
    document: DocumentId = Field(kw_only=False, description="The id of a stored document.")


class RelatedToTextRequest(DocumentFilter, RelatedOptions, CollectionRequest):
    text: str = Field(kw_only=False, max_length=MAX_TEXT_LENGTH, description="Any text.")


@dataclass(slots=True)
class SharedPassage:
    """`a` lies in the text that was asked about, and `b` in the hit."""

    a: Span
    b: Span
    similarity: float
    excerpt: Annotated[str, Field(description="How it begins in the hit.")]
    parts: SharedParts = ()
    by: FoundBy = "letters"
    a_language: str | None = None
    b_language: str | None = None


@dataclass(slots=True)
class RelatedHit:
    document: str
    score: Annotated[float, Field(description="From 0 to 1, by the method asked for.")]
    jsd_similarity: Annotated[
        float, Field(description="1 − √JSD between the two smoothed 7-gram models.")
    ]
    passages: Annotated[list[SharedPassage], Field(description="The strongest first.")] = field(
        default_factory=list
    )
    series: str | None = None
    title: str | None = None
    date: str | None = None
    language: str | None = None
    by: Annotated[FoundBy, Field(description="What gave it its score.")] = "letters"


class RelatedRanking(IndexReply):
    hits: list[RelatedHit]


RELATED = Operation(
    "related",
    RelatedRequest,
    RelatedRanking,
    handled_by="recommendation",
    route="GET /v1/collections/{collection}/related",
    summary="Find the documents most like a stored one.",
)
RELATED_TO_TEXT = Operation(
    "related_to_text",
    RelatedToTextRequest,
    RelatedRanking,
    handled_by="recommendation",
    route="POST /v1/collections/{collection}/related",
    summary="Find the documents most like any text.",
)

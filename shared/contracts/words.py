"""Word links between two versions of a text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import Field

from pecia.shared.contracts.collections import CollectionName, CollectionRequest
from pecia.shared.contracts.folding import FoldingOptions
from pecia.shared.contracts.languages import Alike, Language
from pecia.shared.contracts.layout import Layout
from pecia.shared.contracts.operation import File, Message, Operation
from pecia.shared.contracts.passages import Match, Part

# Twice the length of the Bible. The links of two such texts take about 1 GiB.
MAX_CHARACTERS = 10_000_000
MAX_PAIRS = 10_000

PagesFormat = Literal["hocr", "alto"]
AlignmentFormat = Literal["text", "html", "tei", "collatex"]
LinkMethod = Literal[
    "same",
    "spelling",
    "confusable",
    "abbreviation",
    "fragment",
    "acronym",
    "number",
    "gematria",
    "split",
    "merged",
    "listed",
    "vectors",
    "recurring",
    "place",
    "phrase",
    "similar",
    "other-number",
    "meaning",
]
Text = Annotated[str, Field(max_length=MAX_CHARACTERS)]


@dataclass(slots=True)
class Range:
    """Code points `start` up to `end`."""

    start: int
    end: int


@dataclass(slots=True)
class Link:
    """A word of one text, and the word or words that answer to it in the other."""

    a: Range
    b: Range
    method: LinkMethod
    score: Annotated[
        float,
        Field(description="From 0 to 1: its probability, or the paper's word similarity."),
    ]
    transposed: Annotated[bool, Field(description="It is out of the other links' order.")] = False


@dataclass(slots=True)
class Suggestion:
    """A change that the other text suggests."""

    start: int
    end: int
    before: str
    after: str
    reason: Literal["missing space", "extra space", "misread letters"]


class KnownLink(Message):
    """A link to score against. A `Link` will do: its other fields are ignored."""

    model_config = Message.model_config | {"extra": "ignore", "from_attributes": True}

    a: Range
    b: Range


class LinkScores(Message):
    """Counted in pairs of words, so a link from one word to three counts three times."""

    precision: float
    recall: float
    f1: float
    right: int
    found: int
    wanted: int

    @classmethod
    def of(cls, right: int, found: int, wanted: int) -> Self:
        return cls(
            precision=round(right / max(found, 1), 4),
            recall=round(right / max(wanted, 1), 4),
            f1=round(2 * right / max(found + wanted, 1), 4),
            right=right,
            found=found,
            wanted=wanted,
        )

    @classmethod
    def pooled(cls, scores: Iterable[Self | None]) -> Self | None:
        counts = [(one.right, one.found, one.wanted) for one in scores if one]
        return cls.of(*map(sum, zip(*counts, strict=True))) if counts else None


class AlignOptions(FoldingOptions):
    method: Literal["probable", "smith-waterman", "needleman-wunsch"] = Field(
        default="probable",
        description="`probable` weighs every way of linking the texts. The others find the one "
        "best path, local or from end to end, under `match`, `mismatch` and `gap`.",
    )
    match: float = Field(default=2, gt=0, le=100, description="A best path's reward for a link.")
    mismatch: float = Field(default=1, ge=0, le=100, description="Its penalty for unlike words.")
    gap: float = Field(default=2, ge=0, le=100, description="Its penalty for a word left out.")
    min_score: float | None = Field(
        default=None,
        ge=0.1,
        le=1,
        description="The least score of a link: by default 0.35 for `probable`, else 0.5.",
    )
    translations: bool = Field(
        default=False,
        description="The texts are in two languages: pair their sentences, and link words by "
        "meaning. A match by meaning is always aligned so.",
    )
    vectors: CollectionName | None = Field(
        default=None, description="Use the word vectors of this collection."
    )
    alpha: float = Field(
        default=0.2, ge=0, le=1, description="The weight of edit distance beside the vectors."
    )
    languages: list[str] = Field(
        default_factory=list,
        max_length=20,
        description="Use only these built-in languages: english, german, greek, hebrew, latin.",
    )
    own_languages: list[Language] = Field(
        default_factory=list, max_length=10, description="Languages of your own to add."
    )
    confusables: list[Alike] = Field(
        default_factory=list,
        max_length=500,
        description="Further groups of letters that are misread for one another, such as `D O`.",
    )
    correct: Literal["a", "b"] = Field(
        default="a", description="The text to suggest corrections for, taking the other as right."
    )
    corrected_text: bool = Field(default=False, description="Also give that text, corrected.")
    corrected_format: PagesFormat | None = Field(
        default=None, description="Also give it as a file, with the boxes of the pair's `layout`."
    )
    export: AlignmentFormat | None = Field(default=None, description="Also give a file.")


class _Gold(Message):
    gold: list[KnownLink] = Field(default_factory=list, description="True links, to score against.")
    possible: list[KnownLink] = Field(
        default_factory=list, description="Links that count as neither right nor wrong."
    )


class WordPair(_Gold):
    id: str = ""
    a: Text = Field(kw_only=False, description="The first text.")
    b: Text = Field(kw_only=False, description="The second text.")
    passage: Match | None = Field(
        default=None,
        description="Align only this match of the two. Offsets still count from the texts' starts.",
    )
    layout: Layout | None = Field(
        default=None, description="Of the text that is corrected, for `corrected_format`."
    )


class AlignRequest(AlignOptions, WordPair):
    pass


class AlignPairsRequest(AlignOptions):
    pairs: list[WordPair] = Field(kw_only=False, max_length=MAX_PAIRS)


class AlignMatchRequest(AlignOptions, _Gold, CollectionRequest):
    passage: Match = Field(kw_only=False, description="A match from `find` or `check`.")
    text: Text | None = Field(
        default=None, description="For a match from `check`: the text that was checked."
    )


class WordAlignment(Message):
    """Each word of both texts is in one link, or else listed as unlinked."""

    id: str = ""
    links: list[Link] = Field(description="In the order of `a`.")
    unlinked_a: list[Range]
    unlinked_b: list[Range]
    corrections: list[Suggestion]
    corrected_text: str | None = None
    corrected_file: File | None = None
    scores: LinkScores | None = Field(default=None, description="Against the `gold` links.")
    export: File | None = None
    notes: list[str] = Field(default_factory=list, description="Why the result may be empty.")
    sentences: list[Part] = Field(
        default_factory=list, description="If linked by meaning, the pairs of sentences."
    )


class WordAlignments(Message):
    alignments: list[WordAlignment]
    scores: LinkScores | None = Field(default=None, description="Of all pairs with gold links.")


_WORDS = "alignment.words"

ALIGN = Operation(
    "align",
    AlignRequest,
    WordAlignment,
    handled_by=_WORDS,
    route="POST /v1/align",
    summary="Link the words of two versions of a text.",
)
ALIGN_PAIRS = Operation(
    "align_pairs",
    AlignPairsRequest,
    WordAlignments,
    handled_by=_WORDS,
    route="POST /v1/align/pairs",
    summary="Link the words of many pairs of texts.",
)
ALIGN_MATCH = Operation(
    "align_match",
    AlignMatchRequest,
    WordAlignment,
    handled_by=_WORDS,
    route="POST /v1/collections/{collection}/align",
    summary="Link the words of a match in a collection's documents.",
)

"""Parallel passages: `compare` for two texts, `find` for a corpus."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from pecia.shared.contracts.documents import Documents, ReadOptions
from pecia.shared.contracts.exports import ExportOptions
from pecia.shared.contracts.families import FamilyChoice, TextPart
from pecia.shared.contracts.folding import FoldingOptions
from pecia.shared.contracts.layout import Place
from pecia.shared.contracts.meaning_options import MeaningOptions
from pecia.shared.contracts.memory import CorpusMemoryOptions
from pecia.shared.contracts.operation import File, Message, Operation
from pecia.shared.contracts.quotations import FoundBy, PassageIndex, Quotation
from pecia.shared.contracts.read_report import ReportsReading

Preset = Literal["general", "newspapers", "editions", "quotations", "verbatim"]

# Up to this many copies of a passage, every pair of them is compared.
MAX_COMPLETE_FAMILY = 50

WithinDays = Annotated[
    int | None,
    Field(
        ge=0,
        le=1_000_000,
        description="Only pairs of dated documents that can be at most this many days apart.",
    ),
]


@dataclass(slots=True)
class Span:
    """Code points `start` up to `end` of a document's text."""

    document: str
    start: int
    end: int
    places: Annotated[
        tuple[Place, ...], Field(description="Its pages and boxes, if the document has a layout.")
    ] = ()


@dataclass(slots=True)
class Part:
    """A stretch that both sides of a match have, in code points of their documents."""

    a_start: int
    a_end: int
    b_start: int
    b_end: int


SharedParts = Annotated[
    tuple[Part, ...],
    Field(
        description="What the two sides share, in the order of `a`. The rest of either span, such "
        "as a running head or a garbled line, is not shared. In a match by meaning, they are its "
        "pairs of sentences."
    ),
]


@dataclass(slots=True)
class Match:
    """One passage in two places."""

    a: Span
    b: Span
    similarity: Annotated[
        float,
        Field(
            description="1 less the edit distance over the longer side, in folded letters. In a "
            "match by meaning, how closely its sentences answer to each other, from 0 to 1."
        ),
    ]
    family: Annotated[str | None, Field(description="The id of its family.")] = None
    parts: SharedParts = ()
    by: FoundBy = "letters"
    a_language: Annotated[
        str | None, Field(description="In a match by meaning, the language of `a`, such as `de`.")
    ] = None
    b_language: str | None = None

    def __post_init__(self) -> None:
        self.parts = self.parts or (Part(self.a.start, self.a.end, self.b.start, self.b.end),)

    def shared_length(self) -> int:
        """The characters in its parts, on the side that has fewer."""
        in_a = ((one.a_start, one.a_end) for one in self.parts)
        return min(_covered(in_a), _covered((one.b_start, one.b_end) for one in self.parts))


def how_found(languages: Sequence[str]) -> tuple[FoundBy, str | None, str | None]:
    """A match's last three fields. One by letters has no languages."""
    return ("meaning", languages[0], languages[1]) if languages else ("letters", None, None)


def _covered(spans: Iterable[tuple[int, int]]) -> int:
    total = reached = 0
    for start, end in sorted(spans):
        total, reached = total + max(0, end - max(start, reached)), max(reached, end)
    return total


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
        int | None, Field(description="The place in `passages` of its source, if that can be told.")
    ] = None
    source_reason: Annotated[
        str | None, Field(description="Why that is its source, or why none can be told.")
    ] = None
    source_confidence: Annotated[
        float | None, Field(description="From 0.5, where only the dates speak for it, up to 0.95.")
    ] = None
    metadata: Annotated[
        dict[str, JsonValue], Field(description="Its document's other columns.")
    ] = field(default_factory=dict)
    part: Annotated[
        TextPart | None, Field(description="Which part of the family's text it has.")
    ] = None
    language: Annotated[
        str | None, Field(description="Its language, if its family has a match by meaning.")
    ] = None


@dataclass(slots=True)
class Family:
    """All the whole and partial copies of a text, earliest first. `size` counts them."""

    id: str
    size: int
    passages: list[Passage]
    sparse: Annotated[
        bool, Field(description="Too large for every pair of copies to be listed as a match.")
    ] = False
    text: Annotated[
        str, Field(description="That of its typical copy, or the wording rebuilt from all.")
    ] = ""
    rebuilt: Annotated[bool, Field(description="Whether `text` is rebuilt.")] = False
    typical: Annotated[
        int | None,
        Field(description="The place in `passages` of its most typical and legible copy."),
    ] = None
    documents: Annotated[int, Field(description="How many different documents hold it.")] = 0
    series: Annotated[int, Field(description="How many different series hold it.")] = 0
    days: Annotated[
        int,
        Field(description="The fewest days that the dates allow from its first copy to its last."),
    ] = 0
    form: Annotated[
        bool, Field(description="The same series print it again and again, as they do a notice.")
    ] = False
    related: Annotated[
        list[str], Field(description="The ids of the families that share some text with it.")
    ] = field(default_factory=list)
    edited: Annotated[
        bool, Field(description="A person has split, merged or moved its copies.")
    ] = False
    length: Annotated[
        int, Field(description="The characters of its longest copy. Filters and order go by this.")
    ] = 0
    languages: Annotated[
        list[str],
        Field(description="Those of its copies, if they have any. The first is that of `text`."),
    ] = field(default_factory=list)


def family_languages(of_copies: Iterable[str | None]) -> list[str]:
    """That of most copies first, or else that of the earliest. `und` stands for none."""
    tags = [tag for tag, _ in Counter(of_copies).most_common()]
    return [tag or "und" for tag in tags] if any(tags) else []


class PassageOptions(MeaningOptions):
    preset: Preset = Field(
        default="general",
        description="The kind of text. `newspapers` also folds OCR confusions and crosses longer "
        "gaps; `editions` keeps long works in one piece; `quotations` takes short passages; "
        "`verbatim` only near-exact copies.",
    )
    min_length: int | None = Field(
        default=None,
        ge=1,
        description="The fewest characters of a match. By default, whatever is beyond chance.",
    )
    tolerance: float | None = Field(
        default=None,
        ge=0,
        le=0.6,
        description="The share of letters that may differ. By default, as many as still "
        "leave the match beyond chance.",
    )
    boilerplate: list[str] = Field(
        default_factory=list, description="Texts to leave out, such as mastheads and licences."
    )


class MatchOptions(PassageOptions, FoldingOptions):
    pass


class CompareRequest(MatchOptions):
    a: str = Field(kw_only=False, description="The first text.")
    b: str = Field(kw_only=False, description="The second text.")
    method: Literal["chains", "samtla"] = Field(
        default="chains",
        description="`samtla` grows every shared 3-gram while at most a fifth of it differs.",
    )


class Comparison(Message):
    matches: list[Match]


class FindOptions(MatchOptions):
    within_series: bool = Field(
        default=False, description="Also match documents of one series with each other."
    )
    repeats: bool = Field(default=False, description="Also find what a document repeats in itself.")
    within_days: WithinDays = None


class FamilyTextOptions(Message):
    best_texts: bool = Field(
        default=False, description="Head each family with the wording rebuilt from its copies."
    )


class FindRequest(
    ReadOptions, CorpusMemoryOptions, ExportOptions, FamilyChoice, FamilyTextOptions, FindOptions
):
    documents: Documents = Field(default_factory=list, kw_only=False)  # type: ignore[arg-type]
    files: list[File] = Field(default_factory=list, description="Files to read documents from.")
    against: Documents = Field(
        default_factory=list,  # type: ignore[arg-type]
        description="A reference work or second corpus. Only what the two share is reported, "
        "also as quotations of it.",
    )
    preset: Preset | None = Field(  # type: ignore[assignment]
        default=None,
        description=f"{PassageOptions.model_fields['preset'].description} By default `general`, "
        "or `quotations` if `against` is one work or is numbered.",
    )


class FindSummary(Message):
    documents: int
    characters: int
    matched_documents: int
    matches: int
    families: int
    notes: list[str] = Field(
        default_factory=list, description="What was left out, and why nothing was found."
    )
    quotations: int | None = Field(default=None, description="Quoting places, with `against`.")


class Findings(ReportsReading):
    summary: FindSummary
    matches: list[Match]
    families: list[Family] = Field(description="The largest first, or as `order` says.")
    exports: list[File] = Field(
        default_factory=list, description="The matches and the families in each format asked for."
    )
    quotations: list[Quotation] = Field(
        default_factory=list, description="With `against`, each place that quotes it."
    )
    index: PassageIndex | None = Field(default=None, description="With `against`, their counts.")


COMPARE = Operation(
    "compare",
    CompareRequest,
    Comparison,
    handled_by="alignment.passages",
    route="POST /v1/compare",
    summary="Find the passages that two texts share.",
)
FIND = Operation(
    "find",
    FindRequest,
    Findings,
    handled_by="alignment.passages",
    route="POST /v1/find",
    summary="Find every parallel passage in the documents given, storing nothing.",
)

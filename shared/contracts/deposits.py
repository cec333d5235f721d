"""The deposit check: what a text that is not stored shares with a collection."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from pecia.shared.contracts.collections import CollectionRequest, DocumentFilter, DocumentId
from pecia.shared.contracts.documents import Document, ReadOptions
from pecia.shared.contracts.jobs import Job, JobKind
from pecia.shared.contracts.layout import Layout
from pecia.shared.contracts.operation import File, Operation
from pecia.shared.contracts.paraphrase import Verdict
from pecia.shared.contracts.passages import Match, Part, PassageOptions, Span
from pecia.shared.contracts.read_report import ReportsReading, TextFaults, UnreadableFile
from pecia.shared.contracts.search import IndexReply
from pecia.shared.contracts.thresholds import Thresholds

Relation = Literal["duplicate", "version", "contains", "contained", "quotes", "translation"]
DepositVerdict = Literal["duplicate", "review", "new", "unreadable"]
LeftOutKind = Literal["references", "furniture", "template"]
FlagKind = Literal["look-alike-letters", "invisible-characters", "hidden-text"]


class CheckOptions(DocumentFilter, PassageOptions):
    exclude_self: bool = Field(
        default=False, description="Leave out the stored document that has the deposit's own id."
    )
    exclude: list[DocumentId] = Field(
        default_factory=list, max_length=1000, description="Leave out these stored documents."
    )
    copies: int = Field(
        default=50,
        ge=1,
        le=10_000,
        description="The most sources to seek for any one passage, the closest first.",
    )
    paraphrase: bool = Field(
        default=False, description="Also judge whether it rewords the ten documents most like it."
    )
    texts: bool = Field(default=False, description="Give each match the texts of its two sides.")


class CheckRequest(ReadOptions, CheckOptions, CollectionRequest):
    text: str | None = Field(default=None, kw_only=False, description="The deposit's text.")
    files: list[File] = Field(
        default_factory=list, description="In place of `text`, its file or the files of its pages."
    )
    id: str | None = Field(
        default=None, max_length=10_000, description="Its id. By default, its file's name."
    )
    layout: Layout | None = Field(default=None, description="The pages and boxes of `text`.")
    authors: list[Annotated[str, Field(max_length=1000)]] = Field(
        default_factory=list,
        max_length=5000,
        description="Who wrote it. By default, those whom its file or its first lines name.",
    )


class BatchCheckRequest(ReadOptions, CheckOptions, CollectionRequest):
    documents: list[Document] = Field(default_factory=list, kw_only=False)
    files: list[File] = Field(default_factory=list, description="Files to read deposits from.")
    unreadable: list[UnreadableFile] = Field(
        default_factory=list, description="Files that the caller could not read. Each gets a check."
    )


class SubmitCheckRequest(BatchCheckRequest):
    pass


@dataclass(slots=True)
class DepositMatch(Match):
    """A passage of the deposit, `a`, that a source has too. Its parts hold nothing left out."""

    number: Annotated[int, Field(description="Tells it from the check's other matches.")] = 0
    quoted: Annotated[
        bool, Field(description="The deposit has it in quotation marks or a block quote.")
    ] = False
    letters: Annotated[
        list[int],
        Field(
            description="The start and end of each part in turn, counted in the deposit's "
            "`letters`. The figures are made from these."
        ),
    ] = field(default_factory=list)
    dismissed: Annotated[bool, Field(description="A reviewer took it out of the figures.")] = False
    a_text: Annotated[str | None, Field(description="If `texts` was asked for.")] = None
    b_text: str | None = None
    words: Annotated[
        list[Part],
        Field(
            description="In a match by meaning, the words that answer to each other. Only reports "
            "and `texts` give them."
        ),
    ] = field(default_factory=list)


@dataclass(slots=True)
class Source:
    """A document that shares text with the deposit."""

    document: str
    relation: Annotated[
        Relation,
        Field(
            description="The deposit is a `duplicate` or a `version` of it, `contains` it, is "
            "`contained` in it, or `quotes` it. With `translation`, most of what they share, "
            "be it little or all, is in two languages."
        ),
    ]
    coverage: Annotated[float, Field(description="The share of the deposit that is in it.")]
    source_coverage: Annotated[float, Field(description="The share of it that is in the deposit.")]
    similarity: Annotated[float, Field(description="The mean over the matches, by their length.")]
    matches: Annotated[
        list[DepositMatch], Field(description="`a` is in the deposit, and `b` in it.")
    ]
    series: str | None = None
    title: str | None = None
    date: str | None = None
    language: str | None = None
    paraphrase: Annotated[
        Verdict | None,
        Field(description="If asked for. A source that is only reworded has no matches."),
    ] = None
    identical: Annotated[
        bool, Field(description="The two texts are the same, but for white space.")
    ] = False
    difference: Annotated[
        str | None, Field(description="Why a text that is nearly the same is no `duplicate`.")
    ] = None
    shared_authors: Annotated[
        list[str], Field(description="The deposit's authors who wrote this too.")
    ] = field(default_factory=list)
    dismissed: Annotated[bool, Field(description="A reviewer took it out of the figures.")] = False


@dataclass(slots=True)
class LeftOut:
    """A stretch of the deposit that `coverage` and `sources` leave out."""

    kind: Annotated[
        LeftOutKind,
        Field(description="`furniture` is a running head, a footer or a page number."),
    ]
    span: Span
    letters: int
    shared_letters: Annotated[int, Field(description="How many of them the collection has too.")]
    documents: Annotated[int, Field(description="How many documents were found to have some.")]
    examples: Annotated[list[str], Field(description="The ids of the ten that have most of it.")]
    text: Annotated[str | None, Field(description="If `texts` was asked for.")] = None


@dataclass(slots=True)
class Flag:
    """Something in the deposit that could hide a copy. It was undone before the search."""

    kind: FlagKind
    count: Annotated[int, Field(description="Words with look-alike letters, or else characters.")]
    serious: Annotated[bool, Field(description="There is too much of it to be an accident.")]
    description: str
    spans: Annotated[list[Span], Field(description="The first hundred places.")]


class DepositCheck(ReportsReading, IndexReply):
    id: str
    coverage: float = Field(
        description="The share of the deposit that is in any source, without what is `left_out`."
    )
    sources: list[Source] = Field(description="Those that account for most of it first.")
    verdict: DepositVerdict = Field(description="Only a `new` deposit needs nobody to look at it.")
    reasons: list[str] = Field(default_factory=list, description="Why, a sentence for each.")
    identical: bool = Field(default=False, description="A source has the very same text.")
    quoted_coverage: float = Field(
        default=0, description="The part of `coverage` that stands only in quotations."
    )
    total_coverage: float = Field(
        default=0, description="The share of the whole deposit that is shared, `left_out` and all."
    )
    letters: int = Field(default=0, description="The letters that `coverage` is a share of.")
    left_out: list[LeftOut] = Field(
        default_factory=list, description="References, page furniture and template text, in order."
    )
    flags: list[Flag] = Field(default_factory=list)
    batch: list[Source] = Field(
        default_factory=list, description="Other deposits of its batch that share text with it."
    )
    batch_coverage: float = Field(default=0, description="The share of it that is in those.")
    unread: str | None = Field(default=None, description="Why it could not be read at all.")
    faults: TextFaults | None = Field(default=None, description="Its pages without usable text.")
    thresholds: Thresholds = Field(
        default_factory=Thresholds, description="Those of the collection, which it was judged by."
    )


class BatchCheck(ReportsReading):
    checks: list[DepositCheck] = Field(
        description="One for each deposit in turn, and then for each file that could not be read."
    )


CHECKS = JobKind("check", SubmitCheckRequest, handled_by="alignment.deposits")

CHECK = Operation(
    "check",
    CheckRequest,
    DepositCheck,
    handled_by="alignment.deposits",
    route="POST /v1/collections/{collection}/check",
    summary="Find what a text shares with a collection, storing nothing.",
)
CHECK_BATCH = Operation(
    "check_batch",
    BatchCheckRequest,
    BatchCheck,
    handled_by="alignment.deposits",
    route="POST /v1/collections/{collection}/check-batch",
    summary="Check several deposits against a collection and one another, storing nothing.",
)
SUBMIT_CHECK = Operation(
    "submit_check",
    SubmitCheckRequest,
    Job,
    handled_by="alignment.deposits",
    route="POST /v1/collections/{collection}/checks",
    summary="Check whole books, or many deposits, as a job.",
    status=202,
    scope="write",
    changes=True,
)

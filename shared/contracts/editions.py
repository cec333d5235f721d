"""An edition: one text made from several copies. These are the operations that need no store."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from pecia.shared.contracts.documents import Document, ReadOptions
from pecia.shared.contracts.operation import File, Message, Operation
from pecia.shared.contracts.read_report import ReportsReading

EditionFormat = Literal["txt", "epub", "html", "tei", "json", "docx"]
EditionMethod = Literal["priors", "baum-welch", "paper"]
BlockKind = Literal[
    "paragraph",
    "verse",
    "heading",
    "subtitle",
    "speaker",
    "direction",
    "quotation",
    "item",
    "table-title",
    "header-cell",
    "cell",
    "title-page",
]

# Every pair of witnesses is compared, and all of them are held in memory.
MAX_WITNESSES = 100
MAX_CHARACTERS = 100_000_000
# A word less sure than this is listed among the doubts.
DOUBTFUL = 0.95


def _language_tag(text: str) -> str:
    import langcodes

    if text and not langcodes.tag_is_valid(text):
        raise ValueError("give a language tag, such as en, de or pt-BR")
    return text and langcodes.standardize_tag(text)


def _in_utc(text: str) -> str:
    try:
        time = datetime.fromisoformat(text)
        return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC).isoformat(timespec="seconds")
    except (ValueError, OverflowError):
        raise ValueError("give a date or time, such as 2026-03-01 or 2026-03-01T14:30Z") from None


Label = Annotated[str, Field(max_length=1000)]
LanguageTag = Annotated[str, Field(max_length=50), AfterValidator(_language_tag)]


class Presentation(Message):
    """What can change without a new build. An empty value stands for the default."""

    title: Label | None = Field(default=None, description="By default, the witnesses' title.")
    author: Label | None = Field(default=None, description="By default, the witnesses' author.")
    language: LanguageTag | None = Field(
        default=None, description="A tag such as en or pt-BR. By default, the witnesses' language."
    )
    pages_from: Label | None = Field(
        default=None,
        description="The witness whose page numbers the ebook carries. By default the preferred "
        "one, or else the first by name that is well numbered.",
    )
    notes_from: Label | None = Field(
        default=None,
        description="The witness whose captions and footnotes the ebook carries. By default the "
        "preferred one, or else the one with the most.",
    )


class EditionOptions(Presentation):
    method: EditionMethod = Field(
        default="priors",
        description="`priors` reads the trained model with the book's own OCR confusions and "
        "vocabulary, `baum-welch` without them, and `paper` is the untrained, unweighted estimate.",
    )
    prefer: Label | None = Field(
        default=None, description="The witness that wins where editions really differ."
    )


class GivenWitnesses(ReadOptions):
    texts: list[str] = Field(
        default_factory=list, kw_only=False, description="Bare texts, whose names count from 1."
    )
    documents: list[Document] = Field(default_factory=list, description="Texts with names.")
    files: list[File] = Field(
        default_factory=list,
        description="A file or zip archive is one witness, and so are all the files named "
        "`folder/…`. A table or CollateX JSON holds several.",
    )


class WitnessSummary(Message):
    name: str
    characters: int = Field(description="The length of its running text.")
    pages: int
    weight: float = Field(description="About 1; less if it is poor or shares its typesetting.")
    coverage: float = Field(description="The share of the edition's words whose passage it has.")
    agreement: float = Field(description="The share of those that it reads as the edition does.")
    identity: list[float] = Field(description="Its share of equal characters with each witness.")


class RejectedWitness(Message):
    name: str
    reason: str = Field(description="`empty` or `another work`.")


class Chapter(Message):
    title: str
    level: int
    word: int = Field(description="The number of its heading's first word.")


class EditionSummary(Message):
    title: str
    author: str | None = None
    language: str
    direction: Literal["ltr", "rtl"]
    collated: bool = Field(description="False if it is one witness, cleaned.")
    words: int
    characters: int
    doubts: int = Field(description=f"The words with a confidence under {DOUBTFUL}.")
    omissions: int = Field(description="The pieces of the witnesses' text that were left out.")
    pages_from: str | None = None
    notes_from: str | None = None
    witnesses: list[WitnessSummary] = Field(description="The most central first.")
    rejected: list[RejectedWitness]
    tree: str = Field(description="The witnesses' kinship, in Newick form.")
    chapters: list[Chapter]
    structure_doubts: int = Field(default=0, description="The places whose structure is unsure.")


@dataclass(slots=True)
class WitnessReading:
    """`text` is absent if the witness lacks the passage. `page` counts its pages from 1, and
    `label` is the number printed there.
    """

    witness: str
    text: str | None
    page: int | None
    label: str | None


@dataclass(slots=True)
class Doubt:
    """A word, by its number from 0, between the text around it."""

    word: int
    text: str
    confidence: float
    before: str
    after: str
    readings: list[WitnessReading]


@dataclass(slots=True)
class StructureDoubt:
    """What a reviewer should check at a word. `about` is a kind of block, `note`, `figure` or
    `page`, and `text` is how the words there begin.
    """

    word: int
    about: str
    reason: str
    text: str


@dataclass(slots=True)
class OmittedText:
    """Text of a witness that the edition leaves out. It stood after `word`, or first if -1."""

    witness: str
    kind: str
    text: str
    word: int
    page: int
    label: str | None
    id: str = ""


@dataclass(slots=True)
class AddedText:
    """Text that a mend has put after `word`, or first if -1. With a `kind` it is a block."""

    mend: int
    word: int
    text: str
    kind: BlockKind | None
    level: int


@dataclass(slots=True)
class EditionBlock:
    """Its words are numbered from `word`. Each keeps the space or line break that follows it, and
    `italic` lists the numbers of those in italics. `level` is the depth of a heading or of a
    list's item, or the column of a cell, from 1.
    """

    kind: BlockKind
    level: int
    word: int
    words: list[str]
    confidences: list[float]
    italic: list[int]
    added: list[AddedText] = field(default_factory=list)


class CopyScore(Message):
    name: str
    bits: float = Field(description="The log odds of the text under the model, against chance.")
    bits_per_character: float = Field(description="Where it has the edition's text: its quality.")
    coverage: float = Field(description="The share of the edition that it has.")


class PageImage(Message):
    witness: Label
    page: int = Field(ge=1, lt=1 << 31, description="Its place in the witness, from 1.")
    content: bytes = Field(description="The whole page, upright, as PNG or JPEG.")


class ConsensusOutput(EditionOptions):
    doubts: int = Field(default=20, ge=0, lt=1 << 31, description="List this many doubtful words.")
    omissions: bool = Field(default=False, description="List the text that was left out.")
    blocks: bool = Field(
        default=False, description="List the paragraphs, with each word and its confidence."
    )
    export: EditionFormat | None = Field(
        default=None, description="Also return the edition as a file. `json` is CollateX's."
    )
    modified: Annotated[str, Field(max_length=50), AfterValidator(_in_utc)] | None = Field(
        default=None,
        description="The date of change that an EPUB or DOCX bears. By default today's; on the "
        "command line, that of the newest witness file.",
    )


class ConsensusRequest(ConsensusOutput, GivenWitnesses):
    score: list[Document] = Field(
        default_factory=list,
        max_length=MAX_WITNESSES,
        description="Other texts to score under the fitted model.",
    )
    page_images: list[PageImage] = Field(
        default_factory=list,
        description="The pages of `documents` that have pictures. A scan in `files` needs none.",
    )


class ConsensusReply(ReportsReading):
    text: str = Field(description="With a blank line between paragraphs.")
    summary: EditionSummary
    doubts: list[Doubt] = Field(description="The worst first.")
    omissions: list[OmittedText]
    blocks: list[EditionBlock]
    scores: list[CopyScore] = Field(description="The best first.")
    export: File | None = None
    structure_doubts: list[StructureDoubt] = Field(
        default_factory=list, description="In the order of the text."
    )


CONSENSUS = Operation(
    "consensus",
    ConsensusRequest,
    ConsensusReply,
    handled_by="consensus",
    route="POST /v1/consensus",
    summary="Make one text from several copies, storing nothing.",
)

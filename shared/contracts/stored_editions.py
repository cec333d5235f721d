"""Editions that are kept, reviewed and rebuilt."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from pecia.shared.contracts.collections import CollectionName, DocumentId
from pecia.shared.contracts.editions import (
    DOUBTFUL,
    MAX_WITNESSES,
    CopyScore,
    Doubt,
    EditionBlock,
    EditionFormat,
    EditionMethod,
    EditionOptions,
    EditionSummary,
    GivenWitnesses,
    Label,
    OmittedText,
    Presentation,
)
from pecia.shared.contracts.jobs import Deleted, Job, JobKind
from pecia.shared.contracts.operation import File, Message, Operation
from pecia.shared.contracts.paging import Page, PageRequest

# Room for a lost page, typed in or struck out.
MAX_CORRECTED_WORDS, MAX_CORRECTION_LENGTH = 2000, 20_000

WordNumber = Annotated[int, Field(ge=0, lt=1 << 31)]


class WitnessChoice(GivenWitnesses):
    """Witnesses that are given, stored, or both."""

    collection: CollectionName | None = Field(
        default=None, description="The collection that holds the stored ones."
    )
    ids: list[DocumentId] = Field(
        default_factory=list, max_length=MAX_WITNESSES, description="Stored documents."
    )
    copies_of: DocumentId | None = Field(
        default=None, description="A stored document, with the copies of it that are found."
    )
    family: str | None = Field(
        default=None, pattern="^[0-9]{1,18}$", description="A family that `find` has stored."
    )
    cluster: int | None = Field(default=None, ge=1, lt=1 << 62, description="A stored cluster.")
    job: str | None = Field(
        default=None,
        max_length=100,
        description="The job that made the cluster. By default the latest.",
    )
    max_copies: int = Field(
        default=20,
        ge=1,
        le=MAX_WITNESSES,
        description="The most copies to take from a family, a cluster or a search.",
    )

    @property
    def chooses_stored(self) -> bool:
        return bool(self.ids or self.copies_of or self.family or self.cluster)

    @property
    def chooses_any(self) -> bool:
        return self.chooses_stored or bool(self.texts or self.documents or self.files)


class CreateEditionRequest(EditionOptions, WitnessChoice):
    pass


class EditionRequest(Message):
    edition: str = Field(
        kw_only=False, min_length=1, max_length=100, description="The edition's id."
    )


class RebuildEditionRequest(WitnessChoice, EditionRequest):
    texts: list[str] = Field(default_factory=list, description="Bare texts to add.")
    remove: list[Label] = Field(
        default_factory=list, max_length=MAX_WITNESSES, description="Witnesses to take out."
    )
    method: EditionMethod | None = Field(default=None, description="By default as before.")
    prefer: Label | None = Field(
        default=None, description="The witness that wins. By default as before; empty for none."
    )


class UpdateEditionRequest(Presentation, EditionRequest):
    pass


class ListEditionsRequest(PageRequest):
    collection: CollectionName | None = Field(
        default=None, description="Only those made from this collection."
    )


class EditionEntry(Message):
    id: str
    title: str
    collection: str | None = None
    created: str
    changed: str
    build: int = Field(description="Counts the builds. Words are numbered anew in each.")
    words: int


class EditionPage(Page):
    editions: list[EditionEntry]


class StoredEdition(EditionEntry):
    options: EditionOptions = Field(description="As they were given.")
    corrections: int
    summary: EditionSummary


class DownloadEditionRequest(EditionRequest):
    format: EditionFormat = Field(default="epub", description="`json` is CollateX's.")


class ListBlocksRequest(PageRequest, EditionRequest):
    word: WordNumber = Field(default=0, description="Start at the block that holds this word.")


class BlockPage(Page):
    build: int
    blocks: list[EditionBlock]


class ListDoubtsRequest(PageRequest, EditionRequest):
    below: float = Field(
        default=DOUBTFUL, ge=0, le=1, description="Only words with less confidence than this."
    )


class DoubtPage(Page):
    build: int
    total: int = Field(description="How many there are. A corrected word is none.")
    doubts: list[Doubt]


class WordRequest(EditionRequest):
    word: WordNumber = Field(kw_only=False, description="The word's number, from 0.")


class WordDetail(Message):
    build: int
    word: Doubt
    correction: int | None = Field(default=None, description="The correction that set it.")


class ListOmissionsRequest(PageRequest, EditionRequest):
    witness: Label | None = Field(default=None, description="Only this witness's.")
    kind: Label | None = Field(default=None, description="Such as header, caption or paratext.")


class OmissionPage(Page):
    omissions: list[OmittedText]


class CorrectEditionRequest(WordRequest):
    text: str | None = Field(
        default=None,
        max_length=MAX_CORRECTION_LENGTH,
        description="The right wording; empty to strike out. With neither this nor a witness, "
        "the words are confirmed as they are.",
    )
    witness: Label | None = Field(default=None, description="The witness whose reading is right.")
    words: int = Field(
        default=1, ge=1, le=MAX_CORRECTED_WORDS, description="How many words it replaces."
    )
    build: int | None = Field(
        default=None,
        ge=1,
        lt=1 << 31,
        description="The build that was read. If there is a newer one, the correction is refused.",
    )

    @model_validator(mode="after")
    def _one_reading(self) -> Self:
        if self.text is not None and self.witness is not None:
            raise ValueError("give a text or a witness, not both")
        return self


class Correction(Message):
    id: int
    word: int | None = Field(default=None, description="Absent while its passage is missing.")
    words: int
    was: str
    text: str
    witness: str | None = None
    created: str


class EditionPageRequest(PageRequest, EditionRequest):
    pass


class CorrectionPage(Page):
    corrections: list[Correction]


class CorrectionRequest(EditionRequest):
    correction: int = Field(kw_only=False, ge=1, lt=1 << 62, description="The correction's id.")


class Figure(Message):
    id: str
    caption: str
    description: str
    word: int = Field(description="The word after which it stood.")
    page: int
    label: str | None = None


class FigurePage(Page):
    figures: list[Figure]


class DescribeFigureRequest(EditionRequest):
    figure: str = Field(kw_only=False, min_length=1, max_length=100, description="Its id.")
    description: str | None = Field(
        default=None, max_length=MAX_CORRECTION_LENGTH, description="What the picture shows."
    )
    caption: str | None = Field(
        default=None,
        max_length=MAX_CORRECTION_LENGTH,
        description="Its caption, corrected. A figure with no caption or description is left out.",
    )


class ScoreCopiesRequest(WitnessChoice, EditionRequest):
    """With only a collection, the documents there that share the edition's text are scored."""

    texts: list[str] = Field(default_factory=list, description="Bare texts to score.")


class CopyScores(Message):
    scores: list[CopyScore] = Field(description="The best first.")


class EditionWork(Message):
    """One build. A first build has options, and a later one says what changes."""

    edition: str
    first: CreateEditionRequest | None = None
    again: RebuildEditionRequest | None = None


_STORED, _REVIEW = "consensus.stored", "consensus.review"
_EDITION = "/v1/editions/{edition}"

EDITION_JOB = JobKind("edition", EditionWork, handled_by=_STORED)

CREATE_EDITION = Operation(
    "create_edition",
    CreateEditionRequest,
    Job,
    handled_by=_STORED,
    route="POST /v1/editions",
    summary="Make and keep an edition. The job's summary has its id.",
    filtered=True,
    status=202,
    changes=True,
)
LIST_EDITIONS = Operation(
    "list_editions",
    ListEditionsRequest,
    EditionPage,
    handled_by=_STORED,
    route="GET /v1/editions",
    summary="List the editions, newest first.",
    filtered=True,
)
GET_EDITION = Operation(
    "get_edition",
    EditionRequest,
    StoredEdition,
    handled_by=_STORED,
    route=f"GET {_EDITION}",
    summary="Read an edition's witnesses, kinship and chapters.",
    filtered=True,
)
UPDATE_EDITION = Operation(
    "update_edition",
    UpdateEditionRequest,
    StoredEdition,
    handled_by=_STORED,
    route=f"PATCH {_EDITION}",
    summary="Change an edition's title, author, language, or source of pages or notes.",
    filtered=True,
    changes=True,
)
REBUILD_EDITION = Operation(
    "rebuild_edition",
    RebuildEditionRequest,
    Job,
    handled_by=_STORED,
    route=f"POST {_EDITION}/rebuild",
    summary="Build an edition again with more or fewer witnesses. Corrections stay.",
    filtered=True,
    status=202,
    changes=True,
)
DELETE_EDITION = Operation(
    "delete_edition",
    EditionRequest,
    Deleted,
    handled_by=_STORED,
    route=f"DELETE {_EDITION}",
    summary="Delete an edition with its witnesses and corrections.",
    filtered=True,
    changes=True,
)
DOWNLOAD_EDITION = Operation(
    "download_edition",
    DownloadEditionRequest,
    File,
    handled_by=_STORED,
    route=f"GET {_EDITION}/download",
    summary="Download an edition with its corrections.",
    filtered=True,
)
SCORE_COPIES = Operation(
    "score_copies",
    ScoreCopiesRequest,
    CopyScores,
    handled_by=_STORED,
    route=f"POST {_EDITION}/score",
    summary="Rank other texts by their probability under an edition's model.",
    filtered=True,
)
LIST_BLOCKS = Operation(
    "list_blocks",
    ListBlocksRequest,
    BlockPage,
    handled_by=_REVIEW,
    route=f"GET {_EDITION}/blocks",
    summary="Read an edition's paragraphs, with each word's confidence.",
    filtered=True,
)
LIST_DOUBTS = Operation(
    "list_doubts",
    ListDoubtsRequest,
    DoubtPage,
    handled_by=_REVIEW,
    route=f"GET {_EDITION}/doubts",
    summary="List the doubtful words, worst first, with each witness's reading and page.",
    filtered=True,
)
GET_WORD = Operation(
    "get_word",
    WordRequest,
    WordDetail,
    handled_by=_REVIEW,
    route=f"GET {_EDITION}/words/{{word}}",
    summary="Read what each witness has for one word.",
    filtered=True,
)
LIST_OMISSIONS = Operation(
    "list_omissions",
    ListOmissionsRequest,
    OmissionPage,
    handled_by=_REVIEW,
    route=f"GET {_EDITION}/omissions",
    summary="List the witnesses' text that an edition leaves out.",
    filtered=True,
)
CORRECT_EDITION = Operation(
    "correct_edition",
    CorrectEditionRequest,
    Correction,
    handled_by=_REVIEW,
    route=f"POST {_EDITION}/corrections",
    summary="Choose, correct or confirm a reading, in place of any earlier choice there.",
    filtered=True,
    status=201,
    changes=True,
)
LIST_CORRECTIONS = Operation(
    "list_corrections",
    EditionPageRequest,
    CorrectionPage,
    handled_by=_REVIEW,
    route=f"GET {_EDITION}/corrections",
    summary="List an edition's corrections, oldest first.",
    filtered=True,
)
DELETE_CORRECTION = Operation(
    "delete_correction",
    CorrectionRequest,
    Deleted,
    handled_by=_REVIEW,
    route=f"DELETE {_EDITION}/corrections/{{correction}}",
    summary="Take a correction back.",
    filtered=True,
    changes=True,
)
LIST_FIGURES = Operation(
    "list_figures",
    EditionPageRequest,
    FigurePage,
    handled_by=_REVIEW,
    route=f"GET {_EDITION}/figures",
    summary="List an edition's figures.",
    filtered=True,
)
DESCRIBE_FIGURE = Operation(
    "describe_figure",
    DescribeFigureRequest,
    Figure,
    handled_by=_REVIEW,
    route=f"PATCH {_EDITION}/figures/{{figure}}",
    summary="Describe a figure, or correct its caption.",
    filtered=True,
    changes=True,
)

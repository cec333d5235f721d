"""What a reviewer reads of a stored edition, and the corrections that they make."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from pecia.shared.contracts.editions import (
    DOUBTFUL,
    BlockKind,
    Doubt,
    EditionBlock,
    Label,
    OmittedText,
)
from pecia.shared.contracts.jobs import Deleted
from pecia.shared.contracts.operation import Message, Operation
from pecia.shared.contracts.paging import Page, PageRequest
from pecia.shared.contracts.stored_editions import EditionRequest

# Room for a lost page, typed in or struck out.
MAX_CORRECTED_WORDS, MAX_CORRECTION_LENGTH = 2000, 20_000

WordNumber = Annotated[int, Field(ge=0, lt=1 << 31)]
BuildRead = Annotated[
    int | None,
    Field(
        ge=1,
        lt=1 << 31,
        description="The build that was read. If there is a newer one, the change is refused.",
    ),
]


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
    build: BuildRead = None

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
    unplaced: bool = Field(
        default=False,
        description="The edition no longer shows the figure that was described. `page` is 0.",
    )
    has_picture: bool = Field(default=False, description="Its picture can be cut from the page.")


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
        description="Its caption, corrected. Empty both to leave the figure out.",
    )


MendAction = Literal[
    "block",
    "split",
    "line",
    "join",
    "restore",
    "insert",
    "note",
    "page",
    "language",
    "italic",
    "roman",
    "confirm",
]


class Mend(Message):
    id: int
    action: MendAction
    word: int | None = Field(default=None, description="Absent while its place is missing.")
    words: int
    at: str = Field(description="How the words there began when it was made.")
    kind: BlockKind | None = None
    level: int | None = None
    omission: str | None = None
    text: str | None = None
    language: str | None = None
    created: str


ActionKind = Literal["correction", "figure", "details", "mend", "certificate"]


class Undone(Message):
    kind: ActionKind = Field(description="`details` is a change of title, author or the like.")
    correction: Correction | None = Field(default=None, description="The one taken back.")
    restored: list[Correction] = Field(
        default_factory=list, description="Those that it had replaced, which hold again."
    )
    mend: Mend | None = Field(default=None, description="The one taken back.")


_REVIEW = "consensus.review"
_EDITION = "/v1/editions/{edition}"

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
    summary="Take a correction back. Those that it replaced hold again.",
    filtered=True,
    changes=True,
)
UNDO_EDITION = Operation(
    "undo_edition",
    EditionRequest,
    Undone,
    handled_by=_REVIEW,
    route=f"POST {_EDITION}/undo",
    summary="Take back your last action on an edition, and restore what that replaced.",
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

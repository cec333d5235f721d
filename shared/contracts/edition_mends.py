"""A reviewer's changes to an edition's structure, and the lists of what there is to mend."""

from typing import Self

from pydantic import Field, model_validator

from pecia.shared.contracts.edition_review import (
    MAX_CORRECTION_LENGTH,
    BuildRead,
    EditionPageRequest,
    Mend,
    MendAction,
)
from pecia.shared.contracts.editions import BlockKind, LanguageTag, StructureDoubt
from pecia.shared.contracts.jobs import Deleted
from pecia.shared.contracts.operation import Message, Operation
from pecia.shared.contracts.paging import Page
from pecia.shared.contracts.stored_editions import EditionRequest

MAX_LEVEL = 100
# For each action: the fields that it needs, and those that it also takes.
_FIELDS: dict[MendAction, tuple[set[str], set[str]]] = {
    "block": ({"word"}, {"words", "kind", "level"}),
    "split": ({"word"}, {"kind", "level"}),
    "line": ({"word"}, set()),
    "join": ({"word"}, set()),
    "restore": ({"omission"}, {"word", "text", "kind", "level"}),
    "insert": ({"word", "text"}, {"kind", "level"}),
    "note": (set(), {"word", "omission", "text"}),
    "page": ({"word", "text"}, set()),
    "language": ({"word", "language"}, {"words"}),
    "italic": ({"word"}, {"words"}),
    "roman": ({"word"}, {"words"}),
    "confirm": ({"word"}, set()),
}


class MendEditionRequest(EditionRequest):
    action: MendAction = Field(
        kw_only=False,
        description="`block` sets the kind or level of the block that holds the word. `split` "
        "begins a block at the word, `line` begins a line there, and `join` takes either break "
        "away. `restore` puts an omission back, and `insert` adds a text, after the word. `note` "
        "calls a note after it. `page` begins a page at it. `language`, `italic` and `roman` mark "
        "words. `confirm` settles a doubt about structure.",
    )
    word: int | None = Field(
        default=None,
        ge=-1,
        lt=1 << 31,
        description="Where; -1 adds text at the start. For an omission, by default where it stood.",
    )
    words: int | None = Field(
        default=None,
        ge=1,
        lt=1 << 31,
        description="How many words to mark, or to make a block of their own.",
    )
    kind: BlockKind | None = Field(
        default=None, description="Without one, text that is added runs on in its block."
    )
    level: int | None = Field(
        default=None,
        ge=0,
        le=MAX_LEVEL,
        description="A heading's or item's depth; a cell's column.",
    )
    omission: str | None = Field(
        default=None, min_length=1, max_length=100, description="The id of an omission or a note."
    )
    text: str | None = Field(
        default=None,
        max_length=MAX_CORRECTION_LENGTH,
        description="The wording of what is added, of a note, or of a page's number. Empty takes "
        "the note or the page's number out.",
    )
    language: LanguageTag | None = Field(
        default=None, description="A tag such as la or fr; empty for the book's own."
    )
    build: BuildRead = None

    @model_validator(mode="after")
    def _fits_the_action(self) -> Self:
        needed, taken = _FIELDS[self.action]
        if self.action == "note" and self.omission is None:
            needed = {"word", "text"}
        given = set(self.model_dump(exclude={"edition", "action", "build"}, exclude_none=True))
        if missing := needed - given:
            raise ValueError(f"`{self.action}` needs {' and '.join(sorted(missing))}")
        if extra := given - needed - taken:
            raise ValueError(f"`{self.action}` takes no {' or '.join(sorted(extra))}")
        if self.action == "block" and not given & {"kind", "level"}:
            raise ValueError("`block` needs a kind or a level")
        if self.action in ("restore", "insert"):
            if self.text is not None and not self.text.strip():
                raise ValueError("the text to add is empty")
        elif self.word == -1:
            raise ValueError("words are numbered from 0")
        return self


class MendPage(Page):
    mends: list[Mend]


class MendRequest(EditionRequest):
    mend: int = Field(kw_only=False, ge=1, lt=1 << 62, description="The mend's id.")


class StructureDoubtPage(Page):
    build: int
    total: int
    doubts: list[StructureDoubt]


class Note(Message):
    id: str = Field(description="Give it as `omission` to move, reword or take out the note.")
    number: int = Field(description="As the ebook numbers it.")
    word: int = Field(description="The word after which it is called.")
    text: str


class NotePage(Page):
    notes: list[Note]


class PageBreak(Message):
    word: int = Field(description="The first word of the page.")
    label: str | None = Field(default=None, description="Absent if the ebook has no number for it.")
    page: int | None = Field(
        default=None, description="Its place among the pages of `pages_from`, from 1."
    )


class PageBreakPage(Page):
    pages: list[PageBreak]


_MENDING = "consensus.review.mending"
_EDITION = "/v1/editions/{edition}"

MEND_EDITION = Operation(
    "mend_edition",
    MendEditionRequest,
    Mend,
    handled_by=_MENDING,
    route=f"POST {_EDITION}/mends",
    summary="Mend a block, a break, a cell, a note or a page number, or restore an omission.",
    filtered=True,
    status=201,
    changes=True,
)
LIST_MENDS = Operation(
    "list_mends",
    EditionPageRequest,
    MendPage,
    handled_by=_MENDING,
    route=f"GET {_EDITION}/mends",
    summary="List the mends to an edition's structure, oldest first.",
    filtered=True,
)
DELETE_MEND = Operation(
    "delete_mend",
    MendRequest,
    Deleted,
    handled_by=_MENDING,
    route=f"DELETE {_EDITION}/mends/{{mend}}",
    summary="Take a mend back.",
    filtered=True,
    changes=True,
)
LIST_STRUCTURE_DOUBTS = Operation(
    "list_structure_doubts",
    EditionPageRequest,
    StructureDoubtPage,
    handled_by=_MENDING,
    route=f"GET {_EDITION}/structure-doubts",
    summary="List the doubts about structure that no mend has settled.",
    filtered=True,
)
LIST_NOTES = Operation(
    "list_notes",
    EditionPageRequest,
    NotePage,
    handled_by=_MENDING,
    route=f"GET {_EDITION}/notes",
    summary="List an edition's notes, with the words that call them.",
    filtered=True,
)
LIST_PAGES = Operation(
    "list_pages",
    EditionPageRequest,
    PageBreakPage,
    handled_by=_MENDING,
    route=f"GET {_EDITION}/pages",
    summary="List an edition's pages, with their numbers and first words.",
    filtered=True,
)

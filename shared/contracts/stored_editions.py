"""Editions that are kept, rebuilt and downloaded."""

from pydantic import Field

from pecia.shared.contracts.collections import CollectionName, DocumentId, Force
from pecia.shared.contracts.editions import (
    MAX_WITNESSES,
    CopyScore,
    EditionFormat,
    EditionMethod,
    EditionOptions,
    EditionSummary,
    GivenWitnesses,
    Label,
    Presentation,
)
from pecia.shared.contracts.jobs import Deleted, Job, JobKind
from pecia.shared.contracts.operation import File, Message, Operation
from pecia.shared.contracts.paging import Page, PageRequest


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


class DeleteEditionRequest(EditionRequest):
    force: Force = False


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
    unplaced: int = Field(
        default=0, description="The corrections, mends and descriptions whose place has gone."
    )
    mends: int = 0
    with_images: list[str] = Field(
        default_factory=list, description="The witnesses whose page images it keeps."
    )


class DownloadEditionRequest(EditionRequest):
    format: EditionFormat = Field(default="epub", description="`json` is CollateX's.")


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


_STORED = "consensus.stored"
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
    DeleteEditionRequest,
    Deleted,
    handled_by=_STORED,
    route=f"DELETE {_EDITION}",
    summary="Delete an edition with its witnesses. One that has decisions needs `force`.",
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

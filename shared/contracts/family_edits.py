"""A person's corrections of stored families, which every later run makes again."""

from pydantic import Field

from pecia.shared.contracts.collections import CollectionRequest, DocumentId
from pecia.shared.contracts.families import Count, EditKind
from pecia.shared.contracts.findings import ResultId, ReviewedSpan
from pecia.shared.contracts.jobs import Deleted
from pecia.shared.contracts.operation import Message, Operation
from pecia.shared.contracts.paging import Page, PageRequest


class FamilyRequest(CollectionRequest):
    id: ResultId = Field(kw_only=False, description="The family's id.")


class SplitFamilyRequest(FamilyRequest):
    documents: list[DocumentId] = Field(
        kw_only=False, min_length=1, description="The documents whose copies leave the family."
    )
    starts: list[Count] = Field(
        default_factory=list,
        description="For each of `documents`, the start of the one copy that leaves. By default, "
        "all of a document's copies do.",
    )


class MoveCopiesRequest(SplitFamilyRequest):
    into: ResultId = Field(description="The family that they join.")


class MergeFamiliesRequest(FamilyRequest):
    into: ResultId = Field(description="The family that it joins, which keeps its id.")


class FamilyEdit(Message):
    id: str
    kind: EditKind
    source: str = Field(description="The family that the copies left.")
    target: str = Field(description="The family that they joined. A split makes a new one.")
    copies: list[ReviewedSpan] = Field(description="Where they lay at the time.")
    created: str


class ListFamilyEditsRequest(PageRequest, CollectionRequest):
    family: ResultId | None = Field(default=None, description="Only those that touch this family.")


class FamilyEditPage(Page):
    edits: list[FamilyEdit]


class FamilyEditRequest(CollectionRequest):
    id: ResultId = Field(kw_only=False, description="The edit's id.")


_HERE = "alignment.findings.edits"
_COLLECTION = "/v1/collections/{collection}"

SPLIT_FAMILY = Operation(
    "split_family",
    SplitFamilyRequest,
    FamilyEdit,
    handled_by=_HERE,
    route=f"POST {_COLLECTION}/families/{{id}}/split",
    summary="Make a new family of some of a family's copies. That survives reruns.",
    scope="write",
    changes=True,
)
MERGE_FAMILIES = Operation(
    "merge_families",
    MergeFamiliesRequest,
    FamilyEdit,
    handled_by=_HERE,
    route=f"POST {_COLLECTION}/families/{{id}}/merge",
    summary="Join one family to another. That survives reruns.",
    scope="write",
    changes=True,
)
MOVE_COPIES = Operation(
    "move_copies",
    MoveCopiesRequest,
    FamilyEdit,
    handled_by=_HERE,
    route=f"POST {_COLLECTION}/families/{{id}}/move",
    summary="Move copies to another family. That survives reruns.",
    scope="write",
    changes=True,
)
LIST_FAMILY_EDITS = Operation(
    "list_family_edits",
    ListFamilyEditsRequest,
    FamilyEditPage,
    handled_by=_HERE,
    route=f"GET {_COLLECTION}/family-edits",
    summary="List the splits, merges and moves, oldest first.",
)
UNDO_FAMILY_EDIT = Operation(
    "undo_family_edit",
    FamilyEditRequest,
    Deleted,
    handled_by=_HERE,
    route=f"DELETE {_COLLECTION}/family-edits/{{id}}",
    summary="Undo a split, a merge or a move.",
    scope="write",
    changes=True,
)

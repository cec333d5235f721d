"""The upkeep of a collection's index, and how other services come by its segments."""

from typing import Annotated

from pydantic import Field

from pecia.shared.contracts.collections import CollectionRequest, IndexRequest
from pecia.shared.contracts.jobs import Job, JobKind
from pecia.shared.contracts.operation import Message, Operation

SegmentName = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]


class MeaningIndexState(Message):
    model: str = Field(description="A digest of the sentence model that made it.")
    documents: int
    unindexed: int = Field(description="How many are stored and wait to be indexed.")
    bytes: int = Field(description="Its size in the database.")


class IndexState(Message):
    segments: int
    documents: int = Field(description="How many can be found.")
    unindexed: int = Field(description="How many are stored and wait to be indexed.")
    letters: int = Field(description="The size of those that can be found, once folded.")
    deleted_characters: int = Field(
        description="Deleted text that only a merge takes off the disk."
    )
    bytes: int = Field(description="The size of the segments on disk.")
    meaning: MeaningIndexState | None = Field(
        default=None, description="The index for meaning, if the collection has one."
    )


class PrepareIndexRequest(CollectionRequest):
    lacking: list[SegmentName] = Field(
        default_factory=list, description="Segments to check, and to rebuild if need be."
    )
    whole: bool = Field(default=False, description="Wait even for a large batch to be indexed.")


class Prepared(Message):
    """The reply once the index is ready."""


class ReadSegmentRequest(CollectionRequest):
    segment: SegmentName = Field(kw_only=False, description="The segment's name.")
    offset: int = Field(default=0, ge=0, lt=1 << 40, description="The first byte to read.")


class SegmentPart(Message):
    content: bytes = Field(description="Empty past the end of the file.")


MERGE = JobKind("merge", IndexRequest, handled_by="indexing", in_turn=True)
MEANING = JobKind("meaning", CollectionRequest, handled_by="indexing", in_turn=True)

_INDEX = "/v1/collections/{collection}/index"

GET_INDEX = Operation(
    "get_index",
    CollectionRequest,
    IndexState,
    handled_by="indexing",
    route=f"GET {_INDEX}",
    summary="Describe a collection's index.",
)
MERGE_INDEX = Operation(
    "merge_index",
    IndexRequest,
    Job,
    handled_by="indexing",
    route=f"POST {_INDEX}/merge",
    summary="Merge a collection's index now, which takes all deleted text off the disk.",
    status=202,
    scope="write",
    changes=True,
)
INDEX_MEANING = Operation(
    "index_meaning",
    CollectionRequest,
    Job,
    handled_by="indexing",
    route=f"POST {_INDEX}/meaning",
    summary="Index a collection for translations and meaning, or build that index again.",
    status=202,
    scope="write",
    changes=True,
)
DELETE_MEANING_INDEX = Operation(
    "delete_meaning_index",
    CollectionRequest,
    IndexState,
    handled_by="indexing",
    route=f"DELETE {_INDEX}/meaning",
    summary="Delete a collection's index for meaning. Its documents stay.",
    scope="write",
    changes=True,
)
PREPARE_INDEX = Operation(
    "prepare_index",
    PrepareIndexRequest,
    Prepared,
    handled_by="indexing",
    route=f"POST {_INDEX}/prepare",
    summary="Index what is new and rebuild what is damaged. Services call this by themselves.",
    scope="admin",
)
READ_SEGMENT = Operation(
    "read_segment",
    ReadSegmentRequest,
    SegmentPart,
    handled_by="indexing",
    route=f"GET {_INDEX}/segments/{{segment}}",
    summary="Read part of a segment's file, for a service that does not share the index folder.",
    scope="admin",
)

"""A collection's word vectors, which word links can draw on."""

from pydantic import Field

from pecia.shared.contracts.collections import CollectionRequest
from pecia.shared.contracts.jobs import Deleted, Job, JobKind
from pecia.shared.contracts.operation import File, Message, Operation

MAX_DIMENSIONS = 512


class TrainVectorsRequest(CollectionRequest):
    dimensions: int = Field(
        default=100, ge=2, le=MAX_DIMENSIONS, description="Of each vector. The paper has 300."
    )
    epochs: int = Field(default=5, ge=1, le=100, description="Passes over the collection.")
    min_count: int = Field(
        default=2, ge=1, le=1000, description="A rarer word is known only by its subwords."
    )


class UploadVectorsRequest(CollectionRequest):
    files: list[File] = Field(
        min_length=1, max_length=1, description="A fastText or word2vec model: `.bin` or `.vec`."
    )


class VectorsInfo(Message):
    collection: str
    words: int
    subwords: int
    dimensions: int
    created: str


_WORDS = "alignment.words"
_ROUTE = "/v1/collections/{collection}/vectors"

TRAINING = JobKind("vectors", TrainVectorsRequest, _WORDS, in_turn=True)
TRAIN_VECTORS = Operation(
    "train_vectors",
    TrainVectorsRequest,
    Job,
    handled_by=_WORDS,
    route=f"POST {_ROUTE}",
    summary="Train fastText vectors on a collection's documents.",
    status=202,
    scope="write",
    changes=True,
)
UPLOAD_VECTORS = Operation(
    "upload_vectors",
    UploadVectorsRequest,
    VectorsInfo,
    handled_by=_WORDS,
    route=f"PUT {_ROUTE}",
    summary="Give a collection the vectors of your own model.",
    scope="write",
    changes=True,
)
GET_VECTORS = Operation(
    "get_vectors",
    CollectionRequest,
    VectorsInfo,
    handled_by=_WORDS,
    route=f"GET {_ROUTE}",
    summary="Describe a collection's vectors.",
)
DELETE_VECTORS = Operation(
    "delete_vectors",
    CollectionRequest,
    Deleted,
    handled_by=_WORDS,
    route=f"DELETE {_ROUTE}",
    summary="Delete a collection's vectors.",
    scope="write",
    changes=True,
)

"""The wording of one passage, rebuilt from its copies."""

from typing import Annotated

from pydantic import Field

from pecia.shared.contracts.operation import Message, Operation

MAX_COPIES = 50
# A long chapter. `consensus` is for books.
MAX_LENGTH = 100_000


class BestTextRequest(Message):
    texts: list[Annotated[str, Field(max_length=MAX_LENGTH)]] = Field(
        kw_only=False,
        min_length=1,
        max_length=MAX_COPIES,
        description="Whole or partial copies. The first says where the passage begins and ends.",
    )


class BestTextReply(Message):
    text: str = Field(description="On one line.")


BEST_TEXT = Operation(
    "best_text",
    BestTextRequest,
    BestTextReply,
    handled_by="consensus.passage",
    route="POST /v1/best-text",
    summary="Rebuild the wording of one passage from whole and partial copies of it.",
)

"""How REST reports an error."""

from pydantic import Field

from pecia.shared.contracts.operation import Message

PROBLEM_MEDIA_TYPE = "application/problem+json"


class Problem(Message):
    """RFC 9457 problem details."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    field: str | None = Field(default=None, description="The request field at fault.")

"""How REST reports an error."""

from pydantic import Field

from pecia.shared.contracts.operation import Message
from pecia.shared.errors import PeciaError, error_for

PROBLEM_MEDIA_TYPE = "application/problem+json"


class Problem(Message):
    """RFC 9457 problem details."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    field: str | None = Field(default=None, description="The request field at fault.")


def problem_for(error: Exception) -> Problem:
    """What a client is told. An error that was not foreseen stays in the log."""
    if not isinstance(error, PeciaError):
        error = PeciaError("The server failed; its log says why.")
    return problem(error.http_status, str(error), error.field)


def problem(status: int, detail: str, field: str | None = None) -> Problem:
    from http.client import responses  # slow to import

    return Problem(title=responses.get(status, "Error"), status=status, detail=detail, field=field)


def error_from(problem: Problem) -> PeciaError:
    message = problem.detail.removeprefix(f"{problem.field}: ")
    return error_for(problem.status)(message, field=problem.field)

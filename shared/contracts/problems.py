"""How REST reports an error."""

from pydantic import Field

from pecia.shared.contracts.operation import Message
from pecia.shared.errors import PeciaError, error_for, public_error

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
    told = public_error(error)
    return problem(told.http_status, str(told), told.field)


def problem(status: int, detail: str, field: str | None = None) -> Problem:
    from http.client import responses  # slow to import

    # A message may quote a name with a lone surrogate, which JSON cannot carry.
    detail = detail.encode(errors="backslashreplace").decode()
    return Problem(title=responses.get(status, "Error"), status=status, detail=detail, field=field)


def error_from(problem: Problem) -> PeciaError:
    message = problem.detail.removeprefix(f"{problem.field}: ")
    return error_for(problem.status)(message, field=problem.field)

"""Replies, downloads and problems as HTTP responses."""

from collections.abc import Mapping
from urllib.parse import quote

from starlette.responses import Response, StreamingResponse

from pecia.services.gateway.spooling import is_streamed, pieces, spooled
from pecia.shared.contracts.jobs import Job
from pecia.shared.contracts.operation import File, Message
from pecia.shared.contracts.problems import PROBLEM_MEDIA_TYPE, Problem, problem_for
from pecia.shared.errors import (
    InProgressError,
    UnauthenticatedError,
)

# Users' text must not be taken for a page, nor stay in a browser's cache once it is deleted.
_ALWAYS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}


def reply_response(reply: Message, status: int) -> Response:
    headers = _ALWAYS | {"Content-Type": "application/json"}
    if isinstance(reply, File):
        disposition = f"attachment; filename*=UTF-8''{quote(reply.name, safe='')}"
        headers |= {"Content-Disposition": disposition, "Content-Type": reply.media_type}
    elif isinstance(reply, Job) and status == 202:
        headers["Location"] = f"/v1/jobs/{reply.id}"
    if is_streamed(reply):
        stream = spooled(reply)
        headers["Content-Length"] = str(stream.tell())
        return StreamingResponse(pieces(stream), status, headers)
    content = reply.content if isinstance(reply, File) else reply.model_dump_json()
    return Response(content, status, headers)


def error_response(error: Exception) -> Response:
    told, headers = problem_for(error), {}
    if isinstance(error, InProgressError) or told.status in (429, 503):
        headers["Retry-After"] = "1"
    if isinstance(error, UnauthenticatedError):
        headers["WWW-Authenticate"] = "Bearer"
    return problem_response(told, headers)


def problem_response(problem: Problem, headers: Mapping[str, str] | None = None) -> Response:
    headers = {**_ALWAYS, **(headers or {})}
    return Response(problem.model_dump_json(), problem.status, headers, PROBLEM_MEDIA_TYPE)

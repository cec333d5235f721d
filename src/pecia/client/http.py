"""Call a server over REST."""

import json
import re
from email.message import EmailMessage
from typing import Any, cast
from urllib.parse import quote

import httpx

from pecia.shared.contracts.operation import File, Operation, Reply, Request
from pecia.shared.contracts.problems import PROBLEM_MEDIA_TYPE, Problem
from pecia.shared.errors import PeciaError, UnavailableError, error_for

_PATH_FIELD = re.compile(r"\{(\w+)(?::\w+)?\}")


class HttpTransport:
    def __init__(self, server: str) -> None:
        # A large request may rightly take minutes, so only connecting has a time limit.
        self._http = httpx.Client(base_url=server, timeout=httpx.Timeout(None, connect=10))

    def call(self, operation: Operation[..., Request, Reply], request: Request) -> Reply:
        fields = request.model_dump(mode="json", exclude_defaults=True)
        path = _PATH_FIELD.sub(lambda one: quote(str(fields.pop(one[1])), safe=""), operation.path)
        carried: dict[str, Any] = {"json": fields}
        if operation.http_method in ("GET", "DELETE"):
            carried = {"params": {name: _in_query(value) for name, value in fields.items()}}
        try:
            response = self._http.request(operation.http_method, path, **carried)
        except httpx.TransportError as error:
            raise UnavailableError(f"No answer from {self._http.base_url} ({error}).") from None
        if not response.is_success:
            raise _error(response)
        if operation.reply is File:
            return cast(Reply, _downloaded(response))
        return operation.reply.model_validate_json(response.content, extra="ignore")


def _in_query(value: Any) -> Any:
    return json.dumps(value) if isinstance(value, dict) else value


def _downloaded(response: httpx.Response) -> File:
    headers = EmailMessage()
    headers["Content-Disposition"] = response.headers["Content-Disposition"]
    return File(
        name=headers.get_filename(""),
        media_type=response.headers["Content-Type"].partition(";")[0],
        content=response.content,
    )


def _error(response: httpx.Response) -> PeciaError:
    kind = error_for(response.status_code)
    if response.headers.get("Content-Type") != PROBLEM_MEDIA_TYPE:
        return kind(f"{response.url} answered {response.status_code} {response.reason_phrase}.")
    problem = Problem.model_validate_json(response.content, extra="ignore")
    return kind(problem.detail.removeprefix(f"{problem.field}: "), field=problem.field)

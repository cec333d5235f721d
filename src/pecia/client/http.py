"""Call a server over REST."""

import json
import os
import random
import re
import time
import uuid
from email.message import EmailMessage
from typing import Any, cast
from urllib.parse import quote

import httpx

from pecia.shared.compute.memory_tuning import making_many_records
from pecia.shared.contracts.operation import PATH_FIELD, File, Operation, Reply, Request, as_json
from pecia.shared.contracts.problems import PROBLEM_MEDIA_TYPE, Problem, error_from
from pecia.shared.errors import BadInputError, PeciaError, UnavailableError, error_for
from pecia.shared.idempotency import IDEMPOTENCY_HEADER, idempotency_key
from pecia.shared.retry_after import seconds_asked

# The pauses between tries. Together they outlast a server's restart.
_PAUSES = (0.1, 0.25, 0.5, 1, 2, 4)
# A server that has never answered is more likely misnamed than restarting.
_PAUSES_AT_FIRST = 3
_PASSING_STATUSES = (429, 502, 503, 504)
_LONGEST_RETRY_AFTER = 30


class HttpTransport:
    """Tries again after a passing failure. Each change carries a key, so it is made only once."""

    def __init__(self, server: str, key: str | None = None) -> None:
        try:
            url = httpx.URL(server if "://" in server else f"http://{server}")
        except httpx.InvalidURL:
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host:
            raise BadInputError("write it like http://127.0.0.1:8000", field="server")
        key = (key or os.environ.get("PECIA_KEY", "")).strip()
        if not re.fullmatch("[!-~]*", key):
            raise BadInputError("has characters that no key has", field="key")
        self._http = httpx.Client(
            base_url=url,
            headers={"Authorization": f"Bearer {key}"} if key else None,
            # A large request may rightly take minutes, so only connecting has a time limit.
            timeout=httpx.Timeout(None, connect=10),
            # Loading the certificates takes longer than most calls.
            verify=url.scheme == "https" and httpx.create_ssl_context(),
            # A proxy would get the documents, and would not find this machine's server.
            trust_env=url.host not in ("127.0.0.1", "localhost", "::1"),
        )
        self._answered = False

    def call(self, operation: Operation[..., Request, Reply], request: Request) -> Reply:
        path = PATH_FIELD.sub(lambda one: _in_path(getattr(request, one[1])), operation.path)
        content = as_json(request, exclude=set(operation.path_fields))
        headers = {"Content-Type": "application/json"}
        if operation.changes:
            headers[IDEMPOTENCY_HEADER] = idempotency_key() or str(uuid.uuid4())
        carried: dict[str, Any] = {"content": content}
        if operation.http_method in ("GET", "DELETE"):
            given = json.loads(content).items()
            carried = {"params": {name: _in_query(one) for name, one in given if one is not None}}
        try:
            prepared = self._http.build_request(
                operation.http_method, path, headers=headers, **carried
            )
        except httpx.InvalidURL:
            raise BadInputError("this is too much for one URL. Send it in parts") from None
        response = self._send(prepared)
        if not response.is_success:
            raise _error(response)
        if operation.reply is File:
            return cast(Reply, _downloaded(response))
        try:
            with making_many_records():
                return operation.reply.model_validate_json(response.content, extra="ignore")
        except ValueError:
            raise PeciaError(f"{self._address} does not answer as Pecia does.") from None

    def close(self) -> None:
        self._http.close()

    @property
    def _address(self) -> httpx.URL:
        return self._http.base_url.copy_with(userinfo=b"")

    def _send(self, request: httpx.Request) -> httpx.Response:
        tries = 0
        while True:
            try:
                response = self._http.send(request)
            except httpx.TransportError as error:
                unknown = isinstance(error, httpx.ConnectError) and not self._answered
                if tries >= (_PAUSES_AT_FIRST if unknown else len(_PAUSES)):
                    raise UnavailableError(f"No answer from {self._address} ({error}).") from None
                asked = None
            else:
                self._answered = True
                asked = seconds_asked(response.headers)
                # Pecia says itself what is worth another try. A proxy in front does not.
                from_pecia = response.headers.get("Content-Type") == PROBLEM_MEDIA_TYPE
                passing = (
                    asked is not None if from_pecia else response.status_code in _PASSING_STATUSES
                )
                if not passing or tries >= len(_PAUSES):
                    return response
            # Chance keeps clients that failed together from returning together.
            pause = _PAUSES[tries] * random.uniform(0.75, 1.25)
            time.sleep(max(pause, min(asked or 0, _LONGEST_RETRY_AFTER)))
            tries += 1


def _in_path(value: object) -> str:
    # A bare `..` would be taken for a step up the path.
    return quote(str(value), safe="").replace(".", "%2E")


def _in_query(value: Any) -> Any:
    return json.dumps(value) if isinstance(value, dict) else value


def _downloaded(response: httpx.Response) -> File:
    headers = EmailMessage()
    headers["Content-Disposition"] = response.headers["Content-Disposition"]
    return File(
        name=headers.get_filename(""),
        media_type=response.headers["Content-Type"],
        content=response.content,
    )


def _error(response: httpx.Response) -> PeciaError:
    if response.headers.get("Content-Type") == PROBLEM_MEDIA_TYPE:
        return error_from(Problem.model_validate_json(response.content, extra="ignore"))
    return error_for(response.status_code)(
        f"{response.url.host} answered {response.status_code} {response.reason_phrase}."
    )

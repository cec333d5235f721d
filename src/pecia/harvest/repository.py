"""Asking a repository politely: one request at a time, waiting when told to."""

import logging
import re
import time
from collections.abc import Iterable, Sequence
from email.message import Message
from pathlib import PurePosixPath

import httpx

import pecia
from pecia.shared.contracts.operation import File
from pecia.shared.errors import BadInputError, TooLargeError, UnavailableError
from pecia.shared.readers import limits
from pecia.shared.retry_after import seconds_asked

# The pauses between tries, when the repository names none.
_PAUSES = (1, 2, 5, 15)
# A repository that asks for pauses may do so this often for one request, and for this long.
_MOST_WAITS = 10
_LONGEST_WAIT_SECONDS = 3600
_PASSING_STATUSES = (429, 500, 502, 503, 504)
_MOST_REDIRECTS = 5
# Building a page of a list can take a repository minutes.
_TIMEOUT = httpx.Timeout(300, connect=20)

# InvenioRDM gives the protocol's errors the status 422, and some others give them 400 or 404.
_PROTOCOL_ERROR_STATUSES = (400, 404, 422)
_LOGIN = re.compile(r"(?i)/(?:[\w-]*log-?in|sign-?in|shibboleth[\w.-]*|sso|idp|cas)(?:[/.;]|$)")

_log = logging.getLogger(__name__)


class OtherHostError(BadInputError):
    """A link or a redirect leads to a host that is not allowed."""


class RestrictedError(BadInputError):
    """The repository wants a login."""


class ServerFaultError(UnavailableError):
    """The repository is there, but fails to make this one answer."""


class Repository:
    """Links and redirects are followed only to its own host and to `other_hosts`."""

    def __init__(self, address: str, other_hosts: Iterable[str] = ()) -> None:
        try:
            url = httpx.URL(address)
        except httpx.InvalidURL:
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host:
            raise BadInputError("write it like https://repository.example/oai", field="url")
        # People paste the address of a request that they tried in a browser.
        self.given = dict(url.params)
        for name in ("verb", "metadataPrefix", "set", "from", "until", "resumptionToken"):
            url = url.copy_remove_param(name)
        self._url = url
        self.address = str(url.copy_with(userinfo=b""))
        self._hosts = {url.host, *(host.lower() for host in other_hosts)}
        self._answered = False
        self._http = httpx.Client(
            timeout=_TIMEOUT,
            # Only gzip, whose expansion from one chunk is bounded.
            headers={"User-Agent": f"pecia/{pecia.__version__}", "Accept-Encoding": "gzip"},
            trust_env=url.host not in ("127.0.0.1", "localhost", "::1"),
        )

    def close(self) -> None:
        self._http.close()

    def ask(self, verb: str, arguments: dict[str, str]) -> bytes:
        url = self._url.copy_merge_params({"verb": verb, **arguments})
        # One record or file of thousands is not worth a long wait: the next harvest tries again.
        return self._get(url, _PAUSES[:1] if verb == "GetRecord" else _PAUSES, is_verb=True).content

    def require_running(self) -> None:
        """Raise if it answers nothing at all, so that its files are not blamed one by one."""
        self.ask("Identify", {})

    def download(self, link: str) -> File:
        """Its name is the one that the server gives it, or else the end of its address."""
        try:
            return self._get(httpx.URL(link), _PAUSES[:1], is_verb=False)
        except httpx.InvalidURL:
            raise BadInputError(f"{link}: this is not an address.") from None

    def _get(self, url: httpx.URL, pauses: Sequence[int], *, is_verb: bool) -> File:
        failures = waits = redirects = 0
        first = url.copy_with(userinfo=b"", query=None)
        while True:
            shown = url.copy_with(userinfo=b"", query=None)
            if redirects and _LOGIN.search(url.path) and not _LOGIN.search(first.path):
                raise RestrictedError(f"{first} leads to a login page.")
            if url.host not in self._hosts or url.scheme not in ("http", "https"):
                raise OtherHostError(f"{shown} is on another host. Allow it with --host {url.host}")
            asked = status = None
            try:
                with self._http.stream("GET", url) as response:
                    self._answered, status = True, response.status_code
                    if response.is_success or (is_verb and status in _PROTOCOL_ERROR_STATUSES):
                        file = _file(response, str(shown))
                        if response.is_success or b"<OAI-PMH" in file.content[:4096]:
                            return file
            except httpx.RequestError as error:
                problem = f"did not answer ({error})"
            else:
                problem = f"answered {status} {response.reason_phrase}"
                if response.next_request and (redirects := redirects + 1) <= _MOST_REDIRECTS:
                    url = response.next_request.url
                    continue
                if status not in _PASSING_STATUSES:
                    refusal = RestrictedError if status in (401, 403) else BadInputError
                    raise refusal(f"{shown} {problem}.")
                asked = seconds_asked(response.headers)
            if asked is not None and asked <= _LONGEST_WAIT_SECONDS and waits < _MOST_WAITS:
                pause, waits = asked, waits + 1
            # A host that has never answered is more likely misnamed than busy.
            elif asked is None and failures < len(pauses) and self._answered:
                pause, failures = pauses[failures], failures + 1
            else:
                failure = ServerFaultError if status in (500, 502, 504) else UnavailableError
                raise failure(f"{shown} {problem}. Run the same command later to go on.")
            _log.info("%s %s. Trying again in %.0f s.", shown, problem, pause)
            time.sleep(pause)


def _file(response: httpx.Response, shown: str) -> File:
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        if len(content) > limits.MAX_TEXT_BYTES:
            limit = limits.MAX_TEXT_BYTES // limits.MEBIBYTE
            raise TooLargeError(f"{shown}: the answer is larger than the limit of {limit} MiB.")
    headers = Message()
    headers["Content-Disposition"] = response.headers.get("Content-Disposition", "")
    return File(
        name=PurePosixPath(headers.get_filename() or response.url.path).name,
        media_type=response.headers.get("Content-Type", "").partition(";")[0].strip().lower(),
        content=bytes(content),
    )

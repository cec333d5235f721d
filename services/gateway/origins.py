"""Keep other sites' pages, open in a browser on this machine, away from the server."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from pecia.services.gateway.responses import problem_response
from pecia.shared.contracts.problems import problem_for
from pecia.shared.errors import ForbiddenError

_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


class OwnPagesOnly:
    def __init__(self, app: ASGIApp, allowed_hosts: list[str]) -> None:
        self._app = app
        self._hosts = {*_LOOPBACK, *(host.lower() for host in allowed_hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] == "http" else None
        app = problem_response(problem_for(refusal)) if refusal else self._app
        await app(scope, receive, send)

    def _refusal(self, scope: Scope) -> ForbiddenError | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        # A site can point its own name at 127.0.0.1, and is then of one origin with this server.
        if (name if port.isdigit() else host) not in self._hosts:
            return ForbiddenError(
                "is not a name of this server. Add it to PECIA_ALLOWED_HOSTS if it is one",
                field="Host",
            )
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return ForbiddenError("pages of other sites may not call this server", field="Origin")
        # An image or a script has no Origin, yet whether it loads tells the page something.
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        a_link = headers.get("sec-fetch-dest") == "document" and scope["method"] == "GET"
        if foreign and (not a_link or scope["path"].startswith("/v1/")):
            return ForbiddenError(
                "pages of other sites may not call this server", field="Sec-Fetch-Site"
            )
        return None

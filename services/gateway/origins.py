"""Keep other sites' pages, open in a browser on this machine, away from a server without keys."""

from collections.abc import Collection, Mapping

from pecia.shared.errors import ForbiddenError

_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_FOREIGN = "pages of other sites may not call this server"


def refuse_foreign_pages(headers: Mapping[str, str], allowed_hosts: Collection[str]) -> None:
    host = headers.get("host", "").lower()
    name, _, port = host.rpartition(":")
    # A site can point its own name at 127.0.0.1, and is then of one origin with this server.
    if (name if port.isdigit() else host) not in (*_LOOPBACK, *map(str.lower, allowed_hosts)):
        raise ForbiddenError(
            "is not a name of this server. Add it to PECIA_ALLOWED_HOSTS if it is one", field="Host"
        )
    origin = headers.get("origin")
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
        raise ForbiddenError(_FOREIGN, field="Origin")
    # An image or a script has no Origin, yet whether it loads tells the page something.
    if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
        raise ForbiddenError(_FOREIGN, field="Sec-Fetch-Site")

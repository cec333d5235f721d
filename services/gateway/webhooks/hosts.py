"""Where a webhook may be sent."""

from collections.abc import Collection

import httpx

from pecia.shared.errors import BadInputError

_USUAL_PORTS = {"http": 80, "https": 443}


def allowed_url(text: str, hosts: Collection[str]) -> httpx.URL:
    """Parsed by the library that sends to it, so that both see the same host.

    An entry without a port allows only the usual one.
    """
    try:
        url = httpx.URL(text)
        host = url.raw_host.decode("ascii")
    except (httpx.InvalidURL, UnicodeError):
        url, host = httpx.URL(), ""
    if url.scheme not in _USUAL_PORTS or not host or url.userinfo:
        raise BadInputError("write it like https://HOST/PATH, without a password", field="url")
    host = f"[{host}]" if ":" in host else host
    with_port = f"{host}:{_USUAL_PORTS[url.scheme] if url.port is None else url.port}"
    entry = host if url.port is None else with_port
    if {entry, with_port}.isdisjoint(one.lower() for one in hosts):
        raise BadInputError(f"the server's PECIA_WEBHOOK_HOSTS does not list {entry}", field="url")
    return url

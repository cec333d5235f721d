"""Serve the page's files and the examples. Nothing here comes from the store."""

import base64
import hashlib
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from pecia.services.gateway.web.examples import EXAMPLES
from pecia.shared.writers import report

_STATIC = Path(__file__).parent / "static"
_SHARED_STYLES = Path(report.__file__).parent
# Not from `mimetypes`: some Windows registries call scripts plain text, which browsers refuse.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".csv": "text/csv",
    ".js": "text/javascript",
    ".jsonl": "application/jsonl",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
}
_IMPORT_MAP = re.compile(r'<script type="importmap">(.*?)</script>', re.DOTALL)
_FORBIDDEN = (
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
# It shows a page image from the address in a layout, and can call nothing.
_SCAN_POLICY = (
    f"default-src 'none'; script-src 'self'; style-src 'self'; img-src http: https:; {_FORBIDDEN}"
)


def routes() -> list[BaseRoute]:
    """A route for each file, so that no path from a request reaches the file system."""
    files = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*")}
    files |= {f"styles/{path.name}": path for path in _SHARED_STYLES.glob("*.css")}
    readers = {name: path.read_bytes for name, path in files.items()}
    readers |= {f"examples/{name}": cache(read) for name, read in EXAMPLES.items()}
    found: list[BaseRoute] = [
        Route(f"/page/{name}", partial(_respond, read, _MEDIA_TYPES[suffix], {}))
        for name, read in readers.items()
        if (suffix := Path(name).suffix) in _MEDIA_TYPES
    ]
    page = (_STATIC / "index.html").read_text(encoding="utf-8")
    scan = _html("/page/scan.html", readers["scan.html"], _SCAN_POLICY)
    return [_html("/", page.encode, _policy(page)), scan, *found]


def _html(path: str, read: Callable[[], bytes], policy: str) -> Route:
    headers = {"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"}
    return Route(path, partial(_respond, read, "text/html", headers))


def _policy(page: str) -> str:
    """Only the server's own files run, and no string can become markup."""
    (import_map,) = _IMPORT_MAP.findall(page)
    digest = base64.b64encode(hashlib.sha256(import_map.encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'self' 'sha256-{digest}'; style-src 'self'; "
        f"img-src 'self' blob:; connect-src 'self'; {_FORBIDDEN}"
    )


def _respond(
    read: Callable[[], bytes], media_type: str, headers: dict[str, str], request: Request
) -> Response:
    content = read()
    tag = f'"{hashlib.sha256(content).hexdigest()[:32]}"'
    # Browsers ask again each time, so that an upgrade never mixes old modules with new.
    headers = headers | {
        "ETag": tag,
        "Cache-Control": "no-cache",
        "X-Content-Type-Options": "nosniff",
    }
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers=headers)
    return Response(content, media_type=media_type, headers=headers)

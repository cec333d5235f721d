"""The REST API: one route for each operation."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

import anyio
from fastapi import FastAPI, Request, Response
from starlette.convertors import PathConvertor, register_url_convertor
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from pecia.services.gateway.bodies import gather_fields
from pecia.services.gateway.openapi import openapi_document
from pecia.services.gateway.origins import OwnPagesOnly
from pecia.services.gateway.responses import problem_response, reply_response
from pecia.shared.context import Context
from pecia.shared.contracts.jobs import GET_JOB
from pecia.shared.contracts.operation import AnyOperation, checked, operations
from pecia.shared.contracts.problems import problem, problem_for
from pecia.shared.errors import InProgressError, PeciaError
from pecia.shared.transport.keys import IDEMPOTENCY_HEADER, using_idempotency_key

# Threads for calls at once. Each sort has its own, so that those who wait for a job or for their
# turn to write never keep a search waiting.
_READERS, _WRITERS, _WAITERS = 40, 16, 256


class _AnyText(PathConvertor):
    """Starlette's `path` stops at a line break, and would take an id without its last one."""

    regex = r"[\s\S]+"


register_url_convertor("any", _AnyText())


def rest_app(context: Context) -> FastAPI:
    # FastAPI's own documentation pages load scripts from other hosts.
    app = FastAPI(docs_url=None, redoc_url=None, redirect_slashes=False)
    app.openapi = cache(openapi_document)  # type: ignore[method-assign]
    by_path: dict[str, dict[str, AnyOperation]] = defaultdict(dict)
    for operation in operations().values():
        by_path[operation.path][operation.http_method] = operation
    threads = cache(anyio.CapacityLimiter)
    for path, by_method in by_path.items():
        app.add_route(path, _endpoint(context, by_method, threads), list(by_method))
    for path in ("/healthz", "/readyz"):
        app.add_route(path, _alive, ["GET"])
    for kind in (PeciaError, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _problem)
    app.add_middleware(OwnPagesOnly, allowed_hosts=context.settings.allowed_hosts)
    return app


def _endpoint(
    context: Context,
    by_method: dict[str, AnyOperation],
    threads: Callable[[int], anyio.CapacityLimiter],
) -> Callable[[Request], Awaitable[Response]]:
    def answer(operation: AnyOperation, fields: dict[str, Any], key: str | None) -> Response:
        with using_idempotency_key(key):
            reply = context.call(operation, checked(operation.request, fields))
        return reply_response(reply, operation.status)

    async def endpoint(request: Request) -> Response:
        operation = by_method["GET" if request.method == "HEAD" else request.method]
        fields = await gather_fields(operation, request, context.settings.max_body_bytes)
        key = request.headers.get(IDEMPOTENCY_HEADER)
        count = _WAITERS if operation is GET_JOB else _WRITERS if operation.changes else _READERS
        return await anyio.to_thread.run_sync(
            answer, operation, fields, key, limiter=threads(count)
        )

    return endpoint


async def _alive(_: Request) -> Response:
    return Response('{"status":"ok"}', media_type="application/json")


async def _problem(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return problem_response(problem(error.status_code, error.detail), error.headers)
    retry = {"Retry-After": "1"} if isinstance(error, InProgressError) else None
    return problem_response(problem_for(error), retry)

"""The REST API: one route for each operation."""

from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from http.client import responses
from typing import Any
from urllib.parse import quote

from fastapi import FastAPI, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from pecia.services.gateway.bodies import gather_fields
from pecia.services.gateway.openapi import openapi_document
from pecia.shared.context import Context
from pecia.shared.contracts.operation import AnyOperation, File, checked, operations
from pecia.shared.contracts.problems import PROBLEM_MEDIA_TYPE, Problem
from pecia.shared.errors import PeciaError


def rest_app(context: Context) -> FastAPI:
    # FastAPI's own documentation pages load scripts from other hosts.
    app = FastAPI(docs_url=None, redoc_url=None, redirect_slashes=False)
    app.openapi = cache(openapi_document)  # type: ignore[method-assign]
    for operation in operations().values():
        app.add_route(operation.path, _endpoint(context, operation), [operation.http_method])
    for path in ("/healthz", "/readyz"):
        app.add_route(path, _alive, ["GET"])
    for kind in (PeciaError, HTTPException, Exception):
        app.add_exception_handler(kind, _problem)
    return app


def _endpoint(
    context: Context, operation: AnyOperation
) -> Callable[[Request], Awaitable[Response]]:
    def answer(fields: dict[str, Any]) -> Response:
        reply = context.call(operation, checked(operation.request, fields))
        if isinstance(reply, File):
            return _download(reply)
        return Response(reply.model_dump_json(), operation.status, media_type="application/json")

    async def endpoint(request: Request) -> Response:
        fields = await gather_fields(operation, request, context.settings.max_body_bytes)
        return await run_in_threadpool(answer, fields)

    return endpoint


def _download(file: File) -> Response:
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name, safe='')}",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(file.content, headers=headers, media_type=file.media_type)


async def _alive(_: Request) -> Response:
    return Response('{"status":"ok"}', media_type="application/json")


async def _problem(_: Request, error: Exception) -> Response:
    status, detail, field = 500, "The server failed; its log says why.", None
    headers: Mapping[str, str] | None = None
    if isinstance(error, PeciaError):
        status, detail, field = error.http_status, str(error), error.field
    elif isinstance(error, HTTPException):
        status, detail, headers = error.status_code, error.detail, error.headers
    problem = Problem(
        title=responses.get(status, "Error"), status=status, detail=detail, field=field
    )
    return Response(problem.model_dump_json(), status, headers, PROBLEM_MEDIA_TYPE)

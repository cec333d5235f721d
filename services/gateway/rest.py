"""The REST API: one route for each operation."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from functools import cache, partial

from fastapi import FastAPI, Request, Response
from starlette.convertors import PathConvertor, register_url_convertor
from starlette.exceptions import HTTPException
from starlette.routing import BaseRoute, Route

from pecia.services.gateway.bodies import Received, receive_fields
from pecia.services.gateway.gate import Admitted, Gate
from pecia.services.gateway.openapi import openapi_document
from pecia.services.gateway.origins import refuse_foreign_pages
from pecia.services.gateway.responses import error_response, problem_response, reply_response
from pecia.shared.contracts.keys import ApiKey
from pecia.shared.contracts.operation import AnyOperation, operations
from pecia.shared.contracts.problems import problem
from pecia.shared.idempotency import IDEMPOTENCY_HEADER
from pecia.shared.settings import Settings
from pecia.shared.transport.observing import REQUEST_ID_HEADER, Observed, request_id_from
from pecia.shared.transport.rpc import while_wanted


class _AnyText(PathConvertor):
    """Starlette's `path` stops at a line break, and would take an id without its last one."""

    regex = r"[\s\S]+"


register_url_convertor("any", _AnyText())


def rest_app(
    gate: Gate, settings: Settings, threads: Executor, public: Sequence[BaseRoute]
) -> FastAPI:
    """`public` routes need no key, and so must give out nothing from the store."""
    by_path: dict[str, dict[str, AnyOperation]] = defaultdict(dict)
    for operation in operations().values():
        by_path[operation.path][operation.http_method] = operation
    calls = _Calls(gate, settings, threads)
    routes = [
        Route(path, partial(calls.respond, by_method), methods=list(by_method))
        for path, by_method in by_path.items()
    ]
    # FastAPI's own documentation pages load scripts from other hosts.
    app = FastAPI(docs_url=None, redoc_url=None, redirect_slashes=False)
    app.router.routes += [*routes, *public]
    app.openapi = cache(openapi_document)  # type: ignore[method-assign]
    app.add_exception_handler(HTTPException, _no_route)
    return app


class _Calls:
    """The event loop only moves bytes. All that may take time is done on a thread."""

    def __init__(self, gate: Gate, settings: Settings, threads: Executor) -> None:
        self._gate = gate
        self._settings = settings
        self._threads = threads

    async def respond(self, by_method: Mapping[str, AnyOperation], request: Request) -> Response:
        operation = by_method["GET" if request.method == "HEAD" else request.method]
        request_id = request_id_from(request.headers.get(REQUEST_ID_HEADER))
        try:
            with Observed(operation, "rest", request_id) as observed:
                key = await self._key(request)
                observed.key = key.id if key else None
                with self._gate.admit(operation, key) as call:
                    fields = await receive_fields(operation, request, call.hold)
                    response = await self._answer(call, fields, request, request_id)
        except Exception as error:
            response = error_response(error)
        response.headers[REQUEST_ID_HEADER] = request_id
        return response

    async def _key(self, request: Request) -> ApiKey | None:
        authorization = request.headers.get("authorization")
        try:
            key = self._gate.keys.recall(authorization)
        except KeyError:
            check = self._threads.submit(self._gate.keys.check, authorization)
            key = await asyncio.wrap_future(check)
        if key is None:
            refuse_foreign_pages(request.headers, self._settings.allowed_hosts)
        return key

    async def _answer(
        self,
        call: Admitted,
        fields: Callable[[], Received],
        request: Request,
        request_id: str,
    ) -> Response:
        once = request.headers.get(IDEMPOTENCY_HEADER)
        # The body has been read, so the next thing to be received is the client's leaving.
        leaving = asyncio.ensure_future(request.receive()) if call.operation.only_computes else None

        def work() -> Response:
            with call.turn, while_wanted(call.operation, lambda: not (leaving and leaving.done())):
                given, body = fields()
                with self._gate.answer(call, given, request_id, once, body) as reply:
                    return reply_response(reply, call.operation.status)

        try:
            return await asyncio.wrap_future(self._threads.submit(work))
        finally:
            if leaving:
                leaving.cancel()


async def _no_route(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return problem_response(problem(error.status_code, error.detail), error.headers)

"""Health checks and metrics. They answer from memory, so no load or outage makes them wait."""

from collections.abc import Callable, Mapping
from functools import partial

import sqlalchemy as sa
from grpc_health.v1.health import HealthServicer
from grpc_health.v1.health_pb2 import HealthCheckResponse
from prometheus_client import CONTENT_TYPE_LATEST, Gauge, generate_latest
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from pecia.shared.context import Context
from pecia.shared.contracts.jobs import UNFINISHED
from pecia.shared.errors import UnavailableError
from pecia.shared.store.tables.jobs import jobs
from pecia.shared.transport.remote import ServiceLink

_UP = Gauge("pecia_up", "Whether the store or a service that runs apart answers.", ["part"])
_JOBS = Gauge("pecia_jobs", "Unfinished jobs in the whole store.", ["state"])
_UNFINISHED_JOBS = (
    sa.select(jobs.c.state, sa.func.count())
    .where(jobs.c.state.in_(UNFINISHED))
    .group_by(jobs.c.state)
)
_STORE = "store"


class Health:
    """`names` gives the service behind each name that gRPC's health check may be asked about."""

    def __init__(
        self, context: Context, names: Mapping[str, str], links: Mapping[str, ServiceLink]
    ) -> None:
        self.grpc = HealthServicer()
        self._context = context
        self._names = {"": _STORE, **names}
        self._links = links
        self._up = {_STORE: True, **dict.fromkeys(links, False)}
        self._stopping = False
        self._record(_STORE, True)

    def probes(self) -> list[Callable[[], None]]:
        """Each is to be called again and again, on its own thread, since one may hang."""
        return [self._probe_store, *(partial(self._probe, name) for name in self._links)]

    def stop(self) -> None:
        self._stopping = True
        self.grpc.enter_graceful_shutdown()

    def routes(self) -> list[Route]:
        async def alive(_: Request) -> Response:
            return JSONResponse({"status": "ok"})

        async def ready(_: Request) -> Response:
            # A service that is down fails only its own calls, so it leaves the gateway ready.
            is_ready = self._can_serve and not self._stopping
            parts = {name: "up" if up else "down" for name, up in self._up.items()}
            status = {"status": "ok" if is_ready else "unavailable", **parts}
            return JSONResponse(status, 200 if is_ready else 503)

        async def metrics(_: Request) -> Response:
            return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

        return [Route("/healthz", alive), Route("/readyz", ready), Route("/metrics", metrics)]

    @property
    def _can_serve(self) -> bool:
        return self._up[_STORE] and not self._context.is_loading

    def _probe_store(self) -> None:
        try:
            with self._context.store.read() as connection:
                counts = dict(connection.execute(_UNFINISHED_JOBS).all())
        except UnavailableError:
            self._record(_STORE, False)
            return
        self._record(_STORE, True)
        for state in UNFINISHED:
            _JOBS.labels(state).set(counts.get(state, 0))

    def _probe(self, service: str) -> None:
        self._record(service, self._links[service].is_up())

    def _record(self, part: str, up: bool) -> None:
        self._up[part] = up
        _UP.labels(part).set(up)
        for name, service in self._names.items():
            serving = self._can_serve and self._up.get(service, True)
            self.grpc.set(
                name, HealthCheckResponse.SERVING if serving else HealthCheckResponse.NOT_SERVING
            )

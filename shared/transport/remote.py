"""Call services that run apart.

Between services, gRPC carries the contracts as JSON: pydantic reads and writes that in native
code, while protobuf messages are converted field by field in Python.
"""

import json
from contextlib import AbstractContextManager, nullcontext
from functools import cache, partial

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from pecia.shared.caller import caller
from pecia.shared.contracts.operation import Operation, Reply, Request, as_json
from pecia.shared.errors import DeadlineError, PeciaError, UnavailableError
from pecia.shared.idempotency import idempotency_key
from pecia.shared.settings import Settings
from pecia.shared.transport.local import LocalTransport
from pecia.shared.transport.rpc import error_sent
from pecia.shared.transport.search_workers import SearchWorkers

SECRET_HEADER = "pecia-secret-bin"
PING_MS = 5_000

_HEALTH_SECONDS = 2
_OPTIONS = [
    ("grpc.max_receive_message_length", -1),
    ("grpc.enable_http_proxy", 0),
    # Find a restarted service within a second, also at a new address. By default, two minutes.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 500),
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
    # Despite its name, how long connecting may take.
    ("grpc.min_reconnect_backoff_ms", 5_000),
    # Notice a machine that has frozen or vanished, long before a call's deadline.
    ("grpc.keepalive_time_ms", PING_MS),
    ("grpc.keepalive_timeout_ms", 2 * PING_MS),
    ("grpc.http2.ping_timeout_ms", 2 * PING_MS),
    ("grpc.http2.max_pings_without_data", 0),
    # A name with several addresses is several replicas.
    ("grpc.service_config", json.dumps({"loadBalancingConfig": [{"round_robin": {}}]})),
    ("grpc.service_config_disable_resolution", 1),
]
_WHY = {
    grpc.StatusCode.UNAUTHENTICATED: "has another PECIA_SERVICE_SECRET",
    grpc.StatusCode.UNIMPLEMENTED: "is not what answers at its address, or is of another version",
}


def internal_name(service: str) -> str:
    return f"pecia.internal.{service.title()}"


class ServiceLink:
    """The way to one service."""

    def __init__(self, service: str, address: str, settings: Settings) -> None:
        self._service = service
        self._deadline = settings.deadline_seconds
        self._metadata = ((SECRET_HEADER, settings.shared_secret()),)
        if settings.tls_authority:
            trusted = grpc.ssl_channel_credentials(settings.tls_authority.read_bytes())
            self._channel = grpc.secure_channel(address, trusted, _OPTIONS)
        else:
            self._channel = grpc.insecure_channel(address, _OPTIONS)
        self._method = cache(self._channel.unary_unary)
        self._health = HealthStub(self._channel).Check  # type: ignore[attr-defined]

    def call(self, operation: Operation[..., Request, Reply], request: Request) -> Reply:
        """A message is three parts on lines of their own: caller, idempotency key and request."""
        heading = f"{caller().as_text()}\n{idempotency_key() or ''}\n".encode()
        method = self._method(f"/{internal_name(self._service)}/{operation.grpc_method}")
        try:
            reply = method(heading + as_json(request), self._deadline, self._metadata)
        except grpc.RpcError as failure:
            raise self._error(failure) from None
        return operation.reply.model_validate_json(reply, extra="ignore")

    def is_up(self) -> bool:
        question = HealthCheckRequest(service=internal_name(self._service))
        try:
            answer = self._health(question, _HEALTH_SECONDS)
        except grpc.RpcError:
            return False
        return bool(answer.status == HealthCheckResponse.SERVING)

    def close(self) -> None:
        self._channel.close()

    def _error(self, failure: grpc.RpcError) -> PeciaError:
        code = failure.code()
        if code not in _WHY and (sent := error_sent(failure)):
            return sent
        if code == grpc.StatusCode.DEADLINE_EXCEEDED:
            return DeadlineError(
                f"the {self._service} service took more than {self._deadline:g} s. "
                "Send less, or run it as a job on a collection"
            )
        why = _WHY.get(code, "cannot be reached. Try again soon")
        return UnavailableError(f"the {self._service} service {why}")


class RoutingTransport(LocalTransport):
    """Calls the services of `settings.services` by address, and runs the rest and `own` here."""

    def __init__(self, settings: Settings, own: str = "gateway") -> None:
        super().__init__(settings)
        self.links: dict[str, ServiceLink] = {
            service: ServiceLink(service, address, settings)
            for service, address in settings.services.items()
            if service != own
        }
        self._search_workers = SearchWorkers(settings)

    def call(self, operation: Operation[..., Request, Reply], request: Request) -> Reply:
        if link := self.links.get(operation.service):
            return link.call(operation, request)
        here = partial(super().call, operation, request)
        return self._search_workers.call(operation, request, here) if operation.frequent else here()

    def stream(
        self, operation: Operation[..., Request, Reply], request: Request
    ) -> AbstractContextManager[Reply]:
        if operation.frequent or operation.service in self.links:
            return nullcontext(self.call(operation, request))
        return super().stream(operation, request)

    def close(self) -> None:
        super().close()
        self._search_workers.close()
        for link in self.links.values():
            link.close()

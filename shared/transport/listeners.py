"""Listen for HTTP and gRPC, work on jobs, and stop it all in good order."""

import logging
import socket
import ssl
import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import grpc
import uvicorn
from grpc_health.v1.health_pb2_grpc import add_HealthServicer_to_server
from starlette.types import ASGIApp

from pecia.shared.context import Context
from pecia.shared.errors import BadInputError, UnavailableError
from pecia.shared.segments.folder import Sweeper
from pecia.shared.transport.admission import SERVER_THREADS
from pecia.shared.transport.header_limit import LimitedHeaders
from pecia.shared.transport.health import Health
from pecia.shared.transport.remote import PING_MS
from pecia.shared.transport.rpc import Methods

log = logging.getLogger("pecia")

LOOPBACK = "127.0.0.1"
# How long calls under way may take to finish once the server is told to stop.
_GRACE_SECONDS = 20
_CHORE_SECONDS = 0.5
# Longer than clients and proxies keep an idle connection, so that they are the ones to close it.
_IDLE_SECONDS = 120
_CONNECTION_MS = 60_000


@dataclass(frozen=True)
class Addresses:
    rest: str
    grpc: str


class Listeners:
    """`chores` are called every half second, each on a thread of its own."""

    def __init__(
        self, context: Context, health: Health, methods: Methods, *, message_bytes: int
    ) -> None:
        self.rpc = grpc.server(
            ThreadPoolExecutor(SERVER_THREADS, thread_name_prefix="grpc"),
            [grpc.method_handlers_generic_handler(*service) for service in methods.items()],
            options=[
                ("grpc.max_receive_message_length", message_bytes),
                ("grpc.http2.min_ping_interval_without_data_ms", PING_MS // 2),
                # A client looks a name up again only when a connection ends, so it would never
                # find new replicas. Calls under way are finished on the old connection.
                ("grpc.max_connection_age_ms", _CONNECTION_MS),
                # Or a second server would silently share the port.
                ("grpc.so_reuseport", 0),
            ],
        )
        add_HealthServicer_to_server(health.grpc, self.rpc)
        self.chores = [*health.probes(), Sweeper(context).sweep_if_due]
        self._context = context
        self._settings = context.settings
        self._health = health
        self._stopping = threading.Event()

    @contextmanager
    def open(
        self, app: ASGIApp, services: Collection[str], host: str, port: int | None, grpc_port: int
    ) -> Iterator[Addresses]:
        """Serve, and run the jobs of `services`, for as long as the block runs.

        Port 0 takes any free port, and None leaves HTTP out.
        """
        name = f"[{host}]" if ":" in host else host
        http, rest = self._http_server(app), ""
        threads = [
            threading.Thread(target=self._repeat, args=[chore], name="chore", daemon=True)
            for chore in self.chores
        ]
        with ExitStack() as sockets:
            try:
                if port is not None:
                    listener = sockets.enter_context(_socket(host, port))
                    scheme = "https" if self._settings.tls_key else "http"
                    rest = f"{scheme}://{name}:{listener.getsockname()[1]}"
                    threads.append(threading.Thread(target=http.run, args=[[listener]]))
                addresses = Addresses(rest, f"{name}:{self._bind(f'{name}:{grpc_port}')}")
            except (OSError, RuntimeError) as error:
                raise UnavailableError(
                    f"Cannot listen ({error}). Choose other ports with --port and --grpc-port."
                ) from None
            try:
                for thread in threads:
                    thread.start()
                self.rpc.start()
                self._context.jobs.serve(services)
                yield addresses
            finally:
                self._health.stop()
                self._stopping.set()
                http.should_exit = True
                drained = self.rpc.stop(_GRACE_SECONDS)
                self._context.jobs.close()  # also answers those who wait for a job
                drained.wait()
                for thread in threads:
                    thread.join(_CHORE_SECONDS if thread.daemon else None)

    def _http_server(self, app: ASGIApp) -> uvicorn.Server:
        config = uvicorn.Config(
            app,
            ssl_certfile=self._settings.tls_certificate,
            ssl_keyfile=self._settings.tls_key,
            http=LimitedHeaders,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=_IDLE_SECONDS,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        try:
            config.load()
        except ssl.SSLError:
            raise BadInputError(
                "is not a PEM certificate that belongs to PECIA_TLS_KEY",
                field="PECIA_TLS_CERTIFICATE",
            ) from None
        return uvicorn.Server(config)

    def _bind(self, address: str) -> int:
        key, certificate = self._settings.tls_key, self._settings.tls_certificate
        if not (key and certificate):
            return self.rpc.add_insecure_port(address)
        identity = grpc.ssl_server_credentials([(key.read_bytes(), certificate.read_bytes())])
        return self.rpc.add_secure_port(address, identity)

    def _repeat(self, chore: Callable[[], None]) -> None:
        while not self._stopping.is_set():
            try:
                chore()
            except UnavailableError:
                pass  # the queue of jobs logs that the store is down
            except Exception:
                log.exception("a chore failed")
            self._stopping.wait(_CHORE_SECONDS)


def _socket(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server(
        (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
    )
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

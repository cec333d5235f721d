"""Listen for REST and gRPC, and stop both in good order."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import uvicorn

from pecia.services.gateway.rest import rest_app
from pecia.services.gateway.rpc import grpc_server
from pecia.shared.context import Context
from pecia.shared.errors import UnavailableError

_HOST = "127.0.0.1"
# How long calls under way may take to finish once the server is told to stop.
_GRACE_SECONDS = 10


@dataclass(frozen=True)
class Addresses:
    rest: str
    grpc: str


@contextmanager
def serving(context: Context, port: int = 0, grpc_port: int = 0) -> Iterator[Addresses]:
    """Serve for as long as the block runs. Port 0 takes any free port."""
    jobs = context.jobs  # a store that cannot be opened is reported before anything listens
    rpc = grpc_server(context)
    try:
        listener = socket.create_server((_HOST, port), backlog=2048)
        grpc_port = rpc.add_insecure_port(f"{_HOST}:{grpc_port}")
    except (OSError, RuntimeError) as error:
        raise UnavailableError(
            f"Cannot listen ({error}). Choose other ports with --port and --grpc-port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    addresses = Addresses(f"http://{_HOST}:{listener.getsockname()[1]}", f"{_HOST}:{grpc_port}")
    rest = uvicorn.Server(
        uvicorn.Config(
            rest_app(context),
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
    )
    thread = threading.Thread(target=rest.run, args=([listener],), name="rest")
    thread.start()
    rpc.start()
    jobs.serve()
    try:
        yield addresses
    finally:
        rest.should_exit = True
        jobs.close()
        rpc.stop(_GRACE_SECONDS).wait()
        thread.join()

"""Serve the REST and gRPC APIs."""

import signal
import threading

import click

from pecia.cli.running import threads_option
from pecia.shared.parallel import using_threads

_PORT = click.IntRange(0, 65535)


@click.command("serve")
@click.option("--port", type=_PORT, default=8000, show_default=True, help="For REST.")
@click.option("--grpc-port", type=_PORT, default=50051, show_default=True, help="For gRPC.")
@threads_option
def command(port: int, grpc_port: int, threads: int | None) -> None:
    from pecia.services.gateway.server import serving
    from pecia.shared.transport.local import LocalTransport

    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    with using_threads(threads), serving(LocalTransport().context, port, grpc_port) as addresses:
        click.echo(f"REST on {addresses.rest}, gRPC on {addresses.grpc}", err=True)
        stopping.wait()

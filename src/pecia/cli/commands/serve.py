"""Serve the REST and gRPC APIs and the web page, or run one service apart."""

import gc
import logging
import signal
import sys
import threading
from contextlib import closing

import click

from pecia.cli.running import threads_option
from pecia.shared.compute.parallel import using_threads
from pecia.shared.compute.precompile import prepare
from pecia.shared.context import handlers_of
from pecia.shared.contracts.operation import SERVICES, operations

log = logging.getLogger("pecia")

_PORT = click.IntRange(0, 65535)
_REST_PORT = 8000
# A call gives the GIL up dozens of times, and each time waits this long for a busy thread to
# hand it back. Python's default is 5 ms.
_GIL_SECONDS = 0.0005


@click.command("serve")
@click.option(
    "--service",
    type=click.Choice(["gateway", *SERVICES]),
    default="gateway",
    help="Run only this service. The gateway runs every one that PECIA_SERVICES does not list.",
)
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="Any but loopback needs a key first."
)
@click.option(
    "--port",
    type=_PORT,
    help=f"For REST.  [default: {_REST_PORT}; a service serves only health and metrics, if asked]",
)
@click.option("--grpc-port", type=_PORT, default=50051, show_default=True, help="For gRPC.")
@threads_option
def command(service: str, host: str, port: int | None, grpc_port: int, threads: int | None) -> None:
    from pecia.shared.logs import log_as_json
    from pecia.shared.settings import Settings
    from pecia.shared.transport.remote import RoutingTransport

    stopping = threading.Event()

    def stop(*_: object) -> None:
        stopping.set()
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second Ctrl-C does not wait

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    sys.setswitchinterval(_GIL_SECONDS)
    settings = Settings()
    log_as_json(service, settings.log_level)
    with using_threads(threads), closing(RoutingTransport(settings, service)) as transport:
        transport.context.is_loading = True
        if service == "gateway":
            from pecia.services.gateway.server import serving

            running = serving(
                transport.context, _REST_PORT if port is None else port, grpc_port, host
            )
            here = {"gateway", *SERVICES} - transport.links.keys()
        else:
            from pecia.shared.transport.hosting import hosting

            running, here = hosting(transport.context, service, port, grpc_port, host), {service}
        with running as addresses:
            if sys.stderr.isatty():
                rest = f"REST on {addresses.rest}, " if addresses.rest else ""
                click.echo(f"{rest}gRPC on {addresses.grpc}", err=True)
            log.info("listening", extra={"fields": vars(addresses)})
            _load(here, stopping)
            transport.context.is_loading = False
            stopping.wait()
            log.info("stopping")


def _load(services: set[str], stopping: threading.Event) -> None:
    """Load the handlers and their kernels, for which the first calls would wait."""
    handlers = {one.handled_by for one in operations().values() if one.service in services}
    for handler in sorted(handlers):
        if not stopping.is_set():
            handlers_of(handler)
    prepare(handlers, stopping)
    gc.freeze()  # or each full collection would walk all that was loaded

"""Put the gateway together."""

import ipaddress
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from grpc_health.v1.health import SERVICE_NAME as HEALTH
from grpc_reflection.v1alpha import reflection

from pecia.services.gateway.gate import Gate
from pecia.services.gateway.keys.records import has_keys
from pecia.services.gateway.rest import rest_app
from pecia.services.gateway.rpc import grpc_methods
from pecia.services.gateway.web import routes as web
from pecia.services.gateway.webhooks.delivery import Courier
from pecia.shared.context import Context
from pecia.shared.contracts.operation import operations
from pecia.shared.errors import BadInputError
from pecia.shared.jobs.queue import job_kinds
from pecia.shared.transport.admission import SERVER_THREADS
from pecia.shared.transport.health import Health
from pecia.shared.transport.listeners import LOOPBACK, Addresses, Listeners
from pecia.shared.transport.remote import RoutingTransport


@contextmanager
def serving(
    context: Context, port: int = 0, grpc_port: int = 0, host: str = LOOPBACK
) -> Iterator[Addresses]:
    """Serve for as long as the block runs, with every service that does not run apart."""
    gate = Gate(context, keys_required=_needs_keys(context, host))
    links = context.transport.links if isinstance(context.transport, RoutingTransport) else {}
    names = {one.grpc_service: one.grpc_name.lower() for one in operations().values()}
    health, courier = Health(context, names, links), Courier(context)
    listeners = Listeners(
        context, health, grpc_methods(gate), message_bytes=context.settings.max_body_bytes
    )
    listeners.chores.append(courier.send_due)
    reflection.enable_server_reflection([*names, HEALTH, reflection.SERVICE_NAME], listeners.rpc)
    here = {kind.handled_by.partition(".")[0] for kind in job_kinds().values()} - links.keys()
    threads = ThreadPoolExecutor(SERVER_THREADS, thread_name_prefix="rest")
    app = rest_app(gate, context.settings, threads, public=[*health.routes(), *web.routes()])
    try:
        with listeners.open(app, here, host, port, grpc_port) as addresses:
            yield addresses
    finally:
        courier.close()
        threads.shutdown(wait=False)


def _needs_keys(context: Context, host: str) -> bool:
    if _is_loopback(host):
        return False
    with context.store.read() as connection:
        if has_keys(connection):
            return True
    raise BadInputError(
        f"Anyone who can reach {host} could read and delete everything, as the store has no keys. "
        "Create one first: pecia keys create NAME --scope admin"
    )


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"

"""Fixtures that reach Pecia as its users do."""

from contextlib import closing

import grpc
import pytest
from click.testing import CliRunner

from pecia import Client
from pecia.cli.main import cli
from pecia.services.gateway.server import serving
from pecia.shared.idempotency import idempotency_key
from pecia.shared.transport.local import LocalTransport
from pecia.shared.transport.protobuf import from_protobuf, protobuf_class, to_protobuf
from pecia.shared.transport.rpc import error_sent
from tests.deployment import Deployment
from tests.postgres import Postgres, find_programs
from tests.programs import missing


def _as_given(request):
    """A program sets only the fields that it means, and a collection's defaults fill the rest."""
    message = to_protobuf(request)
    for field in message.DESCRIPTOR.fields:
        if field.has_presence and field.name.removesuffix("_json") not in request.model_fields_set:
            message.ClearField(field.name)
    return message


class GrpcTransport:
    def __init__(self, channel, key=None):
        self.channel = channel
        self.metadata = [("authorization", f"Bearer {key}")] if key else []

    def call(self, operation, request):
        method = self.channel.unary_unary(f"/{operation.grpc_service}/{operation.grpc_method}")
        try:
            metadata = [("idempotency-key", key)] if (key := idempotency_key()) else []
            reply = method(
                _as_given(request).SerializeToString(), metadata=metadata + self.metadata
            )
        except grpc.RpcError as error:
            sent = error_sent(error)
            if sent is None:
                raise
            assert sent.grpc_status == error.code().name
            raise sent from None
        fields = from_protobuf(protobuf_class(operation.reply).FromString(reply))
        return operation.reply.model_validate(fields)


@pytest.fixture(scope="session")
def postgres():
    programs = find_programs()
    if programs is None:
        missing("Postgres")
    server = Postgres(programs)
    yield server
    server.remove()


@pytest.fixture(scope="session")
def deployment(postgres, tmp_path_factory):
    """The gateway and the five services as six processes on Postgres, each with its own home."""
    with Deployment(tmp_path_factory.mktemp("apart"), postgres.new_database()) as running:
        yield running


@pytest.fixture(autouse=True)
def store_of_the_deployment(request, private_home, monkeypatch):
    """When `client` is apart, the test's other fixtures use the same database, emptied."""
    if _parameter(request, "client") == "apart":
        deployment = request.getfixturevalue("deployment")
        deployment.empty()
        monkeypatch.setenv("PECIA_DATABASE_URL", deployment.database_url)


def _parameter(request, name):
    return request.node.callspec.params.get(name) if hasattr(request.node, "callspec") else None


def pytest_collection_modifyitems(items):
    """Services that run apart have only Postgres."""
    wrong = {"client": "apart", "database": "sqlite"}.items()
    items[:] = [
        item
        for item in items
        if not (hasattr(item, "callspec") and wrong <= item.callspec.params.items())
    ]


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, private_home, monkeypatch):
    """Run the test on each database in turn. Name it before the fixtures that open the store."""
    if request.param == "postgres" and _parameter(request, "client") != "apart":
        monkeypatch.setenv("PECIA_DATABASE_URL", request.getfixturevalue("postgres").new_database())
    return request.param


@pytest.fixture
def context(private_home):
    """What a handler is given, on this test's own store."""
    with closing(LocalTransport().context) as context:
        yield context


@pytest.fixture
def store(database, context):
    """An empty store on each database in turn."""
    return context.store


@pytest.fixture
def server(private_home):
    """The addresses (`rest`, `grpc`) of a real server on this test's own store."""
    with closing(LocalTransport().context) as context, serving(context) as addresses:
        yield addresses


@pytest.fixture(params=["python", "rest", "grpc", "apart"])
def client(request, private_home):
    """A client on each transport in turn, and on services that run apart."""
    if request.param == "python":
        yield Client(transport=request.getfixturevalue("context"))
    elif request.param == "rest":
        with Client(request.getfixturevalue("server").rest) as client:
            yield client
    elif request.param == "apart":
        with request.getfixturevalue("deployment").client() as client:
            yield client
    else:
        with grpc.insecure_channel(request.getfixturevalue("server").grpc) as channel:
            yield Client(transport=GrpcTransport(channel))


@pytest.fixture
def pecia_command(private_home):
    """Run `pecia` with arguments; the result has `exit_code`, `stdout` and `stderr`."""

    def run(*arguments, input=None):
        return CliRunner().invoke(cli, list(map(str, arguments)), input, catch_exceptions=False)

    return run

"""Fixtures that reach Pecia as its users do."""

import os
from contextlib import closing

import grpc
import pytest
from click.testing import CliRunner

from pecia import Client, PeciaError
from pecia.cli.main import cli
from pecia.services.gateway.server import serving
from pecia.shared.transport.keys import idempotency_key
from pecia.shared.transport.local import LocalTransport
from pecia.shared.transport.protobuf import from_protobuf, protobuf_class, to_protobuf
from tests.postgres import Postgres, find_programs


class GrpcTransport:
    def __init__(self, channel):
        self.channel = channel

    def call(self, operation, request):
        method = self.channel.unary_unary(f"/{operation.grpc_service}/{operation.grpc_method}")
        try:
            metadata = [("idempotency-key", key)] if (key := idempotency_key()) else []
            reply = method(to_protobuf(request).SerializeToString(), metadata=metadata)
        except grpc.RpcError as error:
            kinds = {kind.grpc_status: kind for kind in PeciaError.__subclasses__()}
            raise kinds.get(error.code().name, PeciaError)(error.details()) from None
        fields = from_protobuf(protobuf_class(operation.reply).FromString(reply))
        return operation.reply.model_validate(fields)


@pytest.fixture(scope="session")
def postgres():
    programs = find_programs()
    if programs is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Postgres is not installed")
    server = Postgres(programs)
    yield server
    server.remove()


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, private_home, monkeypatch):
    """Run the test on each database in turn. Name it before the fixtures that open the store."""
    if request.param == "postgres":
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


@pytest.fixture(params=["python", "rest", "grpc"])
def client(request, private_home):
    """A client on each transport in turn."""
    if request.param == "python":
        yield Client(transport=request.getfixturevalue("context"))
    elif request.param == "rest":
        with Client(request.getfixturevalue("server").rest) as client:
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

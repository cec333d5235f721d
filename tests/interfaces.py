"""Fixtures that reach Pecia as its users do."""

import grpc
import pytest
from click.testing import CliRunner

from pecia import Client, PeciaError
from pecia.cli.main import cli
from pecia.services.gateway.server import serving
from pecia.shared.transport.local import LocalTransport
from pecia.shared.transport.protobuf import from_protobuf, protobuf_class, to_protobuf


class GrpcTransport:
    def __init__(self, channel):
        self.channel = channel

    def call(self, operation, request):
        method = self.channel.unary_unary(f"/{operation.grpc_service}/{operation.grpc_method}")
        try:
            reply = method(to_protobuf(request).SerializeToString())
        except grpc.RpcError as error:
            kinds = {kind.grpc_status: kind for kind in PeciaError.__subclasses__()}
            raise kinds.get(error.code().name, PeciaError)(error.details()) from None
        fields = from_protobuf(protobuf_class(operation.reply).FromString(reply))
        return operation.reply.model_validate(fields)


@pytest.fixture
def server(private_home):
    """The addresses (`rest`, `grpc`) of a real server on this test's own store."""
    with serving(LocalTransport().context) as addresses:
        yield addresses


@pytest.fixture(params=["python", "rest", "grpc"])
def client(request, private_home):
    """A client on each transport in turn."""
    if request.param == "python":
        yield Client()
    elif request.param == "rest":
        yield Client(request.getfixturevalue("server").rest)
    else:
        with grpc.insecure_channel(request.getfixturevalue("server").grpc) as channel:
            yield Client(transport=GrpcTransport(channel))


@pytest.fixture
def pecia_command(private_home):
    """Run `pecia` with arguments; the result has `exit_code`, `stdout` and `stderr`."""

    def run(*arguments, input=None):
        return CliRunner().invoke(cli, list(map(str, arguments)), input, catch_exceptions=False)

    return run

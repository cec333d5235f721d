"""proto/, openapi/ and the generated gRPC code say what the contracts say."""

from google.protobuf import descriptor_pb2, descriptor_pool
from grpc_tools import protoc

from pecia.v1 import pecia_pb2
from tools.describe_api import OPENAPI, PROTO, ROOT, openapi_text, proto_text

STALE = "stale: run python tools/describe_api.py"


def test_the_openapi_document_is_current():
    assert OPENAPI.read_text(encoding="utf-8") == openapi_text(), STALE


def test_the_proto_file_is_current():
    committed = PROTO.read_text(encoding="utf-8")
    assert committed == proto_text(committed), STALE


def test_the_generated_code_comes_from_the_proto_file(tmp_path):
    compiled = tmp_path / "descriptors"
    assert protoc.main(["protoc", f"-I{ROOT / 'proto'}", f"-o{compiled}", str(PROTO)]) == 0
    (fresh,) = descriptor_pb2.FileDescriptorSet.FromString(compiled.read_bytes()).file
    used = descriptor_pb2.FileDescriptorProto.FromString(pecia_pb2.DESCRIPTOR.serialized_pb)

    def fields(file):
        return {
            (message.name, field.name, field.number, field.type, field.label)
            for message in file.message_type
            for field in message.field
        }

    assert (fields(used), list(used.service)) == (fields(fresh), list(fresh.service)), STALE


def test_a_field_keeps_its_number_and_a_dropped_one_is_reserved():
    before = "message Comparison {\n  string gone = 1;\n  repeated Match matches = 7;\n}\n"
    after = proto_text(before).partition("message Comparison {")[2].partition("}")[0]
    assert "matches = 7;" in after
    assert "reserved 1;" in after


def compiled(path, folder):
    assert protoc.main(["protoc", f"-I{path.parent}", f"-o{folder / 'set'}", str(path)]) == 0
    (file,) = descriptor_pb2.FileDescriptorSet.FromString((folder / "set").read_bytes()).file
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return pool.FindFileByName(file.name)


def on_the_wire(file):
    """Each field that each method sends or gets, by its path, with its number and type."""

    def fields(message, path, above):
        for field in message.fields:
            yield f"{path}.{field.name}", field.number, field.type, field.is_repeated
            if field.message_type and field.message_type not in above:
                inner = field.message_type
                yield from fields(inner, f"{path}.{field.name}", [*above, inner])

    return {
        field
        for service in file.services_by_name.values()
        for method in service.methods
        for side, message in (("request", method.input_type), ("reply", method.output_type))
        for field in fields(message, f"{method.full_name} {side}", [message])
    }


def test_a_client_built_for_a_release_is_still_understood(tmp_path):
    now = on_the_wire(compiled(PROTO, tmp_path))
    releases = list((ROOT / "tests/released").glob("*.proto"))
    assert releases
    for released in releases:
        assert on_the_wire(compiled(released, tmp_path)) - now == set()

"""proto/, openapi/ and the generated gRPC code say what the contracts say."""

from google.protobuf import descriptor_pb2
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

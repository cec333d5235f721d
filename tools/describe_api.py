"""Write proto/, openapi/ and the generated gRPC code from the contracts.

Run it after changing a contract: python tools/describe_api.py
"""

import json
import re
import textwrap
from collections import defaultdict
from pathlib import Path

from pecia.services.gateway.openapi import message_schemas, openapi_document
from pecia.shared.contracts.operation import operations
from pecia.shared.contracts.shapes import Schema, Shape, shapes_in

ROOT = Path(__file__).resolve().parent.parent
PROTO = ROOT / "proto/pecia/v1/pecia.proto"
OPENAPI = ROOT / "openapi/pecia.json"

_TYPES = {"integer": "int64", "number": "double", "boolean": "bool", "json": "string"}
_HEADER = """\
// Generated from shared/contracts by tools/describe_api.py, which keeps the field numbers.
// A field whose name ends in _json holds JSON text.
syntax = "proto3";

package pecia.v1;
"""


def openapi_text() -> str:
    return json.dumps(openapi_document(), indent=1, ensure_ascii=False) + "\n"


def proto_text(committed: str) -> str:
    """Fields keep the numbers they have in `committed`, and dropped numbers stay reserved."""
    services = defaultdict(list)
    for one in operations().values():
        services[one.grpc_service.rpartition(".")[2]].append(
            _comment(one.summary, "  ")
            + f"  rpc {one.grpc_method}({one.request.__name__}) returns ({one.reply.__name__});\n"
        )
    blocks = [f"service {name} {{\n{''.join(rpcs)}}}\n" for name, rpcs in sorted(services.items())]
    before = dict(re.findall(r"^message (\w+) \{\n(.*?)^\}", committed, re.DOTALL | re.MULTILINE))
    blocks += [
        _message(name, schema, before.get(name, ""))
        for name, schema in message_schemas().items()
        if "properties" in schema
    ]
    return "\n".join([_HEADER, *blocks])


def _message(name: str, schema: Schema, before: str) -> str:
    declared = re.findall(r"^  (?:optional )?([^/\n]+) = (\d+);", before, re.MULTILINE)
    numbers = {_on_the_wire(declaration): int(number) for declaration, number in declared}
    dropped = {int(number) for number in re.findall(r"^  reserved (\d+);", before, re.MULTILINE)}
    dropped |= set(numbers.values())
    last = max(dropped, default=0)
    lines = []
    for field, shape in shapes_in(schema).items():
        declaration = _declaration(field, shape)
        if not (number := numbers.get(_on_the_wire(declaration))):
            number = last = last + 1
        dropped.discard(number)
        # Without `optional`, an absent field would arrive as 0 in place of its default.
        optional = shape.container == "one" and (not shape.required or _is_nullable(schema, field))
        lines.append(_comment(_help(shape), "  "))
        lines.append(f"  {'optional ' * optional}{declaration} = {number};\n")
    lines += [f"  reserved {number};\n" for number in sorted(dropped)]
    return f"{_comment(schema.get('description', ''), '')}message {name} {{\n{''.join(lines)}}}\n"


def _on_the_wire(declaration: str) -> str:
    """A message's name is not sent, so one that extends another may take its place."""
    return re.sub(r"\b[A-Z]\w*", "message", declaration)


def _is_nullable(schema: Schema, field: str) -> bool:
    return {"type": "null"} in schema["properties"][field].get("anyOf", ())


def _declaration(field: str, shape: Shape) -> str:
    item = _TYPES.get(shape.item, shape.item)
    kind = {"one": item, "list": f"repeated {item}", "map": f"map<string, {item}>"}[shape.container]
    return f"{kind} {field}{'_json' * (shape.item == 'json')}"


def _help(shape: Shape) -> str:
    choices = f" One of: {', '.join(shape.choices)}." if shape.choices else ""
    default = f" Default: {json.dumps(shape.default)}." if shape.default else ""
    return shape.description + choices + default


def _comment(text: str, indent: str) -> str:
    return "".join(f"{indent}// {line}\n" for line in textwrap.wrap(" ".join(text.split()), 94))


def main() -> None:
    from grpc_tools import protoc

    OPENAPI.write_text(openapi_text(), encoding="utf-8")
    PROTO.write_text(proto_text(PROTO.read_text(encoding="utf-8")), encoding="utf-8")
    outputs = [f"--{kind}_out={ROOT / 'src'}" for kind in ("python", "pyi", "grpc_python")]
    raise SystemExit(protoc.main(["protoc", f"-I{ROOT / 'proto'}", *outputs, str(PROTO)]))


if __name__ == "__main__":
    main()

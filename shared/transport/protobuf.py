"""Convert between a contract's fields and its protobuf message, by the message's descriptor."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import pydantic_core
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message as Protobuf
from pydantic import BaseModel

from pecia.shared.errors import BadInputError
from pecia.v1 import pecia_pb2

# A field with this ending holds JSON text. `Struct` would turn 1850 into 1850.0.
JSON_SUFFIX = "_json"

_Convert = Callable[[Any], Any]


def protobuf_class(model: type[BaseModel]) -> type[Protobuf]:
    found: type[Protobuf] = getattr(pecia_pb2, model.__name__)
    return found


def to_protobuf(message: BaseModel) -> Protobuf:
    kind = protobuf_class(type(message))
    return kind(**_written(kind.DESCRIPTOR, message.model_dump(mode="python")))


def from_protobuf(message: Protobuf) -> dict[str, Any]:
    """The fields to validate. Optional ones that were not set are left to their defaults."""
    fields = {}
    for wire_name, name, optional, read in _readers(message.DESCRIPTOR):
        if not optional or message.HasField(wire_name):
            fields[name] = read(getattr(message, wire_name))
    return fields


def _written(descriptor: Any, fields: Mapping[str, Any]) -> dict[str, Any]:
    return {
        wire_name: write(value)
        for wire_name, name, write in _writers(descriptor)
        if (value := fields.get(name)) is not None
    }


@cache
def _writers(descriptor: Descriptor) -> list[tuple[str, str, _Convert]]:
    def writer(field: FieldDescriptor) -> _Convert:
        if field.name.endswith(JSON_SUFFIX):
            return lambda value: pydantic_core.to_json(value).decode()
        if field.message_type:
            return lambda value: _written(field.message_type, value)
        return _as_text if field.type == field.TYPE_STRING else _unchanged

    return [
        (field.name, field.name.removesuffix(JSON_SUFFIX), _over_items(field, writer))
        for field in descriptor.fields
    ]


@cache
def _readers(descriptor: Descriptor) -> list[tuple[str, str, bool, _Convert]]:
    def reader(field: FieldDescriptor) -> _Convert:
        if field.name.endswith(JSON_SUFFIX):
            return lambda text: _parsed(text, field.name)
        return from_protobuf if field.message_type else _unchanged

    return [
        (one.name, one.name.removesuffix(JSON_SUFFIX), one.has_presence, _over_items(one, reader))
        for one in descriptor.fields
    ]


def _over_items(field: FieldDescriptor, choose: Callable[[FieldDescriptor], _Convert]) -> _Convert:
    if field.message_type and field.message_type.GetOptions().map_entry:
        convert = choose(field.message_type.fields_by_name["value"])
        return lambda values: {key: convert(values[key]) for key in sorted(values)}
    convert = choose(field)
    return (lambda values: list(map(convert, values))) if field.is_repeated else convert


def _unchanged(value: Any) -> Any:
    return value


def _as_text(value: Any) -> Any:
    """Times and the like travel as the strings that JSON gives them."""
    return value if isinstance(value, str) else pydantic_core.to_jsonable_python(value)


def _parsed(text: str, field: str) -> Any:
    try:
        return pydantic_core.from_json(text)
    except ValueError as error:
        raise BadInputError(f"is not JSON ({error})", field=field) from None

"""Convert between a contract's fields and its protobuf message, by the message's descriptor."""

from collections.abc import Callable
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
    return kind(**_writer(kind.DESCRIPTOR)(message))


def from_protobuf(message: Protobuf) -> dict[str, Any]:
    """The fields to validate. Optional ones that were not set are left to their defaults."""
    fields = {}
    for wire_name, name, optional, read in _readers(message.DESCRIPTOR):
        if not optional or message.HasField(wire_name):
            fields[name] = read(getattr(message, wire_name))
    return fields


@cache
def _writer(descriptor: Descriptor) -> _Convert:
    """Turns a record into the dictionary that protobuf's native code builds a message from.

    Replies have records by the hundred thousand, so plain fields are passed on unseen.
    """
    names = [(field.name, field.name.removesuffix(JSON_SUFFIX)) for field in descriptor.fields]
    converters: dict[str, _Convert] = {}
    for field in descriptor.fields:
        if field.name.endswith(JSON_SUFFIX):
            converters[field.name] = pydantic_core.to_json
        elif _item_of(field).message_type:
            converters[field.name] = _over_items(field, lambda one: _writer(one.message_type))

    def write(record: object) -> dict[str, Any]:
        fields = {wire_name: getattr(record, name) for wire_name, name in names}
        for name, convert in converters.items():
            if (value := fields[name]) is not None:
                fields[name] = convert(value)
        return fields

    return write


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


def _item_of(field: FieldDescriptor) -> FieldDescriptor:
    """A map's values, or any other field itself."""
    entry = field.message_type
    return entry.fields_by_name["value"] if entry and entry.GetOptions().map_entry else field


def _over_items(field: FieldDescriptor, choose: Callable[[FieldDescriptor], _Convert]) -> _Convert:
    convert = choose(_item_of(field))
    if _item_of(field) != field:
        return lambda values: {key: convert(values[key]) for key in sorted(values)}
    if not field.is_repeated:
        return convert
    return list if convert is _unchanged else lambda values: list(map(convert, values))


def _unchanged(value: Any) -> Any:
    return value


def _parsed(text: str, field: str) -> Any:
    try:
        return pydantic_core.from_json(text)
    except ValueError as error:
        raise BadInputError(f"is not JSON ({error})", field=field) from None

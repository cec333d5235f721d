"""Hold a JSON body to the types that the OpenAPI document gives its numbers and switches.

Requests are validated leniently, since query strings and forms have only text. In JSON that would
take `"tolerance": false` for 0, where the caller has plainly made a mistake.
"""

from functools import cache
from types import NoneType
from typing import Any

from pydantic import BaseModel

from pecia.shared.contracts.shapes import Shape, shapes_in
from pecia.shared.errors import BadInputError

_ALLOWED: dict[str, tuple[str, set[type]]] = {
    "integer": ("a whole number", {int, float, NoneType}),
    "number": ("a number", {int, float, NoneType}),
    "boolean": ("true or false", {bool, NoneType}),
}

_Messages = dict[str, dict[str, Shape]]


def refuse_wrong_types(model: type[BaseModel], fields: dict[str, Any]) -> None:
    _check(_messages_in(model), model.__name__, fields, "")


@cache
def _messages_in(model: type[BaseModel]) -> _Messages:
    schema = model.model_json_schema()
    named = {model.__name__: schema, **schema.get("$defs", {})}
    return {name: shapes_in(one) for name, one in named.items() if "properties" in one}


def _check(messages: _Messages, message: str, fields: dict[str, Any], path: str) -> None:
    """Anything else that is wrong is left to validation."""
    for name, value in fields.items():
        shape = messages[message].get(name)
        if shape is None or not (shape.item in _ALLOWED or shape.item in messages):
            continue
        is_list = shape.container == "list" and isinstance(value, list)
        is_map = shape.container == "map" and isinstance(value, dict)
        items = value if is_list else value.values() if is_map else [value]
        if shape.item in _ALLOWED:
            wanted, types = _ALLOWED[shape.item]
            if not types.issuperset(map(type, items)):
                raise BadInputError(f"must be {wanted}", field=path + name)
            continue
        for at, item in enumerate(items):
            if isinstance(item, dict):
                _check(messages, shape.item, item, f"{path}{name}.{f'{at}.' * is_list}")

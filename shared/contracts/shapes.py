"""The few shapes that a field takes, as query strings, protobuf and the CLI need to know them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel

Schema = dict[str, Any]
_SCALARS = ("string", "integer", "number", "boolean")


@dataclass(frozen=True)
class Shape:
    """`item` is a JSON Schema type, `bytes`, a message's name, or `json` for anything else."""

    container: Literal["one", "list", "map"]
    item: str
    choices: tuple[str, ...]
    required: bool
    default: Any
    description: str

    @property
    def is_scalar(self) -> bool:
        return self.item in _SCALARS


def _shapes_of(model: type[BaseModel]) -> dict[str, Shape]:
    return shapes_in(model.model_json_schema())


shapes_of: Callable[[type[BaseModel]], dict[str, Shape]] = cache(_shapes_of)


def shapes_in(message: Schema) -> dict[str, Shape]:
    required = message.get("required", ())
    return {name: _shape(one, name in required) for name, one in message["properties"].items()}


def _shape(field: Schema, required: bool) -> Shape:
    options = [one for one in field.get("anyOf", [field]) if one.get("type") != "null"]
    value = options[0] if len(options) == 1 else {}
    container: Literal["one", "list", "map"] = "one"
    # Protobuf cannot tell an empty list or map from an absent one, so only those whose
    # default is empty travel as such.
    if "anyOf" not in field and not field.get("default"):
        if value.get("type") == "array":
            container, value = "list", value.get("items", {})
        elif isinstance(value.get("additionalProperties"), dict):
            container, value = "map", value["additionalProperties"]
    item = _item(value)
    return Shape(
        container="one" if item == "json" else container,
        item=item,
        choices=tuple(value.get("enum", ())) if item == "string" else (),
        required=required,
        default=field.get("default"),
        description=field.get("description", ""),
    )


def _item(value: Schema) -> str:
    if "$ref" in value:
        name: str = value["$ref"].rpartition("/")[2]
        return "json" if name == "JsonValue" else name
    if value.get("format") in ("binary", "base64url") or "contentEncoding" in value:
        return "bytes"
    return value["type"] if value.get("type") in _SCALARS else "json"

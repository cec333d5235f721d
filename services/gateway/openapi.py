"""The OpenAPI document, written from the contracts."""

from pydantic.json_schema import models_json_schema

import pecia
from pecia.services.gateway.bodies import upload_field
from pecia.shared.contracts.documents import NUMBERS_AS_TEXT, Document
from pecia.shared.contracts.operation import PATH_FIELD, AnyOperation, File, operations
from pecia.shared.contracts.problems import PROBLEM_MEDIA_TYPE, Problem
from pecia.shared.contracts.shapes import Schema, shapes_in
from pecia.shared.idempotency import IDEMPOTENCY_HEADER, KEY_PATTERN

_SCHEMAS = "#/components/schemas/"
_PROBLEMS = {
    "401": "The key is missing, unknown, expired or revoked.",
    "403": "The key may not do this.",
    "404": "There is no such thing, or the key may not see it.",
    "409": "The state of things does not allow it.",
    "413": "The request is too large.",
    "422": "A field, or the content of a file, is wrong.",
    "429": "Too many calls or jobs. Try again after `Retry-After` seconds.",
    "5XX": "A service or the store is down (503), too slow (504) or out of disk space (507).",
}
_KEY = {
    "type": "http",
    "scheme": "bearer",
    "description": "From `pecia keys create`. A store that has never had a key needs none.",
}
_IDEMPOTENCY_KEY = {
    "name": IDEMPOTENCY_HEADER,
    "in": "header",
    "description": "Repeating the call with this key gives the first reply and changes nothing.",
    "schema": {"type": "string", "pattern": f"^{KEY_PATTERN}$"},
}


def message_schemas() -> dict[str, Schema]:
    """The JSON Schema of every message that an operation uses, by name."""
    models = {model for one in operations().values() for model in (one.request, one.reply)}
    ordered = sorted(models | {Problem}, key=lambda model: model.__name__)
    _, schema = models_json_schema(
        [(model, "validation") for model in ordered], ref_template=_SCHEMAS + "{model}"
    )
    schemas: dict[str, Schema] = schema["$defs"]
    if clashes := [name for name in schemas if "__" in name]:
        raise TypeError(f"contracts share a name: {clashes}")
    return schemas


def openapi_document() -> Schema:
    schemas = message_schemas()
    _allow_what_is_converted(schemas[Document.__name__])
    paths: dict[str, Schema] = {}
    for operation in operations().values():
        described = _described(operation, schemas[operation.request.__name__])
        path = PATH_FIELD.sub(r"{\1}", operation.path)
        paths.setdefault(path, {})[operation.http_method.lower()] = described
    return {
        "openapi": "3.1.0",
        "info": {"title": "Pecia", "version": pecia.__version__, "description": pecia.__doc__},
        "paths": dict(sorted(paths.items())),
        "components": {
            "schemas": schemas,
            "responses": {
                status: {"description": why, "content": _content(PROBLEM_MEDIA_TYPE, "Problem")}
                for status, why in _PROBLEMS.items()
            },
            "securitySchemes": {"key": _KEY},
        },
    }


def _allow_what_is_converted(document: Schema) -> None:
    document["additionalProperties"] = True
    for name in NUMBERS_AS_TEXT:
        field = document["properties"][name]
        text = {key: field.pop(key) for key in ("type", "minLength") if key in field}
        field["anyOf"] = [*field.get("anyOf", [text]), {"type": "integer"}]


def _described(operation: AnyOperation, request: Schema) -> Schema:
    in_path = operation.path_fields
    has_body = operation.http_method not in ("GET", "DELETE")
    reply = _content("application/json", operation.reply.__name__)
    if operation.reply is File:
        # With no schema, as a download may itself be JSON.
        reply = {"*/*": {}}
    described: Schema = {
        "operationId": operation.name,
        "summary": operation.summary,
        "tags": [operation.grpc_name.lower()],
        "security": [{"key": [operation.scope]}],
        "parameters": [
            _parameter(request, name, name in in_path)
            for name in request["properties"]
            if name in in_path or not has_body
        ],
        "responses": {
            str(operation.status): {"description": "Done.", "content": reply},
            **{status: {"$ref": f"#/components/responses/{status}"} for status in _PROBLEMS},
        },
    }
    if operation.changes:
        described["parameters"].append(_IDEMPOTENCY_KEY)
    if has_body:
        described["requestBody"] = _body(operation, request, in_path)
    return described


def _content(media_type: str, message: str) -> Schema:
    return {media_type: {"schema": {"$ref": _SCHEMAS + message}}}


def _without_null(scalar: Schema) -> Schema:
    """Neither a query string nor a form has a null."""
    plain: Schema = scalar.get("anyOf", [scalar])[0]
    return plain


def _parameter(request: Schema, name: str, in_path: bool) -> Schema:
    shape, schema = shapes_in(request)[name], request["properties"][name]
    if shape.is_scalar:
        schema = _without_null(schema)
    as_json = shape.container == "map" or not shape.is_scalar
    return {
        "name": name,
        "in": "path" if in_path else "query",
        "required": in_path or shape.required,
        "description": shape.description,
        **(
            {"content": {"application/json": {"schema": schema}}} if as_json else {"schema": schema}
        ),
    }


def _body(operation: AnyOperation, request: Schema, in_path: list[str]) -> Schema:
    properties = {name: one for name, one in request["properties"].items() if name not in in_path}
    required = [name for name in request.get("required", ()) if name not in in_path]
    content = {
        "application/json": {"schema": request | {"properties": properties, "required": required}}
    }
    if uploads := upload_field(operation):
        shapes = shapes_in(request)
        form = {
            name: _without_null(one) for name, one in properties.items() if shapes[name].is_scalar
        }
        form[uploads] = properties[uploads] | {"items": {"type": "string", "format": "binary"}}
        content["multipart/form-data"] = {
            "schema": {"type": "object", "properties": form, "required": required}
        }
    return {"required": bool(required), "content": content}

"""Gather a request's fields from its path, query string and body."""

import codecs
import mimetypes
import re
from typing import Any

import pydantic_core
from starlette.datastructures import UploadFile
from starlette.requests import Request

from pecia.shared.contracts.collections import ADD_DOCUMENTS
from pecia.shared.contracts.operation import AnyOperation, File
from pecia.shared.contracts.shapes import Shape, shapes_of
from pecia.shared.errors import BadInputError, TooLargeError

# A book may come as one file a page, from several copies.
_MAX_UPLOADS = 20_000
_JSON_LINES = ("application/x-ndjson", "application/jsonl", "application/x-jsonlines")
# curl labels whatever it sends as a form, unless told otherwise.
_AS_JSON = ("", "application/json", "application/x-www-form-urlencoded")
# An object on a line of its own and then another, which no single JSON value starts with.
_SECOND_LINE = re.compile(rb"\s*\{[^\n]*\}[ \t\r]*\n\s*\{")


def upload_field(operation: AnyOperation) -> str | None:
    """The field that takes uploaded files, if there is one."""
    shapes = shapes_of(operation.request).items()
    return next(
        (name for name, one in shapes if (one.container, one.item) == ("list", "File")), None
    )


async def gather_fields(operation: AnyOperation, request: Request, limit: int) -> dict[str, Any]:
    shapes = shapes_of(operation.request)
    fields = _from_pairs(request.query_params.multi_items(), shapes)
    request = _limited(request, limit)
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    uploads = upload_field(operation)
    if media_type == "multipart/form-data":
        fields |= await _from_form(request, shapes, uploads, limit)
    elif body := (await request.body()):
        if uploads and media_type not in _AS_JSON:
            is_lines = media_type in _JSON_LINES
            suffix = ".jsonl" if is_lines else mimetypes.guess_extension(media_type) or ""
            fields[uploads] = [File(name=f"body{suffix}", media_type=media_type, content=body)]
        else:
            fields |= _from_json(body, uploads if operation is ADD_DOCUMENTS else None)
    return fields | request.path_params


def _from_json(body: bytes, documents_as: str | None) -> dict[str, Any]:
    """With `documents_as`, a body of bare documents becomes an upload in that field."""
    body = body.removeprefix(codecs.BOM_UTF8)
    if documents_as and _SECOND_LINE.match(body):
        return {documents_as: [File(name="body.jsonl", content=body)]}
    parsed = _json(body, "body")
    if documents_as and (
        isinstance(parsed, list) or (isinstance(parsed, dict) and "text" in parsed)
    ):
        return {"documents": parsed if isinstance(parsed, list) else [parsed]}
    if not isinstance(parsed, dict):
        raise BadInputError("must be a JSON object", field="body")
    return parsed


def _limited(request: Request, limit: int) -> Request:
    refusal = TooLargeError(f"is over this server's limit of {limit:,} bytes", field="body")
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal
    received = 0

    async def receive() -> Any:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise refusal
        return message

    return Request(request.scope, receive)


async def _from_form(
    request: Request, shapes: dict[str, Shape], uploads: str | None, limit: int
) -> dict[str, Any]:
    pairs: list[tuple[str, str | File]] = []
    async with request.form(max_files=_MAX_UPLOADS, max_part_size=limit) as form:
        for name, value in form.multi_items():
            if isinstance(value, UploadFile):
                file = File(
                    name=value.filename or name,
                    media_type=value.content_type or "application/octet-stream",
                    content=await value.read(),
                )
                pairs.append((name if name in shapes else uploads or name, file))
            else:
                pairs.append((name, value))
    return _from_pairs(pairs, shapes)


def _from_pairs(pairs: list[tuple[str, Any]], shapes: dict[str, Shape]) -> dict[str, Any]:
    """A list repeats its name, and anything with fields of its own is written as JSON."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        shape = shapes.get(name)
        if shape and isinstance(value, str) and (shape.container == "map" or not shape.is_scalar):
            value = _json(value, name)
        if shape and shape.container == "list":
            fields.setdefault(name, []).append(value)
        else:
            fields[name] = value
    return fields


def _json(text: str | bytes, field: str) -> Any:
    try:
        return pydantic_core.from_json(text, allow_inf_nan=False, cache_strings="keys")
    except ValueError as error:
        raise BadInputError(f"is not JSON ({error})", field=field) from None

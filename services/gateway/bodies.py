"""Gather a request's fields from its path, query string and body."""

import asyncio
import codecs
import mimetypes
import re
import sys
from collections.abc import Callable
from typing import Any

import pydantic_core
from python_multipart.exceptions import FormParserError
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request

from pecia.shared.contracts.collections import ADD_DOCUMENTS
from pecia.shared.contracts.operation import AnyOperation, File
from pecia.shared.contracts.shapes import Shape, shapes_of
from pecia.shared.errors import BadInputError, CanceledError

# A book may come as one file a page, from several copies.
_MAX_UPLOADS = 20_000
# A body that stalls keeps room from others.
_SILENT_SECONDS = 60
_JSON_LINES = ("application/x-ndjson", "application/jsonl", "application/x-jsonlines")
# curl labels whatever it sends as a form, unless told otherwise.
_AS_JSON = ("", "application/json", "application/x-www-form-urlencoded")
# An object on a line of its own and then another, which no single JSON value starts with.
_SECOND_LINE = re.compile(rb"\s*\{[^\n]*\}[ \t\r]*\n\s*\{")

# The fields, and the JSON object that some of them came in, if any.
Received = tuple[dict[str, Any], bytes]


def upload_field(operation: AnyOperation) -> str | None:
    """The field that takes uploaded files, if there is one."""
    shapes = shapes_of(operation.request).items()
    return next(
        (name for name, one in shapes if (one.container, one.item) == ("list", "File")), None
    )


async def receive_fields(
    operation: AnyOperation, request: Request, hold: Callable[[int], None]
) -> Callable[[], Received]:
    """Take the body in, telling `hold` its size. The function that is returned parses it."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    request = _measured(request, hold)
    parts = await _form_parts(request) if media_type == "multipart/form-data" else None
    body = await request.body() if parts is None else b""

    def fields() -> Received:
        shapes, uploads = shapes_of(operation.request), upload_field(operation)
        found = _from_pairs(request.query_params.multi_items(), shapes)
        json_object = b""
        if parts:
            named = [
                (uploads if uploads and isinstance(one, File) and name not in shapes else name, one)
                for name, one in parts
            ]
            found |= _from_pairs(named, shapes)
        elif body and uploads and media_type not in _AS_JSON:
            is_lines = media_type in _JSON_LINES
            suffix = ".jsonl" if is_lines else mimetypes.guess_extension(media_type) or ""
            found[uploads] = [File(name=f"body{suffix}", media_type=media_type, content=body)]
        elif body:
            given, json_object = _from_json(body, uploads if operation is ADD_DOCUMENTS else None)
            found |= given
        return found | request.path_params, json_object

    return fields


def _from_json(body: bytes, documents_as: str | None) -> Received:
    """With `documents_as`, a body of bare documents becomes an upload in that field."""
    body = body.removeprefix(codecs.BOM_UTF8)
    if documents_as and _SECOND_LINE.match(body):
        return {documents_as: [File(name="body.jsonl", content=body)]}, b""
    parsed = _json(body, "body")
    if documents_as and (
        isinstance(parsed, list) or (isinstance(parsed, dict) and "text" in parsed)
    ):
        parsed = {"documents": parsed if isinstance(parsed, list) else [parsed]}
        return parsed, pydantic_core.to_json(parsed)
    if not isinstance(parsed, dict):
        raise BadInputError("must be a JSON object", field="body")
    return parsed, body


def _measured(request: Request, hold: Callable[[int], None]) -> Request:
    hold(int(request.headers.get("content-length", 0)))
    received = 0

    async def receive() -> Any:
        nonlocal received
        try:
            async with asyncio.timeout(_SILENT_SECONDS):
                message = await request.receive()
        except TimeoutError:
            raise BadInputError("stopped arriving", field="body") from None
        if message["type"] == "http.disconnect":
            raise CanceledError("the caller has gone")
        received += len(message.get("body", b""))
        hold(received)
        return message

    return Request(request.scope, receive)


async def _form_parts(request: Request) -> list[tuple[str, str | File]]:
    try:
        # The whole body's size is what is limited.
        async with request.form(max_files=_MAX_UPLOADS, max_part_size=sys.maxsize) as form:
            return [
                (name, await _uploaded(name, value) if isinstance(value, UploadFile) else value)
                for name, value in form.multi_items()
            ]
    except HTTPException as error:
        raise BadInputError(error.detail, field="body") from None
    except FormParserError:
        raise BadInputError("is not a well-formed multipart form", field="body") from None


async def _uploaded(name: str, upload: UploadFile) -> File:
    return File(
        name=upload.filename or name,
        media_type=upload.content_type or "application/octet-stream",
        content=await upload.read(),
    )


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

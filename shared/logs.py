"""A server's log: one JSON object a line, with no document's text and no key in it."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime
from typing import Any

from pecia.shared.caller import caller
from pecia.shared.errors import UnavailableError

# The ids that Pecia gives to jobs, keys and webhooks.
_OWN_ID = re.compile("[0-9a-f]{12}|[0-9a-f]{32}")


class JsonLines(logging.Formatter):
    """Any string may be a user's, so arguments and exceptions' messages are left out.

    What is known to be harmless is given as `extra={"fields": {…}}`.
    """

    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        arguments = record.args if isinstance(record.args, tuple) else ()
        message = record.msg if isinstance(record.msg, str) else type(record.msg).__name__
        try:
            message = message % tuple(map(_harmless, arguments))
        except (TypeError, ValueError):
            message = message.strip()
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "service": self._service,
            "message": message,
            "request_id": caller().request_id,
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1]:
            line["errors"] = _causes(record.exc_info[1])
        return json.dumps({name: value for name, value in line.items() if value is not None})


def log_as_json(service: str, level: str) -> None:
    """Replace this process's logging."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines(service))
    logging.basicConfig(handlers=[handler], force=True)
    logging.getLogger("pecia").setLevel(level)
    logging.captureWarnings(True)


def _harmless(value: object) -> object:
    if isinstance(value, int | float | UnavailableError):
        return value
    if isinstance(value, BaseException):
        return type(value).__name__
    return value if isinstance(value, str) and _OWN_ID.fullmatch(value) else "…"


def _causes(last: BaseException) -> list[dict[str, Any]]:
    chain: list[BaseException] = []
    error: BaseException | None = last
    while error and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return [
        {
            "type": type(one).__name__,
            "reason": one.strerror if isinstance(one, OSError) else str(_harmless(one)),
            "stack": [
                f"{frame.f_globals.get('__name__')}:{line} {frame.f_code.co_name}"
                for frame, line in traceback.walk_tb(one.__traceback__)
            ],
        }
        for one in chain
    ]

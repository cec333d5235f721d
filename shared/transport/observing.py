"""Count, time and log each call that a server answers."""

import logging
import re
import time
import uuid
from types import TracebackType
from typing import Self

from prometheus_client import Counter, Gauge, Histogram

from pecia.shared.contracts.operation import AnyOperation
from pecia.shared.errors import CanceledError, UnavailableError, foreseen, public_error

log = logging.getLogger("pecia")

REQUEST_ID_HEADER = "X-Request-Id"
_REQUEST_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)

# Anyone may read the metrics, so no label names a collection or a key.
_CALLS = Counter("pecia_calls", "Calls answered.", ["operation", "protocol", "status"])
_SECONDS = Histogram(
    "pecia_call_seconds",
    "The time taken to answer.",
    ["operation"],
    buckets=(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300),
)
_UNDER_WAY = Gauge("pecia_calls_under_way", "Calls running or waiting for their turn.")


def request_id_from(offered: str | None) -> str:
    """The caller's own id, if it is fit for a log."""
    return offered if offered and _REQUEST_ID.fullmatch(offered) else uuid.uuid4().hex


class Observed:
    """A block that answers one call. Statuses are HTTP's, whatever the protocol."""

    def __init__(self, operation: AnyOperation, protocol: str, request_id: str | None) -> None:
        self.key: str | None = None
        self._operation = operation
        self._protocol = protocol
        self._request_id = request_id

    def __enter__(self) -> Self:
        _UNDER_WAY.inc()
        self._began = time.perf_counter()
        return self

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> None:
        seconds = time.perf_counter() - self._began
        if error and not isinstance(error, Exception):
            error = CanceledError("the server is stopping")
        status = public_error(error).http_status if error else self._operation.status
        _UNDER_WAY.dec()
        _CALLS.labels(self._operation.name, self._protocol, status).inc()
        _SECONDS.labels(self._operation.name).observe(seconds)
        fields = {
            "request_id": self._request_id,
            "operation": self._operation.name,
            "protocol": self._protocol,
            "status": status,
            "ms": round(1000 * seconds, 1),
            "key": self.key,
            "reason": str(error) if isinstance(error, UnavailableError) else None,
        }
        level = logging.ERROR if status >= 500 else logging.INFO
        unforeseen = error if error and not foreseen(error) else None
        log.log(level, "call", exc_info=unforeseen, extra={"fields": fields})

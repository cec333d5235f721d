"""The limits on rate, memory, batches and queued jobs."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from pecia.shared.context import Context
from pecia.shared.contracts.jobs import UNFINISHED
from pecia.shared.contracts.keys import ApiKey
from pecia.shared.errors import TooLargeError, TooManyError
from pecia.shared.store.tables.jobs import jobs

# How many of the largest requests may be in memory at once.
_BODIES_HELD = 4
# Smaller ones are never refused for lack of room, so uploads cannot shut out other calls.
_SMALL_BODY_BYTES = 1 << 20

_QUEUED = sa.select(sa.func.count()).where(
    jobs.c.state.in_(UNFINISHED), sa.func.coalesce(jobs.c.owner, "") == sa.bindparam("owner")
)


class Limits:
    def __init__(self, context: Context) -> None:
        self._store = context.store
        self._settings = context.settings
        self._lock = threading.Lock()
        # For each key, the calls it has in hand and when that was worked out.
        self._allowances: dict[str | None, tuple[float, float]] = {}
        self._bytes_held = 0

    def count_call(self, key: ApiKey | None) -> None:
        """A token bucket, which holds one second's worth."""
        rate = self._settings.max_rate
        rate = min(rate, key.rate or rate) if key else rate
        name, burst = key.id if key else None, max(rate, 1)
        with self._lock:
            moment = time.monotonic()
            left, then = self._allowances.get(name, (burst, moment))
            left = min(burst, left + rate * (moment - then))
            if left < 1:
                raise TooManyError(f"this is over the limit of {rate:g} calls a second. Slow down")
            self._allowances[name] = left - 1, moment

    @contextmanager
    def room(self) -> Iterator[Callable[[int], None]]:
        """Yields a function to call with the size that a request is known to have reached."""
        limit, held = self._settings.max_body_bytes, 0

        def hold(size: int) -> None:
            nonlocal held
            if size > limit:
                raise TooLargeError(f"is over this server's limit of {limit:,} bytes", field="body")
            if size > max(held, _SMALL_BODY_BYTES):
                with self._lock:
                    if self._bytes_held + size - held > _BODIES_HELD * limit:
                        raise TooManyError("too many large requests are under way. Try again soon")
                    self._bytes_held += size - held
                held = size

        try:
            yield hold
        finally:
            with self._lock:
                self._bytes_held -= held

    def check_batches(self, fields: Mapping[str, Any]) -> None:
        limit = self._settings.max_batch
        for name, value in fields.items():
            if isinstance(value, list) and len(value) > limit:
                raise TooLargeError(f"has more than {limit:,} items. Send it in parts", field=name)

    def check_queue(self, key: ApiKey | None) -> None:
        limit = self._settings.max_queued_jobs
        with self._store.read() as connection:
            queued = connection.execute(_QUEUED, {"owner": key.id if key else ""}).scalar_one()
        if queued >= limit:
            raise TooManyError(
                f"{queued:,} of your jobs have yet to end, which is the limit. Wait, or cancel some"
            )

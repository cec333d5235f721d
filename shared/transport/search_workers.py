"""Share short reads among processes, when more of them arrive than one interpreter can answer.

Threads that take turns at the GIL hundreds of times in a call are slower together than one alone.
So each process answers one call at a time, and helpers live only as long as calls wait.
"""

import gc
import logging
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pecia.shared.caller import acting_as, caller
from pecia.shared.compute.child_process import Child, from_parent, to_parent
from pecia.shared.compute.memory_tuning import keep_freed_pages
from pecia.shared.compute.parallel import thread_count
from pecia.shared.contracts.operation import Operation, Reply, Request, operations
from pecia.shared.settings import Settings
from pecia.shared.transport.local import LocalTransport

log = logging.getLogger("pecia")

# This process's one thread for the network keeps no more than these busy.
_MOST_HELPERS = 8
# Calls that found no place free within a second, before it is worth starting helpers.
_CROWD = 20
# After this a call runs beside the others, so that a few slow ones hold up no quick one.
_PATIENCE_SECONDS = 0.2
# A helper keeps index files open, even those of deleted collections, so it must not live long.
_IDLE_SECONDS, _LIFE_SECONDS = 10, 600

# The processes that are free to take a call. None stands for this one.
_Places = queue.SimpleQueue[Child | None]


class SearchWorkers:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._alone: _Places = queue.SimpleQueue()
        self._alone.put(None)
        self._free = self._alone
        self._lock = threading.Lock()
        self._waited, self._since, self._last_busy = 0, 0.0, 0.0
        self._keeper: threading.Thread | None = None
        self._closing = threading.Event()

    def call(
        self, operation: Operation[..., Request, Reply], request: Request, here: Callable[[], Reply]
    ) -> Reply:
        message, free = (caller(), operation.name, request), self._free
        if free.empty() and thread_count() > 1:
            self._note_waiting(message)
        try:
            helper = free.get(timeout=_PATIENCE_SECONDS)
        except queue.Empty:
            return here()
        try:
            if helper is None:
                return here()
            reply = _ask(helper, message)
        finally:
            free.put(helper)
        # Whatever went wrong in a helper, the call is safe to repeat, and fails here as usual.
        return operation.reply.model_validate_json(reply) if reply else here()

    def close(self) -> None:
        self._closing.set()
        if self._keeper:
            self._keeper.join()

    def _note_waiting(self, message: object) -> None:
        with self._lock:
            now = time.monotonic()
            if now - self._since > 1:
                self._waited, self._since = 0, now
            self._waited += 1
            if self._waited >= _CROWD:
                self._last_busy = now
                if not (self._keeper and self._keeper.is_alive()):
                    self._keeper = threading.Thread(target=self._keep, args=[message], daemon=True)
                    self._keeper.start()

    def _keep(self, message: object) -> None:
        """Start helpers, warm them up with this call, and end them when calls no longer wait.

        Meanwhile this process answers no such call, or it would be slow to hand them out.
        """
        helpers = [Child(__name__) for _ in range(min(thread_count(), _MOST_HELPERS))]
        ready: _Places = queue.SimpleQueue()
        try:
            for helper in helpers:
                helper.send(self._settings)
                helper.send(message)
            for helper in helpers:
                helper.receive()
                ready.put(helper)
            self._free, end = ready, time.monotonic() + _LIFE_SECONDS
            while not self._closing.wait(1) and all(map(Child.is_alive, helpers)):
                if time.monotonic() > min(end, self._last_busy + _IDLE_SECONDS):
                    break
        except (OSError, EOFError):
            log.warning("a helper for searches did not start")
            self._closing.wait(_IDLE_SECONDS)
        finally:
            self._free = self._alone
            for helper in helpers:
                helper.end()


def _ask(helper: Child, message: object) -> Any:
    """The reply as JSON, or None if the call failed or the helper is gone."""
    try:
        helper.send(message)
        return helper.receive()[0]
    except (OSError, EOFError, ValueError):
        return None


def serve() -> None:
    """A helper's side."""
    keep_freed_pages()
    messages = from_parent()
    transport = LocalTransport(next(messages))
    for number, (who, name, request) in enumerate(messages):
        reply = None
        with suppress(Exception), acting_as(who):
            reply = transport.call(operations()[name], request).model_dump_json()
        to_parent(reply)
        if not number:
            gc.freeze()  # or each full collection would walk all that was loaded

"""Give each operation its own share of threads, so that no sort of call holds up another."""

import threading
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from pecia.shared.compute.parallel import thread_count
from pecia.shared.contracts.operation import AnyOperation
from pecia.shared.errors import TooManyError

MAX_CALLS_OF_AN_OPERATION = 256
MAX_CALLS = 1024
# Threads start on demand. The spare ones answer health checks and refuse calls.
SERVER_THREADS = MAX_CALLS + 64
# Enough that a few long calls leave room for short ones. More would only contend for the GIL.
_FEWEST_RUNNING = 8


class Admission:
    """`elsewhere` names the services that run apart, and queue their calls themselves."""

    def __init__(self, elsewhere: Collection[str] = ()) -> None:
        self._elsewhere = elsewhere
        self._lock = threading.Lock()
        self._admitted: Counter[str] = Counter()
        self._turns: dict[str, threading.Semaphore] = defaultdict(
            lambda: threading.Semaphore(max(_FEWEST_RUNNING, thread_count()))
        )

    @contextmanager
    def place(self, operation: AnyOperation) -> Iterator[AbstractContextManager[object]]:
        """Join the queue or be refused, at once. Entering what this yields waits for the turn."""
        name = operation.name
        with self._lock:
            if (
                self._admitted[name] >= MAX_CALLS_OF_AN_OPERATION
                or self._admitted.total() >= MAX_CALLS
            ):
                raise TooManyError("too many calls like this one are waiting. Try again soon")
            self._admitted[name] += 1
            turn = self._turns[name]
        try:
            only_waits = operation.waits or operation.service in self._elsewhere
            yield nullcontext() if only_waits else turn
        finally:
            with self._lock:
                self._admitted[name] -= 1

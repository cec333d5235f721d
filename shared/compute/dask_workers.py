"""Run tasks on a Dask cluster."""

import pickle
import queue
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

import dask.config
import distributed

import pecia
from pecia.shared.errors import BadInputError, PeciaError, UnavailableError
from pecia.shared.progress import report

_CONNECT_SECONDS = 10
# Workers that were started with the scheduler need a moment to join it.
_JOIN_SECONDS = 30
# Progress is reported this often, so that a job can be canceled while no worker answers.
_POLL_SECONDS = 0.5
# Tasks are sent only a little ahead of the work, as the scheduler holds them in memory.
_TASKS_A_THREAD = 3


class Workers:
    """`threads` is the number of all the workers' threads, and `threads_each` of the largest's."""

    def __init__(self, client: Any) -> None:
        self._client = client
        counts = client.nthreads().values()
        self.threads: int = max(sum(counts), 1)
        self.threads_each: int = max(counts, default=1)

    def map(
        self, function: Callable[[Any], Any], items: Sequence[Any], stage: str | None
    ) -> list[Any]:
        """Dask runs the tasks of a lost worker again elsewhere."""
        results: list[Any] = [None] * len(items)
        waiting, done = enumerate(items), 0
        running: dict[Any, int] = {}
        ended: queue.SimpleQueue[Any] = queue.SimpleQueue()
        try:
            while done < len(items):
                for place, item in islice(waiting, _TASKS_A_THREAD * self.threads - len(running)):
                    # As bytes, since Dask would search lists and tuples for tasks of its own.
                    task = pickle.dumps((function, item, pecia.__version__))
                    future = self._client.submit(_run, task, pure=False)
                    running[future] = place
                    future.add_done_callback(ended.put)
                report(stage or "Working", done, len(items))
                try:
                    future = ended.get(timeout=_POLL_SECONDS)
                except queue.Empty:
                    continue
                results[running.pop(future)] = future.result()
                future.release()
                done += 1
        except distributed.KilledWorker:
            raise PeciaError("a task killed several Dask workers. Lower --memory") from None
        except distributed.CancelledError:
            raise UnavailableError("the Dask scheduler was lost", field="scheduler") from None
        except ModuleNotFoundError as error:
            raise BadInputError(f"a Dask worker lacks {error.name}", field="scheduler") from None
        return results


@contextmanager
def connected(address: str) -> Iterator[Workers]:
    # A task may hold a segment's texts, which is meant.
    dask.config.set({"distributed.admin.large-graph-warning-threshold": "1GB"})
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise BadInputError(f"no Dask scheduler answers at {address}", field="scheduler") from None
    try:
        try:
            client.wait_for_workers(1, timeout=_JOIN_SECONDS)
        except TimeoutError:
            raise BadInputError(f"{address} has no workers", field="scheduler") from None
        yield Workers(client)
    finally:
        client.close()


def _run(task: bytes) -> Any:
    function, item, version = pickle.loads(task)
    if version != pecia.__version__:
        raise BadInputError("a Dask worker has another version of Pecia", field="scheduler")
    return function(item)

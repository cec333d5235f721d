"""The one thread pool, and the way to Dask. Kernels release the GIL, so threads use every core."""

import contextvars
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from itertools import count, pairwise
from typing import TYPE_CHECKING, TypeVar

from pecia.shared.compute.machine import usable_cores
from pecia.shared.errors import BadInputError
from pecia.shared.progress import report

if TYPE_CHECKING:
    from pecia.shared.compute.dask_workers import Workers

Item = TypeVar("Item")
Result = TypeVar("Result")

_POOL_SIZE = 256  # threads start on demand
_AHEAD_A_THREAD = 4
_pool = ThreadPoolExecutor(max_workers=_POOL_SIZE, thread_name_prefix="pecia")
_threads: int | None = None
_most_threads = contextvars.ContextVar("most threads", default=_POOL_SIZE)
_workers: contextvars.ContextVar["Workers | None"] = contextvars.ContextVar("workers", default=None)


def thread_count() -> int:
    return min(_threads or usable_cores(), _most_threads.get())


def spread_width() -> int:
    """How many tasks `spread` runs at once."""
    return workers.threads if (workers := _workers.get()) else thread_count()


def tasks_a_process() -> int:
    """How many of them share one process's memory."""
    return workers.threads_each if (workers := _workers.get()) else thread_count()


@contextmanager
def at_most_threads(threads: int) -> Iterator[None]:
    """Limit this computation alone."""
    token = _most_threads.set(max(threads, 1))
    try:
        yield
    finally:
        _most_threads.reset(token)


@contextmanager
def using_scheduler(address: str | None) -> Iterator[None]:
    """Send this computation's `spread` to the Dask cluster at that address, if one is given."""
    if not address:
        yield
        return
    try:
        from pecia.shared.compute.dask_workers import connected
    except ModuleNotFoundError:
        raise BadInputError("it needs Dask. Install pecia[dask]", field="scheduler") from None
    with connected(address) as workers:
        token = _workers.set(workers)
        try:
            yield
        finally:
            _workers.reset(token)


@contextmanager
def using_threads(threads: int | None) -> Iterator[None]:
    """Set how many threads each computation of this process uses."""
    global _threads
    before, _threads = _threads, threads or _threads
    try:
        yield
    finally:
        _threads = before


def parallel_map(
    function: Callable[[Item], Result], items: Sequence[Item], *, stage: str | None = None
) -> list[Result]:
    """Apply `function` to every item, keeping their order, and report progress as `stage`.

    The calling thread works too, so calls may nest and a busy pool starves nobody.
    """
    if len(items) == 1 and not stage:
        return [function(items[0])]
    results: dict[int, Result] = {}
    tickets = count()
    failed = threading.Event()

    def work() -> None:
        try:
            while not failed.is_set() and (index := next(tickets)) < len(items):
                results[index] = function(items[index])
                if stage:
                    report(stage, len(results), len(items))
        except BaseException:
            failed.set()
            raise

    helpers = [
        _pool.submit(contextvars.copy_context().run, work)
        for _ in range(min(thread_count(), len(items)) - 1 if len(items) > 1 else 0)
    ]
    try:
        work()
    finally:
        errors = [helper.exception() for helper in helpers if not helper.cancel()]
    for error in errors:
        if error:
            raise error
    return [results[index] for index in range(len(items))]


def parallel_stream(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """The results in order. Other threads work a little ahead while the caller makes items and
    uses results, and the caller joins in when it has to wait."""
    results: deque[Future[Result]] = deque()
    waiting: deque[tuple[Item, Future[Result]]] = deque()
    helpers: list[Future[None]] = []

    def work(until: Callable[[], bool] = bool) -> None:
        while not until():
            try:
                item, result = waiting.popleft()
            except IndexError:
                return
            try:
                result.set_result(function(item))
            except BaseException as error:
                result.set_exception(error)
                raise

    def next_result() -> Result:
        work(until=results[0].done)
        return results.popleft().result()

    try:
        for item in items:
            results.append(Future())
            waiting.append((item, results[-1]))
            helpers = [helper for helper in helpers if not helper.done()]
            if len(helpers) < thread_count() - 1:
                helpers.append(_pool.submit(contextvars.copy_context().run, work))
            if len(results) > _AHEAD_A_THREAD * (thread_count() - 1):
                yield next_result()
        while results:
            yield next_result()
    finally:
        waiting.clear()
        wait([helper for helper in helpers if not helper.cancel()])


def spread(
    function: Callable[[Item], Result], items: Sequence[Item], *, stage: str | None = None
) -> list[Result]:
    """`parallel_map` for tasks that can be pickled, which a scheduler runs if there is one."""
    if workers := _workers.get():
        return workers.map(partial(_on_one_thread, function), items, stage)
    return parallel_map(function, items, stage=stage)


def _on_one_thread(function: Callable[[Item], Result], item: Item) -> Result:
    """Dask gives each of a worker's threads a task already."""
    with at_most_threads(1):
        return function(item)


def batches(sizes: Sequence[int], budget: int) -> list[range]:
    """Cut items into consecutive runs whose sizes add up to about `budget` each."""
    cuts, filled = [0], 0
    for index, size in enumerate(sizes):
        if filled and filled + size > budget:
            cuts.append(index)
            filled = 0
        filled += size
    return [range(start, end) for start, end in pairwise([*cuts, len(sizes)]) if start < end]

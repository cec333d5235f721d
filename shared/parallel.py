"""The one thread pool. Kernels release the GIL, so threads use every core."""

import contextvars
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count, pairwise
from typing import TypeVar

from pecia.shared.progress import report

Item = TypeVar("Item")
Result = TypeVar("Result")

_pool = ThreadPoolExecutor(max_workers=256, thread_name_prefix="pecia")  # threads start on demand
_threads = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_count() -> int:
    return _threads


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
        for _ in range(min(_threads, len(items)) - 1)
    ]
    try:
        work()
    finally:
        errors = [helper.exception() for helper in helpers if not helper.cancel()]
    for error in errors:
        if error:
            raise error
    return [results[index] for index in range(len(items))]


def batches(sizes: Sequence[int], budget: int) -> list[range]:
    """Cut items into consecutive runs whose sizes add up to about `budget` each."""
    cuts, filled = [0], 0
    for index, size in enumerate(sizes):
        if filled and filled + size > budget:
            cuts.append(index)
            filled = 0
        filled += size
    return [range(start, end) for start, end in pairwise([*cuts, len(sizes)]) if start < end]

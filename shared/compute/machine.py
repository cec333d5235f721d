"""The cores and the memory that this process may use, within a container's limits."""

import math
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

# No share is less, so work that fits in this need not ask.
LEAST_SHARE = 384 << 20

_sharing = threading.Lock()
_shares: dict[object, int] = {}
_sharer: ContextVar[object | None] = ContextVar("sharer", default=None)


@cache
def usable_cores() -> int:
    import proclimits

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, math.ceil(proclimits.get_cpu_limit() or 1 << 20))


def total_memory() -> int:
    return _memory()[0]


def fair_share() -> int:
    """Half of the memory that is free and not given to other calls and jobs of this process."""
    sharer = _sharer.get()
    with _sharing:
        share = _shares.get(sharer) or max((_memory()[1] - sum(_shares.values())) // 2, LEAST_SHARE)
        if sharer in _shares:
            _shares[sharer] = share
        return share


@contextmanager
def sharing_memory() -> Iterator[None]:
    """A `fair_share` that is taken within the block stays the same, and is withheld from others."""
    before = _sharer.get()
    if before in _shares:
        yield
        return
    sharer = object()
    with _sharing:
        _shares[sharer] = 0
    _sharer.set(sharer)
    try:
        yield
    finally:
        _sharer.set(before)
        with _sharing:
            del _shares[sharer]


def _memory() -> tuple[int, int]:
    """All of it, and what is free."""
    import proclimits
    import psutil

    machine, container = psutil.virtual_memory(), proclimits.get_memory_budget()
    if container is None:
        return machine.total, machine.available
    return container.limit, min(container.available, machine.available)

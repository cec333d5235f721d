"""Compile kernels before they are called: beside a first run, or before a server is ready.

Numba learns a kernel's types from its first call, so `kernels.jsonl` lists them. It is written by
tools/list_kernels.py.
"""

import atexit
import gc
import json
import pkgutil
import sys
import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache
from itertools import dropwhile
from pathlib import Path
from typing import Any, NamedTuple

from pecia.shared.compute.child_process import Child, from_parent
from pecia.shared.compute.parallel import thread_count

LIST = Path(__file__).with_name("kernels.jsonl")
# Each takes 300 MB, and a job has too few kernels for more to help.
_MOST_PROCESSES = 3
# Another process takes as long to start as this one takes for a few kernels.
_FEWEST_TO_SHARE = 3

# What other processes are at work on, and the handlers that a server needs whole.
_begun: set[tuple[str, str]] = set()
_served: set[str] = set()


class Use(NamedTuple):
    """A handler calls a kernel with these types, for this `call` and for none listed before."""

    handler: str
    call: str
    kernel: str
    types: list[Any]

    def compile(self) -> None:
        """Or load it, if it has been compiled."""
        pkgutil.resolve_name(self.kernel).compile(tuple(map(_numba_type, self.types)))


@cache
def uses() -> list[Use]:
    """In the order of their first calls."""
    return [Use(*json.loads(line)) for line in LIST.read_text("utf-8").splitlines()]


def compile_ahead(kernel: str) -> None:
    """This kernel must be compiled, so those that follow it probably must too."""
    for handler in dict.fromkeys(use.handler for use in uses() if use.kernel == kernel):
        if f"pecia.services.{handler}.service" not in sys.modules:
            continue
        listed = [use for use in uses() if use.handler == handler]
        first, *rest = dropwhile(lambda use: use.kernel != kernel, listed)
        call = "" if handler in _served else first.call
        if (handler, call) not in _begun:
            _begun.add((handler, call))
            _start_processes([use for use in rest if call in ("", use.call)])


def prepare(
    handlers: Collection[str] | None = None, stopping: threading.Event | None = None
) -> None:
    """Make every kernel of these handlers ready, or of all."""
    wanted = [one for one in uses() if handlers is None or one.handler in handlers]
    _served.update(one.handler for one in wanted)
    for use in wanted:
        if stopping and stopping.is_set():
            return
        pkgutil.resolve_name(f"pecia.services.{use.handler}.service")
        use.compile()


def _start_processes(wanted: Sequence[Use]) -> None:
    """They work from the end of the list, and this process finds their work in the cache."""
    count = min(thread_count() - 1, _MOST_PROCESSES, len(wanted) // _FEWEST_TO_SHARE)
    for number in range(count):
        with suppress(OSError):
            child = Child("pecia.shared.compute.precompile")
            atexit.register(child.end)
            child.send([tuple(use) for use in wanted[::-1][number::count]])
            threading.Thread(target=child.wait, daemon=True).start()


def serve() -> None:
    gc.disable()  # it ends within seconds
    for use in next(from_parent()):
        Use(*use).compile()


def describe(kind: Any) -> Any:
    """One of Numba's types, as JSON."""
    from numba import types

    if isinstance(kind, types.Array):
        return {"array": [describe(kind.dtype), kind.ndim, kind.layout, not kind.mutable]}
    if isinstance(kind, types.Record):
        return {"record": [{name: str(one) for name, one in kind.members}, kind.aligned]}
    if isinstance(kind, types.BaseNamedTuple):
        named = kind.instance_class
        return {f"{named.__module__}:{named.__name__}": list(map(describe, kind))}
    return list(map(describe, kind)) if isinstance(kind, types.BaseTuple) else str(kind)


def _numba_type(described: Any) -> Any:
    import numpy as np
    from numba import from_dtype, types

    if isinstance(described, str):
        return getattr(types, "boolean" if described == "bool" else described)
    if isinstance(described, list):
        return types.BaseTuple.from_types(list(map(_numba_type, described)))
    [(name, parts)] = described.items()
    if name == "record":
        return from_dtype(np.dtype(list(parts[0].items()), align=parts[1]))
    if name == "array":
        return types.Array(_numba_type(parts[0]), *parts[1:])
    return types.BaseTuple.from_types(list(map(_numba_type, parts)), pkgutil.resolve_name(name))

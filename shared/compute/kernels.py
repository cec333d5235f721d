"""Compile kernels with Numba, and cache them where a stale one cannot be loaded."""

import hashlib
import logging
import os
import re
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
import numba.core.caching
import numba.core.event
import numba.core.runtime
import numba.extending
import platformdirs
from numba.core.compiler_lock import global_compiler_lock

from pecia.shared.compute.lowering import KernelCompiler
from pecia.shared.compute.memory_tuning import making_much_garbage
from pecia.shared.compute.processor import fit_kernels_to_host
from pecia.shared.compute.quick_compiler import compiling_quickly, never_counting

Function = TypeVar("Function", bound=Callable[..., Any])

_IMPORT = re.compile(rb"^from (pecia\.[\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)
_CONSTANT = re.compile(rb"\b[A-Z][A-Z_0-9]+\b")
_LONGEST_WAIT_SECONDS = 30
_OPTIONS = {"pipeline_class": KernelCompiler, "error_model": "numpy", "no_cfunc_wrapper": True}

# For each kernel that is being compiled, innermost last: what keeps other processes from it.
_turns: list[ExitStack] = []


class _ByContent(numba.core.caching.UserWideCacheLocator):  # type: ignore[misc]
    """A folder named for the kernel's source, so that every installation of it shares one."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)
        self._cache_path = str(cache_folder() / _fingerprint(function.__module__))

    def get_source_stamp(self) -> None:
        """The folder's name already says it."""


class _Storage(numba.core.caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_ByContent, *numba.core.caching.CacheImpl._locator_classes)


class _QuickCache(numba.core.caching.FunctionCache):  # type: ignore[misc]
    """Numba's own first loads its whole compiler, which would add 0.4 s to every command."""

    _impl_class = _Storage

    def load_overload(self, signature: object, target_context: object) -> object:
        numba.core.runtime.rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            if found := self._load_overload(signature, target_context):
                return found
            self._wait_for_turn()
            return self._load_overload(signature, target_context)

    def _wait_for_turn(self) -> None:
        """Another process may be compiling this kernel, and would finish first."""
        from filelock import FileLock

        with suppress(OSError):
            lock = FileLock(Path(self.cache_path, f"{self._impl.filename_base}.lock"))
            _turns[-1].enter_context(lock.acquire(timeout=_LONGEST_WAIT_SECONDS))


def _in_turn(compile_for: Callable[[object], object], signature: object) -> object:
    with global_compiler_lock, ExitStack() as turn:
        _turns.append(turn)
        turn.callback(_turns.pop)
        return compile_for(signature)


def kernel(function: Function) -> Function:
    """A compiled function that releases the GIL. It takes and returns arrays and numbers."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = _QuickCache(function)
    compiled.compile = partial(_in_turn, compiled.compile)
    return cast(Function, compiled)


def inner_kernel(function: Function) -> Function:
    """A kernel that only other kernels call. It compiles sooner, having no entry from Python."""
    options = _OPTIONS | {"no_cpython_wrapper": True}
    return cast(Function, numba.extending.register_jitable(**options)(function))


def lean_kernel(function: Function) -> Function:
    """An inner kernel that makes no array, and so need not count references to its arguments.

    Counting them can take longer than the work of a small function called in a hot loop.
    """
    options = _OPTIONS | {"no_cpython_wrapper": True}
    never_counting.add(function)
    return cast(Function, numba.extending.register_jitable(_nrt=False, **options)(function))


def cache_root() -> Path:
    """Where Pecia keeps what it can make again."""
    return Path(os.environ.get("PECIA_CACHE") or platformdirs.user_cache_dir("pecia"))


def cache_folder() -> Path:
    """One for each version of Numba, which overwrites what another version compiled."""
    return cache_root() / "kernels" / f"numba-{numba.__version__}"


@cache
def _fingerprint(module: str) -> str:
    """Hash a module with those it takes kernels or constants from: Numba watches one file."""
    source = Path(sys.modules[module].__file__ or "").read_bytes()
    digest = hashlib.sha256(module.encode() + source)
    for origin, names in _IMPORT.findall(source):
        whole = sys.modules.get((origin + b"." + names).decode())
        imported = whole or sys.modules.get(origin.decode())
        if imported and (whole or _CONSTANT.search(names) or _holds_kernels(imported)):
            digest.update(_fingerprint(imported.__name__).encode())
    return digest.hexdigest()[:16]


def _holds_kernels(module: ModuleType) -> bool:
    return module.__name__ != __name__ and not {"kernel", "inner_kernel", "lean_kernel"}.isdisjoint(
        vars(module)
    )


class _Compilation(numba.core.event.Listener):  # type: ignore[misc]
    """Numba compiles under one lock, and a kernel's callees within it."""

    announced = False

    def __init__(self) -> None:
        self._pauses: list[ExitStack] = []

    def on_start(self, event: Any) -> None:
        self._pauses.append(pause := ExitStack())
        function = event.data["dispatcher"].py_func
        if not function.__module__.startswith("pecia."):
            return
        pause.enter_context(making_much_garbage())
        pause.enter_context(compiling_quickly())
        if not self.announced:
            self.announced = True
            logging.getLogger("pecia").info(
                "Compiling for this machine. This happens once, and later runs start at once."
            )
        from pecia.shared.compute.precompile import compile_ahead

        compile_ahead(f"{function.__module__}:{function.__name__}")

    def on_end(self, event: object) -> None:
        self._pauses.pop().close()


fit_kernels_to_host()
numba.core.event.register("numba:compile", _Compilation())

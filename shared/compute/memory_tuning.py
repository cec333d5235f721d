"""Keep Python's collector and the C allocator from undoing work that is about to be needed."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager

# glibc's M_TOP_PAD and M_MMAP_THRESHOLD, with their values.
_MALLOC_OPTIONS = {-2: 16 << 20, -3: 16 << 20}


@contextmanager
def making_many_records() -> Iterator[None]:
    """Pause the cycle collector, which would walk a growing reply again and again in vain.

    Only the thread that paused it starts it again, so overlapping calls cannot keep it off.
    """
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@contextmanager
def making_much_garbage() -> Iterator[None]:
    """Pause it, and leave what was made to its next full round, which a command seldom reaches."""
    collecting = gc.isenabled()
    with making_many_records():
        yield
        if collecting:
            gc.freeze()
            gc.unfreeze()


def keep_freed_pages() -> None:
    """glibc hands a thread's freed pages back at once, and the next call faults them all in."""
    if platform.libc_ver()[0] == "glibc":
        for option, value in _MALLOC_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, value)


def release_freed_pages() -> None:
    """For when what comes next has no use for them, and memory is short."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)

"""Show progress on standard error: a bar on a terminal, a line for each stage in a log."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pecia.shared.progress import listening

if TYPE_CHECKING:
    from rich.progress import Progress

# Work that ends sooner than this shows nothing.
_QUIET_SECONDS = 0.5


class _Display:
    def __init__(self) -> None:
        self._started = time.monotonic()
        self._lock = threading.Lock()
        self._stage = ""
        self._bar: Progress | None = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() - self._started < _QUIET_SECONDS:
            return
        with self._lock:
            if sys.stderr.isatty() or self._bar:
                self._draw(stage, done, total)
            elif stage != self._stage:
                print(f"{stage}…", file=sys.stderr)
            self._stage = stage

    def _draw(self, stage: str, done: int, total: int) -> None:
        if not self._bar:
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._bar.start()
        if stage != self._stage:
            for task in self._bar.task_ids:
                self._bar.remove_task(task)
            self._bar.add_task(stage, total=total or None)
        self._bar.update(self._bar.task_ids[0], completed=done)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()


@contextmanager
def showing_progress() -> Iterator[None]:
    display = _Display()
    try:
        with listening(display):
            yield
    finally:
        display.close()

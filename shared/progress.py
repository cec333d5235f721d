"""Long computations report here, without knowing whether a terminal or a job is listening."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar, copy_context

# Called with the stage's name, the work done and the work in all (0 if unknown), from any
# thread. It stops the computation by raising.
Listener = Callable[[str, int, int], None]

_listener: ContextVar[Listener | None] = ContextVar("progress", default=None)


def report(stage: str, done: int = 0, total: int = 0) -> None:
    if listener := _listener.get():
        listener(stage, done, total)


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def as_one_step(stage: str, done: int, total: int) -> AbstractContextManager[None]:
    """Report the stages inside as this step of a longer one. They can still be stopped."""
    outside = copy_context()
    return listening(lambda *_: outside.copy().run(report, stage, done, total))


def as_part(stage: str, part: int, parts: int) -> AbstractContextManager[None]:
    """Report the work inside as one of the equal parts of a stage, which so never starts again."""
    outside = copy_context()
    return listening(
        lambda _, done, total: outside.copy().run(report, stage, part * total + done, parts * total)
    )

"""What a handler is given beside its request."""

import importlib
import threading
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, partial
from types import ModuleType
from typing import TYPE_CHECKING, Any, Protocol

from pecia.shared.contracts.operation import Operation, Reply, Request, Transport

if TYPE_CHECKING:
    from pecia.shared.contracts.jobs import JobKind
    from pecia.shared.jobs.queue import JobQueue
    from pecia.shared.jobs.running import JobFunction
    from pecia.shared.settings import Settings
    from pecia.shared.store.database import Store

# Two threads that import libraries at once can each get the other's half-loaded modules.
_importing = threading.RLock()
_imported: set[str] = set()


def handlers_of(handled_by: str) -> ModuleType:
    with nullcontext() if handled_by in _imported else _importing:
        handlers = importlib.import_module(f"pecia.services.{handled_by}.service")
    _imported.add(handled_by)
    return handlers


class StreamingTransport(Transport, Protocol):
    def stream(
        self, operation: Operation[..., Request, Reply], request: Request
    ) -> AbstractContextManager[Reply]: ...


class Context:
    """One for a whole process. Its parts load on first use, so calls on files need no store."""

    def __init__(self, transport: StreamingTransport, settings: "Settings | None" = None) -> None:
        self.transport = transport
        # A server is not ready while it loads its kernels.
        self.is_loading = False
        self._settings = settings
        self._opening = threading.RLock()
        self._store: Store | None = None
        self._jobs: JobQueue | None = None

    @cached_property
    def settings(self) -> "Settings":
        from pecia.shared.settings import Settings

        return self._settings or Settings()

    @property
    def store(self) -> "Store":
        with self._opening:
            if self._store is None:
                from pecia.shared.store.database import Store

                self._store = Store(self.settings.home, self.settings.database_url)
            return self._store

    @property
    def jobs(self) -> "JobQueue":
        with self._opening:
            if self._jobs is None:
                from pecia.shared.jobs.queue import JobQueue

                self._jobs = JobQueue(self.store, self._job_function)
            return self._jobs

    def _job_function(self, kind: "JobKind[Any]") -> "JobFunction":
        return partial(getattr(handlers_of(kind.handled_by), f"run_{kind.name}"), self)

    def call(self, operation: Operation[..., Request, Reply], request: Request) -> Reply:
        """Call another service, wherever it runs."""
        return self.transport.call(operation, request)

    def stream(
        self, operation: Operation[..., Request, Reply], request: Request
    ) -> AbstractContextManager[Reply]:
        """As `call`, for a reply whose lists and files are read once, within the block."""
        return self.transport.stream(operation, request)

    def close(self) -> None:
        """Put unfinished jobs back in the queue, and let go of the database."""
        if self._jobs:
            self._jobs.close()
        if self._store:
            self._store.close()

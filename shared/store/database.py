"""One store, on SQLite or Postgres: its transactions and its locks."""

import hashlib
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa

from pecia.shared.errors import UnavailableError
from pecia.shared.store.copies import COPY_LOCK, named_copies, remove_copy
from pecia.shared.store.engines import WRITE_WAIT_MS, check_encoding, engine_for, plain_errors
from pecia.shared.store.migrations import VERSION_TABLE, is_current, upgrade

Item = TypeVar("Item")

# Emptying the log holds up writers while it waits for readers, so it gives up soon.
_SCRUB_WAIT_MS = 2_000
# Well under either database's limit on the parameters of a statement.
_PARAMETERS = 5_000


@dataclass
class _Transaction:
    stack: ExitStack
    connection: sa.Connection | None = None
    afterwards: list[Callable[[], object]] = field(default_factory=list)


class Store:
    """Opens the database, creating or migrating it if need be. Threads may share one."""

    def __init__(self, home: Path, database_url: str | None = None) -> None:
        self.home = home
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise UnavailableError(
                f"cannot keep a store in {home}: {error.strerror}. Set PECIA_HOME to another folder"
            ) from None
        self.engine = engine_for(home, database_url)
        # A lock on Postgres keeps a connection while its holder needs another. From one pool,
        # enough holders at once would each wait for the others.
        self._locking = engine_for(home, database_url, pooled=4, extra=-1)
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        self._thread = threading.local()
        # SQLite's own waiting polls. Threads of one process can queue instead.
        self._writer = threading.Lock()
        try:
            self._migrate()
            self._remove_abandoned_copies()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.engine.dispose()
        self._locking.dispose()

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """A connection that sees one moment, or this thread's unfinished write."""
        if (current := self._transaction) and current.connection:
            yield current.connection
            return
        with self.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """A transaction, on disk when the outermost block ends. Keep it short."""
        with self.one_commit():
            current = self._transaction
            assert current
            if current.connection is None:
                current.connection = current.stack.enter_context(self._begin())
            yield current.connection

    @contextmanager
    def one_commit(self) -> Iterator[None]:
        """Join the writes inside into one transaction, which begins with the first of them."""
        if self._transaction:
            yield
            return
        try:
            with ExitStack() as stack:
                current = self._thread.transaction = _Transaction(stack)
                yield
        finally:
            self._thread.transaction = None
        for action in current.afterwards:
            action()

    def after_commit(self, action: Callable[[], object]) -> None:
        """Call `action` once the transaction that this thread is in has been committed."""
        assert self._transaction
        self._transaction.afterwards.append(action)

    @contextmanager
    def lock(self, name: str, *, wait: bool = True, once: bool = False) -> Iterator[bool]:
        """Exclude other threads and processes, until the block ends or this process dies.

        Yields whether the lock was had. `once` leaves no file behind for a name that will not
        come again, at the price of a moment in which two may hold it.
        """
        digest = hashlib.sha256(name.encode("utf-8", "surrogatepass")).digest()
        if self.is_sqlite:
            # Beside the database, because processes may share that and not their home.
            path = Path(f"{self.engine.url.database}-locks") / digest[:16].hex()
            yield from _file_lock(path, wait, once)
        else:
            yield from self._advisory_lock(int.from_bytes(digest[:8], signed=True), wait)

    def compact(self) -> None:
        """Write SQLite's file anew. A row that it has moved can linger in a page's spare room."""
        if self.is_sqlite:
            with self._writer, self.connect() as connection:
                connection.exec_driver_sql("VACUUM")

    def scrub(self) -> bool:
        """Empty SQLite's log, which holds deleted text. False if it is in use."""
        if not self.is_sqlite:
            return True
        with self._writer, self.connect() as connection:
            connection.exec_driver_sql(f"PRAGMA busy_timeout={_SCRUB_WAIT_MS}")
            try:
                return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout={WRITE_WAIT_MS}")

    @contextmanager
    def connect(self, engine: sa.Engine | None = None) -> Iterator[sa.Connection]:
        """A bare connection. A database that is down, full or damaged gets a plain error."""
        with plain_errors(), (engine or self.engine).connect() as connection:
            yield connection

    def _migrate(self) -> None:
        with self.read() as connection:
            if is_current(connection):
                return
            is_new = not sa.inspect(connection).has_table(VERSION_TABLE)
        with self.lock("migration"), self.connect() as connection:
            connection.detach()  # keeps a migration's settings out of the pool
            if self.is_sqlite:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            elif is_new:
                check_encoding(connection)
            upgrade(connection)

    def _remove_abandoned_copies(self) -> None:
        if folders := named_copies(self.home):
            with self.lock(COPY_LOCK, wait=False) as abandoned:
                for folder in folders if abandoned else ():
                    remove_copy(folder)

    @property
    def _transaction(self) -> _Transaction | None:
        return getattr(self._thread, "transaction", None)

    @contextmanager
    def _begin(self) -> Iterator[sa.Connection]:
        with ExitStack() as stack:
            if self.is_sqlite:
                stack.enter_context(self._writer)
            connection = stack.enter_context(self.connect())
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def _advisory_lock(self, key: int, wait: bool) -> Iterator[bool]:
        with self.connect(self._locking) as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            take = sa.func.pg_advisory_lock if wait else sa.func.pg_try_advisory_lock
            number = sa.cast(key, sa.BigInteger)
            held = connection.scalar(sa.select(take(number))) is not False
            try:
                yield held
            finally:
                if held:
                    # A lost connection has lost its lock too.
                    with suppress(sa.exc.DBAPIError):
                        connection.execute(sa.select(sa.func.pg_advisory_unlock(number)))


def in_chunks(values: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """Pieces that are small enough for SQL's IN."""
    return (values[start : start + _PARAMETERS] for start in range(0, len(values), _PARAMETERS))


def insert_row(connection: sa.Connection, table: sa.Table, row: Mapping[str, Any]) -> int:
    """The number that the row is given. SQLite 3.34 has no RETURNING to ask it by."""
    key = connection.execute(table.insert(), row).inserted_primary_key
    assert key
    return int(key[0])


def _file_lock(path: Path, wait: bool, once: bool) -> Iterator[bool]:
    from filelock import FileLock

    lock = FileLock(path, thread_local=False, poll_interval=0.01)
    with suppress(TimeoutError):
        lock.acquire(blocking=wait)
    try:
        yield lock.is_locked
    finally:
        if lock.is_locked:
            if once:
                with suppress(OSError):
                    path.unlink()
            lock.release()

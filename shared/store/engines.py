"""Connect to SQLite or Postgres, and say what to do where either cannot keep a store."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from pecia.shared.errors import BadInputError, DiskFullError, PeciaError, UnavailableError

DATABASE_FILE = "pecia.db"
# A writer waits this long for another process, which may be storing a very large batch.
WRITE_WAIT_MS = 600_000
# The log shrinks back to this size after a large batch.
_LOG_BYTES = 8 << 20
# Enough for the ends of the indexes at which a large `find` adds its rows.
_CACHE_KIB = 32 << 10
_CONNECT_SECONDS = 10
# That of RHEL 9 and Debian 11. It has no RETURNING.
_OLDEST_SQLITE = (3, 34)
_MOUNTS = Path("/proc/self/mountinfo")
_NETWORK_FILE_SYSTEMS = frozenset(
    {"nfs", "nfs4", "cifs", "smb3", "afs", "ceph", "lustre", "gpfs", "beegfs", "panfs"}
    | {"fuse.sshfs", "fuse.glusterfs", "fuse.ceph-fuse"}
)
# How SQLite reports a full disk or quota, and Postgres's code for it.
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "53100")
# Postgres's codes for a missing privilege, and for a role that has no schema to create in.
_NOT_ALLOWED = ("42501", "3F000")
_UNTRANSLATABLE = "22P05"
_MAKE_IT_UTF8 = "Use one made by CREATE DATABASE name OWNER role ENCODING 'UTF8' TEMPLATE template0"


def engine_for(home: Path, database_url: str | None, pooled: int = 8, extra: int = 16) -> sa.Engine:
    url = sa.URL.create("sqlite", database=str(home.resolve() / DATABASE_FILE))
    wrong = BadInputError(
        "write it as postgresql://USER:PASSWORD@HOST/DATABASE", field="PECIA_DATABASE_URL"
    )
    if database_url:
        try:
            url = sa.make_url(database_url)
        except (sa.exc.ArgumentError, ValueError):
            raise wrong from None
    # Parameters are users' texts, which must not reach a log through an error.
    if url.get_backend_name() in ("postgresql", "postgres"):
        return sa.create_engine(
            url.set(drivername="postgresql+psycopg"),
            hide_parameters=True,
            pool_pre_ping=True,
            pool_size=pooled,
            max_overflow=extra,
            connect_args={"connect_timeout": _CONNECT_SECONDS, "client_encoding": "utf8"},
        )
    if url.get_backend_name() != "sqlite" or not url.database or url.database == ":memory:":
        raise wrong
    _check_sqlite(Path(url.database).resolve().parent)
    engine = sa.create_engine(url, hide_parameters=True, pool_size=16, max_overflow=-1)
    sa.event.listen(engine, "connect", _configure_sqlite)
    return engine


def check_encoding(connection: sa.Connection) -> None:
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    # SQL_ASCII keeps whatever bytes it is sent.
    if encoding not in ("UTF8", "SQL_ASCII"):
        problem = f"this database is in {encoding}, which lacks most scripts. {_MAKE_IT_UTF8}"
        raise BadInputError(problem, field="PECIA_DATABASE_URL")


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except sa.exc.TimeoutError:
        raise UnavailableError("the store is too busy. Try again") from None
    except sa.exc.DBAPIError as error:
        if told := _explained(error):
            raise told from error
        raise


def _explained(error: sa.exc.DBAPIError) -> PeciaError | None:
    """What to tell the operator. None if it is the statement that is at fault."""
    cause = str(error.orig).partition("\n")[0]
    code = getattr(error.orig, "sqlite_errorname", getattr(error.orig, "sqlstate", None))
    if code in _NO_ROOM:
        return DiskFullError(f"the store cannot write ({cause}). Free some space on its disk")
    if code in _NOT_ALLOWED:
        return PeciaError(
            f"Postgres refuses this role ({cause}). Connect as the role that owns the store's "
            "tables. For a new store, have an administrator run "
            "GRANT USAGE, CREATE ON SCHEMA public TO role"
        )
    if code == _UNTRANSLATABLE:
        return PeciaError(
            f"the database is not in UTF-8, and cannot hold this text. {_MAKE_IT_UTF8}, "
            "and fill it with `pecia backup` and `pecia restore`"
        )
    if isinstance(error, sa.exc.IntegrityError | sa.exc.ProgrammingError | sa.exc.DataError):
        return None
    return UnavailableError(f"the store cannot be used: {cause}")


def _check_sqlite(folder: Path) -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise PeciaError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and a store needs "
            f"{'.'.join(map(str, _OLDEST_SQLITE))}. Use a Python from uv or conda, or set "
            "PECIA_DATABASE_URL to a Postgres database"
        )
    # SQLite's log is indexed in shared memory, which two machines cannot share.
    if kind := _network_file_system(folder):
        raise BadInputError(
            f"{folder} is on a network file system ({kind}), where SQLite can corrupt a store. "
            "Name a folder on a local disk, and move any store there, or set PECIA_DATABASE_URL "
            "to a Postgres database",
            field="PECIA_HOME",
        )


def _network_file_system(folder: Path) -> str | None:
    """Linux lists its mounts, and Windows resolves a mapped drive to its share."""
    if folder.drive.startswith("\\\\"):
        return "a share"
    with suppress(OSError):
        mounts, device = _MOUNTS.read_text(errors="replace"), folder.stat().st_dev
        for line in mounts.splitlines():
            kind = line.rpartition(" - ")[2].partition(" ")[0]
            number = f"{os.major(device)}:{os.minor(device)}"
            if kind in _NETWORK_FILE_SYSTEMS and line.split()[2] == number:
                return kind
    return None


def _configure_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    connection.isolation_level = None  # Store says when a transaction begins
    connection.executescript(
        f"PRAGMA busy_timeout={WRITE_WAIT_MS}; PRAGMA journal_size_limit={_LOG_BYTES};"
        f"PRAGMA cache_size=-{_CACHE_KIB};"
        "PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON;"
    )

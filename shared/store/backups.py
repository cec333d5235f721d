"""Back a store up, and restore it. A backup of either database is a gzip'd SQLite store."""

import gzip
import os
import shutil
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import sqlalchemy as sa

from pecia.shared.errors import BadInputError, ConflictError
from pecia.shared.files_read import reading_own_files
from pecia.shared.progress import report
from pecia.shared.store.copies import COPY_LOCK, passing_copy
from pecia.shared.store.counters import advance_counters, read_counters
from pecia.shared.store.database import Store
from pecia.shared.store.engines import WRITE_WAIT_MS, plain_errors
from pecia.shared.store.migrations import VERSION_TABLE, is_current, upgrade
from pecia.shared.store.schema import whole_schema
from pecia.shared.store.statistics import refresh_statistics
from pecia.shared.store.tables.documents import collections
from pecia.shared.text.counts import counted

_SQLITE_HEADER = b"SQLite format 3\0"
# The header's bytes that would have SQLite look for a log beside the file, by its name.
_JOURNAL_KIND_AT, _WITHOUT_LOG = 18, b"\1\1"
# Higher levels take several times as long, to save a fifth.
_GZIP_LEVEL = 1
_BLOCK_BYTES = 1 << 20
# Rows copied at once. A row of `texts` or `job_requests` may hold a whole book.
_ROWS, _BOOKS = 2_000, 50
_TABLES_OF_BOOKS = ("texts", "job_requests")
_NOT_A_BACKUP = "this is not a backup made by `pecia backup`"


@dataclass(frozen=True)
class Contents:
    collections: int
    documents: int

    def __str__(self) -> str:
        return f"{counted(self.documents, 'document')} in {counted(self.collections, 'collection')}"


def is_backup(path: Path) -> bool:
    try:
        with reading_own_files(), gzip.open(path) as unpacked:
            return unpacked.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
    except (OSError, EOFError, zlib.error):
        return False


def back_up(store: Store, out: BinaryIO) -> Contents:
    """Write the store as it is at one moment. Its other users carry on meanwhile."""
    with _copy_beside(store) as (file, copy):
        upgrade(copy)
        if store.is_sqlite:
            _copy_file(str(store.engine.url.database), copy)
        with store.read() as source:
            if not store.is_sqlite:
                copy.exec_driver_sql("BEGIN")
                _copy_rows(source, copy)
            advance_counters(copy, read_counters(source))
        copy.commit()
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        with gzip.GzipFile("", "wb", _GZIP_LEVEL, out, 0) as packed:
            while block := file.read(_BLOCK_BYTES):
                packed.write(block)
                report("Packing", file.tell(), size)
        return _contents(copy)


def restore(backup: BinaryIO, store: Store) -> Contents:
    """Fill an empty store, in one transaction. A backup from an older version is migrated."""
    with store.read() as connection:
        _require_empty(connection)
    with _copy_beside(store) as (file, copy):
        _unpack(backup, file)
        if not sa.inspect(copy).has_table(VERSION_TABLE):
            raise BadInputError(_NOT_A_BACKUP)
        if not is_current(copy):
            upgrade(copy)
        with store.write() as target:
            _require_empty(target)
            _copy_rows(copy, target)
            _disown_index_files(target)
            advance_counters(target, read_counters(copy))
            contents = _contents(target)
            refresh_statistics(target, 0, contents.documents, *whole_schema().sorted_tables)
    return contents


@contextmanager
def _copy_beside(store: Store) -> Iterator[tuple[BinaryIO, sa.Connection]]:
    with store.lock(COPY_LOCK), plain_errors(), passing_copy(store.home) as copy:
        yield copy


def _copy_file(path: str, copy: sa.Connection) -> None:
    """Within SQLite, which is many times as fast as row by row."""
    copy.exec_driver_sql(f"PRAGMA busy_timeout={WRITE_WAIT_MS}")
    copy.exec_driver_sql("ATTACH ? AS live", (path,))
    copy.exec_driver_sql("BEGIN")
    tables = whole_schema().sorted_tables
    for number, table in enumerate(tables):
        report("Copying", number, len(tables))
        copy.exec_driver_sql(f'INSERT INTO main."{table.name}" SELECT * FROM live."{table.name}"')
    copy.commit()
    copy.exec_driver_sql("DETACH live")


def _unpack(backup: BinaryIO, file: BinaryIO) -> None:
    report("Unpacking")
    try:
        with gzip.GzipFile(fileobj=backup, mode="rb") as packed:
            if packed.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
                raise BadInputError(_NOT_A_BACKUP)
            file.write(_SQLITE_HEADER)
            shutil.copyfileobj(packed, file, _BLOCK_BYTES)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise BadInputError(f"{_NOT_A_BACKUP}, or it is damaged or cut short ({error})") from None
    file.seek(_JOURNAL_KIND_AT)
    file.write(_WITHOUT_LOG)
    file.flush()


def _require_empty(connection: sa.Connection) -> None:
    for table in whole_schema().sorted_tables:
        if connection.execute(sa.select(sa.literal(1)).select_from(table).limit(1)).first():
            raise ConflictError(
                f"the store already holds {table.name.replace('_', ' ')}, and was left as it is. "
                "Point PECIA_HOME or PECIA_DATABASE_URL at an empty one"
            )


def _copy_rows(source: sa.Connection, target: sa.Connection) -> None:
    tables = whole_schema().sorted_tables
    for number, table in enumerate(tables):
        count = _BOOKS if table.name in _TABLES_OF_BOOKS else _ROWS
        rows = source.execute(sa.select(table).execution_options(yield_per=count))
        for batch in rows.mappings().partitions():
            target.execute(table.insert(), list(map(dict, batch)))
            report("Copying", number, len(tables))


def _disown_index_files(target: sa.Connection) -> None:
    """Files left from after the backup lack the documents that were deleted in between."""
    for key in target.scalars(sa.select(collections.c.key)).all():
        renamed = collections.update().where(collections.c.key == key).values(uid=uuid.uuid4().hex)
        target.execute(renamed)


def _contents(connection: sa.Connection) -> Contents:
    sizes = connection.scalars(sa.select(collections.c.documents)).all()
    return Contents(len(sizes), sum(sizes))

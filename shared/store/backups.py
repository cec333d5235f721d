"""Back a store up, and restore it. A backup of either database is a gzip'd SQLite store."""

import gzip
import shutil
import uuid
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

import sqlalchemy as sa

from pecia.shared.errors import BadInputError, ConflictError
from pecia.shared.progress import report
from pecia.shared.store.database import DATABASE_FILE, Store
from pecia.shared.store.migrations import VERSION_TABLE
from pecia.shared.store.schema import whole_schema
from pecia.shared.store.tables.documents import collections

_SQLITE_HEADER = b"SQLite format 3\0"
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
        documents = f"{self.documents:,} document{'s' * (self.documents != 1)}"
        return f"{documents} in {self.collections:,} collection{'s' * (self.collections != 1)}"


def is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as unpacked:
            return unpacked.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
    except (OSError, EOFError, zlib.error):
        return False


def back_up(store: Store, out: BinaryIO) -> Contents:
    """Write the store as it is at one moment. Its other users carry on meanwhile."""
    with _folder_in(store.home) as folder:
        file = folder / DATABASE_FILE
        if store.is_sqlite:
            report("Copying")
            with store.connect() as connection:
                connection.exec_driver_sql("VACUUM INTO ?", (str(file),))
        with closing(Store(folder)) as copy, copy.write() as target:
            if not store.is_sqlite:
                with store.read() as source:
                    _copy_rows(source, target)
            contents = _contents(target)
        size = file.stat().st_size
        with file.open("rb") as plain, gzip.GzipFile("", "wb", _GZIP_LEVEL, out, 0) as packed:
            while block := plain.read(_BLOCK_BYTES):
                packed.write(block)
                report("Packing", plain.tell(), size)
    return contents


def restore(backup: BinaryIO, store: Store) -> Contents:
    """Fill an empty store, in one transaction. A backup from an older version is migrated."""
    with store.read() as connection:
        _require_empty(connection)
    with _folder_in(store.home) as folder:
        _unpack(backup, folder / DATABASE_FILE)
        with closing(Store(folder)) as copy, copy.read() as source, store.write() as target:
            _require_empty(target)
            _copy_rows(source, target)
            _disown_index_files(target)
            if not store.is_sqlite:
                _advance_sequences(target)
            return _contents(target)


@contextmanager
def _folder_in(parent: Path) -> Iterator[Path]:
    """Not in the system's temporary folder, which is often smaller than a store."""
    with TemporaryDirectory(prefix=".pecia-", dir=parent) as folder:
        yield Path(folder)


def _unpack(backup: BinaryIO, file: Path) -> None:
    report("Unpacking")
    try:
        with gzip.GzipFile(fileobj=backup, mode="rb") as packed, file.open("wb") as plain:
            if packed.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
                raise BadInputError(_NOT_A_BACKUP)
            plain.write(_SQLITE_HEADER)
            shutil.copyfileobj(packed, plain, _BLOCK_BYTES)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise BadInputError(f"{_NOT_A_BACKUP}, or it is damaged or cut short ({error})") from None
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(file)), poolclass=sa.NullPool)
    if not sa.inspect(engine).has_table(VERSION_TABLE):
        raise BadInputError(_NOT_A_BACKUP)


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


def _advance_sequences(target: sa.Connection) -> None:
    """Postgres does not notice the numbers that were inserted, and would give them out again."""
    for table in whole_schema().sorted_tables:
        if (column := table.autoincrement_column) is not None:
            sequence = sa.func.pg_get_serial_sequence(table.name, column.name)
            target.execute(sa.select(sa.func.setval(sequence, sa.func.max(column))))


def _contents(connection: sa.Connection) -> Contents:
    sizes = connection.scalars(sa.select(collections.c.documents)).all()
    return Contents(len(sizes), sum(sizes))

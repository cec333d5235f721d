"""What a harvest has listed, stored and missed. Losing this costs only time: it starts afresh."""

import sqlite3
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path

from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_json

from pecia.harvest.oai_pmh import Header, Link, Record
from pecia.harvest.shortfalls import Shortfall
from pecia.shared.errors import UnavailableError
from pecia.shared.settings import Settings

# `listed` is the whole record until it is stored. After that the ledger keeps none of its words.
_TABLES = """
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS place (json TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS records (
    id TEXT PRIMARY KEY, stamp TEXT NOT NULL, deleted INTEGER NOT NULL, listed BLOB,
    links BLOB, shortfall TEXT, has_file INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX IF NOT EXISTS waiting ON records (deleted) WHERE listed IS NOT NULL;
"""
_RECORD, _LINKS, _SHORTFALL = TypeAdapter(Record), TypeAdapter(list[Link]), TypeAdapter(Shortfall)


class Place(BaseModel):
    # By the repository's clock: when the last whole list began, and when this one did.
    since: str | None = None
    began: str | None = None
    token: str | None = None
    # A collection with a lower revision was restored from a backup, and lacks later records.
    revision: int = 0


class Ledger:
    """One for each collection, repository and selection of records. Changes last once saved."""

    def __init__(self, identity: object, revision: int, *, restart: bool) -> None:
        path = Settings().home / "harvests" / f"{sha256(to_json(identity)).hexdigest()[:32]}.db"
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._open(path)
        except sqlite3.OperationalError as error:
            raise UnavailableError(f"{path}: {error}. Is this harvest running already?") from None
        except sqlite3.DatabaseError:
            self.close()
            path.unlink()
            self._open(path)
        row = self._db.execute("SELECT json FROM place").fetchone()
        self.place = Place.model_validate_json(row[0]) if row else Place()
        if restart or self.place.revision > revision:
            self._db.execute("DELETE FROM records")
            self.place = Place()

    def _open(self, path: Path) -> None:
        self._db = sqlite3.connect(path, timeout=0)
        # A nightly harvest must not start beside one that is still running.
        self._db.executescript(f"PRAGMA locking_mode = EXCLUSIVE; {_TABLES} BEGIN EXCLUSIVE;")

    def close(self) -> None:
        self._db.close()

    def save(self) -> None:
        self._db.execute("DELETE FROM place")
        self._db.execute("INSERT INTO place VALUES (?)", [self.place.model_dump_json()])
        self._db.commit()

    def note_listed(self, records: Iterable[Record]) -> None:
        self._db.executemany(
            "INSERT OR REPLACE INTO records (id, stamp, deleted, listed) VALUES (?, ?, ?, ?)",
            ((one.id, one.stamp, one.deleted, _RECORD.dump_json(one)) for one in records),
        )

    def note_done(self, record: Record, shortfall: Shortfall | None, *, has_file: bool) -> None:
        missed = shortfall and _SHORTFALL.dump_json(shortfall)
        self._db.execute(
            "UPDATE records SET listed = NULL, links = ?, shortfall = ?, has_file = ? WHERE id = ?",
            [shortfall and _LINKS.dump_json(record.links), missed, has_file, record.id],
        )

    def knows(self, header: Header) -> bool:
        query = "SELECT 1 FROM records WHERE id = ? AND stamp = ? AND deleted = ?"
        return bool(self._db.execute(query, [header.id, header.stamp, header.deleted]).fetchone())

    def live_ids(self) -> list[str]:
        return [name for (name,) in self._db.execute("SELECT id FROM records WHERE NOT deleted")]

    def count_waiting(self) -> int:
        query = "SELECT count(*) FROM records WHERE listed IS NOT NULL"
        return int(self._db.execute(query).fetchone()[0])

    def waiting(self, most: int) -> list[Record]:
        """Deleted records come last, and the others in the order of the list."""
        query = "SELECT listed FROM records WHERE listed IS NOT NULL ORDER BY deleted, rowid"
        rows = self._db.execute(f"{query} LIMIT ?", [most])
        return [_RECORD.validate_json(listed) for (listed,) in rows]

    def count_with_file(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM records WHERE has_file").fetchone()[0])

    def shortfalls(self) -> Iterator[tuple[Shortfall, Record]]:
        """Each with its record's stamp and links."""
        query = "SELECT shortfall, id, stamp, links FROM records WHERE shortfall IS NOT NULL"
        for missed, name, stamp, links in self._db.execute(f"{query} ORDER BY rowid").fetchall():
            yield (
                _SHORTFALL.validate_json(missed),
                Record(name, stamp, links=_LINKS.validate_json(links)),
            )

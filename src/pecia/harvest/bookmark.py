"""How far a harvest has come. Losing this costs only time: the next harvest starts afresh."""

from hashlib import sha256
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from pecia.shared.files_read import reading_own_files
from pecia.shared.settings import Settings
from pecia.shared.writers.output import atomic_output


class Bookmark(BaseModel):
    # By the repository's clock: when the last whole harvest began, and when this one did.
    since: str | None = None
    began: str | None = None
    token: str | None = None
    records_seen: int = 0
    # A collection with a lower revision was restored from a backup, and lacks later records.
    revision: int = 0
    # The links of records whose files could not be fetched, by their ids. None if not known.
    awaited: dict[str, list[str]] | None = None

    @classmethod
    def load(cls, path: Path, revision: int) -> Self:
        try:
            with reading_own_files():
                bookmark = cls.model_validate_json(path.read_bytes())
        except (FileNotFoundError, ValidationError):
            return cls()
        return bookmark if bookmark.revision <= revision else cls()

    def save(self, path: Path) -> None:
        with atomic_output(path) as stream:
            stream.write(self.model_dump_json().encode())


def bookmark_path(*identity: object) -> Path:
    """One for each collection, repository and selection of records."""
    return Settings().home / "harvests" / f"{sha256(to_json(identity)).hexdigest()[:32]}.json"

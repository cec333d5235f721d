"""Alembic migrations. A revision is the number that its file in `versions/` starts with."""

from pathlib import Path
from typing import TYPE_CHECKING

import sqlalchemy as sa

from pecia.shared.errors import PeciaError

if TYPE_CHECKING:
    from alembic.config import Config

FOLDER = Path(__file__).parent
VERSION_TABLE = "pecia_version"


def revisions() -> list[str]:
    return sorted(path.name.partition("_")[0] for path in FOLDER.glob("versions/[0-9]*.py"))


def alembic_config(connection: sa.Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    return config


def upgrade(connection: sa.Connection) -> None:
    """Migrate in one transaction."""
    from alembic import command

    if connection.dialect.name == "sqlite":
        # SQLite alters a table by copying and dropping it, which must not cascade.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    elif not connection.in_transaction():
        connection.begin()
    command.upgrade(alembic_config(connection), "head")
    connection.commit()


def is_current(connection: sa.Connection) -> bool:
    """Alembic is slow to import, so this does without."""
    revision = None
    if sa.inspect(connection).has_table(VERSION_TABLE):
        revision = connection.scalar(sa.text(f"SELECT version_num FROM {VERSION_TABLE}"))
    known = revisions()
    if revision is not None and revision not in known:
        raise PeciaError(
            f"this store has format {revision}, from a newer Pecia, and was left untouched. "
            "Upgrade Pecia to open it"
        )
    return [revision] == known[-1:] or not known

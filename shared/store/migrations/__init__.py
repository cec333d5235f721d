"""Alembic migrations. A revision is the number that its file in `versions/` starts with."""

from pathlib import Path
from typing import TYPE_CHECKING

import sqlalchemy as sa

from pecia.shared.errors import PeciaError

if TYPE_CHECKING:
    from alembic.config import Config

    from pecia.shared.store.database import Store

FOLDER = Path(__file__).parent
VERSION_TABLE = "pecia_version"


def revisions() -> list[str]:
    return sorted(path.name.partition("_")[0] for path in FOLDER.glob("versions/[0-9]*.py"))


def alembic_config(connection: sa.Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    return config


def bring_up_to_date(store: "Store") -> None:
    """Migrate in one transaction. Alembic is slow to import, so a current store does without."""
    if _is_current(store):
        return
    from alembic import command

    with store.lock("migration"), store.connect() as connection:
        if store.is_sqlite:
            connection.detach()  # keeps these settings out of the pool
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            # SQLite alters a table by copying and dropping it, which must not cascade.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.begin()
        command.upgrade(alembic_config(connection), "head")
        connection.commit()


def _is_current(store: "Store") -> bool:
    with store.read() as connection:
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

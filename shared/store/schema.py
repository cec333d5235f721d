"""What the modules in `tables/` declare their tables with."""

import importlib
import json
import pkgutil
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

# Constraints need names for a later migration to alter them.
schema = sa.MetaData(
    naming_convention={
        "pk": "%(table_name)s_pk",
        "fk": "%(table_name)s_%(column_0_N_name)s_fk",
        "uq": "%(table_name)s_%(column_0_N_name)s_uq",
        "ix": "%(table_name)s_%(column_0_N_name)s_ix",
    }
)

# SQLite numbers rows by itself only in a column of exactly the type INTEGER, which has 64 bits.
Key = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


class UserText(sa.TypeDecorator[str]):
    """Any string that comes from a user, as UTF-8 bytes.

    Postgres refuses NUL in text, and sorts text by locale. Bytes behave alike in both databases.
    """

    impl = sa.LargeBinary
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> bytes | None:
        return None if value is None else value.encode("utf-8", "surrogatepass")

    def process_result_value(self, value: bytes | None, dialect: sa.Dialect) -> str | None:
        return None if value is None else value.decode("utf-8", "surrogatepass")


class Json(sa.TypeDecorator[Any]):
    """JSON as text, since Postgres's jsonb refuses NUL and reorders keys."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> str | None:
        return None if value is None else json.dumps(value, separators=(",", ":"))

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Any:
        return None if value is None else json.loads(value)


def now() -> str:
    """The time in RFC 3339 form, which sorts as text."""
    return timestamp(datetime.now(UTC))


def timestamp(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def whole_schema() -> sa.MetaData:
    """The schema with the tables of every area in it."""
    package = importlib.import_module("pecia.shared.store.tables")
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)
    return schema

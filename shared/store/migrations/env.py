"""Alembic runs this file, on the connection that `alembic_config` was given."""

from typing import Any, Literal

import sqlalchemy as sa
from alembic import context

from pecia.shared.store.migrations import VERSION_TABLE
from pecia.shared.store.schema import whole_schema


def _plain_type(kind: str, item: Any, _context: Any) -> str | Literal[False]:
    """A migration names only SQLAlchemy's types, so that it outlives changes to ours."""
    if kind == "type" and isinstance(item, sa.TypeDecorator):
        return f"sa.{item.impl_instance!r}"
    return False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=whole_schema(),
    version_table=VERSION_TABLE,
    render_as_batch=True,
    render_item=_plain_type,
)
context.run_migrations()

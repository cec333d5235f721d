"""Matches by meaning, and their copies, have languages."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

_COLUMNS = {"copies": "language", "matches": "languages", "quotation_sources": "languages"}


def upgrade() -> None:
    for table, name in _COLUMNS.items():
        op.add_column(table, sa.Column(name, sa.BigInteger(), server_default="0", nullable=False))

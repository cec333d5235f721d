"""A collection can seek translations and meaning by default."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("collections", sa.Column("seeking", sa.Text(), nullable=True))

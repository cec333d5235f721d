"""A match says which of its parts are shared."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "match_parts",
        sa.Column("collection", sa.BigInteger(), nullable=False),
        sa.Column("match", sa.BigInteger(), nullable=False),
        sa.Column("rank", sa.BigInteger(), nullable=False),
        sa.Column("a_start", sa.BigInteger(), nullable=False),
        sa.Column("a_end", sa.BigInteger(), nullable=False),
        sa.Column("b_start", sa.BigInteger(), nullable=False),
        sa.Column("b_end", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection", "match"],
            ["matches.collection", "matches.id"],
            name=op.f("match_parts_collection_match_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("collection", "match", "rank", name=op.f("match_parts_pk")),
        sqlite_with_rowid=False,
    )
    # Earlier matches have no parts. A run that seems outgrown is followed by a full one.
    op.execute("UPDATE find_runs SET characters = 0")

"""Families keep their words and sources, and matches their days."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

_APART = "max(d.first_day) - min(d.last_day)"
_DAYS = (
    f"SELECT CASE WHEN count(d.first_day) < count(*) THEN {1 << 40} "
    f"WHEN {_APART} > 0 THEN {_APART} ELSE 0 END FROM documents d "
    "WHERE d.collection = matches.collection AND d.serial IN (matches.a, matches.b)"
)


def upgrade() -> None:
    op.create_table(
        "family_sources",
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("family", sa.BigInteger(), nullable=False),
        sa.Column("rank", sa.BigInteger(), nullable=False),
        sa.Column("serial", sa.BigInteger(), nullable=False),
        sa.Column("source", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection"],
            ["collections.key"],
            name=op.f("family_sources_collection_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("collection", "family", "rank", name=op.f("family_sources_pk")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "family_words",
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("key_group", sa.BigInteger(), nullable=False),
        sa.Column("family", sa.BigInteger(), nullable=False),
        sa.Column("written", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection"],
            ["collections.key"],
            name=op.f("family_words_collection_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("collection", "key_group", "family", name=op.f("family_words_pk")),
        sqlite_with_rowid=False,
    )
    with op.batch_alter_table("family_heirs", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column("serial", sa.BigInteger(), server_default="0", nullable=False)
        )
        batch_op.add_column(sa.Column("start", sa.BigInteger(), server_default="0", nullable=False))
        batch_op.add_column(sa.Column("end", sa.BigInteger(), server_default="0", nullable=False))

    with op.batch_alter_table("find_runs", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column("best_texts", sa.Boolean(), server_default=sa.false(), nullable=False)
        )

    with op.batch_alter_table("matches", schema=None) as batch_op:
        batch_op.add_column(sa.Column("days", sa.BigInteger(), server_default="0", nullable=False))

    op.execute(f"UPDATE matches SET days = ({_DAYS})")
    # The next run makes them again, with their words and sources.
    op.execute("DELETE FROM family_texts")

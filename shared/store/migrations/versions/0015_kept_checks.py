"""Kept checks."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "kept_checks",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("deposit", sa.LargeBinary(), nullable=False),
        sa.Column("batch", sa.Text(), nullable=False),
        sa.Column("created", sa.Text(), nullable=False),
        sa.Column("verdict", sa.Text(), nullable=False),
        sa.Column("coverage", sa.Float(), nullable=False),
        sa.Column("reasons", sa.Text(), nullable=False),
        sa.Column("report", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection"],
            ["collections.key"],
            name=op.f("kept_checks_collection_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("number", name=op.f("kept_checks_pk")),
        sa.UniqueConstraint("id", name=op.f("kept_checks_id_uq")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("kept_checks", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("kept_checks_batch_ix"), ["batch"], unique=False)
        batch_op.create_index(
            batch_op.f("kept_checks_collection_deposit_ix"), ["collection", "deposit"], unique=False
        )

    op.create_table(
        "check_dismissals",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column(
            "kept_check", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("source", sa.LargeBinary(), nullable=False),
        sa.Column("match", sa.BigInteger(), nullable=False),
        sa.Column("note", sa.LargeBinary(), nullable=False),
        sa.Column("created", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["kept_check"],
            ["kept_checks.number"],
            name=op.f("check_dismissals_kept_check_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("number", name=op.f("check_dismissals_pk")),
    )
    with op.batch_alter_table("check_dismissals", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("check_dismissals_kept_check_ix"), ["kept_check"], unique=False
        )

    op.create_table(
        "check_sources",
        sa.Column(
            "kept_check", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("serial", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection", "serial"],
            ["documents.collection", "documents.serial"],
            name=op.f("check_sources_collection_serial_fk"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["kept_check"],
            ["kept_checks.number"],
            name=op.f("check_sources_kept_check_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("kept_check", "serial", name=op.f("check_sources_pk")),
    )
    with op.batch_alter_table("check_sources", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("check_sources_collection_serial_ix"), ["collection", "serial"], unique=False
        )

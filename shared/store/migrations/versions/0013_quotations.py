"""Quotations."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "quotation_runs",
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column(
            "reference", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("next_serial", sa.BigInteger(), nullable=False),
        sa.Column("reference_revision", sa.BigInteger(), nullable=False),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("ended", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection"],
            ["collections.key"],
            name=op.f("quotation_runs_collection_fk"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["reference"],
            ["collections.key"],
            name=op.f("quotation_runs_reference_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("collection", "reference", name=op.f("quotation_runs_pk")),
    )
    op.create_table(
        "quotation_sources",
        sa.Column("collection", sa.BigInteger(), nullable=False),
        sa.Column("serial", sa.BigInteger(), nullable=False),
        sa.Column("reference", sa.BigInteger(), nullable=False),
        sa.Column("place", sa.BigInteger(), nullable=False),
        sa.Column("rank", sa.BigInteger(), nullable=False),
        sa.Column("source", sa.BigInteger(), nullable=False),
        sa.Column("a_start", sa.BigInteger(), nullable=False),
        sa.Column("a_end", sa.BigInteger(), nullable=False),
        sa.Column("b_start", sa.BigInteger(), nullable=False),
        sa.Column("b_end", sa.BigInteger(), nullable=False),
        sa.Column("similarity", sa.BigInteger(), nullable=False),
        sa.Column("parts", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection", "serial"],
            ["documents.collection", "documents.serial"],
            name=op.f("quotation_sources_collection_serial_fk"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["reference", "source"],
            ["documents.collection", "documents.serial"],
            name=op.f("quotation_sources_reference_source_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "collection", "serial", "reference", "place", "rank", name=op.f("quotation_sources_pk")
        ),
    )
    with op.batch_alter_table("quotation_sources", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("quotation_sources_reference_source_ix"),
            ["reference", "source"],
            unique=False,
        )

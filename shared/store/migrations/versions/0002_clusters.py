"""Clusters."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "clusterings",
        sa.Column("job", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("spellings", sa.BigInteger(), nullable=False),
        sa.Column("key_format", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection"],
            ["collections.key"],
            name=op.f("clusterings_collection_fk"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["job"], ["jobs.number"], name=op.f("clusterings_job_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("job", name=op.f("clusterings_pk")),
    )
    op.create_table(
        "cluster_keys",
        sa.Column("job", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("block", sa.Integer(), nullable=False),
        sa.Column("members", sa.LargeBinary(), nullable=False),
        sa.Column("bands", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["job"], ["clusterings.job"], name=op.f("cluster_keys_job_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("job", "block", name=op.f("cluster_keys_pk")),
    )
    op.create_table(
        "cluster_members",
        sa.Column("job", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("serial", sa.BigInteger(), nullable=False),
        sa.Column("start", sa.BigInteger(), nullable=False),
        sa.Column("end", sa.BigInteger(), nullable=False),
        sa.Column("cluster", sa.BigInteger(), nullable=False),
        sa.Column("place", sa.BigInteger(), nullable=False),
        sa.Column("certainty", sa.Float(), nullable=False),
        sa.Column("similarity", sa.Float(), nullable=False),
        sa.Column("nearest", sa.BigInteger(), nullable=True),
        sa.Column("nearest_similarity", sa.Float(), nullable=False),
        sa.Column("letters", sa.Text(), nullable=False),
        sa.Column("part", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["collection", "serial"],
            ["documents.collection", "documents.serial"],
            name=op.f("cluster_members_collection_serial_fk"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["job"], ["clusterings.job"], name=op.f("cluster_members_job_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("job", "number", name=op.f("cluster_members_pk")),
    )
    with op.batch_alter_table("cluster_members", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("cluster_members_collection_serial_ix"),
            ["collection", "serial"],
            unique=False,
        )
        batch_op.create_index(
            batch_op.f("cluster_members_job_cluster_place_ix"),
            ["job", "cluster", "place"],
            unique=False,
        )

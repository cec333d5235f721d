"""Findings and reviews."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "families",
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("length", sa.BigInteger(), nullable=False),
        sa.Column("characters", sa.BigInteger(), nullable=False),
        sa.Column("date_key", sa.BigInteger(), nullable=False),
        sa.Column("held", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection"],
            ["collections.key"],
            name=op.f("families_collection_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("collection", "id", name=op.f("families_pk")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "find_runs",
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("characters", sa.BigInteger(), nullable=False),
        sa.Column("next_match", sa.BigInteger(), nullable=False),
        sa.Column("next_family", sa.BigInteger(), nullable=False),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("notes", sa.Text(), nullable=False),
        sa.Column("ended", sa.Text(), nullable=False),
        sa.Column("full_ended", sa.Text(), nullable=False),
        sa.Column("statistics", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection"],
            ["collections.key"],
            name=op.f("find_runs_collection_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("collection", name=op.f("find_runs_pk")),
    )
    op.create_table(
        "reviews",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("a_position", sa.BigInteger(), nullable=False),
        sa.Column("b_position", sa.BigInteger(), nullable=False),
        sa.Column("a", sa.BigInteger(), nullable=False),
        sa.Column("b", sa.BigInteger(), nullable=False),
        sa.Column("a_start", sa.BigInteger(), nullable=False),
        sa.Column("a_end", sa.BigInteger(), nullable=False),
        sa.Column("b_start", sa.BigInteger(), nullable=False),
        sa.Column("b_end", sa.BigInteger(), nullable=False),
        sa.Column("decision", sa.Text(), nullable=False),
        sa.Column("note", sa.LargeBinary(), nullable=False),
        sa.Column("created", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection"],
            ["collections.key"],
            name=op.f("reviews_collection_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("reviews_pk")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("reviews", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("reviews_collection_id_ix"), ["collection", "id"], unique=False
        )

    op.create_table(
        "copies",
        sa.Column("collection", sa.BigInteger(), nullable=False),
        sa.Column("family", sa.BigInteger(), nullable=False),
        sa.Column("rank", sa.BigInteger(), nullable=False),
        sa.Column("serial", sa.BigInteger(), nullable=False),
        sa.Column("start", sa.BigInteger(), nullable=False),
        sa.Column("end", sa.BigInteger(), nullable=False),
        sa.Column("source", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection", "serial"],
            ["documents.collection", "documents.serial"],
            name=op.f("copies_collection_serial_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("collection", "family", "rank", name=op.f("copies_pk")),
        sqlite_with_rowid=False,
    )
    with op.batch_alter_table("copies", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("copies_collection_serial_ix"), ["collection", "serial"], unique=False
        )

    op.create_table(
        "matches",
        sa.Column("collection", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.Column("a", sa.BigInteger(), nullable=False),
        sa.Column("b", sa.BigInteger(), nullable=False),
        sa.Column("a_start", sa.BigInteger(), nullable=False),
        sa.Column("a_end", sa.BigInteger(), nullable=False),
        sa.Column("b_start", sa.BigInteger(), nullable=False),
        sa.Column("b_end", sa.BigInteger(), nullable=False),
        sa.Column("similarity", sa.BigInteger(), nullable=False),
        sa.Column("length", sa.BigInteger(), nullable=False),
        sa.Column("family", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection", "a"],
            ["documents.collection", "documents.serial"],
            name=op.f("matches_collection_a_fk"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["collection", "b"],
            ["documents.collection", "documents.serial"],
            name=op.f("matches_collection_b_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("collection", "id", name=op.f("matches_pk")),
    )
    with op.batch_alter_table("matches", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("matches_collection_a_ix"), ["collection", "a"], unique=False
        )
        batch_op.create_index(
            batch_op.f("matches_collection_b_ix"), ["collection", "b"], unique=False
        )
        batch_op.create_index(
            batch_op.f("matches_collection_family_ix"), ["collection", "family"], unique=False
        )

    op.create_table(
        "reviewed_matches",
        sa.Column("collection", sa.BigInteger(), nullable=False),
        sa.Column("match", sa.BigInteger(), nullable=False),
        sa.Column("review", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection", "match"],
            ["matches.collection", "matches.id"],
            name=op.f("reviewed_matches_collection_match_fk"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["review"], ["reviews.id"], name=op.f("reviewed_matches_review_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("collection", "match", name=op.f("reviewed_matches_pk")),
        sqlite_with_rowid=False,
    )
    with op.batch_alter_table("reviewed_matches", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("reviewed_matches_review_ix"), ["review"], unique=False)

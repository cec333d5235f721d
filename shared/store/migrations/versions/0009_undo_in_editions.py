"""Undo in editions."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "edition_actions",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("edition", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("owner", sa.Text(), nullable=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("before", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["edition"],
            ["editions.number"],
            name=op.f("edition_actions_edition_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("edition_actions_pk")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("edition_actions", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("edition_actions_edition_id_ix"), ["edition", "id"], unique=False
        )

    with op.batch_alter_table("edition_corrections", schema=None) as batch_op:
        batch_op.add_column(sa.Column("edges", sa.Text(), nullable=True))
        batch_op.add_column(
            sa.Column(
                "replaced_by", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=True
            )
        )
    op.execute(
        "INSERT INTO edition_actions (edition, kind, subject) "
        "SELECT edition, 'correction', CAST(id AS TEXT) FROM edition_corrections ORDER BY id"
    )

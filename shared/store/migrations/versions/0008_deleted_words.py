"""Kept replies and trained words go with what they came from. Webhooks can be paused."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "vector_names",
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("serial", sa.BigInteger(), nullable=False),
        sa.Column("names", sa.LargeBinary(), nullable=False),
        sa.Column("rows", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection", "serial"],
            ["documents.collection", "documents.serial"],
            name=op.f("vector_names_collection_serial_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("collection", "serial", name=op.f("vector_names_pk")),
    )
    op.create_table(
        "reply_contents",
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.Column("reply", sa.LargeBinary(), nullable=False),
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=True
        ),
        sa.Column("review", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=True),
        sa.Column("edition", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=True),
        sa.Column(
            "correction", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=True
        ),
        sa.Column("webhook", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=True),
        sa.ForeignKeyConstraint(
            ["collection"],
            ["collections.key"],
            name=op.f("reply_contents_collection_fk"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["correction"],
            ["edition_corrections.id"],
            name=op.f("reply_contents_correction_fk"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["edition"],
            ["editions.number"],
            name=op.f("reply_contents_edition_fk"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["key"], ["replies.key"], name=op.f("reply_contents_key_fk"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["review"], ["reviews.id"], name=op.f("reply_contents_review_fk"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["webhook"],
            ["webhooks.number"],
            name=op.f("reply_contents_webhook_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("key", name=op.f("reply_contents_pk")),
    )
    with op.batch_alter_table("reply_contents", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("reply_contents_collection_ix"), ["collection"], unique=False
        )
        batch_op.create_index(
            batch_op.f("reply_contents_correction_ix"), ["correction"], unique=False
        )
        batch_op.create_index(batch_op.f("reply_contents_edition_ix"), ["edition"], unique=False)
        batch_op.create_index(batch_op.f("reply_contents_review_ix"), ["review"], unique=False)
        batch_op.create_index(batch_op.f("reply_contents_webhook_ix"), ["webhook"], unique=False)

    _move_replies_without_words()
    with op.batch_alter_table("replies", schema=None) as batch_op:
        batch_op.drop_column("reply")

    with op.batch_alter_table("vectors", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column("names_apart", sa.Boolean(), server_default=sa.false(), nullable=False)
        )

    with op.batch_alter_table("webhooks", schema=None) as batch_op:
        batch_op.add_column(sa.Column("paused_until", sa.Text(), nullable=True))


def _move_replies_without_words() -> None:
    """Jobs and deletions. What the others tell of is unknown, and may have been deleted."""
    old, new = (
        sa.table(name, sa.column("key", sa.LargeBinary), sa.column("reply", sa.LargeBinary))
        for name in ("replies", "reply_contents")
    )
    connection = op.get_bind()
    rows = [
        row._asdict()
        for row in connection.execute(sa.select(old))
        if not (fields := json.loads(row.reply)) or {"kind", "state"} <= fields.keys()
    ]
    if rows:
        connection.execute(new.insert(), rows)

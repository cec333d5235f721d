"""Editions have mends and page images."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "edition_images",
        sa.Column("edition", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("witness", sa.LargeBinary(), nullable=False),
        sa.Column("page", sa.Integer(), nullable=False),
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=True
        ),
        sa.Column("serial", sa.BigInteger(), nullable=True),
        sa.Column("layout", sa.Text(), nullable=False),
        sa.Column("image", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection", "serial"],
            ["documents.collection", "documents.serial"],
            name=op.f("edition_images_collection_serial_fk"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["edition"],
            ["editions.number"],
            name=op.f("edition_images_edition_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("edition", "witness", "page", name=op.f("edition_images_pk")),
    )
    with op.batch_alter_table("edition_images", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("edition_images_collection_serial_ix"),
            ["collection", "serial"],
            unique=False,
        )

    op.create_table(
        "edition_mends",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("edition", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("word", sa.BigInteger(), nullable=True),
        sa.Column("words", sa.Integer(), nullable=False),
        sa.Column("edges", sa.Text(), nullable=True),
        sa.Column("context", sa.Text(), nullable=True),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("details", sa.Text(), nullable=False),
        sa.Column("created", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["edition"],
            ["editions.number"],
            name=op.f("edition_mends_edition_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("edition_mends_pk")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("edition_mends", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("edition_mends_edition_id_ix"), ["edition", "id"], unique=False
        )

    with op.batch_alter_table("editions", schema=None) as batch_op:
        batch_op.add_column(sa.Column("certificate", sa.Text(), nullable=True))

    with op.batch_alter_table("reply_contents", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column("mend", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=True)
        )
        batch_op.create_index(batch_op.f("reply_contents_mend_ix"), ["mend"], unique=False)
        batch_op.create_foreign_key(
            batch_op.f("reply_contents_mend_fk"),
            "edition_mends",
            ["mend"],
            ["id"],
            ondelete="CASCADE",
        )

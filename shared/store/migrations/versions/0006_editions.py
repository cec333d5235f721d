"""Editions."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "editions",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("id", sa.LargeBinary(), nullable=False),
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=True
        ),
        sa.Column("owner", sa.Text(), nullable=True),
        sa.Column("job", sa.Text(), nullable=False),
        sa.Column("build", sa.Integer(), nullable=False),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("title", sa.LargeBinary(), nullable=False),
        sa.Column("words", sa.BigInteger(), nullable=False),
        sa.Column("created", sa.Text(), nullable=False),
        sa.Column("changed", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection"],
            ["collections.key"],
            name=op.f("editions_collection_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("number", name=op.f("editions_pk")),
        sa.UniqueConstraint("id", name=op.f("editions_id_uq")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("editions", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("editions_collection_ix"), ["collection"], unique=False)

    op.create_table(
        "edition_corrections",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("edition", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("word", sa.BigInteger(), nullable=True),
        sa.Column("words", sa.Integer(), nullable=False),
        sa.Column("was", sa.LargeBinary(), nullable=False),
        sa.Column("text", sa.LargeBinary(), nullable=False),
        sa.Column("witness", sa.LargeBinary(), nullable=True),
        sa.Column("context", sa.Text(), nullable=True),
        sa.Column("created", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["edition"],
            ["editions.number"],
            name=op.f("edition_corrections_edition_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("edition_corrections_pk")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("edition_corrections", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("edition_corrections_edition_word_ix"), ["edition", "word"], unique=False
        )

    op.create_table(
        "edition_figures",
        sa.Column("edition", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("figure", sa.Text(), nullable=False),
        sa.Column("caption", sa.LargeBinary(), nullable=False),
        sa.Column("description", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["edition"],
            ["editions.number"],
            name=op.f("edition_figures_edition_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("edition", "figure", name=op.f("edition_figures_pk")),
    )
    op.create_table(
        "edition_texts",
        sa.Column("edition", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("text", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["edition"],
            ["editions.number"],
            name=op.f("edition_texts_edition_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("edition", name=op.f("edition_texts_pk")),
    )
    op.create_table(
        "edition_witnesses",
        sa.Column("edition", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=True
        ),
        sa.Column("serial", sa.BigInteger(), nullable=True),
        sa.Column("source", sa.LargeBinary(), nullable=True),
        sa.Column("document", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection", "serial"],
            ["documents.collection", "documents.serial"],
            name=op.f("edition_witnesses_collection_serial_fk"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["edition"],
            ["editions.number"],
            name=op.f("edition_witnesses_edition_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("edition", "place", name=op.f("edition_witnesses_pk")),
    )
    with op.batch_alter_table("edition_witnesses", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("edition_witnesses_collection_serial_ix"),
            ["collection", "serial"],
            unique=False,
        )

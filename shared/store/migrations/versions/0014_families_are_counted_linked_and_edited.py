"""Families are counted, linked and edited."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_COUNTS = {
    "copies": ("part_start", "part_end"),
    "families": ("documents", "series", "printings", "days", "edited"),
    "find_runs": ("edits",),
}
_SERIES = "CASE WHEN length(d.series) > 0 THEN d.series END"
_DAYS = "max(d.first_day) - min(d.last_day)"
_FIGURES = {
    "documents": "count(DISTINCT d.serial)",
    "series": f"count(DISTINCT {_SERIES})",
    "printings": f"count(DISTINCT CAST(d.first_day AS TEXT) || ' ' || CAST({_SERIES} AS TEXT))",
    "days": f"CASE WHEN {_DAYS} > 0 THEN {_DAYS} ELSE 0 END",
}
_OF_COPIES = (
    "FROM copies c JOIN documents d ON d.collection = c.collection AND d.serial = c.serial "
    "WHERE c.collection = families.collection AND c.family = families.id"
)


def upgrade() -> None:
    op.create_table(
        "family_edits",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("source", sa.BigInteger(), nullable=False),
        sa.Column("target", sa.BigInteger(), nullable=False),
        sa.Column("created", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection"],
            ["collections.key"],
            name=op.f("family_edits_collection_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("family_edits_pk")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("family_edits", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("family_edits_collection_id_ix"), ["collection", "id"], unique=False
        )

    op.create_table(
        "family_heirs",
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.Column("heir", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection"],
            ["collections.key"],
            name=op.f("family_heirs_collection_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("collection", "id", name=op.f("family_heirs_pk")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "family_links",
        sa.Column(
            "collection", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("family", sa.BigInteger(), nullable=False),
        sa.Column("other", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection"],
            ["collections.key"],
            name=op.f("family_links_collection_fk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("collection", "family", "other", name=op.f("family_links_pk")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "edited_copies",
        sa.Column("edit", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("rank", sa.BigInteger(), nullable=False),
        sa.Column("collection", sa.BigInteger(), nullable=False),
        sa.Column("serial", sa.BigInteger(), nullable=False),
        sa.Column("start", sa.BigInteger(), nullable=False),
        sa.Column("end", sa.BigInteger(), nullable=False),
        sa.Column("moved", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection", "serial"],
            ["documents.collection", "documents.serial"],
            name=op.f("edited_copies_collection_serial_fk"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["edit"], ["family_edits.id"], name=op.f("edited_copies_edit_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("edit", "rank", name=op.f("edited_copies_pk")),
        sqlite_with_rowid=False,
    )
    with op.batch_alter_table("edited_copies", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("edited_copies_collection_serial_ix"), ["collection", "serial"], unique=False
        )

    for table, columns in _COUNTS.items():
        for name in columns:
            op.add_column(
                table, sa.Column(name, sa.BigInteger(), server_default="0", nullable=False)
            )
    counts = (f"{name} = (SELECT {figure} {_OF_COPIES})" for name, figure in _FIGURES.items())
    op.execute(f"UPDATE families SET {', '.join(counts)}")

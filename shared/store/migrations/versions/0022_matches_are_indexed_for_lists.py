"""Matches are indexed for their orders, and for the filters on their families."""

from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.drop_index(op.f("matches_collection_family_ix"), "matches")
    for columns in (["family", "days", "similarity", "id"], ["length"], ["similarity"]):
        name = op.f(f"matches_collection_{'_'.join(columns)}_ix")
        op.create_index(name, "matches", ["collection", *columns])

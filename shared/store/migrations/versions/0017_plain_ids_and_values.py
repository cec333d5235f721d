"""Ids, series and other values match whatever their normal form or stray spaces."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from pecia.shared.store.documents import plain_id_of
from pecia.shared.store.filters import field_digests
from pecia.shared.store.schema import UserText
from pecia.shared.text.values import plain_label, tidy_values

revision = "0017"
down_revision = "0016"

_ROWS = 5_000
_THIS = "collection = :collection AND serial = :serial"
_BATCH = sa.text(f"""
    SELECT collection, serial, id, metadata FROM documents
    WHERE (collection, serial) > (:collection, :serial) ORDER BY collection, serial LIMIT {_ROWS}
""").columns(id=UserText)
_SET_ID = sa.text(f"UPDATE documents SET plain_id = :plain WHERE {_THIS}").bindparams(
    sa.bindparam("plain", type_=UserText)
)
# A new revision has the next run of `find` look at the document again.
_SET_VALUES = sa.text(f"""
    UPDATE documents SET metadata = :metadata, series = :series,
        revision = (SELECT revision + 1 FROM collections WHERE key = :collection)
    WHERE {_THIS}
""").bindparams(sa.bindparam("series", type_=UserText))
_OF_COPIES = """
    FROM copies c JOIN documents d ON d.collection = c.collection AND d.serial = c.serial
    WHERE c.collection = families.collection AND c.family = families.id AND length(d.series) > 0
"""
_RECOUNT = f"""
    UPDATE families SET series = (SELECT count(DISTINCT d.series) {_OF_COPIES}), printings = (
        SELECT count(DISTINCT CAST(d.first_day AS TEXT) || ' ' || CAST(d.series AS TEXT))
        {_OF_COPIES}
    ) WHERE collection = :key
"""
_REVISE = "UPDATE collections SET revision = revision + 1 WHERE key = :key"


def upgrade() -> None:
    op.add_column("documents", sa.Column("plain_id", sa.LargeBinary(), nullable=True))
    connection = op.get_bind()
    after, changed = {"collection": -1, "serial": -1}, set()
    while rows := connection.execute(_BATCH, after).all():
        for collection, serial, name, metadata in rows:
            after = {"collection": collection, "serial": serial}
            if (plain := plain_id_of(name)) is not None:
                connection.execute(_SET_ID, after | {"plain": plain})
            if _tidy(connection, after, json.loads(metadata)):
                changed.add(collection)
    for key in changed:
        for statement in (_RECOUNT, _REVISE):
            connection.execute(sa.text(statement), {"key": key})
    given = sa.text("plain_id IS NOT NULL")
    op.create_index(
        op.f("documents_collection_plain_id_ix"),
        "documents",
        ["collection", "plain_id"],
        sqlite_where=given,
        postgresql_where=given,
    )


def _tidy(connection: sa.Connection, key: dict[str, int], stored: dict[str, Any]) -> bool:
    described: dict[str, Any] = stored | {"metadata": dict(stored["metadata"])}
    tidy_values(described["metadata"])
    if series := described.get("series"):
        described["series"] = series = plain_label(series)
    if described == stored:
        return False
    metadata = json.dumps(described, separators=(",", ":"))
    connection.execute(_SET_VALUES, key | {"metadata": metadata, "series": series})
    connection.execute(sa.text(f"DELETE FROM document_fields WHERE {_THIS}"), key)
    connection.execute(
        sa.text("INSERT INTO document_fields VALUES (:collection, :serial, :digest)"),
        [key | {"digest": digest} for digest in field_digests(described)],
    )
    return True

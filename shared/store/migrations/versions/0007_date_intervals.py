"""Dates as intervals. Every stored date is read again, and what follows from it is put right."""

import json

import sqlalchemy as sa
from alembic import op

from pecia.shared.store.filters import date_columns, field_digests
from pecia.shared.text.dates import AS_WRITTEN, date_fields

revision = "0007"
down_revision = "0006"

_ROWS = 5_000
_THIS = "collection = :collection AND serial = :serial"
_BATCH = f"""
    SELECT collection, serial, metadata FROM documents
    WHERE (collection, serial) > (:collection, :serial) ORDER BY collection, serial LIMIT {_ROWS}
"""
_SET_DAYS = f"""
    UPDATE documents SET date_key = :date_key, first_day = :first_day, last_day = :last_day
    WHERE {_THIS}
"""
# A new revision has the next run of `find` put the document's copies in order again.
_SET_METADATA = f"""
    UPDATE documents SET metadata = :metadata,
        revision = (SELECT revision + 1 FROM collections WHERE key = :collection)
    WHERE {_THIS}
"""
_COUNT_REVISIONS = """
    UPDATE collections SET revision = revision + 1 WHERE EXISTS (
        SELECT 1 FROM documents
        WHERE documents.collection = collections.key AND documents.revision > collections.revision
    )
"""
# The number is the key of an undated family.
_DATE_FAMILIES = f"""
    UPDATE families SET date_key = (
        SELECT coalesce(min(documents.date_key), {1 << 40}) FROM copies JOIN documents
            ON documents.collection = copies.collection AND documents.serial = copies.serial
        WHERE copies.collection = families.collection AND copies.family = families.id
    )
"""
_FORGET_SOURCES_NOT_EARLIER = """
    UPDATE copies SET source = -1 WHERE source >= 0 AND NOT EXISTS (
        SELECT 1 FROM copies AS origin, documents AS earlier, documents AS later
        WHERE origin.collection = copies.collection AND origin.family = copies.family
            AND origin.rank = copies.source
            AND earlier.collection = origin.collection AND earlier.serial = origin.serial
            AND later.collection = copies.collection AND later.serial = copies.serial
            AND earlier.last_day < later.first_day
    )
"""


def upgrade() -> None:
    op.add_column("documents", sa.Column("first_day", sa.BigInteger(), nullable=True))
    op.add_column("documents", sa.Column("last_day", sa.BigInteger(), nullable=True))
    connection = op.get_bind()
    after = {"collection": -1, "serial": -1}
    while rows := connection.execute(sa.text(_BATCH), after).all():
        days = []
        for collection, serial, metadata in rows:
            after, described = {"collection": collection, "serial": serial}, json.loads(metadata)
            if written := described.pop("date", None):
                fields = date_fields(written)
                days.append(after | date_columns(fields.get("date")))
                if AS_WRITTEN in fields:
                    _describe(connection, after, described | fields)
        if days:
            connection.execute(sa.text(_SET_DAYS), days)
    for statement in (_COUNT_REVISIONS, _DATE_FAMILIES, _FORGET_SOURCES_NOT_EARLIER):
        op.execute(statement)


def _describe(connection: sa.Connection, key: dict[str, int], described: dict[str, object]) -> None:
    metadata = json.dumps(described, separators=(",", ":"))
    connection.execute(sa.text(_SET_METADATA), key | {"metadata": metadata})
    connection.execute(sa.text(f"DELETE FROM document_fields WHERE {_THIS}"), key)
    connection.execute(
        sa.text("INSERT INTO document_fields VALUES (:collection, :serial, :digest)"),
        [key | {"digest": digest} for digest in field_digests(described)],
    )

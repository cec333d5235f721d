"""Kept checks in the store."""

import secrets
import zlib
from collections.abc import Collection, Iterable
from typing import Any

import sqlalchemy as sa

from pecia.services.alignment.checks.reports import with_words
from pecia.services.alignment.deposits.verdict import judged
from pecia.shared.contracts.deposits import DepositCheck
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.kept_checks import CheckReport, Dismissal, KeptCheck, KeptCheckRequest
from pecia.shared.errors import NotFoundError
from pecia.shared.store.collections import StoredCollection, collection_named
from pecia.shared.store.database import in_chunks, insert_row
from pecia.shared.store.documents import read_documents
from pecia.shared.store.tables.checks import check_dismissals, check_sources, kept_checks
from pecia.shared.store.tables.documents import documents

_DISMISSED = sa.select(sa.func.count()).where(check_dismissals.c.kept_check == kept_checks.c.number)
SUMMARIES = sa.select(
    *(column for column in kept_checks.c if column.name != "report"),
    _DISMISSED.scalar_subquery().label("dismissals"),
)


def new_id() -> str:
    return secrets.token_hex(8)


def keep(
    connection: sa.Connection, key: int, batch: str, report: CheckReport, serials: list[int]
) -> KeptCheck:
    """`serials` are those of its sources, of which some may have gone since it was made."""
    row = {"id": new_id(), "collection": key, "batch": batch, "deposit": report.check.id}
    row |= {"created": report.created, **_outcome(report.check)}
    packed = zlib.compress(report.model_dump_json().encode(), 1)
    number = insert_row(connection, kept_checks, row | {"report": packed})
    for chunk in in_chunks(serials):
        held = sa.select(sa.literal(number), documents.c.collection, documents.c.serial).where(
            documents.c.collection == key, documents.c.serial.in_(chunk)
        )
        connection.execute(check_sources.insert().from_select(list(check_sources.c), held))
    return KeptCheck.model_validate(row, extra="ignore")


def summary_of(row: Any) -> KeptCheck:
    return KeptCheck.model_validate(dict(row._mapping), extra="ignore")


def row_named(
    connection: sa.Connection, request: KeptCheckRequest, *, lock: bool = False
) -> tuple[StoredCollection, Any]:
    collection = collection_named(connection, request.collection, lock=lock)
    its = kept_checks.c.collection == collection.key, kept_checks.c.id == request.id
    if row := connection.execute(SUMMARIES.where(*its)).first():
        return collection, row
    raise NotFoundError(f"{collection.name!r} has no kept check {request.id!r}", field="id")


def first_report(connection: sa.Connection, number: int) -> CheckReport:
    """As it was made: before any dismissal, and without the words of its sources."""
    query = sa.select(kept_checks.c.report).where(kept_checks.c.number == number)
    return CheckReport.model_validate_json(zlib.decompress(connection.execute(query).scalar_one()))


def present_report(
    connection: sa.Connection, collection: StoredCollection, row: Any
) -> CheckReport:
    report, dismissals = first_report(connection, row.number), _dismissals(connection, row.number)
    check = _after(report.check, dismissals)
    report = report.model_copy(update={"id": row.id, "check": check, "dismissals": dismissals})
    serials = sa.select(check_sources.c.serial).where(check_sources.c.kept_check == row.number)
    held = stored_sources(connection, collection, connection.scalars(serials).all())
    names = {one.document for one in check.batch}
    return with_words(report, held, _of_batch(connection, row.batch, names))


def stored_sources(
    connection: sa.Connection, collection: StoredCollection, serials: Iterable[int]
) -> dict[str, Document]:
    return {
        one.id: one
        for chunk in in_chunks(list(serials))
        for _, one in read_documents(connection, collection, documents.c.serial.in_(chunk))
    }


def judge_again(connection: sa.Connection, number: int, check: DepositCheck) -> KeptCheck:
    """`check` is that of the first report."""
    its = kept_checks.c.number == number
    outcome = _outcome(_after(check, _dismissals(connection, number)))
    connection.execute(kept_checks.update().where(its).values(outcome))
    return summary_of(connection.execute(SUMMARIES.where(its)).one())


def _outcome(check: DepositCheck) -> dict[str, Any]:
    return check.model_dump(include={"verdict", "coverage", "reasons"})


def _after(check: DepositCheck, dismissals: list[Dismissal]) -> DepositCheck:
    if not dismissals:
        return check
    sources = {one.source for one in dismissals if not one.match}
    return judged(check, sources=sources, matches={one.match for one in dismissals if one.match})


def _dismissals(connection: sa.Connection, number: int) -> list[Dismissal]:
    query = sa.select(check_dismissals).where(check_dismissals.c.kept_check == number)
    return [
        Dismissal(source=row.source, match=row.match or None, note=row.note, created=row.created)
        for row in connection.execute(query.order_by(check_dismissals.c.number))
    ]


def _of_batch(connection: sa.Connection, batch: str, names: Collection[str]) -> dict[str, Document]:
    query = sa.select(kept_checks.c.deposit, kept_checks.c.number)
    rows = connection.execute(query.where(kept_checks.c.batch == batch)).all() if names else []
    return {
        name: Document(id=name, text=first_report(connection, number).text)
        for name, number in rows
        if name in names
    }

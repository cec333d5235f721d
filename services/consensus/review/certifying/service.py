"""Certify an edition, and say what stands in the way."""

from typing import Any

import sqlalchemy as sa

from pecia.services.consensus.certification import VOUCHED_FOR, digest_of, remaining_work
from pecia.services.consensus.stored import history, records
from pecia.shared.context import Context
from pecia.shared.contracts import edition_certificates as api
from pecia.shared.contracts.jobs import Deleted
from pecia.shared.contracts.stored_editions import EditionRequest
from pecia.shared.errors import ConflictError, NotFoundError
from pecia.shared.store.schema import now


def get_certification(context: Context, request: EditionRequest) -> api.Certification:
    with context.store.read() as connection:
        return _certification(connection, records.edition_row(connection, request.edition))


def certify_edition(context: Context, request: api.CertifyEditionRequest) -> api.Certification:
    certificate = api.Certificate(
        **request.model_dump(include={"certified_by", "credential", "report"}),
        conforms_to=f"EPUB Accessibility 1.1 - WCAG {request.wcag} Level {request.level}",
        date=now()[:10],
    )
    with context.store.write() as connection:
        row = records.edition_row(connection, request.edition, lock=True)
        records.check_build(row, request.build)
        book = records.publication(connection, row)
        if remaining := remaining_work(book, records.unplaced_in(connection, row, book)):
            listed = " ".join(f"{one.advice} ({one.count:,})" for one in remaining)
            raise ConflictError(f"The edition cannot be certified yet. {listed}")
        _set(connection, row, {"digest": digest_of(book), "certificate": certificate.model_dump()})
    return api.Certification(certificate=certificate, remaining=[], vouches_for=VOUCHED_FOR)


def withdraw_certificate(context: Context, request: EditionRequest) -> Deleted:
    with context.store.write() as connection:
        row = records.edition_row(connection, request.edition, lock=True)
        if not row.certificate:
            raise NotFoundError("it has no certificate", field="edition")
        _set(connection, row, None)
    return Deleted()


def _set(connection: sa.Connection, row: Any, certificate: dict[str, Any] | None) -> None:
    history.note_action(connection, row, "certificate", "", row.certificate)
    records.touch(connection, row, certificate=certificate)


def _certification(connection: sa.Connection, row: Any) -> api.Certification:
    book = records.publication(connection, row)
    certificate = records.certificate_of(row, book)
    return api.Certification(
        certificate=certificate,
        lapsed=bool(row.certificate) and certificate is None,
        remaining=remaining_work(book, records.unplaced_in(connection, row, book)),
        vouches_for=VOUCHED_FOR,
    )

"""The operations on reports and kept checks."""

from typing import Any
from urllib.parse import quote, urlencode

import sqlalchemy as sa

from pecia.services.alignment.checks import records
from pecia.services.alignment.checks.reports import bare_report, with_words
from pecia.services.alignment.deposits.service import check_all, read_deposits
from pecia.shared.context import Context
from pecia.shared.contracts import kept_checks as api
from pecia.shared.contracts.deposits import BatchCheckRequest, DepositCheck
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.jobs import Deleted, Job
from pecia.shared.contracts.operation import File
from pecia.shared.errors import BadInputError, NotFoundError
from pecia.shared.jobs.running import RunningJob
from pecia.shared.store.collections import collection_named
from pecia.shared.store.paging import page
from pecia.shared.store.schema import now
from pecia.shared.store.tables.checks import WHOLE_SOURCE, check_dismissals, kept_checks
from pecia.shared.writers.report.check import report_file


def report_checks(context: Context, request: BatchCheckRequest) -> api.CheckReports:
    made = _bare_reports(context, request)
    batch = {one.check.id: Document(id=one.check.id, text=one.text) for one, _ in made}
    with context.store.read() as connection:
        collection = collection_named(connection, request.collection)
        return api.CheckReports(
            reports=[
                with_words(report, records.stored_sources(connection, collection, serials), batch)
                for report, serials in made
            ]
        )


def export_checks(context: Context, request: BatchCheckRequest) -> File:
    return report_file(report_checks(context, request).reports)


def keep_checks(context: Context, request: api.KeepChecksRequest) -> api.KeptChecks:
    made, batch = _bare_reports(context, request), records.new_id()
    with context.store.write() as connection:
        key = collection_named(connection, request.collection, lock=True).key
        kept = [
            records.keep(connection, key, batch, report, serials)
            for report, serials in made
            if not (request.skip_new and report.check.verdict == "new")
        ]
    return api.KeptChecks(checks=kept)


def list_kept_checks(context: Context, request: api.ListKeptChecksRequest) -> api.KeptCheckPage:
    wanted = request.model_dump(include={"verdict", "deposit"}, exclude_none=True)
    with context.store.read() as connection:
        wanted["collection"] = collection_named(connection, request.collection).key
        query = records.SUMMARIES.where(*(kept_checks.c[one] == wanted[one] for one in wanted))
        rows, token = page(connection, query, [-kept_checks.c.number], request)
    return api.KeptCheckPage(checks=list(map(records.summary_of, rows)), next_page_token=token)


def get_kept_check(context: Context, request: api.KeptCheckRequest) -> api.CheckReport:
    with context.store.read() as connection:
        return records.present_report(connection, *records.row_named(connection, request))


def export_kept_check(context: Context, request: api.KeptCheckRequest) -> File:
    return report_file([get_kept_check(context, request)])


def dismiss(context: Context, request: api.DismissRequest) -> api.KeptCheck:
    with context.store.write() as connection:
        _, row = records.row_named(connection, request, lock=True)
        check = records.first_report(connection, row.number).check
        subject = _subject(row.number, check, request)
        earlier = connection.scalar(sa.select(check_dismissals.c.number).filter_by(**subject))
        if earlier is None:
            noted = {"note": request.note or "", "created": now()}
            connection.execute(check_dismissals.insert(), subject | noted)
        elif request.note is not None:
            change = check_dismissals.update().filter_by(number=earlier)
            connection.execute(change.values(note=request.note))
            context.store.after_commit(context.store.scrub)
        return records.judge_again(connection, row.number, check)


def delete_dismissal(context: Context, request: api.DismissalRequest) -> api.KeptCheck:
    with context.store.write() as connection:
        _, row = records.row_named(connection, request, lock=True)
        check = records.first_report(connection, row.number).check
        deletion = check_dismissals.delete().filter_by(**_subject(row.number, check, request))
        if not connection.execute(deletion).rowcount:
            raise NotFoundError(
                "this is not dismissed", field="match" if request.match else "source"
            )
        context.store.after_commit(context.store.scrub)
        return records.judge_again(connection, row.number, check)


def delete_kept_check(context: Context, request: api.KeptCheckRequest) -> Deleted:
    with context.store.write() as connection:
        _, row = records.row_named(connection, request, lock=True)
        connection.execute(kept_checks.delete().where(kept_checks.c.number == row.number))
        context.store.after_commit(context.store.scrub)
    return Deleted()


def announce_check(context: Context, request: api.KeptCheckRequest) -> Job:
    with context.store.write() as connection:
        collection, _ = records.row_named(connection, request, lock=True)
        return context.jobs.submit(api.ANNOUNCEMENT, request, collection_key=collection.key)


def run_announce(
    context: Context, request: api.KeptCheckRequest, job: RunningJob
) -> dict[str, Any]:
    """The summary is the event. It has paths, as a server does not know its own address."""
    with context.store.read() as connection:
        kept = records.summary_of(records.row_named(connection, request)[1])
    path = f"/v1/collections/{quote(request.collection, safe='')}/kept-checks/{kept.id}"
    return {
        "check": kept.id,
        **kept.model_dump(include={"deposit", "verdict", "coverage", "reasons"}),
        "page": f"/#/check?{urlencode(request.model_dump())}",
        "report": f"{path}/report.html",
    }


def _bare_reports(
    context: Context, request: BatchCheckRequest
) -> list[tuple[api.CheckReport, list[int]]]:
    """Each with the serials of its sources."""
    deposits, unreadable = read_deposits(request)
    # With the texts come the linked words of a match by meaning, which a report shows.
    checked = check_all(context, request.model_copy(update={"texts": True}), deposits, unreadable)
    deposits += (Document(id=one.id or "deposit", text="") for one in unreadable)
    return [
        (bare_report(request.collection, deposit, one.check), one.serials)
        for deposit, one in zip(deposits, checked, strict=True)
    ]


def _subject(number: int, check: DepositCheck, request: api.DismissalRequest) -> dict[str, Any]:
    """The columns that name a dismissal."""
    if request.source is None and request.match is None:
        raise BadInputError("name a source, or the number of a match", field="source")
    for source in (*check.sources, *check.batch):
        numbers = {None, *(one.number for one in source.matches)}
        if request.source in (None, source.document) and request.match in numbers:
            match = request.match or WHOLE_SOURCE
            return {"kept_check": number, "source": source.document, "match": match}
    field = "match" if request.match else "source"
    raise NotFoundError(f"the check has no such {field}", field=field)

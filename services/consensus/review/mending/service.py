"""Mend an edition's structure, and list what there is to mend."""

from pecia.services.consensus import reports
from pecia.services.consensus.review.mending.making import change_for
from pecia.services.consensus.review.paging import page_of
from pecia.services.consensus.stored import history, mends, records
from pecia.shared.context import Context
from pecia.shared.contracts import edition_mends as api
from pecia.shared.contracts.edition_review import EditionPageRequest, Mend
from pecia.shared.contracts.jobs import Deleted
from pecia.shared.store.database import insert_row
from pecia.shared.store.paging import page
from pecia.shared.store.tables.editions import edition_mends


def mend_edition(context: Context, request: api.MendEditionRequest) -> Mend:
    with context.store.write() as connection:
        row = records.edition_row(connection, request.edition, lock=True)
        records.check_build(row, request.build)
        book = records.publication(connection, row)
        change = change_for(request, book, records.as_built(connection, row).words)
        number = insert_row(connection, edition_mends, mends.as_row(change, row.number))
        history.note_action(connection, row, "mend", number)
        records.touch(connection, row)
        made = connection.execute(mends.mends_of(row).filter_by(id=number)).one()
    return mends.as_shown(made, book)


def list_mends(context: Context, request: EditionPageRequest) -> api.MendPage:
    with context.store.read() as connection:
        row = records.edition_row(connection, request.edition)
        book = records.publication(connection, row)
        rows, token = page(connection, mends.mends_of(row), [edition_mends.c.id], request)
    return api.MendPage(mends=[mends.as_shown(one, book) for one in rows], next_page_token=token)


def delete_mend(context: Context, request: api.MendRequest) -> Deleted:
    with context.store.write() as connection:
        row = records.edition_row(connection, request.edition, lock=True)
        history.take_back_mend(connection, row, request.mend)
        context.store.after_commit(context.store.scrub)
    return Deleted()


def list_structure_doubts(context: Context, request: EditionPageRequest) -> api.StructureDoubtPage:
    row, book = records.read_book(context, request.edition)
    doubts = reports.structure_doubts(book.edition)
    shown, token = page_of(doubts, request, row)
    return api.StructureDoubtPage(
        build=row.build, total=len(doubts), doubts=list(shown), next_page_token=token
    )


def list_notes(context: Context, request: EditionPageRequest) -> api.NotePage:
    row, book = records.read_book(context, request.edition)
    notes = [
        api.Note(id=one.id, number=number, word=max(one.after, 0), text=one.wording or one.text)
        for number, one in enumerate(book.notes, 1)
    ]
    shown, token = page_of(notes, request, row)
    return api.NotePage(notes=list(shown), next_page_token=token)


def list_pages(context: Context, request: EditionPageRequest) -> api.PageBreakPage:
    row, book = records.read_book(context, request.edition)
    rows = book.paged.pages.tolist() if book.paged else []
    scanned = {word: position + 1 for position, _, word in rows}
    pages = [
        api.PageBreak(word=word, label=book.pages.get(word), page=scanned.get(word))
        for word in sorted({*scanned, *book.pages})
    ]
    shown, token = page_of(pages, request, row)
    return api.PageBreakPage(pages=list(shown), next_page_token=token)

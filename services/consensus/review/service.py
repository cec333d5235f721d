"""What a reviewer reads of a stored edition, and the corrections that they make."""

from bisect import bisect_right
from typing import Any

import numpy as np
import sqlalchemy as sa

from pecia.services.consensus import reports
from pecia.services.consensus.anchoring.places import Place
from pecia.services.consensus.corrections import Change, corrected, taken_together
from pecia.services.consensus.edition import Edition
from pecia.services.consensus.requests import witness_named
from pecia.services.consensus.review.paging import offset_of, page_of
from pecia.services.consensus.stored import history, records
from pecia.services.consensus.text.typography import set_in_place
from pecia.shared.context import Context
from pecia.shared.contracts import edition_review as api
from pecia.shared.contracts.jobs import Deleted
from pecia.shared.contracts.stored_editions import EditionRequest
from pecia.shared.errors import BadInputError, NotFoundError
from pecia.shared.store.database import insert_row
from pecia.shared.store.paging import PageTokens, page, page_size
from pecia.shared.store.schema import now
from pecia.shared.store.tables.editions import edition_corrections
from pecia.shared.writers.xml_text import xml_text

_CORRECTION = edition_corrections.c


def list_blocks(context: Context, request: api.ListBlocksRequest) -> api.BlockPage:
    row, book = records.read_book(context, request.edition)
    spans = book.edition.spans()
    first = bisect_right([end for _, end in spans], request.word)
    shown, token = page_of(spans[first:], request, row)
    return api.BlockPage(build=row.build, blocks=reports.blocks(book, shown), next_page_token=token)


def list_doubts(context: Context, request: api.ListDoubtsRequest) -> api.DoubtPage:
    """Pages follow the order before correction, so correcting one page skips none of the next."""
    with context.store.read() as connection:
        row = records.edition_row(connection, request.edition)
        order = reports.doubtful(records.as_built(connection, row), request.below)
        edition = records.as_corrected(connection, row)
    places = np.flatnonzero(edition.confidences[order] < request.below)
    tokens, size = PageTokens(request, 2), page_size(request)
    left = places[places >= offset_of(tokens, row)]
    return api.DoubtPage(
        build=row.build,
        total=len(places),
        doubts=[reports.doubt(edition, word) for word in order[left[:size]].tolist()],
        next_page_token=tokens.after([row.build, left[size]]) if len(left) > size else "",
    )


def get_word(context: Context, request: api.WordRequest) -> api.WordDetail:
    with context.store.read() as connection:
        row = records.edition_row(connection, request.edition)
        records.check_words(row, request.word + 1)
        edition = records.as_corrected(connection, row)
        over = _overlapping(row, request.word, request.word + 1)
        correction = connection.scalar(sa.select(_CORRECTION.id).where(over))
    return api.WordDetail(
        build=row.build, word=reports.doubt(edition, request.word), correction=correction
    )


def list_omissions(context: Context, request: api.ListOmissionsRequest) -> api.OmissionPage:
    row, book = records.read_book(context, request.edition)
    name = witness_named([one.name for one in book.edition.sources], request.witness, "witness")
    found = [
        one
        for one in reports.omitted(book)
        if name in (None, one.witness) and request.kind in (None, one.kind)
    ]
    shown, token = page_of(found, request, row)
    return api.OmissionPage(omissions=list(shown), next_page_token=token)


def correct_edition(context: Context, request: api.CorrectEditionRequest) -> api.Correction:
    first, end = request.word, request.word + request.words
    with context.store.write() as connection:
        row = records.edition_row(connection, request.edition, lock=True)
        records.check_build(row, request.build)
        records.check_words(row, end)
        built, edition = records.as_built(connection, row), records.as_corrected(connection, row)
        witness = witness_named([one.name for one in built.sources], request.witness, "witness")
        text = request.text
        if witness:
            first, end = taken_together(built, first)[0], taken_together(built, end - 1)[1]
            text = _reading(built, witness, first, end)
        if text is not None:
            text = set_in_place(built.words, first, end, " ".join(xml_text(text).split()))
            edition = corrected(edition, [Change(Place(first, end), text)])
        # A correction that this one touches is taken in whole, with its other words as they read.
        first, end, replaced = _widened(connection, row, first, end)
        values = {
            "edition": row.number,
            "word": first,
            "words": end - first,
            "was": "".join(built.words[first:end]).strip(),
            "text": " ".join("".join(edition.words[first:end]).split()),
            "witness": witness,
            "created": now(),
        }
        number = insert_row(connection, edition_corrections, values)
        earlier = edition_corrections.update().where(_CORRECTION.id.in_(replaced))
        connection.execute(earlier.values(replaced_by=number))
        history.note_action(connection, row, "correction", number)
        records.touch(connection, row)
    return api.Correction.model_validate(values | {"id": number}, extra="ignore")


def list_corrections(context: Context, request: api.EditionPageRequest) -> api.CorrectionPage:
    with context.store.read() as connection:
        row = records.edition_row(connection, request.edition)
        rows, token = page(connection, records.corrections_of(row), [_CORRECTION.id], request)
    found = [api.Correction.model_validate(one, from_attributes=True) for one in rows]
    return api.CorrectionPage(corrections=found, next_page_token=token)


def delete_correction(context: Context, request: api.CorrectionRequest) -> Deleted:
    with context.store.write() as connection:
        row = records.edition_row(connection, request.edition, lock=True)
        history.take_back(connection, row, request.correction)
        context.store.after_commit(context.store.scrub)
    return Deleted()


def undo_edition(context: Context, request: EditionRequest) -> api.Undone:
    with context.store.write() as connection:
        row = records.edition_row(connection, request.edition, lock=True)
        context.store.after_commit(context.store.scrub)
        return history.undo_last(connection, row)


def list_figures(context: Context, request: api.EditionPageRequest) -> api.FigurePage:
    row, book = records.read_book(context, request.edition)
    shown, token = page_of(book.figures + book.unplaced_figures, request, row)
    return api.FigurePage(figures=list(shown), next_page_token=token)


def describe_figure(context: Context, request: api.DescribeFigureRequest) -> api.Figure:
    changes = request.model_dump(include={"caption", "description"}, exclude_none=True)
    with context.store.write() as connection:
        row = records.edition_row(connection, request.edition, lock=True)
        book = records.publication(connection, row)
        figures = {one.id: one for one in book.figures + book.unplaced_figures}
        if request.figure not in figures:
            raise NotFoundError(f"there is no figure {request.figure!r}", field="figure")
        figure = figures[request.figure].model_copy(
            update={field: text.strip() for field, text in changes.items()}
        )
        fields = {"caption", "description"}
        before = figures[figure.id].model_dump(include=fields)
        history.note_action(
            connection, row, "figure", figure.id, before if figure.id in book.descriptions else None
        )
        # Emptying both is how one gives up a description that has lost its figure.
        is_given_up = figure.unplaced and not figure.caption and not figure.description
        wording = None if is_given_up else figure.model_dump(include=fields)
        history.set_description(connection, row, figure.id, wording)
    return figure


def _overlapping(row: Any, first: int, end: int) -> sa.ColumnElement[bool]:
    return sa.and_(
        _CORRECTION.edition == row.number,
        _CORRECTION.replaced_by.is_(None),
        _CORRECTION.word < end,
        _CORRECTION.word + _CORRECTION.words > first,
    )


def _widened(
    connection: sa.Connection, row: Any, first: int, end: int
) -> tuple[int, int, list[int]]:
    """Words `first:end` with all of every correction that shares a word, and those corrections."""
    while True:
        over = sa.select(edition_corrections).where(_overlapping(row, first, end))
        touched = connection.execute(over).all()
        wide = (
            min([first, *(one.word for one in touched)]),
            max([end, *(one.word + one.words for one in touched)]),
        )
        if wide == (first, end):
            return first, end, [one.id for one in touched]
        first, end = wide


def _reading(edition: Edition, witness: str, first: int, end: int) -> str:
    reading = next(one for one in edition.sources if one.name == witness).reading(first, end)
    if reading is None:
        raise BadInputError(f"{witness} lacks this passage", field="witness")
    return reading

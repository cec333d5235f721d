"""What a reviewer reads of a stored edition, and the corrections that they make."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
import sqlalchemy as sa

from pecia.services.consensus import reports
from pecia.services.consensus.edition import Edition
from pecia.services.consensus.requests import witness_named
from pecia.services.consensus.stored import records
from pecia.services.consensus.text.typography import set_in_place
from pecia.shared.context import Context
from pecia.shared.contracts import edition_review as api
from pecia.shared.contracts.jobs import Deleted
from pecia.shared.contracts.paging import PageRequest
from pecia.shared.contracts.stored_editions import EditionRequest
from pecia.shared.errors import BadInputError, ConflictError, NotFoundError
from pecia.shared.store.database import insert_row
from pecia.shared.store.paging import PageTokens, page, page_size
from pecia.shared.store.schema import now
from pecia.shared.store.tables.editions import edition_corrections, edition_figures
from pecia.shared.writers.collation import xml_text

Item = TypeVar("Item")

_CORRECTION = edition_corrections.c


def list_blocks(context: Context, request: api.ListBlocksRequest) -> api.BlockPage:
    row, edition = _corrected(context, request)
    spans = edition.spans()
    first = bisect_right([end for _, end in spans], request.word)
    shown, token = _page_of(spans[first:], request, row)
    return api.BlockPage(
        build=row.build, blocks=reports.blocks(edition, shown), next_page_token=token
    )


def list_doubts(context: Context, request: api.ListDoubtsRequest) -> api.DoubtPage:
    """Pages follow the order before correction, so correcting one page skips none of the next."""
    with context.store.read() as connection:
        row = records.edition_row(connection, request.edition)
        order = reports.doubtful(records.as_built(connection, row), request.below)
        edition = records.as_corrected(connection, row)
    places = np.flatnonzero(edition.confidences[order] < request.below)
    tokens, size = PageTokens(request, 2), page_size(request)
    left = places[places >= _offset(tokens, row)]
    return api.DoubtPage(
        build=row.build,
        total=len(places),
        doubts=[reports.doubt(edition, word) for word in order[left[:size]].tolist()],
        next_page_token=tokens.after([row.build, left[size]]) if len(left) > size else "",
    )


def get_word(context: Context, request: api.WordRequest) -> api.WordDetail:
    with context.store.read() as connection:
        row = records.edition_row(connection, request.edition)
        _check_words(row, request.word + 1)
        edition = records.as_corrected(connection, row)
        over = _overlapping(row, request.word, request.word + 1)
        correction = connection.scalar(sa.select(_CORRECTION.id).where(over))
    return api.WordDetail(
        build=row.build, word=reports.doubt(edition, request.word), correction=correction
    )


def list_omissions(context: Context, request: api.ListOmissionsRequest) -> api.OmissionPage:
    row, edition = _corrected(context, request)
    name = witness_named([source.name for source in edition.sources], request.witness, "witness")
    found = [
        one
        for one in reports.omitted(edition)
        if name in (None, one.witness) and request.kind in (None, one.kind)
    ]
    shown, token = _page_of(found, request, row)
    return api.OmissionPage(omissions=list(shown), next_page_token=token)


def correct_edition(context: Context, request: api.CorrectEditionRequest) -> api.Correction:
    first, end = request.word, request.word + request.words
    with context.store.write() as connection:
        row = records.edition_row(connection, request.edition, lock=True)
        if request.build not in (None, row.build):
            raise ConflictError("the edition has been rebuilt since. Read it again", field="build")
        _check_words(row, end)
        edition = records.as_corrected(connection, row)
        # A correction that this one touches is taken in whole, as it may have joined its words.
        over = _overlapping(row, first, end)
        touched = sa.select(_CORRECTION.word, _CORRECTION.words).where(over)
        edges = [(word, word + count) for word, count in connection.execute(touched)]
        wide = min([first, *(a for a, _ in edges)]), max([end, *(b for _, b in edges)])
        built = records.as_built(connection, row)
        witness, text = _chosen_reading(edition, request, *wide)
        values = {
            "edition": row.number,
            "word": wide[0],
            "words": wide[1] - wide[0],
            "was": "".join(built.words[wide[0] : wide[1]]).strip(),
            "text": set_in_place(built.words, *wide, " ".join(xml_text(text).split())),
            "witness": witness,
            "created": now(),
        }
        connection.execute(edition_corrections.delete().where(over))
        new = _CORRECTION.id == insert_row(connection, edition_corrections, values)
        made = connection.execute(sa.select(edition_corrections).where(new)).one()
        records.touch(connection, row)
    return api.Correction.model_validate(made, from_attributes=True)


def list_corrections(context: Context, request: api.EditionPageRequest) -> api.CorrectionPage:
    with context.store.read() as connection:
        row = records.edition_row(connection, request.edition)
        query = sa.select(edition_corrections).where(_CORRECTION.edition == row.number)
        rows, token = page(connection, query, [_CORRECTION.id], request)
    found = [api.Correction.model_validate(one, from_attributes=True) for one in rows]
    return api.CorrectionPage(corrections=found, next_page_token=token)


def delete_correction(context: Context, request: api.CorrectionRequest) -> Deleted:
    with context.store.write() as connection:
        row = records.edition_row(connection, request.edition, lock=True)
        this = (_CORRECTION.edition == row.number) & (_CORRECTION.id == request.correction)
        if not connection.execute(edition_corrections.delete().where(this)).rowcount:
            raise NotFoundError(f"there is no correction {request.correction}", field="correction")
        records.touch(connection, row)
    return Deleted()


def list_figures(context: Context, request: api.EditionPageRequest) -> api.FigurePage:
    with context.store.read() as connection:
        row = records.edition_row(connection, request.edition)
        shown, token = _page_of(records.publication(connection, row).figures, request, row)
    return api.FigurePage(figures=list(shown), next_page_token=token)


def describe_figure(context: Context, request: api.DescribeFigureRequest) -> api.Figure:
    changes = request.model_dump(include={"caption", "description"}, exclude_none=True)
    with context.store.write() as connection:
        row = records.edition_row(connection, request.edition, lock=True)
        figures = {one.id: one for one in records.publication(connection, row).figures}
        if request.figure not in figures:
            raise NotFoundError(f"there is no figure {request.figure!r}", field="figure")
        figure = figures[request.figure].model_copy(
            update={field: text.strip() for field, text in changes.items()}
        )
        key = {"edition": row.number, "figure": figure.id}
        connection.execute(edition_figures.delete().filter_by(**key))
        wording = figure.model_dump(include={"caption", "description"})
        connection.execute(edition_figures.insert(), key | wording)
        records.touch(connection, row)
    return figure


def _corrected(context: Context, request: EditionRequest) -> tuple[Any, Edition]:
    with context.store.read() as connection:
        row = records.edition_row(connection, request.edition)
        return row, records.as_corrected(connection, row)


def _offset(tokens: PageTokens, row: Any) -> int:
    build, offset = tokens.last() or (row.build, 0)
    if build != row.build:
        raise ConflictError("the edition has been rebuilt since. Start again", field="page_token")
    return max(offset, 0)


def _page_of(items: Sequence[Item], request: PageRequest, row: Any) -> tuple[Sequence[Item], str]:
    tokens = PageTokens(request, 2)
    first = _offset(tokens, row)
    end = first + page_size(request)
    return items[first:end], tokens.after([row.build, end]) if end < len(items) else ""


def _check_words(row: Any, end: int) -> None:
    if end > row.words:
        raise BadInputError(f"the edition's words are numbered 0 to {row.words - 1}", field="word")


def _overlapping(row: Any, first: int, end: int) -> sa.ColumnElement[bool]:
    return sa.and_(
        _CORRECTION.edition == row.number,
        _CORRECTION.word < end,
        _CORRECTION.word + _CORRECTION.words > first,
    )


def _chosen_reading(
    edition: Edition, request: api.CorrectEditionRequest, first: int, end: int
) -> tuple[str | None, str]:
    """The witness, if one was chosen, and the text for words `first:end`."""
    sources = {source.name: source for source in edition.sources}
    if name := witness_named(list(sources), request.witness, "witness"):
        reading = sources[name].reading(first, end)
        if reading is None:
            raise BadInputError(f"{name} lacks this passage", field="witness")
        return name, reading
    if request.text is None:
        return None, "".join(edition.words[first:end])
    return None, " ".join(["".join(edition.words[first : request.word]), request.text])

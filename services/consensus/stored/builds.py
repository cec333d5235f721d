"""The job that builds a stored edition, for the first time or again."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from rapidfuzz import fuzz, process

from pecia.services.consensus.building import build
from pecia.services.consensus.edition import Edition
from pecia.services.consensus.packing import pack_text
from pecia.services.consensus.publication import publish
from pecia.services.consensus.requests import find_witness, witness_named
from pecia.services.consensus.stored import images, records
from pecia.services.consensus.stored.copies import chosen_copies
from pecia.services.consensus.stored.history import rename_figure
from pecia.services.consensus.stored.mends import changes_of
from pecia.services.consensus.stored.places import carry_decisions
from pecia.services.consensus.stored.records import Copy
from pecia.shared.caller import caller
from pecia.shared.context import Context
from pecia.shared.contracts.editions import EditionOptions
from pecia.shared.contracts.stored_editions import (
    CreateEditionRequest,
    RebuildEditionRequest,
    WitnessChoice,
)
from pecia.shared.errors import ConflictError
from pecia.shared.jobs.running import RunningJob
from pecia.shared.progress import report
from pecia.shared.readers.page_images import images_of, packed
from pecia.shared.readers.witnesses import named_apart
from pecia.shared.store.database import insert_row
from pecia.shared.store.schema import now
from pecia.shared.store.tables.editions import (
    edition_figures,
    edition_texts,
    edition_witnesses,
    editions,
)

NAMING_OPTIONS = ("prefer", "pages_from", "notes_from")
# Two readings of one caption are at least this alike, in per cent.
_SAME_CAPTION = 80


def build_first(
    context: Context, name: str, request: CreateEditionRequest, job: RunningJob
) -> None:
    copies = _named_apart(chosen_copies(context, request, keeper=job))
    options = request.model_dump(include=set(EditionOptions.model_fields))
    for field in NAMING_OPTIONS:
        options[field] = witness_named(_names(copies), options[field], field)
    edition, text, witnesses = _built(copies, options)
    scanned = _scanned(request, copies)
    with job.write() as connection:
        row = _described(edition, options, job) | {
            "id": name,
            "collection": job.collection_key,
            "owner": caller().key,
        }
        row |= {"build": 1, "created": now(), "changed": now()}
        number = insert_row(connection, editions, row)
        _insert_build(connection, number, text, witnesses)
        images.put_images(connection, number, scanned)


def build_again(context: Context, request: RebuildEditionRequest, job: RunningJob) -> None:
    with context.store.read() as connection:
        row = records.edition_row(connection, request.edition)
        kept = records.read_copies(connection, row)
    gone = {witness_named(_names(kept), name, "remove") for name in request.remove}
    added = chosen_copies(context, request, _names(kept), job)
    kept = [copy for copy in kept if copy.document.id not in gone]
    copies = kept + _new(added, kept)
    changed = {"method": request.method or row.options["method"]}
    changed["prefer"] = witness_named(_names(copies), request.prefer, "prefer")
    if request.prefer is None:
        changed["prefer"] = find_witness(_names(copies), row.options["prefer"])
    edition, text, witnesses = _built(copies, changed)
    scanned = _scanned(request, copies)
    with job.write() as connection:
        row = records.edition_row(connection, request.edition, lock=True)
        before, options = records.publication(connection, row), row.options | changed
        # Descriptions belong to one witness's figures, which a new witness must not displace.
        if before.annotated and len(before.descriptions) > len(before.unplaced_figures):
            options["notes_from"] = before.annotated.name
        # So do page numbers that have been mended.
        mended = {one.witness for one in changes_of(connection, row)}
        if before.paged and before.paged.name in mended:
            options["pages_from"] = before.paged.name
        _carry_descriptions(connection, row, edition, options)
        carry_decisions(
            connection, row.number, records.as_built(connection, row).words, edition.words
        )
        for table in (edition_texts, edition_witnesses):
            connection.execute(table.delete().where(table.c.edition == row.number))
        records.touch(connection, row, build=row.build + 1, **_described(edition, options, job))
        _insert_build(connection, row.number, text, witnesses)
        images.drop_images(connection, row.number, list(filter(None, gone)))
        images.put_images(connection, row.number, scanned)


def _scanned(request: WitnessChoice, copies: Sequence[Copy]) -> list[dict[str, Any]]:
    """The rows for the page images among the files of a request."""
    rows = []
    for copy in copies if request.files else ():
        pages = images_of(request.files, copy.document)
        rows += images.image_rows(copy, ((at, packed(image)) for at, image in pages))
    return rows


def _names(copies: Sequence[Copy]) -> list[str]:
    return [copy.document.id for copy in copies]


def _named_apart(copies: Sequence[Copy]) -> list[Copy]:
    renamed = named_apart([copy.document for copy in copies])
    return [copy._replace(document=one) for copy, one in zip(copies, renamed, strict=True)]


def _new(added: Sequence[Copy], kept: Sequence[Copy]) -> list[Copy]:
    """Without those that the edition has already."""
    texts = {copy.document.id: copy.document.text for copy in kept}
    for document, *_ in added:
        if texts.get(document.id, document.text) != document.text:
            raise ConflictError(
                f"The edition has another witness named {document.id!r}. Rename the new one, "
                "or remove the old one in the same request."
            )
    return _named_apart([copy for copy in added if copy.document.id not in texts])


def _built(
    copies: Sequence[Copy], options: dict[str, Any]
) -> tuple[Edition, bytes, list[dict[str, Any]]]:
    edition = build([copy.document for copy in copies], options["method"], options["prefer"])
    report("Storing the edition")
    return edition, pack_text(edition), records.witness_rows(edition, copies)


def _described(edition: Edition, options: dict[str, Any], job: RunningJob) -> dict[str, Any]:
    title = publish(edition, EditionOptions.model_construct(**options)).title
    return {"job": job.id, "options": options, "title": title, "words": len(edition.words)}


def _insert_build(
    connection: sa.Connection, number: int, text: bytes, witnesses: list[dict[str, Any]]
) -> None:
    connection.execute(edition_texts.insert(), {"edition": number, "text": text})
    try:
        connection.execute(edition_witnesses.insert().values(edition=number), witnesses)
    except sa.exc.IntegrityError:
        raise ConflictError("A witness was deleted or replaced meanwhile. Try again.") from None


def _carry_descriptions(
    connection: sa.Connection, row: Any, edition: Edition, options: dict[str, Any]
) -> None:
    """A figure's id follows from its caption, which another build may read a little otherwise."""
    old = publish(records.as_built(connection, row), records.options_of(row))
    new = publish(edition, EditionOptions.model_construct(**options))
    of_edition = edition_figures.c.edition == row.number
    described = set(connection.scalars(sa.select(edition_figures.c.figure).where(of_edition)))
    lost = described - {one.id for one in new.figures}
    taken = described | {one.id for one in old.figures}
    for figure in (one for one in old.figures if one.id in lost):
        free = {one.id: one.caption for one in new.figures if one.id not in taken}
        if found := process.extractOne(
            figure.caption, free, scorer=fuzz.ratio, score_cutoff=_SAME_CAPTION
        ):
            rename_figure(connection, row, figure.id, found[2])
            taken.add(found[2])

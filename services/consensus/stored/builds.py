"""The job that builds a stored edition, for the first time or again."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from pecia.services.consensus.building import build
from pecia.services.consensus.corrections import Change, carried
from pecia.services.consensus.edition import Edition
from pecia.services.consensus.packing import pack_text
from pecia.services.consensus.publication import publish
from pecia.services.consensus.requests import find_witness, witness_named
from pecia.services.consensus.stored import records
from pecia.services.consensus.stored.copies import chosen_copies
from pecia.services.consensus.stored.records import Copy
from pecia.shared.caller import caller
from pecia.shared.context import Context
from pecia.shared.contracts.editions import EditionOptions
from pecia.shared.contracts.stored_editions import CreateEditionRequest, RebuildEditionRequest
from pecia.shared.errors import ConflictError
from pecia.shared.jobs.running import RunningJob
from pecia.shared.progress import report
from pecia.shared.readers.witnesses import named_apart
from pecia.shared.store.database import insert_row
from pecia.shared.store.schema import now
from pecia.shared.store.tables.editions import (
    edition_corrections,
    edition_figures,
    edition_texts,
    edition_witnesses,
    editions,
)

NAMING_OPTIONS = ("prefer", "pages_from", "notes_from")
# A correction without a place keeps this many words on either side, by which it finds one again.
_CONTEXT_WORDS = 40


def build_first(
    context: Context, name: str, request: CreateEditionRequest, job: RunningJob
) -> None:
    copies = _named_apart(chosen_copies(context, request))
    options = request.model_dump(include=set(EditionOptions.model_fields))
    for field in NAMING_OPTIONS:
        options[field] = witness_named(_names(copies), options[field], field)
    edition, text, witnesses = _built(copies, options)
    with job.write() as connection:
        row = _described(edition, options, job) | {
            "id": name,
            "collection": job.collection_key,
            "owner": caller().key,
        }
        row |= {"build": 1, "created": now(), "changed": now()}
        number = insert_row(connection, editions, row)
        _insert_build(connection, number, text, witnesses)


def build_again(context: Context, request: RebuildEditionRequest, job: RunningJob) -> None:
    with context.store.read() as connection:
        row = records.edition_row(connection, request.edition)
        kept = records.read_copies(connection, row)
    gone = {witness_named(_names(kept), name, "remove") for name in request.remove}
    added = chosen_copies(context, request, _names(kept))
    kept = [copy for copy in kept if copy.document.id not in gone]
    copies = kept + _new(added, kept)
    changed = {"method": request.method or row.options["method"]}
    changed["prefer"] = witness_named(_names(copies), request.prefer, "prefer")
    if request.prefer is None:
        changed["prefer"] = find_witness(_names(copies), row.options["prefer"])
    edition, text, witnesses = _built(copies, changed)
    with job.write() as connection:
        row = records.edition_row(connection, request.edition, lock=True)
        before, options = records.as_built(connection, row), row.options | changed
        # Descriptions belong to one witness's figures, which a new witness must not displace.
        described = sa.select(edition_figures).where(edition_figures.c.edition == row.number)
        annotated = publish(before, records.options_of(row)).annotated
        if annotated and connection.execute(described).first():
            options["notes_from"] = annotated.name
        _carry_corrections(connection, row.number, before.words, edition.words)
        for table in (edition_texts, edition_witnesses):
            connection.execute(table.delete().where(table.c.edition == row.number))
        records.touch(connection, row, build=row.build + 1, **_described(edition, options, job))
        _insert_build(connection, row.number, text, witnesses)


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


def _carry_corrections(
    connection: sa.Connection, number: int, old: Sequence[str], new: Sequence[str]
) -> None:
    """Where two come to overlap, the later has the place and the earlier waits for one."""
    fields = edition_corrections.c
    query = sa.select(edition_corrections).where(fields.edition == number)
    rows = connection.execute(query.order_by(fields.id.desc())).all()
    placed = {
        row.id: Change(row.word, row.word + row.words, row.text) for row in rows if not row.context
    }
    moved = dict(zip(placed, carried(old, [*placed.values()], new) if placed else [], strict=True))
    taken: set[int] = set()
    for row in rows:
        if row.context:
            before, inside, after = row.context
            waiting = Change(len(before), len(before) + len(inside), row.text)
            [change] = carried([*before, *inside, *after], [waiting], new)
        else:
            change = moved[row.id]
        values: dict[str, Any]
        if change and taken.isdisjoint(range(change.first, change.end)):
            taken.update(range(change.first, change.end))
            values = {"word": change.first, "words": change.end - change.first, "text": change.text}
            values["context"] = None
        else:
            values = {"word": None, "context": row.context or _context(old, placed[row.id])}
        connection.execute(edition_corrections.update().where(fields.id == row.id).values(values))


def _context(words: Sequence[str], change: Change) -> list[Sequence[str]]:
    first, end, _ = change
    return [
        words[max(first - _CONTEXT_WORDS, 0) : first],
        words[first:end],
        words[end : end + _CONTEXT_WORDS],
    ]

"""Make, read, change, download and delete stored editions."""

import uuid
from dataclasses import replace
from functools import partial
from typing import Any

import sqlalchemy as sa

from pecia.services.consensus import reports
from pecia.services.consensus.mending.additions import with_additions
from pecia.services.consensus.output.files import as_file
from pecia.services.consensus.output.pictures import with_pictures
from pecia.services.consensus.requests import witness_named
from pecia.services.consensus.scoring import score
from pecia.services.consensus.stored import images, mends, records
from pecia.services.consensus.stored.builds import NAMING_OPTIONS, build_again, build_first
from pecia.services.consensus.stored.copies import chosen_copies, copies_found, read_parts
from pecia.services.consensus.stored.history import note_action
from pecia.shared.context import Context
from pecia.shared.contracts import stored_editions as api
from pecia.shared.contracts.collections import Dependent
from pecia.shared.contracts.editions import Presentation
from pecia.shared.contracts.jobs import Deleted, Job
from pecia.shared.contracts.operation import File
from pecia.shared.errors import BadInputError
from pecia.shared.jobs.running import RunningJob
from pecia.shared.store.collections import collection_named
from pecia.shared.store.dependents import decisions_in, require_force
from pecia.shared.store.documents import document_row
from pecia.shared.store.paging import page
from pecia.shared.store.tables.editions import editions


def create_edition(context: Context, request: api.CreateEditionRequest) -> Job:
    if not request.chooses_any:
        raise BadInputError(
            "There are no witnesses. Give texts, documents or files, or else a collection with "
            "ids, copies_of, a family or a cluster."
        )
    with context.store.write() as connection:
        work = api.EditionWork(edition=uuid.uuid4().hex, first=request)
        return _submit(context, work, _collection_key(connection, request))


def rebuild_edition(context: Context, request: api.RebuildEditionRequest) -> Job:
    with context.store.write() as connection:
        row = records.edition_row(connection, request.edition)
        if row.collection and request.collection not in (None, row.collection_name):
            raise BadInputError(
                f"this edition takes stored witnesses only from {row.collection_name!r}",
                field="collection",
            )
        request = request.model_copy(
            update={"collection": request.collection or row.collection_name}
        )
        _collection_key(connection, request)
        return _submit(context, api.EditionWork(edition=row.id, again=request), row.collection)


def run_edition(context: Context, work: api.EditionWork, job: RunningJob) -> dict[str, Any]:
    with context.store.lock(f"edition {work.edition}", once=work.first is not None):
        with context.store.read() as connection:
            done = connection.scalar(sa.select(editions.c.job).where(editions.c.id == work.edition))
        if work.first and done is None:
            build_first(context, work.edition, work.first, job)
        elif work.again and done != job.id:
            build_again(context, work.again, job)
    made = get_edition(context, api.EditionRequest(edition=work.edition))
    return {
        "build": made.build,
        "words": made.words,
        "doubts": made.summary.doubts,
        "witnesses": len(made.summary.witnesses),
        "rejected": len(made.summary.rejected),
    }


def list_editions(context: Context, request: api.ListEditionsRequest) -> api.EditionPage:
    query = records.edition_rows()
    with context.store.read() as connection:
        if request.collection is not None:
            key = collection_named(connection, request.collection).key
            query = query.where(editions.c.collection == key)
        rows, token = page(connection, query, [-editions.c.number], request)
    entries = [api.EditionEntry(**_entry(row)) for row in rows]
    return api.EditionPage(editions=entries, next_page_token=token)


def get_edition(context: Context, request: api.EditionRequest) -> api.StoredEdition:
    with context.store.read() as connection:
        row = records.edition_row(connection, request.edition)
        book = records.publication(connection, row)
        corrections, mended = (
            len(connection.execute(query).all())
            for query in (records.corrections_of(row), mends.mends_of(row))
        )
        unplaced = records.unplaced_in(connection, row, book)
        with_images = {name for name, _ in records.pages_with_images(connection, row)}
    return api.StoredEdition(
        **_entry(row),
        options=records.options_of(row),
        corrections=corrections,
        mends=mended,
        with_images=sorted(with_images),
        unplaced=unplaced,
        summary=reports.summary(book),
    )


def update_edition(context: Context, request: api.UpdateEditionRequest) -> api.StoredEdition:
    changes = request.model_dump(include=set(Presentation.model_fields), exclude_none=True)
    with context.store.write() as connection:
        row = records.edition_row(connection, request.edition, lock=True)
        edition = records.as_built(connection, row)
        names = [source.name for source in edition.sources]
        for field in changes.keys() & NAMING_OPTIONS:
            changes[field] = witness_named(names, changes[field], field)
        new = {field: value or None for field, value in changes.items()}
        if before := {one: row.options.get(one) for one in new if new[one] != row.options.get(one)}:
            note_action(connection, row, "details", "", before)
        records.set_options(connection, row, new)
    return get_edition(context, request)


def delete_edition(context: Context, request: api.DeleteEditionRequest) -> Deleted:
    with context.store.write() as connection:
        row = records.edition_row(connection, request.edition, lock=True)
        if not request.force and (decisions := decisions_in(connection, row.number)):
            facts = {"id": row.id, "title": row.title, "decisions": decisions}
            require_force([Dependent(kind="edition", effect="deleted", **facts)])
        connection.execute(editions.delete().where(editions.c.number == row.number))
        context.store.after_commit(context.store.scrub)
    return Deleted()


def download_edition(context: Context, request: api.DownloadEditionRequest) -> File:
    with context.store.read() as connection:
        row = records.edition_row(connection, request.edition)
        book = records.publication(connection, row)
        book = replace(book, certificate=records.certificate_of(row, book))
        book = with_pictures(book, partial(images.page_image, connection, row.number))
    return as_file(with_additions(book), request.format, row.changed, row.id)


def score_copies(context: Context, request: api.ScoreCopiesRequest) -> api.CopyScores:
    with context.store.read() as connection:
        row = records.edition_row(connection, request.edition)
        edition = records.as_built(connection, row)
    request = request.model_copy(update={"collection": request.collection or row.collection_name})
    if request.chooses_any or request.collection is None:
        with context.store.read() as connection:
            _collection_key(connection, request)
        copies = chosen_copies(context, request)
    else:
        found = copies_found(context, request.collection, edition.text)
        copies = read_parts(context, request.collection, found[: request.max_copies])
    documents = [copy.document for copy in copies]
    return api.CopyScores(scores=score(edition, row.options["method"], documents))


def _collection_key(connection: sa.Connection, choice: api.WitnessChoice) -> int | None:
    """Refuse at once a request that names what is not there."""
    if choice.collection is None:
        if choice.chooses_stored:
            raise BadInputError("give the one that holds the stored witnesses", field="collection")
        return None
    collection = collection_named(connection, choice.collection)
    for name in choice.ids:
        document_row(connection, collection, name, "ids")
    if choice.copies_of is not None:
        document_row(connection, collection, choice.copies_of, "copies_of")
    return collection.key


def _submit(context: Context, work: api.EditionWork, key: int | None) -> Job:
    summary = {"edition": work.edition, "download": f"/v1/editions/{work.edition}/download"}
    return context.jobs.submit(api.EDITION_JOB, work, collection_key=key, summary=summary)


def _entry(row: Any) -> dict[str, Any]:
    fields = ("id", "title", "created", "changed", "build", "words")
    return {field: getattr(row, field) for field in fields} | {"collection": row.collection_name}

"""Read and write an edition's rows."""

import threading
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import sqlalchemy as sa

from pecia.services.consensus.certification import digest_of
from pecia.services.consensus.corrections import Change, corrected
from pecia.services.consensus.edition import Edition
from pecia.services.consensus.mending.mends import mended
from pecia.services.consensus.packing import pack_source, unpack_source, unpack_text
from pecia.services.consensus.publication import Publication, publish
from pecia.services.consensus.stored.mends import as_shown, changes_of, mends_of
from pecia.services.consensus.stored.places import place_of, rank_of
from pecia.shared.context import Context
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.edition_certificates import Certificate
from pecia.shared.contracts.editions import EditionOptions
from pecia.shared.errors import BadInputError, ConflictError, NotFoundError
from pecia.shared.store.access import visible_editions
from pecia.shared.store.schema import now
from pecia.shared.store.tables.documents import collections
from pecia.shared.store.tables.editions import (
    edition_corrections,
    edition_figures,
    edition_images,
    edition_texts,
    edition_witnesses,
    editions,
)

# A reviewer asks many small things of one book, and unpacking it takes a moment.
_KEPT_UNPACKED = 4
_unpacked: dict[tuple[object, ...], Edition] = {}
_unpacking = threading.Lock()


class Copy(NamedTuple):
    """A witness, and the stored document that it is or is a part of."""

    document: Document
    collection: int | None = None
    serial: int | None = None


def edition_rows() -> sa.Select[Any]:
    query = sa.select(editions, collections.c.name.label("collection_name")).outerjoin(collections)
    return query.where(visible_editions())


def edition_row(connection: sa.Connection, edition: str, *, lock: bool = False) -> Any:
    """`lock`, in a write, keeps other reviewers and a new build out until that ends."""
    query = edition_rows().where(editions.c.id == edition)
    row = connection.execute(query.with_for_update(of=editions) if lock else query).first()
    if row is None:
        raise NotFoundError(
            f"there is no edition {edition!r}. A new one appears when its job has succeeded",
            field="edition",
        )
    return row


def check_build(row: Any, build: int | None) -> None:
    if build not in (None, row.build):
        raise ConflictError("the edition has been rebuilt since. Read it again", field="build")


def check_words(row: Any, end: int) -> None:
    if end > row.words:
        raise BadInputError(f"the edition's words are numbered 0 to {row.words - 1}", field="word")


def touch(connection: sa.Connection, row: Any, **values: Any) -> None:
    change = editions.update().where(editions.c.number == row.number)
    connection.execute(change.values(changed=now(), **values))


def options_of(row: Any) -> EditionOptions:
    return EditionOptions.model_construct(**row.options)


def set_options(connection: sa.Connection, row: Any, changes: dict[str, Any]) -> None:
    options = row.options | changes
    title = publish(as_built(connection, row), EditionOptions.model_construct(**options)).title
    touch(connection, row, options=options, title=title)


def as_built(connection: sa.Connection, row: Any) -> Edition:
    """The present build, without corrections."""
    used = (
        sa.select(edition_witnesses.c.place)
        .where(edition_witnesses.c.edition == row.number, edition_witnesses.c.source.is_not(None))
        .order_by(edition_witnesses.c.place)
    )
    key = (row.id, row.job, *connection.scalars(used))
    with _unpacking:
        edition = _unpacked.pop(key, None)
    if edition is None:
        sources = connection.scalars(used.with_only_columns(edition_witnesses.c.source))
        unpacked = [unpack_source(source) for source in sources]
        text = sa.select(edition_texts.c.text).where(edition_texts.c.edition == row.number)
        edition = unpack_text(connection.execute(text).scalar_one(), unpacked)
    with _unpacking:
        _unpacked[key] = edition
        if len(_unpacked) > _KEPT_UNPACKED:
            del _unpacked[next(iter(_unpacked))]
    return edition


def corrections_of(row: Any) -> sa.Select[Any]:
    """Those that no later one has replaced, with or without a place."""
    fields = edition_corrections.c
    return sa.select(edition_corrections).where(
        fields.edition == row.number, fields.replaced_by.is_(None)
    )


def as_corrected(connection: sa.Connection, row: Any) -> Edition:
    placed = corrections_of(row).where(edition_corrections.c.word.is_not(None))
    changes = [Change(place_of(one), one.text, rank_of(one)) for one in connection.execute(placed)]
    return corrected(as_built(connection, row), changes)


def publication(connection: sa.Connection, row: Any) -> Publication:
    """With all that reviewers have decided."""
    described = sa.select(edition_figures).where(edition_figures.c.edition == row.number)
    descriptions = {
        one.figure: (one.caption, one.description) for one in connection.execute(described)
    }
    book = publish(as_corrected(connection, row), options_of(row), descriptions)
    if book.annotated and (boxed := [one for one in book.captions if all(one.box[2:])]):
        kept, name = pages_with_images(connection, row), book.annotated.name
        book = replace(book, pictured={one.id for one in boxed if (name, one.page) in kept})
    return mended(book, changes_of(connection, row), as_built(connection, row).words)


def read_book(context: Context, edition: str) -> tuple[Any, Publication]:
    with context.store.read() as connection:
        row = edition_row(connection, edition)
        return row, publication(connection, row)


def certificate_of(row: Any, book: Publication) -> Certificate | None:
    """It holds only for the book that the certifier saw."""
    if row.certificate and row.certificate["digest"] == digest_of(book):
        return Certificate(**row.certificate["certificate"])
    return None


def unplaced_in(connection: sa.Connection, row: Any, book: Publication) -> int:
    words = connection.scalars(corrections_of(row).with_only_columns(edition_corrections.c.word))
    places = [*words, *(as_shown(one, book).word for one in connection.execute(mends_of(row)))]
    return places.count(None) + len(book.unplaced_figures)


def pages_with_images(connection: sa.Connection, row: Any) -> set[tuple[str, int]]:
    """Each as its witness and its place there, from 0."""
    query = sa.select(*edition_images.c["witness", "page"]).filter_by(edition=row.number)
    return {(witness, page) for witness, page in connection.execute(query)}


def read_copies(connection: sa.Connection, row: Any) -> list[Copy]:
    fields = edition_witnesses.c
    query = sa.select(fields.document, fields.collection, fields.serial)
    return [
        Copy(Document.model_validate_json(zlib.decompress(packed)), collection, serial)
        for packed, collection, serial in connection.execute(
            query.where(fields.edition == row.number)
        )
    ]


def witness_rows(edition: Edition, copies: Sequence[Copy]) -> list[dict[str, Any]]:
    """The edition's sources in their order, and then the witnesses that it left out."""
    sources = {source.name: source for source in edition.sources}
    places = {name: place for place, name in enumerate([*sources, *edition.rejected])}
    return [
        {
            "place": places[document.id],
            "collection": collection,
            "serial": serial,
            "source": pack_source(sources[document.id]) if document.id in sources else None,
            "document": zlib.compress(document.model_dump_json().encode(), 1),
        }
        for document, collection, serial in copies
    ]

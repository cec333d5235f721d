"""Rows of stored matches and families as the records that users get."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

import sqlalchemy as sa

from pecia.services.alignment.families.figures import is_form, text_part
from pecia.services.alignment.findings.texts import earliest_copies, kept_texts, with_texts
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.findings import StoredMatch
from pecia.shared.contracts.passages import (
    MAX_COMPLETE_FAMILY,
    Family,
    FindSummary,
    Part,
    Passage,
    Span,
    family_languages,
    how_found,
)
from pecia.shared.pages.places import DocumentLookup
from pecia.shared.store.collections import StoredCollection
from pecia.shared.store.database import in_chunks
from pecia.shared.store.documents import column_names, document_row, read_documents
from pecia.shared.store.languages import tags_in
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.findings import (
    SHOWN,
    SIMILARITY_SCALE,
    copies,
    families,
    family_links,
    match_parts,
    matches,
    reviewed_matches,
    reviews,
)
from pecia.shared.text.own_columns import own_columns

Record = TypeVar("Record")

_ROWS_AT_ONCE = 500
_CHARACTERS_KEPT = 64_000_000

MATCHES = sa.select(
    *matches.c["id", "a", "a_start", "a_end", "b", "b_start", "b_end", "similarity", "family"],
    matches.c.languages,
    reviews.c.decision,
    reviewed_matches.c.review,
    reviews.c.note,
).select_from(matches.outerjoin(reviewed_matches).outerjoin(reviews))
_MATCH_COLUMNS = len(MATCHES.selected_columns)
FAMILIES = sa.select(
    *families.c["id", "size", "documents", "series", "printings", "days", "edited", "length"]
).where(SHOWN)


class Records:
    """Reads each document that the records refer to once. `lookup` then has it by its id."""

    def __init__(self, connection: sa.Connection, collection: StoredCollection) -> None:
        self._connection, self._collection = connection, collection
        self._by_serial: dict[int, Document] = {}
        self._characters = 0
        self.documents: dict[str, Document] = {}
        self.lookup = DocumentLookup(
            self._document,
            kept=_ROWS_AT_ONCE,
            columns=partial(column_names, connection, collection.key),
        )

    def in_batches(
        self, query: sa.Select[Any], make: Callable[[Sequence[Any]], list[Record]]
    ) -> Iterator[Record]:
        """Any number of records. Their documents are let go whenever these grow too many."""
        with self._connection.execute(query.execution_options(yield_per=_ROWS_AT_ONCE)) as rows:
            for batch in rows.partitions():
                if self._characters > _CHARACTERS_KEPT:
                    self._by_serial.clear()
                    self.documents.clear()
                    self._characters = 0
                yield from make(batch)

    def matches(self, rows: Sequence[Any], *, with_texts: bool) -> list[StoredMatch]:
        """From rows of `MATCHES`. Only if `with_texts` are the texts read."""
        serials = {row[1] for row in rows} | {row[4] for row in rows}
        names = (
            self._read(serials)
            if with_texts
            else document_ids(self._connection, self._collection.key, serials)
        )
        parts = self._parts([row[0] for row in rows])
        return [_match(names, tuple(parts[row[0]]), *row[:_MATCH_COLUMNS]) for row in rows]

    def families(self, rows: Sequence[Any], most: int | None = None) -> list[Family]:
        """From rows of `FAMILIES`, each with at `most` that many copies."""
        query = (
            sa.select(
                *copies.c["family", "rank", "serial", "start", "end", "language"],
                *copies.c["part_start", "part_end"],
            )
            .where(copies.c.collection == self._collection.key)
            .order_by(copies.c.family, copies.c.rank)
        )
        held: dict[int, list[Any]] = defaultdict(list)
        for chunk in in_chunks([row[0] for row in rows]):
            for copy in self._connection.execute(query.where(copies.c.family.in_(chunk))).all():
                held[copy[0]].append(copy)
        kept = kept_texts(self._connection, self._collection.key, list(held))
        languages = {
            number: family_languages(_language(copy[5]) for copy in its)
            for number, its in held.items()
        }
        held.update({number: held[number][:most] for number in kept})
        self._read(copy[2] for found in held.values() for copy in found)
        related = self._related(list(held))
        made = [
            Family(
                str(row.id),
                row.size,
                self._passages(held[row.id]),
                row.size > MAX_COMPLETE_FAMILY,
                documents=row.documents,
                series=row.series,
                days=row.days,
                form=is_form(row),
                related=related[row.id],
                edited=bool(row.edited),
                length=row.length,
                languages=languages.get(row.id, []),
            )
            for row in rows
        ]
        return [earliest_copies(one, most) for one in with_texts(made, kept)]

    def _related(self, ids: Sequence[int]) -> dict[int, list[str]]:
        key, links = self._collection.key, family_links.c
        shown = sa.exists().where(families.c.collection == key, families.c.id == links.other, SHOWN)
        query = sa.select(links.family, links.other).where(links.collection == key, shown)
        related: dict[int, list[str]] = defaultdict(list)
        for chunk in in_chunks(ids):
            theirs = query.where(links.family.in_(chunk)).order_by(links.family, links.other)
            for family, other in self._connection.execute(theirs).all():
                related[family].append(str(other))
        return related

    def _parts(self, ids: Sequence[int]) -> dict[int, list[Part]]:
        query = (
            sa.select(*match_parts.c["match", "a_start", "a_end", "b_start", "b_end"])
            .where(match_parts.c.collection == self._collection.key)
            .order_by(match_parts.c.match, match_parts.c.rank)
        )
        parts: dict[int, list[Part]] = defaultdict(list)
        for chunk in in_chunks(ids):
            for match, *ends in self._connection.execute(
                query.where(match_parts.c.match.in_(chunk))
            ).all():
                parts[match].append(Part(*ends))
        return parts

    def _document(self, name: str) -> Document:
        if name not in self.documents:
            self._read([document_row(self._connection, self._collection, name).serial])
        return self.documents[name]

    def _passages(self, rows: Sequence[Any]) -> list[Passage]:
        passages = []
        for _, _, serial, start, end, language, *part in rows:
            one = self._by_serial[serial]
            described = one.text[start:end], one.series, one.title, one.date
            columns = own_columns(one.metadata)
            copy = Passage(one.id, start, end, *described, metadata=columns, part=text_part(*part))
            copy.language = _language(language)
            passages.append(copy)
        return passages

    def _read(self, serials: Iterable[int]) -> dict[int, str]:
        serials = set(serials)
        for chunk in in_chunks(sorted(one for one in serials if one not in self._by_serial)):
            wanted = documents.c.serial.in_(chunk)
            for serial, one in read_documents(
                self._connection, self._collection, wanted, layouts=True
            ):
                self._by_serial[serial] = self.documents[one.id] = one
                self._characters += len(one.text)
        return {serial: self._by_serial[serial].id for serial in serials}


def _language(number: int) -> str | None:
    return tags_in(number)[0] if number else None


def _match(names: dict[int, str], parts: tuple[Part, ...], *row: Any) -> StoredMatch:
    number, a, a_start, a_end, b, b_start, b_end, similarity, family, *rest = row
    languages, decision, review, note = rest
    return StoredMatch(
        Span(names[a], a_start, a_end),
        Span(names[b], b_start, b_end),
        similarity / SIMILARITY_SCALE,
        str(family),
        parts,
        *how_found(tags_in(languages)),
        id=str(number),
        review=decision,
        review_id=review and str(review),
        note=note,
    )


def document_ids(connection: sa.Connection, key: int, serials: Iterable[int]) -> dict[int, str]:
    query = sa.select(documents.c.serial, documents.c.id).where(documents.c.collection == key)
    return {
        serial: name
        for chunk in in_chunks(sorted(serials))
        for serial, name in connection.execute(query.where(documents.c.serial.in_(chunk)))
    }


def stored_summary(
    connection: sa.Connection, collection: StoredCollection, notes: list[str]
) -> FindSummary:
    def count(table: sa.Table, *conditions: sa.ColumnElement[bool]) -> int:
        query = sa.select(sa.func.count()).where(table.c.collection == collection.key, *conditions)
        return connection.execute(query).scalar_one()

    matched = (
        sa.exists().where(matches.c.collection == collection.key, side == documents.c.serial)
        for side in matches.c["a", "b"]
    )
    return FindSummary(
        documents=collection.documents,
        characters=collection.characters,
        matched_documents=count(documents, sa.or_(*matched)),
        matches=count(matches),
        families=count(families, SHOWN),
        notes=notes,
    )

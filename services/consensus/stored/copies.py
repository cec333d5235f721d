"""Gather the witnesses that a request gives or points to."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from pecia.services.consensus.requests import given_witnesses
from pecia.services.consensus.stored.records import Copy
from pecia.shared.context import Context
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.findings import LIST_FAMILIES, ListFamiliesRequest
from pecia.shared.contracts.stored_clusters import GET_CLUSTER, GetClusterRequest
from pecia.shared.contracts.stored_editions import WitnessChoice
from pecia.shared.errors import NotFoundError
from pecia.shared.store.collections import collection_named
from pecia.shared.store.documents import document_row, read_documents
from pecia.shared.store.tables.documents import documents


class Part(NamedTuple):
    """A stored document, or characters `start:end` of it."""

    document: str
    start: int = 0
    end: int | None = None


def chosen_copies(
    context: Context, choice: WitnessChoice, taken: Collection[str] = ()
) -> list[Copy]:
    copies = [Copy(document) for document in given_witnesses(choice, taken)]
    if choice.collection is None:
        return copies
    parts = [Part(name) for name in choice.ids]
    if choice.family is not None:
        parts += _family(context, choice.collection, choice.family)[: choice.max_copies]
    if choice.cluster is not None:
        parts += _cluster(context, choice.collection, choice.cluster, choice)
    return copies + read_parts(context, choice.collection, dict.fromkeys(parts))


def read_parts(context: Context, name: str, parts: Iterable[Part]) -> list[Copy]:
    copies = []
    with context.store.read() as connection:
        collection = collection_named(connection, name)
        for part in parts:
            row = document_row(connection, collection, part.document, "ids")
            this = documents.c.serial == row.serial
            [(_, document)] = read_documents(connection, collection, this, layouts=True)
            copies.append(Copy(_cut(document, part), collection.key, row.serial))
    return copies


def _cut(document: Document, part: Part) -> Document:
    text = document.text[part.start : part.end]
    if len(text) == len(document.text):
        return document
    # The title and author of the whole, a newspaper perhaps, are not the passage's.
    name = f"{document.id}[{part.start}:{part.end}]"
    return Document(id=name, text=text, date=document.date, language=document.language)


def _family(context: Context, name: str, family: str) -> Sequence[Part]:
    """The longest copies first."""
    found = context.call(LIST_FAMILIES, ListFamiliesRequest(collection=name, family=family))
    if not found.families:
        raise NotFoundError(f"{name!r} has no family {family}", field="family")
    passages = sorted(found.families[0].passages, key=lambda one: one.start - one.end)
    return [Part(one.document, one.start, one.end) for one in passages]


def _cluster(context: Context, name: str, cluster: int, choice: WitnessChoice) -> Sequence[Part]:
    request = GetClusterRequest(
        collection=name, cluster=cluster, job=choice.job, page_size=choice.max_copies
    )
    members = context.call(GET_CLUSTER, request).cluster.members
    return [Part(member.document, member.start, member.end) for member in members]

"""Gather the witnesses that a request gives or points to."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from pecia.services.consensus.requests import given_witnesses
from pecia.services.consensus.stored.records import Copy
from pecia.shared.context import Context
from pecia.shared.contracts.deposits import CHECK, CheckRequest
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.editions import MAX_WITNESSES
from pecia.shared.contracts.findings import LIST_FAMILIES, ListFamiliesRequest
from pecia.shared.contracts.stored_clusters import GET_CLUSTER, GetClusterRequest
from pecia.shared.contracts.stored_editions import WitnessChoice
from pecia.shared.errors import NotFoundError
from pecia.shared.ocr.resuming import PageKeeper
from pecia.shared.progress import report
from pecia.shared.store.collections import collection_named
from pecia.shared.store.documents import document_row, read_documents
from pecia.shared.store.tables.documents import documents

# The share of a text that a document must have: if it holds nothing else, and if it does.
_SMALLEST_PART, _MOST_OF_IT = 0.05, 0.5


class Part(NamedTuple):
    """A stored document, or characters `start:end` of it."""

    document: str
    start: int = 0
    end: int | None = None


def chosen_copies(
    context: Context,
    choice: WitnessChoice,
    taken: Collection[str] = (),
    keeper: PageKeeper | None = None,
) -> list[Copy]:
    copies = [Copy(document) for document in given_witnesses(choice, taken, keeper)]
    if choice.collection is None:
        return copies
    parts = [Part(name) for name in choice.ids]
    if choice.copies_of is not None:
        [(document, *_)] = read_parts(context, choice.collection, [Part(choice.copies_of)])
        others = copies_found(context, choice.collection, document.text, [document.id, *choice.ids])
        parts += [Part(document.id), *others][: choice.max_copies]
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


def copies_found(context: Context, name: str, text: str, known: Sequence[str] = ()) -> list[Part]:
    """Stored copies of a text, the fullest first. Of a larger work, only the part that holds it."""
    report("Finding other copies")
    request = CheckRequest(collection=name, text=text, exclude=list(known), copies=MAX_WITNESSES)
    # A translation is no witness, whatever the collection seeks by default.
    request.translations = request.meaning = False
    parts = []
    for source in sorted(context.call(CHECK, request).sources, key=lambda one: -one.coverage):
        if source.relation in ("duplicate", "version", "contains"):
            if source.coverage >= _SMALLEST_PART:
                parts.append(Part(source.document))
        elif source.coverage >= _MOST_OF_IT:
            spans = [match.b for match in source.matches]
            parts.append(
                Part(source.document, min(s.start for s in spans), max(s.end for s in spans))
            )
    return parts


def _family(context: Context, name: str, family: str) -> Sequence[Part]:
    """The longest copies first, of those in the language of its text."""
    found = context.call(LIST_FAMILIES, ListFamiliesRequest(collection=name, family=family))
    if not found.families:
        raise NotFoundError(f"{name!r} has no family {family}", field="family")
    passages, languages = found.families[0].passages, found.families[0].languages
    alike = (one for one in passages if not languages or (one.language or "und") == languages[0])
    passages = sorted(alike, key=lambda one: one.start - one.end)
    return [Part(one.document, one.start, one.end) for one in passages]


def _cluster(context: Context, name: str, cluster: int, choice: WitnessChoice) -> Sequence[Part]:
    request = GetClusterRequest(
        collection=name, cluster=cluster, job=choice.job, page_size=choice.max_copies
    )
    members = context.call(GET_CLUSTER, request).cluster.members
    return [Part(member.document, member.start, member.end) for member in members]

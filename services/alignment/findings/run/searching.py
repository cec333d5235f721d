"""Find the matches of a collection's changed documents, or of all."""

from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from pecia.services.alignment.findings.run.corpus import Corpus, serials_and_revisions
from pecia.services.alignment.findings.runs import last_run
from pecia.services.alignment.passages.by_meaning import with_meaning
from pecia.services.alignment.passages.close_in_time import find_close_in_time
from pecia.services.alignment.passages.finding import Found
from pecia.services.alignment.passages.holding import holding
from pecia.services.alignment.passages.model import model_for
from pecia.shared.compute.arrays import Int64s
from pecia.shared.context import Context
from pecia.shared.contracts.findings import FindInCollectionRequest
from pecia.shared.contracts.passages import FindOptions
from pecia.shared.sequences.rarity import Rarity
from pecia.shared.store.collections import StoredCollection, collection_named
from pecia.shared.store.documents import read_documents

# Once a collection has grown by this factor, its old statistics say too little of it.
_OUTGROWN = 2


@dataclass(frozen=True)
class Search:
    """The `new` matches in the `corpus` that was read. In a rerun they are those of the documents
    with the `changed` serials."""

    collection: StoredCollection
    options: FindOptions
    corpus: Corpus
    changed: Int64s | None
    new: Found
    statistics: Rarity


def search(context: Context, request: FindInCollectionRequest, scratch: ExitStack) -> Search:
    """The corpus lasts as long as `scratch` does."""
    with context.store.read() as connection:
        collection = collection_named(connection, request.collection)
        options = collection.options(FindOptions, request)
        last = last_run(connection, collection.key)
        serials, revisions = serials_and_revisions(connection, collection.key)
        stored = (document for _, document in read_documents(connection, collection))
        [documents], space = scratch.enter_context(holding([stored], request))
    changed, statistics = None, None
    if last and not request.full and _still_holds(last, options, collection):
        changed, statistics = revisions > last.revision, Rarity.from_bytes(last.statistics)
    new, statistics = find_close_in_time(
        documents, options, changed=changed, rarity=statistics, space=space
    )
    new = with_meaning(new, documents, options, model_for(context, options), changed=changed)
    corpus = Corpus(documents, serials, revisions)
    searched = None if changed is None else serials[changed]
    return Search(collection, options, corpus, searched, new, statistics)


def _still_holds(last: Any, options: FindOptions, collection: StoredCollection) -> bool:
    outgrown = collection.characters > _OUTGROWN * last.characters
    return FindOptions.model_validate(last.options) == options and not outgrown

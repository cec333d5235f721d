"""Find the matches of a collection's changed documents, or of all."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.findings.run.corpus import (
    Corpus,
    UnreadCorpora,
    serials_and_revisions,
)
from pecia.services.alignment.findings.runs import last_run
from pecia.services.alignment.passages.by_meaning import with_meaning
from pecia.services.alignment.passages.close_in_time import find_close_in_time
from pecia.services.alignment.passages.finding import Found
from pecia.services.alignment.passages.holding import holding
from pecia.services.alignment.passages.model import model_for
from pecia.services.alignment.passages.preparing import folding_for
from pecia.shared.compute.arrays import Int64s
from pecia.shared.context import Context
from pecia.shared.contracts.findings import FindInCollectionRequest
from pecia.shared.contracts.passages import FindOptions
from pecia.shared.errors import UnavailableError
from pecia.shared.sequences.rarity import Rarity
from pecia.shared.store.collections import StoredCollection, collection_named
from pecia.shared.store.documents import read_documents
from pecia.shared.store.tables.documents import documents

# Once a collection has grown by this factor, its old statistics say too little of it.
_OUTGROWN = 2
# Looking a letter up costs as much as reading this many, and opening the index as much as this.
_LOOKUP_COST, _OPENING_COST = 16, 2_000_000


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


@dataclass(frozen=True)
class _Plan:
    """A rerun is for the documents that have changed `since` a revision, by earlier statistics."""

    collection: StoredCollection
    options: FindOptions
    since: int | None = None
    statistics: Rarity | None = None


def search(
    context: Context, request: FindInCollectionRequest, scratch: ExitStack, unread: UnreadCorpora
) -> Search:
    """The texts of a full run's corpus last as long as `scratch` does."""
    with context.store.read() as connection:
        worth_it = _suits_the_index(connection, _plan(connection, request))
    with suppress(UnavailableError):
        if worth_it and (found := _through_the_index(context, request, unread)):
            return found
    return _by_reading(context, request, scratch)


def _plan(connection: sa.Connection, request: FindInCollectionRequest) -> _Plan:
    collection = collection_named(connection, request.collection)
    options, last = collection.options(FindOptions, request), last_run(connection, collection.key)
    if not last or request.full or collection.characters > _OUTGROWN * last.characters:
        return _Plan(collection, options)
    if FindOptions.model_validate(last.options) != options:
        return _Plan(collection, options)
    return _Plan(collection, options, last.revision, Rarity.from_bytes(last.statistics))


def _suits_the_index(connection: sa.Connection, plan: _Plan) -> bool:
    """Whether it has the letters that the run compares, and is the quicker way to them."""
    collection, options = plan.collection, plan.options
    if plan.since is None or folding_for(options) != collection.folding_options:
        return False
    if options.seeks_meaning or options.boilerplate or options.within_days is not None:
        return False
    changed = sa.select(sa.func.sum(documents.c.characters)).where(
        documents.c.collection == collection.key, documents.c.revision > plan.since
    )
    cost = _OPENING_COST + _LOOKUP_COST * (connection.scalar(changed) or 0)
    return cost < collection.characters


def _through_the_index(
    context: Context, request: FindInCollectionRequest, unread: UnreadCorpora
) -> Search | None:
    from pecia.services.alignment.findings.run.indexed import indexed_matches
    from pecia.shared.segments.opening import viewing

    with viewing(context, request.collection, whole=True) as view:
        plan = _plan(view.connection, request)
        if view.unindexed or plan.since is None or not plan.statistics or not view.index.size:
            return None
        corpus = unread.corpus(view.connection, plan.collection)
        changed = corpus.revisions > plan.since
        new = indexed_matches(view.index, corpus, changed, plan.options, plan.statistics, request)
    if new is None:
        return None
    serials = corpus.serials[changed]
    return Search(plan.collection, plan.options, corpus, serials, new, plan.statistics)


def _by_reading(context: Context, request: FindInCollectionRequest, scratch: ExitStack) -> Search:
    with context.store.read() as connection:
        plan = _plan(connection, request)
        collection, options, within_reach = plan.collection, plan.options, _within_reach(plan)
        serials, revisions = serials_and_revisions(connection, collection.key, *within_reach)
        stored = (one for _, one in read_documents(connection, collection, *within_reach))
        [held], space = scratch.enter_context(holding([stored], request))
    changed = None if plan.since is None else np.greater(revisions, plan.since)
    new, statistics = find_close_in_time(
        held, options, changed=changed, rarity=plan.statistics, space=space
    )
    new = with_meaning(new, held, options, model_for(context, options), changed=changed)
    searched = None if changed is None else serials[changed]
    return Search(collection, options, Corpus(held, serials, revisions), searched, new, statistics)


def _within_reach(plan: _Plan) -> list[sa.ColumnElement[bool]]:
    """With `within_days`, a rerun needs only the documents near the changed ones' dates."""
    days, changed = plan.options.within_days, documents.alias()
    if plan.since is None or days is None or plan.options.seeks_meaning:
        return []
    theirs = changed.c.collection == plan.collection.key, changed.c.revision > plan.since
    first = sa.select(sa.func.min(changed.c.first_day)).where(*theirs).scalar_subquery()
    last = sa.select(sa.func.max(changed.c.last_day)).where(*theirs).scalar_subquery()
    near = (documents.c.last_day >= first - days) & (documents.c.first_day <= last + days)
    return [near | (documents.c.revision > plan.since)]

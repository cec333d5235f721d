"""Whether a collection is indexed for meaning. Asking loads nothing that the extra brings."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import sqlalchemy as sa

from pecia.shared.compute.arrays import Bools
from pecia.shared.context import Context
from pecia.shared.errors import ConflictError
from pecia.shared.segments.view import View
from pecia.shared.store.collections import StoredCollection
from pecia.shared.store.tables.meaning import meaning_indexes

if TYPE_CHECKING:
    from pecia.shared.meaning.model import Model
    from pecia.shared.segments.sentence_index import SentenceIndex

_OF_COLLECTION = sa.select(meaning_indexes).where(
    meaning_indexes.c.collection == sa.bindparam("key")
)


@dataclass(frozen=True)
class IndexedFor:
    """A row of `meaning_indexes`."""

    collection: int
    model: str
    format: int
    end_serial: int

    def model_at_hand(self) -> "Model | None":
        """The model that made it, if this machine has it and this version can read the index."""
        from pecia.shared.meaning.model import prepared_model
        from pecia.shared.meaning.sentences import FORMAT

        return prepared_model(self.model) if self.format == FORMAT else None


def indexed_for(connection: sa.Connection, collection: StoredCollection) -> IndexedFor | None:
    row = connection.execute(_OF_COLLECTION, {"key": collection.key}).first()
    return IndexedFor(*row) if row else None


def is_indexed_for_meaning(connection: sa.Connection, collection: StoredCollection) -> bool:
    return indexed_for(connection, collection) is not None


def meaning_index(
    context: Context, connection: sa.Connection, collection: StoredCollection
) -> "SentenceIndex":
    """The index as this connection sees it, or an error that says how to get one."""
    from pecia.shared.meaning.model import model_of
    from pecia.shared.segments.sentence_index import open_index

    advice = f"Run: pecia index meaning {collection.name}"
    if (made := indexed_for(connection, collection)) is None:
        raise ConflictError(f"{collection.name!r} is not indexed for meaning. {advice}")
    if not made.model_at_hand():
        model_of(context)
    if (model := made.model_at_hand()) is None:
        raise ConflictError(
            f"{collection.name!r} was indexed for meaning by another model or version. {advice}"
        )
    return open_index(model, connection, collection, made.end_serial)


def index_if_wanted(
    context: Context, view: View, wanted: bool | None
) -> "tuple[SentenceIndex | None, str | None]":
    """The index, or a note on why it is left out. If not asked for, it serves where it can."""
    if wanted is None:
        if (made := indexed_for(view.connection, view.collection)) is None:
            return None, None
        if not made.model_at_hand():
            return None, (
                "Only letters were compared, as this machine lacks the model that indexed the "
                f"collection for meaning. Run: pecia index meaning {view.collection.name}"
            )
    elif not wanted:
        return None, None
    return meaning_index(context, view.connection, view.collection), None


def meaning_candidates(
    context: Context, view: View, text: str, allowed: Bools, *, reworded: bool = False
) -> dict[int, list[tuple[int, int]]] | None:
    """The documents that a text may translate, the likeliest first, with the stretches to read."""
    if not is_indexed_for_meaning(view.connection, view.collection):
        return None
    from pecia.shared.segments.candidates import candidates

    index = meaning_index(context, view.connection, view.collection)
    return candidates(index, view, text, allowed, reworded=reworded)

"""Create and look up collections."""

import uuid
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from pecia.shared.caller import caller
from pecia.shared.contracts.folding import FoldingOptions
from pecia.shared.contracts.meaning_options import MeaningOptions
from pecia.shared.contracts.operation import Checked, Message
from pecia.shared.contracts.thresholds import Thresholds
from pecia.shared.errors import NotFoundError
from pecia.shared.store.schema import now
from pecia.shared.store.tables.documents import collections

_BY_NAME = sa.select(collections).where(collections.c.name == sa.bindparam("name"))


@dataclass(frozen=True, slots=True)
class StoredCollection:
    """A row of `collections`."""

    key: int
    uid: str
    name: str
    description: str
    folding: dict[str, Any]
    created: str
    revision: int
    next_serial: int
    documents: int
    characters: int
    thresholds: dict[str, Any] | None
    seeking: dict[str, bool] | None

    @property
    def folding_options(self) -> FoldingOptions:
        return FoldingOptions.model_validate(self.folding)

    @property
    def review_thresholds(self) -> Thresholds:
        return Thresholds.model_validate(self.thresholds or {})

    def options(self, kind: type[Checked], request: Message, *, folds: bool = True) -> Checked:
        """What the request gives, even at its default value, and else the collection's own."""
        names = request.model_fields_set & kind.model_fields.keys()
        given = request.model_dump(include=names, exclude_none=True)
        if issubclass(kind, MeaningOptions):
            given = (self.seeking or {}) | given
        return kind.model_validate(self.folding | given if folds else given)


def collection_named(
    connection: sa.Connection, name: str, *, lock: bool = False
) -> StoredCollection:
    """`lock`, in a write, keeps the collection's other writers out until that ends."""
    caller().require(name)
    query = _BY_NAME.with_for_update(key_share=True) if lock else _BY_NAME
    row = connection.execute(query, {"name": name}).first()
    if row is None:
        raise NotFoundError(f"there is no collection {name!r}", field="collection")
    return StoredCollection(*row)


def create_if_absent(
    connection: sa.Connection,
    name: str,
    folding: FoldingOptions | None = None,
    description: str = "",
) -> bool:
    """Whether the collection is new."""
    caller().require(name)
    options = (folding or FoldingOptions()).model_dump(include=set(FoldingOptions.model_fields))
    row = {
        "uid": uuid.uuid4().hex,
        "name": name,
        "description": description,
        "folding": options,
        "created": now(),
        **dict.fromkeys(("revision", "next_serial", "documents", "characters"), 0),
    }
    try:
        with connection.begin_nested():
            connection.execute(collections.insert(), row)
    except sa.exc.IntegrityError:
        return False
    return True


def set_defaults(connection: sa.Connection, name: str, request: Message) -> None:
    """Keep those that the request gives, beside those that were set before."""
    for column, kind in (("thresholds", Thresholds), ("seeking", MeaningOptions)):
        names = request.model_fields_set & kind.model_fields.keys()
        if given := request.model_dump(include=names, exclude_none=True):
            collection = collection_named(connection, name, lock=True)
            change = collections.update().where(collections.c.key == collection.key)
            connection.execute(change.values({column: (getattr(collection, column) or {}) | given}))

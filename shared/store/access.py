"""Conditions that keep a query to what the caller's key may see."""

import sqlalchemy as sa

from pecia.shared.caller import caller
from pecia.shared.store.tables.documents import collections
from pecia.shared.store.tables.editions import editions
from pecia.shared.store.tables.jobs import jobs


def visible_collections() -> sa.ColumnElement[bool]:
    names = caller().collections
    return sa.true() if names is None else collections.c.name.in_(names)


def visible_jobs() -> sa.ColumnElement[bool]:
    """The jobs of the key's collections, and those that it submitted itself."""
    if caller().collections is None:
        return sa.true()
    allowed = sa.select(collections.c.key).where(visible_collections()).correlate(None)
    return jobs.c.collection.in_(allowed) | (jobs.c.owner == caller().key)


def visible_editions() -> sa.ColumnElement[bool]:
    """The editions of the key's collections, and those it made of uploads. Join `collections`."""
    if caller().collections is None:
        return sa.true()
    own = editions.c.collection.is_(None) & (editions.c.owner == caller().key)
    return visible_collections() | own

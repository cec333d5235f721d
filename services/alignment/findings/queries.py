"""A `FindingFilter` as a query for matches or for families."""

from typing import Any, NamedTuple, get_args

import sqlalchemy as sa

from pecia.services.alignment.families.figures import conditions_on, sort_key
from pecia.services.alignment.findings.heirs import present_id
from pecia.services.alignment.findings.records import FAMILIES, MATCHES
from pecia.services.alignment.findings.texts import unjudged
from pecia.shared.contracts.findings import Decision, FamilyQuery, FindingFilter, MatchQuery
from pecia.shared.store.collections import StoredCollection
from pecia.shared.store.documents import document_row
from pecia.shared.store.filters import document_condition, is_filtering
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.findings import (
    SIMILARITY_SCALE,
    copies,
    families,
    family_links,
    matches,
    reviewed_matches,
    reviews,
)
from pecia.shared.text.values import plain_label

Condition = sa.ColumnElement[bool]
Number = sa.ColumnElement[int]
Query = sa.Select[*tuple[Any, ...]]

_MATCH_ORDERS = {"found": [], "length": [-matches.c.length], "similarity": [-matches.c.similarity]}
# With over this share of the documents, it is quicker to test each result than to look theirs up.
_LARGE_PARTY = 0.2


class _Party(NamedTuple):
    serials: sa.Select[Any]
    is_large: bool

    def has(self, serial: Number) -> Condition:
        return _unindexed(serial).in_(self.serials)


def match_query(
    connection: sa.Connection, collection: StoredCollection, wanted: MatchQuery
) -> tuple[Query, list[Number]]:
    """The query, and the order of its rows."""
    conditions = [
        matches.c.collection == collection.key,
        *_between(_unindexed(matches.c.length), wanted.min_length, wanted.max_length),
        *_of_matches(wanted),
    ]
    if wanted.review in get_args(Decision):
        conditions.append(matches.c.id.in_(_reviewed(collection.key)))
    if wanted.family:
        # Asked for directly, SQLite would rather read all matches in the order of their ids.
        family = present_id(connection, collection.key, wanted.family)
        its = sa.select(matches.c.id).where(conditions[0], matches.c.family == family)
        conditions.append(matches.c.id.in_(its.correlate(None)))
    if asked := _of_families(connection, collection.key, wanted):
        passing = sa.select(families.c.id).where(families.c.collection == collection.key, *asked)
        conditions.append(matches.c.family.in_(passing))
    if both := parties(connection, collection, wanted):
        conditions.append(_between_parties(collection, both))
    return MATCHES.where(*conditions), [*_MATCH_ORDERS[wanted.order], matches.c.id]


def family_query(
    connection: sa.Connection, collection: StoredCollection, wanted: FamilyQuery
) -> tuple[Query, list[Number]]:
    query = FAMILIES.where(*family_conditions(connection, collection, wanted))
    return query, [sort_key(families.c, wanted.order), families.c.id]


def family_conditions(
    connection: sa.Connection, collection: StoredCollection, wanted: FindingFilter
) -> list[Condition]:
    """Documents go by membership, as a sparse family has no match for most pairs of copies."""
    conditions = [
        families.c.collection == collection.key,
        *_between(families.c.length, wanted.min_length, wanted.max_length),
        *_of_families(connection, collection.key, wanted),
    ]
    if wanted.family:
        conditions.append(families.c.id == present_id(connection, collection.key, wanted.family))
    if of_matches := _of_matches(wanted):
        having = sa.select(matches.c.family).where(matches.c.collection == collection.key)
        having = having.where(*of_matches)
        # Reviews are few, so it is quicker to begin with them.
        conditions.append(
            families.c.id.in_(having.where(matches.c.id.in_(_reviewed(collection.key))))
            if wanted.review in get_args(Decision)
            else having.where(matches.c.family == families.c.id).exists()
        )
    both = sorted(parties(connection, collection, wanted), key=lambda one: one.is_large)
    members = sa.select(copies.c.family).where(copies.c.collection == collection.key)
    if both and not both[0].is_large:
        conditions.append(families.c.id.in_(members.where(copies.c.serial.in_(both[0].serials))))
    its = members.where(copies.c.family == families.c.id)
    if len(both) == 1 and both[0].is_large:
        conditions.append(its.where(both[0].has(copies.c.serial)).exists())
    if len(both) > 1:
        # One copy cannot be both parties.
        second = copies.alias()
        other = sa.exists().where(
            *(second.c[name] == copies.c[name] for name in ("collection", "family")),
            second.c.rank != copies.c.rank,
            both[1].has(second.c.serial),
        )
        conditions.append(its.where(both[0].has(copies.c.serial), other).exists())
    return conditions


def parties(
    connection: sa.Connection, collection: StoredCollection, wanted: FindingFilter
) -> list[_Party]:
    """The documents that one side may be in, and those the other may, where these are limited."""
    everyone = sa.select(documents.c.serial).where(documents.c.collection == collection.key)
    found = []
    for conditions in filter(None, party_conditions(connection, collection, wanted)):
        serials = everyone.where(*conditions).correlate(None)
        beyond = serials.offset(int(_LARGE_PARTY * collection.documents)).limit(1)
        found.append(_Party(serials, connection.scalar(beyond) is not None))
    return found


def party_conditions(
    connection: sa.Connection, collection: StoredCollection, wanted: FindingFilter
) -> tuple[list[Condition], list[Condition]]:
    """What one side's row of `documents` must meet, and what the other's must."""

    def named(field: str) -> list[Condition]:
        name = getattr(wanted, field)
        if name is None:
            return []
        return [documents.c.serial == document_row(connection, collection, name, field).serial]

    one = named("document") + [document_condition(wanted)] * is_filtering(wanted)
    other = named("other")
    if wanted.other_series:
        other.append(documents.c.series == plain_label(wanted.other_series))
    return one, other


def _between_parties(collection: StoredCollection, both: list[_Party]) -> Condition:
    def sides(order: str) -> list[Condition]:
        return [party.has(matches.c[side]) for side, party in zip(order, both, strict=False)]

    if all(one.is_large for one in both):
        return sa.or_(*(sa.and_(*sides(order)) for order in ("ab", "ba")))
    first = [one.is_large for one in both].index(False)
    ids = sa.select(matches.c.id).where(matches.c.collection == collection.key).correlate(None)
    ways = (
        ids.where(matches.c[order[first]].in_(both[first].serials), *sides(order))
        for order in ("ab", "ba")
    )
    return matches.c.id.in_(sa.union_all(*ways))


def _reviewed(key: int) -> sa.Select[Any]:
    links = reviewed_matches.alias()
    return sa.select(links.c.match).where(links.c.collection == key)


def _unindexed(column: Number) -> Number:
    """Or the database would take all that its index gives, to sort them and keep a page."""
    return column + sa.literal_column("0")


def _of_families(connection: sa.Connection, key: int, wanted: FindingFilter) -> list[Condition]:
    conditions = conditions_on(families.c, wanted)
    if wanted.related_to:
        its = (
            family_links.c.collection == key,
            family_links.c.family == present_id(connection, key, wanted.related_to),
        )
        conditions.append(families.c.id.in_(sa.select(family_links.c.other).where(*its)))
    if not wanted.words:
        return conditions
    from pecia.services.alignment.findings.words import having_words  # folding loads kernels

    unread = unjudged(key).where(*conditions)
    return [*conditions, having_words(connection, key, wanted.words, unread)]


def _of_matches(wanted: FindingFilter) -> list[Condition]:
    low, high = (
        None if bound is None else round(bound * SIMILARITY_SCALE)
        for bound in (wanted.min_similarity, wanted.max_similarity)
    )
    conditions = _between(_unindexed(matches.c.similarity), low, high)
    conditions += _between(matches.c.days, None, wanted.within_days)
    if wanted.review:
        links, said = reviewed_matches.alias(), reviews.alias()
        reviewed = sa.exists().where(
            links.c.collection == matches.c.collection, links.c.match == matches.c.id
        )
        decided = reviewed.where(said.c.id == links.c.review, said.c.decision == wanted.review)
        conditions.append(~reviewed if wanted.review == "unreviewed" else decided)
    return conditions


def _between(column: Number, low: int | None, high: int | None) -> list[Condition]:
    return ([] if low is None else [column >= low]) + ([] if high is None else [column <= high])

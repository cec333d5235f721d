"""Read stored clusters. Members whose documents have been deleted or replaced are gone."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

import sqlalchemy as sa

from pecia.services.clustering.letters import Letters
from pecia.services.clustering.members import DECIMALS, cluster_of, flat_metadata, spread_of
from pecia.services.clustering.units import part_id
from pecia.shared.contracts.cluster_options import ClusterOptions
from pecia.shared.contracts.clusters import Cluster, ClusterMember
from pecia.shared.contracts.stored_clusters import (
    MAX_QUERY_WORDS,
    ClusterChoice,
    StoredClustersRequest,
)
from pecia.shared.errors import ConflictError, NotFoundError
from pecia.shared.store.collections import collection_named
from pecia.shared.store.documents import document_row
from pecia.shared.store.tables.clusters import cluster_members as members
from pecia.shared.store.tables.clusters import clusterings
from pecia.shared.store.tables.documents import documents, texts
from pecia.shared.store.tables.jobs import jobs
from pecia.shared.text.folding import folding

Condition = sa.ColumnElement[bool]
Query = sa.Select[*tuple[Any, ...]]

CHARACTERS = (members.c.end - members.c.start).label("characters")
_FETCHED_AT_ONCE = 500
_TERM = re.compile(r'["“„«][^"“”»]*["“”»]|\S+')


def searchable(given: Sequence[str], options: ClusterOptions) -> list[str]:
    """Folded texts as both databases can hold them: letters beyond the BMP are spelt out."""
    folded = folding(options).fold(given, offsets=False)
    strings = Letters(folded.letters, folded.bounds).strings()
    return [one.encode("utf-8", "backslashreplace").decode() for one in strings]


def _terms(query: str) -> list[str]:
    """Its words, and its phrases in quotation marks. A whole passage is one phrase."""
    terms = _TERM.findall(query)
    return terms if len(terms) <= MAX_QUERY_WORDS else [query]


class StoredClusters:
    """The clusters of one job, as one connection sees them."""

    def __init__(self, connection: sa.Connection, request: StoredClustersRequest) -> None:
        self.connection = connection
        self.collection = collection_named(connection, request.collection)
        self.run = self._find_run(request.job)
        self.options = ClusterOptions.model_validate(self.run.options)
        self.ours = members.c.job == self.run.job
        self._whole = self.options.unit == "text"

    def _find_run(self, job: str | None) -> Any:
        query = (
            sa.select(jobs.c.id, jobs.c.state, clusterings)
            .select_from(jobs.outerjoin(clusterings, clusterings.c.job == jobs.c.number))
            .where(jobs.c.collection == self.collection.key, jobs.c.kind == "cluster")
            .where(jobs.c.id == job if job else jobs.c.state == "succeeded")
        )
        run = self.connection.execute(query.order_by(jobs.c.number.desc()).limit(1)).first()
        name = self.collection.name
        if run is None and job:
            raise NotFoundError(f"no job {job!r} has clustered {name!r}", field="job")
        if run is None:
            raise NotFoundError(
                f"{name!r} has no clusters yet. Cluster it first", field="collection"
            )
        if run.state != "succeeded":
            raise ConflictError(
                f"job {job} has no clusters, as its state is {run.state}", field="job"
            )
        return run

    def chosen_by(self, choice: ClusterChoice) -> Condition:
        """Which members are in the clusters that a search or a document picks."""
        other = members.alias()
        tests = []
        if choice.q.strip():
            terms = set(searchable(_terms(choice.q), self.options)) - {""}
            held = [other.c.letters.contains(term, autoescape=True) for term in sorted(terms)]
            tests.append(sa.and_(sa.true(), *held) if held else sa.false())
        if choice.document is not None:
            row = document_row(self.connection, self.collection, choice.document, "document")
            tests.append(
                (other.c.collection == self.collection.key) & (other.c.serial == row.serial)
            )
        having = sa.select(other.c.cluster).where(other.c.job == self.run.job)
        return sa.and_(sa.true(), *(members.c.cluster.in_(having.where(test)) for test in tests))

    def totals(self, *conditions: Condition, min_size: int = 1) -> Query:
        """A row for each cluster, which `described` takes."""
        columns = sa.func.count().label("size"), sa.func.min(members.c.place).label("place")
        return (
            sa.select(members.c.cluster, *columns)
            .where(self.ours, *conditions)
            .group_by(members.c.cluster)
            .having(sa.func.count() >= min_size)
        )

    def described(self, totals: Sequence[Any]) -> list[Cluster]:
        """The clusters, without their members."""
        if not totals:
            return []
        wanted = self.ours, members.c.cluster.in_([row.cluster for row in totals])
        query = sa.select(members.c.cluster, members.c.certainty, documents.c.metadata)
        query = query.join_from(members, documents).where(*wanted)
        metadata, certainties = defaultdict(list), defaultdict(list)
        for number, certainty, fields in self.connection.execute(query.order_by(members.c.place)):
            metadata[number].append(flat_metadata(fields))
            certainties[number].append(certainty)
        firsts = self.at_places([(row.cluster, row.place) for row in totals])
        by_cluster = {first.cluster: first for first in firsts}
        return [
            Cluster(
                row.cluster,
                row.size,
                round(sum(certainties[row.cluster]) / row.size, DECIMALS),
                by_cluster[row.cluster].id,
                by_cluster[row.cluster].text,
                spread_of(metadata[row.cluster]),
                [],
            )
            for row in totals
        ]

    def sample(self, totals: Sequence[Any], count: int) -> list[ClusterMember]:
        """Up to `count` members of each of these clusters, evenly spread."""
        places = [
            (row.cluster, place)
            for row in totals
            for place in range(row.place, row.place + row.size, -(-row.size // count))
        ]
        return list(self.at_places(places))

    def at_places(self, places: list[tuple[int, int]]) -> list[ClusterMember]:
        """The members with these clusters and places."""
        # The two lists let the database use its index, which the pairs alone would not.
        query = self.member_rows(
            members.c.cluster.in_({cluster for cluster, _ in places}),
            members.c.place.in_({place for _, place in places}),
            sa.tuple_(members.c.cluster, members.c.place).in_(places),
        )
        return list(map(self.member, self.connection.execute(query)))

    def member_rows(self, *conditions: Condition) -> Query:
        """A row for each member, which `member` takes."""
        near, near_document = members.alias(), documents.alias()
        tables = members.join(documents)
        if self._whole:
            tables = tables.join(texts)
        tables = tables.outerjoin(
            near, (near.c.job == members.c.job) & (near.c.number == members.c.nearest)
        ).outerjoin(
            near_document,
            (near_document.c.collection == near.c.collection)
            & (near_document.c.serial == near.c.serial),
        )
        names = "cluster", "certainty", "similarity", "nearest_similarity", "start", "end"
        columns = (
            documents.c.id,
            documents.c.metadata,
            texts.c.text if self._whole else members.c.part,
            *members.c[names],
            near_document.c.id.label("near_id"),
            near.c.start.label("near_start"),
            near.c.end.label("near_end"),
            CHARACTERS,
        )
        return sa.select(*columns).select_from(tables).where(self.ours, *conditions)

    def member(self, row: Any) -> ClusterMember:
        document, fields, text, cluster, certainty, similarity, nearness, start, end = row[:9]
        name, nearest = document, row[9]
        if not self._whole:
            name, nearest = part_id(document, start, end), nearest and part_id(*row[9:12])
        figures, place = (certainty, similarity, nearness), (document, start, end)
        return ClusterMember(
            name, cluster, text, *figures, *place, flat_metadata(fields), [], nearest=nearest
        )


class Selection:
    """Some of the stored clusters, to be exported."""

    def __init__(self, stored: StoredClusters, *conditions: Condition) -> None:
        self._stored = stored
        self._conditions = conditions

    def assignments(self) -> Iterator[tuple[str, int, float]]:
        query = sa.select(documents.c.id, members.c.cluster, members.c.certainty)
        query = query.join_from(members, documents).where(self._stored.ours, *self._conditions)
        return self._streamed(query.order_by(members.c.number))

    def members(self) -> Iterator[ClusterMember]:
        return self._members(members.c.number)

    def field_names(self) -> set[str]:
        query = sa.select(documents.c.metadata).join_from(members, documents)
        rows = self._streamed(query.where(self._stored.ours, *self._conditions))
        return {name for (fields,) in rows for name in flat_metadata(fields)}

    def clusters(self) -> Iterator[Cluster]:
        ordered = self._members(members.c.cluster, members.c.place)
        return (cluster_of(list(held)) for _, held in groupby(ordered, attrgetter("cluster")))

    def _members(self, *order: sa.ColumnElement[int]) -> Iterator[ClusterMember]:
        query = self._stored.member_rows(*self._conditions).order_by(*order)
        return map(self._stored.member, self._streamed(query))

    def _streamed(self, query: Query) -> Iterator[Any]:
        streaming = query.execution_options(yield_per=_FETCHED_AT_ONCE)
        with self._stored.connection.execute(streaming) as rows:
            yield from rows

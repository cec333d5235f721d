"""The records that describe a cluster: its members, its spread and its graph."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pecia.shared.contracts.clusters import (
    Cluster,
    ClusterEdge,
    ClusterMember,
    ClusterSpread,
    FieldSpread,
    ValueCount,
)
from pecia.shared.text.dates import AS_WRITTEN, date_key, interval_of

DECIMALS = 4
_COMMONEST_VALUES = 20
_CHARACTERS_AT_ONCE = 1 << 18


def cluster_of(members: list[ClusterMember]) -> Cluster:
    """The cluster of these members, of which the first is the representative."""
    first = members[0]
    certainty = round(sum(member.certainty for member in members) / len(members), DECIMALS)
    spread = spread_of([member.metadata for member in members])
    return Cluster(first.cluster, len(members), certainty, first.id, first.text, spread, members)


def flat_metadata(fields: Mapping[str, Any]) -> dict[str, Any]:
    """A document's series, title, date, language and other fields, side by side and by name."""
    if not fields:
        return {}
    if isinstance(nested := fields.get("metadata"), dict):
        fields = nested | {name: value for name, value in fields.items() if name != "metadata"}
    return {name: fields[name] for name in sorted(fields)}


def spread_of(metadata: Sequence[Mapping[str, Any]]) -> ClusterSpread:
    if not any(metadata):
        return ClusterSpread([], [])
    values: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for fields in metadata:
        for name, value in fields.items():
            for one in value if isinstance(value, list) else [value]:
                if one not in (None, "") and not isinstance(one, dict | list):
                    values[name][str(one).lower() if isinstance(one, bool) else str(one)] += 1
    dates = values.pop("date", Counter())
    values.pop(AS_WRITTEN, None)
    in_order = sorted(dates, key=lambda date: (date_key(date) or 0, date))
    dated = {date: interval for date in in_order if (interval := interval_of(date))}
    years: Counter[int] = Counter()
    for date, interval in dated.items():
        if interval.year:
            years[interval.year] += dates[date]
    return ClusterSpread(
        [ValueCount(str(year), count) for year, count in years.items()],
        [FieldSpread(name, len(values[name]), _commonest(values[name])) for name in sorted(values)],
        first_date=next(iter(dated), None),
        last_date=max(reversed(dated), key=lambda date: dated[date].last_day, default=None),
    )


def _commonest(counts: Counter[str]) -> list[ValueCount]:
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return [ValueCount(*item) for item in ranked[:_COMMONEST_VALUES]]


def edges_of(representative: str, members: Iterable[ClusterMember]) -> Iterator[ClusterEdge]:
    """Link each member to its nearest, and, unless it is a copy of that, to the representative."""
    linked: set[tuple[str, str]] = set()
    for member in members:
        ends = [(member.nearest, member.nearest_similarity)]
        if member.nearest is None or member.nearest_similarity < 1:
            ends.append((representative, member.similarity))
        for other, similarity in ends:
            if other is not None and other != member.id and (other, member.id) not in linked:
                if (member.id, other) not in linked:
                    yield ClusterEdge(member.id, other, similarity)
                linked.add((member.id, other))


def with_differences(clusters: Iterable[Cluster]) -> Iterator[Cluster]:
    """Mark where each member differs from the representative, many clusters at a time."""
    batch, characters = [], 0
    for cluster in clusters:
        batch.append(cluster)
        characters += sum(len(member.text) + 1 for member in cluster.members)
        if characters >= _CHARACTERS_AT_ONCE:
            yield from _marked(batch)
            batch, characters = [], 0
    yield from _marked(batch)


def _marked(clusters: list[Cluster]) -> list[Cluster]:
    from pecia.shared.sequences.differences import differences

    places: dict[str, int] = {}
    pairs = [
        (places.setdefault(one.text, len(places)), places.setdefault(member.text, len(places)))
        for one in clusters
        for member in one.members
    ]
    distinct = [pair for pair in dict.fromkeys(pairs) if pair[0] != pair[1]]
    found = dict(zip(distinct, differences(list(places), distinct), strict=True))
    for member, pair in zip((m for one in clusters for m in one.members), pairs, strict=True):
        member.differences = found.get(pair, [])
    return clusters

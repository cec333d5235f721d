"""Place new texts among stored clusters, by the keys that the run kept."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

import numpy as np
import sqlalchemy as sa

from pecia.services.clustering.common_text import by_common_text
from pecia.services.clustering.linkage import rule_for
from pecia.services.clustering.members import DECIMALS
from pecia.services.clustering.methods import ByLetters, ByMeaning, CorpusClues, method_for
from pecia.services.clustering.minhash import KEY_FORMAT
from pecia.services.clustering.stored.keys import likely_members
from pecia.services.clustering.stored.reading import StoredClusters
from pecia.services.clustering.verification import judge
from pecia.shared.context import Context
from pecia.shared.contracts.clusters import ClusterMember
from pecia.shared.contracts.stored_clusters import NearCluster, Placement
from pecia.shared.errors import ConflictError
from pecia.shared.store.database import in_chunks
from pecia.shared.store.tables.clusters import cluster_members as members

# A text is compared with its likely members, and then with an even sample of the clusters in which
# it found the likest.
_CLUSTERS_COMPARED = 5
_SAMPLE = 32
# Comparing each member with those of this many other clusters shows what text is only common.
_OTHER_CLUSTERS = 2


def place(context: Context, stored: StoredClusters, texts: Sequence[str]) -> list[Placement]:
    method = method_for(stored.options)
    if isinstance(method, ByMeaning):
        from pecia.services.clustering.stored.meaning_lookup import place_by_meaning

        return place_by_meaning(context, stored, method, texts)
    if stored.run.key_format != KEY_FORMAT:
        raise ConflictError("another version of Pecia made these clusters. Cluster again first")
    likely = likely_members(stored, method, method.letters(texts))
    heirs = _heirs(stored, {number for numbers in likely for number in numbers})
    return [
        _place_one(stored, method, text, [heirs.get(number, number) for number in numbers])
        for text, numbers in zip(texts, likely, strict=True)
    ]


def _heirs(stored: StoredClusters, numbers: set[int]) -> dict[int, int]:
    """Copies share one member's keys. If it has been deleted, the first of them stands in."""
    if stored.run.revision == stored.collection.revision:
        return {}
    held = sa.select(members.c.number).where(stored.ours)
    copies = (
        sa.select(members.c.nearest, sa.func.min(members.c.number))
        .where(stored.ours, members.c.nearest_similarity == 1)
        .group_by(members.c.nearest)
    )
    for chunk in in_chunks(sorted(numbers)):
        numbers -= set(stored.connection.scalars(held.where(members.c.number.in_(chunk))))
    return {
        gone: heir
        for chunk in in_chunks(sorted(numbers))
        for gone, heir in stored.connection.execute(copies.where(members.c.nearest.in_(chunk)))
    }


def _place_one(
    stored: StoredClusters, method: ByLetters, text: str, numbers: list[int]
) -> Placement:
    def compared(others: list[str]) -> list[float]:
        measure = method.measure(method.letters([text, *others]))
        scores = measure.pairs(np.zeros(len(others), np.int64), np.arange(1, len(others) + 1))
        return [round(float(score), DECIMALS) for score in scores]

    query = stored.member_rows(members.c.number.in_(numbers)).order_by(members.c.number)
    likely = list(map(stored.member, stored.connection.execute(query))) if numbers else []
    if not likely:
        return Placement(candidates=[])
    scored = zip(compared([member.text for member in likely]), likely, strict=True)
    ranked = sorted(scored, key=lambda pair: -pair[0])
    links = zip(ranked, *_links(method, text, [member for _, member in ranked]), strict=True)
    nearest: dict[int, tuple[float, ClusterMember]] = {}
    # The clusters that it has a link to, and whether that is to a copy.
    open_to: dict[int, bool] = {}
    for (score, member), link, copy in sorted(links, key=lambda one: not one[1]):
        if len(nearest) < _CLUSTERS_COMPARED:
            nearest.setdefault(member.cluster, (score, member))
        if link:
            open_to[member.cluster] = copy or open_to.get(member.cluster, False)

    totals = stored.connection.execute(stored.totals(members.c.cluster.in_(nearest))).all()
    sizes = {row.cluster: row.size for row in totals}
    sampled = sorted(stored.sample(totals, _SAMPLE), key=attrgetter("cluster"))
    scores = iter(compared([member.text for member in sampled]))
    candidates = []
    for cluster, held in groupby(sampled, attrgetter("cluster")):
        found, (score, member) = [next(scores) for _ in held], nearest[cluster]
        candidates.append(
            NearCluster(
                cluster=cluster,
                size=sizes[cluster],
                similarity=round(sum(found) / len(found), DECIMALS),
                nearest=member.id,
                nearest_text=member.text,
                nearest_similarity=score,
            )
        )
    return _chosen(stored, method, text, candidates, open_to)


def _links(
    method: ByLetters, text: str, likest: list[ClusterMember]
) -> tuple[list[bool], list[bool]]:
    """Whether the text may join each of the members, and whether it is a copy of each."""
    count = len(likest)
    if isinstance(method, CorpusClues) or not (method.aligns or method.threshold == 1):
        return [True] * count, [False] * count
    pairs = [(0, one) for one in range(1, count + 1)]
    firsts: dict[int, int] = {}
    for one, member in enumerate(likest, 1):
        firsts.setdefault(member.cluster, one)
    for one, member in enumerate(likest, 1):
        others = [first for cluster, first in firsts.items() if cluster != member.cluster]
        pairs += [(min(one, other), max(one, other)) for other in others[:_OTHER_CLUSTERS]]
    letters, ends = method.letters([text, *(member.text for member in likest)]), np.array(pairs)
    found = judge(method, letters, *np.ascontiguousarray(ends.T))
    linked = found.similarities > 0
    linked[found.partial] &= ~by_common_text(ends[found.partial], found.own, found.sizes)
    return linked[:count].tolist(), found.copies[:count].tolist()


def _chosen(
    stored: StoredClusters,
    method: ByLetters,
    text: str,
    candidates: list[NearCluster],
    open_to: dict[int, bool],
) -> Placement:
    """A copy goes with its original; any other text, where the run's own rule would put it."""

    def strength(one: NearCluster) -> float:
        by_nearest = isinstance(method, CorpusClues) or one.nearest_similarity == 1
        return one.nearest_similarity if by_nearest else one.similarity

    def belongs(one: NearCluster) -> bool:
        if one.cluster not in open_to:
            return False
        ours, theirs = method.letters([text, one.nearest_text]).lengths().tolist()
        return strength(one) >= rule.threshold_of_lone_text(
            one.size, ours, theirs, open_to[one.cluster]
        )

    rule = rule_for(method.threshold, stored.run.spellings, stored.options.shingle)
    candidates.sort(key=lambda one: (not belongs(one), -strength(one)))
    cluster = candidates[0].cluster if belongs(candidates[0]) else None
    return Placement(cluster=cluster, candidates=candidates)

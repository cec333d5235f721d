"""Place new texts among stored clusters, by the band keys that the run kept."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

import numpy as np
import sqlalchemy as sa

from pecia.services.clustering.linkage import rule_for
from pecia.services.clustering.members import DECIMALS
from pecia.services.clustering.methods import CorpusClues, Method, method_for
from pecia.services.clustering.minhash import KEY_FORMAT, bucket_of
from pecia.services.clustering.stored.reading import StoredClusters
from pecia.shared.compute.arrays import Int64s, UInt32s
from pecia.shared.compute.kernels import kernel
from pecia.shared.contracts.clusters import ClusterMember
from pecia.shared.contracts.stored_clusters import NearCluster, Placement
from pecia.shared.errors import ConflictError
from pecia.shared.store.database import in_chunks
from pecia.shared.store.tables.clusters import cluster_keys
from pecia.shared.store.tables.clusters import cluster_members as members

# A text is compared with the members that share most bands with it, and then with an even sample
# of the clusters in which it found the likest.
_MEMBERS_COMPARED = 40
_CLUSTERS_COMPARED = 5
_SAMPLE = 32


def place(stored: StoredClusters, texts: Sequence[str]) -> list[Placement]:
    if stored.run.key_format != KEY_FORMAT:
        raise ConflictError("another version of Pecia made these clusters. Cluster again first")
    method = method_for(stored.options)
    letters = method.letters(texts)
    signed = method.sign(letters)
    keys = bucket_of(signed.keys)
    best = np.zeros((len(texts), _MEMBERS_COMPARED, 2), np.int64)
    query = sa.select(cluster_keys.c.members, cluster_keys.c.bands).where(
        cluster_keys.c.job == stored.run.job
    )
    blocks = query.order_by(cluster_keys.c.block).execution_options(yield_per=4)
    for numbers, bands in stored.connection.execute(blocks):
        held = np.frombuffer(bands, "<u4").reshape(len(keys), -1)
        shared = np.empty(held.shape[1], np.uint32)
        _collect(keys, signed.owners, held, np.frombuffer(numbers, "<i8"), shared, best)
    likely: list[list[int]] = [
        found[found[:, 0] > 0, 1].tolist() if length else []
        for length, found in zip(letters.lengths(), best, strict=True)
    ]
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


@kernel
def _collect(
    keys: UInt32s, owners: Int64s, held: UInt32s, numbers: Int64s, shared: UInt32s, best: Int64s
) -> None:
    """Keep in `best[text]` the count of shared bands and the number of its likeliest members."""
    for one, text in enumerate(owners):
        for other in range(len(shared)):
            shared[other] = 0
        for band in range(len(keys)):
            key, row = keys[band, one], held[band]
            for other in range(len(shared)):
                shared[other] += row[other] == key
        kept = best[text]
        for other, count in enumerate(shared):
            slot = len(kept) - 1
            if count <= kept[slot, 0]:
                continue
            while slot and count > kept[slot - 1, 0]:
                kept[slot, 0], kept[slot, 1] = kept[slot - 1, 0], kept[slot - 1, 1]
                slot -= 1
            kept[slot, 0], kept[slot, 1] = count, numbers[other]


def _place_one(stored: StoredClusters, method: Method, text: str, numbers: list[int]) -> Placement:
    def compared(others: list[str]) -> list[float]:
        measure = method.measure(method.letters([text, *others]))
        scores = measure.pairs(np.zeros(len(others), np.int64), np.arange(1, len(others) + 1))
        return [round(float(score), DECIMALS) for score in scores]

    query = stored.member_rows(members.c.number.in_(numbers)).order_by(members.c.number)
    likely = list(map(stored.member, stored.connection.execute(query))) if numbers else []
    if not likely:
        return Placement(candidates=[])
    scored = zip(compared([member.text for member in likely]), likely, strict=True)
    nearest: dict[int, tuple[float, ClusterMember]] = {}
    for score, member in sorted(scored, key=lambda pair: -pair[0]):
        if len(nearest) < _CLUSTERS_COMPARED:
            nearest.setdefault(member.cluster, (score, member))

    totals = stored.connection.execute(stored.totals(members.c.cluster.in_(nearest))).all()
    sizes = {row.cluster: row.size for row in totals}
    samples = [
        (row.cluster, place)
        for row in totals
        for place in range(row.place, row.place + row.size, -(-row.size // _SAMPLE))
    ]
    sampled = sorted(stored.at_places(samples), key=attrgetter("cluster"))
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
    return _chosen(stored, method, text, candidates)


def _chosen(
    stored: StoredClusters, method: Method, text: str, candidates: list[NearCluster]
) -> Placement:
    """A copy goes with its original; any other text, where the run's own rule would put it."""

    def strength(one: NearCluster) -> float:
        by_nearest = isinstance(method, CorpusClues) or one.nearest_similarity == 1
        return one.nearest_similarity if by_nearest else one.similarity

    def belongs(one: NearCluster) -> bool:
        ours, theirs = method.letters([text, one.nearest_text]).lengths().tolist()
        return strength(one) >= rule.threshold_of_lone_text(one.size, ours, theirs)

    rule = rule_for(method.threshold, stored.run.spellings, stored.options.shingle)
    candidates.sort(key=lambda one: (not belongs(one), -strength(one)))
    cluster = candidates[0].cluster if belongs(candidates[0]) else None
    return Placement(cluster=cluster, candidates=candidates)

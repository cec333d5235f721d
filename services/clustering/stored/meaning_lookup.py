"""Place new texts among clusters that were made by meaning, through the collection's index."""

from collections.abc import Sequence
from itertools import chain
from operator import attrgetter

import numpy as np
import sqlalchemy as sa

from pecia.services.clustering.meaning import meaning_similarity
from pecia.services.clustering.members import DECIMALS
from pecia.services.clustering.methods import ByMeaning
from pecia.services.clustering.stored.reading import StoredClusters
from pecia.shared.compute.arrays import Int64s
from pecia.shared.context import Context
from pecia.shared.contracts.clusters import ClusterMember
from pecia.shared.contracts.stored_clusters import NearCluster, Placement
from pecia.shared.meaning.sentences import sentence_spans
from pecia.shared.segments.candidates import leads_of_line
from pecia.shared.segments.meaning import meaning_index
from pecia.shared.segments.sentence_index import SentenceIndex
from pecia.shared.store.tables.clusters import cluster_members as members

# A text's longest few sentences are looked up. The model reads the members that their best leads
# lie in, and an even sample of those members' clusters.
_SENTENCES, _LEADS = 3, 8
_CLUSTERS_COMPARED, _SAMPLE = 5, 4


def place_by_meaning(
    context: Context, stored: StoredClusters, method: ByMeaning, texts: Sequence[str]
) -> list[Placement]:
    index = meaning_index(context, stored.connection, stored.collection)
    clustered = sa.select(members.c.serial).where(stored.ours).distinct()
    serials = np.array(stored.connection.scalars(clustered).all(), np.int64)
    return [
        _place(stored, method, index, text, _likely(stored, index, serials, text)) for text in texts
    ]


def _likely(
    stored: StoredClusters, index: SentenceIndex, serials: Int64s, text: str
) -> list[ClusterMember]:
    """The best leads first."""
    longest = sorted(sentence_spans(text), key=lambda span: span[0] - span[1])[:_SENTENCES]
    found = (leads_of_line(index, text[start:end], serials, _LEADS) for start, end in longest)
    leads = sorted(chain(*chain(*found)), key=attrgetter("score"), reverse=True)[:_LEADS]
    likely = {}
    for lead in leads:
        its = (members.c.collection == stored.collection.key) & (members.c.serial == lead.serial)
        query = stored.member_rows(
            its & (members.c.start < lead.end) & (members.c.end > lead.start)
        )
        for row in stored.connection.execute(query.order_by(members.c.number).limit(_SAMPLE)):
            member = stored.member(row)
            likely[member.id] = member
    return [*likely.values()]


def _place(
    stored: StoredClusters,
    method: ByMeaning,
    index: SentenceIndex,
    text: str,
    likely: list[ClusterMember],
) -> Placement:
    clusters = [*dict.fromkeys(member.cluster for member in likely)][:_CLUSTERS_COMPARED]
    if not clusters:
        return Placement(candidates=[])
    totals = stored.connection.execute(stored.totals(members.c.cluster.in_(clusters))).all()
    sampled = stored.sample(totals, _SAMPLE)
    compared = [*{one.id: one for one in likely + sampled if one.cluster in clusters}.values()]
    letters = method.letters([text, *(member.text for member in compared)])
    others = np.arange(1, len(letters))
    scores = meaning_similarity(index.model, letters, method.options).pairs(others * 0, others)
    candidates = []
    for row in totals:
        own = np.flatnonzero([member.cluster == row.cluster for member in compared])
        nearest = own[scores[own].argmax()]
        candidates.append(
            NearCluster(
                cluster=row.cluster,
                size=row.size,
                similarity=round(scores[own].mean(), DECIMALS),
                nearest=compared[nearest].id,
                nearest_text=compared[nearest].text,
                nearest_similarity=round(scores[nearest], DECIMALS),
            )
        )
    candidates.sort(key=lambda one: (one.nearest_similarity < 1, -one.similarity))
    best = candidates[0]
    belongs = best.nearest_similarity == 1 or best.similarity >= method.threshold
    return Placement(cluster=best.cluster if belongs else None, candidates=candidates)

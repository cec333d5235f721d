"""How well each form fits its cluster, and which form represents it."""

from dataclasses import dataclass

import numpy as np

from pecia.services.clustering.similarity import Measure
from pecia.shared.compute.arrays import Bools, Float64s, Int32s, Int64s
from pecia.shared.compute.ranges import ranges

# In a cluster too large to compare every pair, each form is compared with this many of those with
# the most copies, and with as many again that are drawn from the rest.
_SAMPLE = 16
# Certainties that differ only by the order of their sums are equal.
_DECIMALS = 9


@dataclass(frozen=True)
class Fit:
    """For each form: its mean similarity to the cluster's other rows, the cluster's
    representative, and the likest other form (-1 if none), with the similarity to each."""

    certainty: Float64s
    representative: Int64s
    similarity: Float64s
    nearest: Int64s
    nearest_similarity: Float64s


def fit(measure: Measure, labels: Int32s, copies: Int64s, rows: Int64s, exact_forms: int) -> Fit:
    """Describe one partition. Of equally central forms, the one in the earliest row represents."""
    order = np.argsort(labels, kind="stable")
    starts = np.flatnonzero(np.diff(labels[order], prepend=-1))
    sizes = np.diff(starts, append=len(order))
    cluster_of = np.empty(len(order), np.int64)
    cluster_of[order] = np.repeat(np.arange(len(starts)), sizes)
    weights = copies.astype(np.float64)
    for start, size in zip(starts[sizes > exact_forms], sizes[sizes > exact_forms], strict=True):
        forms = order[start : start + size]
        weights[forms] = _sample_weights(copies[forms])

    sums, totals = np.zeros(len(order)), np.zeros(len(order))
    nearest, nearest_similarity = np.full(len(order), -1), np.zeros(len(order))
    references = order[weights[order] > 0]
    clusters = cluster_of[references]
    turns = np.arange(len(references)) - np.searchsorted(clusters, clusters)
    # One form of each cluster a turn, against all the others of its cluster.
    for turn in range(turns.max() + 1):
        chosen = references[turns == turn]
        spans = starts[cluster_of[chosen]], sizes[cluster_of[chosen]]
        firsts, seconds = np.repeat(chosen, spans[1]), order[ranges(*spans)]
        others: Bools = firsts != seconds
        firsts, seconds = firsts[others], seconds[others]
        scores = measure.pairs(firsts, seconds)
        sums[seconds] += scores * weights[firsts]
        totals[seconds] += weights[firsts]
        nearer = scores > nearest_similarity[seconds]
        nearest[seconds[nearer]] = firsts[nearer]
        nearest_similarity[seconds[nearer]] = scores[nearer]

    members = np.bincount(cluster_of, copies)[cluster_of]
    summed = copies - 1 + (members - copies) * sums / np.maximum(totals, 1)
    certainty = np.where(members > 1, summed / np.maximum(members - 1, 1), 1)
    central = np.lexsort((rows, -certainty.round(_DECIMALS), cluster_of))[starts]
    representative, similarity = central[cluster_of], np.empty(len(order))
    similarity[order] = measure.pairs(representative[order], order)
    return Fit(certainty, representative, similarity, nearest, nearest_similarity)


def _sample_weights(copies: Int64s) -> Float64s:
    """How many rows each form speaks for; 0 for a form outside the sample."""
    weights = np.zeros(len(copies))
    commonest = np.argsort(-copies, kind="stable")[:_SAMPLE]
    weights[commonest] = copies[commonest]
    rest = np.flatnonzero(weights == 0)
    drawn = rest[:_SAMPLE]
    weights[drawn] = copies[drawn] * copies[rest].sum() / copies[drawn].sum()
    return weights

"""Short quotations: the evidence of their context, and the choice among their sources."""

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int64s
from pecia.shared.compute.kernels import kernel
from pecia.shared.sequences import fitted
from pecia.shared.sequences.paths import PAIR, SCORE, Texts, spans_of
from pecia.shared.sequences.scoring import Scoring
from pecia.shared.sequences.seeds import BIT
from pecia.shared.text.scanning import CLAUSE

# So many matches on either side are a match's context.
_NEIGHBOURS = 32
_LOOK_BACK = 1024


def evidence_in_context(texts: Texts, rows: Int64s, evidence: Int64s, scoring: Scoring) -> Int64s:
    """For rows in the order of their first text.

    A quotation is mostly a whole clause. And a writer who is expounding a chapter quotes it
    again, so a match takes fewer bits to name the nearer it is to others in both texts.
    """
    spans = spans_of(rows)
    at_clause = (texts.breaks.take(spans, mode="clip") & CLAUSE > 0) | (spans == len(texts.breaks))
    quoting = ~texts.reference[np.stack(np.divmod(rows[:, PAIR], len(texts.density)), axis=1)]
    clauses = (at_clause.sum(axis=2) * quoting).sum(axis=1) / quoting.sum(axis=1)
    own = np.maximum(rows[:, SCORE], evidence) + BIT * fitted.QUOTED_CLAUSE * clauses
    sure, nearness = (own / scoring.match).clip(0, 1) ** fitted.SURENESS, np.zeros(len(rows))
    for step in range(1, min(_NEIGHBOURS + 1, len(rows))):
        earlier, later = spans[:-step], spans[step:]
        gaps = np.maximum(earlier[..., 0], later[..., 0]) - np.minimum(
            earlier[..., 1], later[..., 1]
        )
        # Two sources for the same words say nothing for each other.
        apart = (rows[:-step, PAIR] == rows[step:, PAIR]) & ((gaps >= 0) | ~quoting[step:]).all(
            axis=1
        )
        distance = fitted.NEARBY + gaps.clip(0).sum(axis=1)
        weight = apart * (fitted.CONTEXT / distance) ** fitted.CONTEXT_DECAY
        nearness[:-step] += weight * sure[step:]
        nearness[step:] += weight * sure[:-step]
    return np.asarray(own + BIT * fitted.CONTEXT_BITS * np.log2(1 + nearness), np.int64)


def best_sources(places: Int64s, margin: Float64s) -> Bools:
    """Which matches are the best for their `places` in the quoting texts, or parallel to it.

    `margin` is each one's evidence over what it needs.
    """
    order, chosen = np.argsort(places[:, 0], kind="stable"), np.zeros(len(places), np.bool_)
    _choose(places[order], margin[order], np.argsort(-margin[order], kind="stable"), chosen)
    return chosen[np.argsort(order)]


@kernel
def _choose(places: Int64s, margin: Float64s, ranked: Int64s, chosen: Bools) -> None:
    """A far weaker match stays only if its other words would make it a quotation."""
    for match in ranked:
        start, end, chosen[match] = places[match, 0], places[match, 1], True
        for other in range(max(0, match - _LOOK_BACK), min(match + _LOOK_BACK, len(places))):
            if places[other, 0] >= end or not chosen[match]:
                break
            inside = min(end, places[other, 1]) - max(start, places[other, 0])
            if inside > 0 and chosen[other] and margin[match] < fitted.PARALLEL * margin[other]:
                chosen[match] = margin[match] * (1 - inside / (end - start)) >= 1

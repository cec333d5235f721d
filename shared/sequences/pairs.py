"""From the leads of some pairs of texts to their matches. No pair depends on another."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int64s
from pecia.shared.sequences import fitted
from pecia.shared.sequences.echoes import without_echoes
from pecia.shared.sequences.ends import settle
from pecia.shared.sequences.evidence import halved, proven
from pecia.shared.sequences.extension import extend_leads
from pecia.shared.sequences.gathering import gather_matches
from pecia.shared.sequences.joining import join_paths
from pecia.shared.sequences.parts import Parts
from pecia.shared.sequences.paths import A_START, B_START, PAIR, PATH_COLUMNS, Paths, Texts
from pecia.shared.sequences.quoting import evidence_in_context
from pecia.shared.sequences.rarity import Weighed
from pecia.shared.sequences.scoring import Scoring
from pecia.shared.sequences.similarity import similarities


class Settled(NamedTuple):
    """Matches as rows of paths, with their ends where a reader would put them."""

    rows: Int64s
    parts: Parts
    similarity: Float64s
    evidence: Int64s

    @classmethod
    def joined(cls, several: Sequence["Settled"]) -> "Settled":
        rows = np.concatenate(
            [np.empty((0, PATH_COLUMNS), np.int64), *(one.rows for one in several)]
        )
        similarity = np.concatenate([np.empty(0), *(one.similarity for one in several)])
        evidence = np.concatenate([np.empty(0, np.int64), *(one.evidence for one in several)])
        return cls(rows, Parts.joined([one.parts for one in several]), similarity, evidence)

    def take(self, which: Bools | Int64s) -> "Settled":
        return Settled(
            self.rows[which], self.parts[which], self.similarity[which], self.evidence[which]
        )

    def in_order(self) -> "Settled":
        return self.take(
            np.lexsort((self.rows[:, B_START], self.rows[:, A_START], self.rows[:, PAIR]))
        )


def match_pairs(texts: Texts, weighed: Weighed, leads: Int64s, scoring: Scoring) -> Settled:
    paths = join_paths(texts, extend_leads(texts, weighed, leads, scoring), scoring)
    found = _close_enough(texts, paths, scoring)
    found = found.take(without_echoes(Paths(found.rows, paths.runs), found.evidence, scoring))
    if scoring.tolerance == 1:
        found = _gathered(texts, weighed, found.in_order(), paths.runs, scoring)
    found = found.in_order()
    if not scoring.quoting:
        return found
    evidence = evidence_in_context(texts, found.rows, found.evidence, scoring)
    asked_for = scoring.short_wanted & (found.similarity >= fitted.CLOSE)
    return found._replace(evidence=evidence).take((evidence >= scoring.match) | asked_for)


def _close_enough(texts: Texts, paths: Paths, scoring: Scoring) -> Settled:
    """A match that is too loose is cut in two and judged again, so its close parts are kept."""
    rounds = []
    while len(paths.rows):
        paths, evidence = proven(texts, paths, scoring)
        rows, parts = settle(texts, paths, scoring)
        found = Settled(rows, parts, similarities(texts.letters, Paths(rows, paths.runs)), evidence)
        least = np.where(evidence >= scoring.loose, fitted.UNRELATED, fitted.CLOSE)
        close = found.similarity >= np.maximum(least, 1 - scoring.tolerance)
        rounds.append(found.take(close))
        paths = halved(Paths(paths.rows[~close], paths.runs), scoring.costs)
    return Settled.joined(rounds)


def _gathered(
    texts: Texts, weighed: Weighed, found: Settled, runs: Int64s, scoring: Scoring
) -> Settled:
    """Groups take the place of their members, unless they look unrelated and are no summaries."""
    leaders, rows, summaries = gather_matches(texts, weighed, found.rows, found.similarity, scoring)
    members = np.flatnonzero(np.bincount(leaders)[leaders] > 1)
    members = members[np.argsort(leaders[members], kind="stable")]
    groups, firsts = np.unique(leaders[members], return_index=True)
    parts = found.parts[members]
    gathered = Settled(
        rows[groups],
        Parts(parts.spans, np.add.reduceat(parts.counts, firsts)),
        similarities(texts.letters, Paths(rows[groups], runs)),
        np.maximum.reduceat(found.evidence[members], firsts),
    )
    sound = summaries[groups] | (gathered.similarity >= fitted.UNRELATED)
    return Settled.joined([found.take(~np.isin(leaders, groups[sound])), gathered.take(sound)])

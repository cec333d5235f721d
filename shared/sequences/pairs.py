"""From the leads of some pairs of texts to their matches. No pair depends on another."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int64s, UInt16s
from pecia.shared.sequences import fitted
from pecia.shared.sequences.echoes import echoes
from pecia.shared.sequences.ends import settle
from pecia.shared.sequences.evidence import halved, proven
from pecia.shared.sequences.extension import extend_leads
from pecia.shared.sequences.gathering import Groups, gather_matches
from pecia.shared.sequences.joining import cut_paths, join_paths
from pecia.shared.sequences.parts import Parts
from pecia.shared.sequences.paths import A_START, B_START, PAIR, PATH_COLUMNS, SCORE, Paths, Texts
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
    found, again = _without_echoes(texts, _close_enough(texts, paths, scoring), paths.runs, scoring)
    if scoring.tolerance == 1:
        # A second use of a passage is no part of the first.
        apart = again & (found.similarity >= fitted.LOOSE)
        groups = gather_matches(texts, weighed, found.rows, found.similarity, apart, scoring)
        found = _gathered(texts.letters, found, groups, paths.runs).in_order()
    if not scoring.quoting:
        return found
    evidence = evidence_in_context(texts, found.rows, found.evidence, scoring)
    asked_for = scoring.short_wanted & (found.similarity >= fitted.SHORT_SIMILARITY)
    return found._replace(evidence=evidence).take((evidence >= scoring.match) | asked_for)


def _close_enough(texts: Texts, paths: Paths, scoring: Scoring) -> Settled:
    """What is cut off a match is judged again, and so are the halves of one that is too loose."""
    rounds = []
    while len(paths.rows):
        paths, evidence, ends = proven(texts, paths, scoring)
        rows, parts = settle(texts, paths, scoring)
        found = Settled(rows, parts, similarities(texts.letters, Paths(rows, paths.runs)), evidence)
        least = np.where(evidence >= scoring.loose, fitted.UNRELATED, fitted.SHORT_SIMILARITY)
        close = found.similarity >= np.maximum(least, 1 - scoring.tolerance)
        rounds.append(found.take(close))
        halves = halved(Paths(paths.rows[~close], paths.runs), scoring.costs)
        paths = Paths(np.concatenate([halves.rows, ends.rows]), paths.runs)
    return Settled.joined(rounds)


def _without_echoes(
    texts: Texts, found: Settled, runs: Int64s, scoring: Scoring
) -> tuple[Settled, Bools]:
    """The matches in order, and which are second uses. An echo may hold a new piece."""
    found = found.in_order()
    kept, new, again = echoes(Paths(found.rows, runs), found.evidence, scoring.close)
    mixed = ~kept & (found.parts.counts > 1) & (new * found.rows[:, SCORE] >= scoring.path)
    if mixed.any():
        pieces = cut_paths(texts, Paths(found.rows[mixed], runs), scoring)
        found = Settled.joined([found.take(kept), _close_enough(texts, pieces, scoring)]).in_order()
        kept, _, again = echoes(Paths(found.rows, runs), found.evidence, scoring.close)
    return found.take(kept), again[kept]


def _gathered(letters: UInt16s, found: Settled, groups: Groups, runs: Int64s) -> Settled:
    """Groups take the place of their members, unless they look unrelated and are no summaries."""
    leaders, rows, _, summaries = groups
    members = np.flatnonzero(np.bincount(leaders)[leaders] > 1)
    members = members[np.argsort(leaders[members], kind="stable")]
    led, firsts = np.unique(leaders[members], return_index=True)
    parts = found.parts[members]
    gathered = Settled(
        rows[led],
        Parts(parts.spans, np.add.reduceat(parts.counts, firsts)),
        similarities(letters, Paths(rows[led], runs)),
        np.maximum.reduceat(found.evidence[members], firsts),
    )
    sound = summaries[led] | (gathered.similarity >= fitted.UNRELATED)
    return Settled.joined([found.take(~np.isin(leaders, led[sound])), gathered.take(sound)])

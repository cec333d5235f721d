"""The one score of matching: the bits of the runs that agree, less the bits to describe the gaps.

It is the logarithm of the odds that one text copies the other, against chance.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Int32s
from pecia.shared.sequences import fitted
from pecia.shared.sequences.rarity import SHORT_SEED_BITS
from pecia.shared.sequences.seeds import BIT

# Gaps have their own costs up to this length, which is beyond the reach of any preset.
_LONGEST_GAP = 4096


@dataclass(frozen=True)
class Rules:
    """`tolerance` is the share of letters that may differ. `evidence` scales what a match must
    show to be more than chance, and `reach` the gaps it may cross. Close matches of `shortest`
    characters are wanted even if they could be chance. With `quoting`, a short match is judged
    with those around it."""

    tolerance: float | None = None
    evidence: float = 1.0
    reach: float = 1.0
    shortest: int | None = None
    quoting: bool = False


class Scoring(NamedTuple):
    """Rules, as they come out for one corpus. Scores are in units of `BIT`."""

    # What a seed holds, and the least score of a lead and of a path.
    seed: int
    lead: int
    path: int
    # The evidence that rules out chance, and the least that a loose and a close match are kept for.
    match: int
    loose: int
    close: int
    costs: Int32s
    tolerance: float
    # In letters: the gaps at which texts part and a match ends, and the longest summary.
    unshared: float
    reach: float
    summary: int
    # Whether the ends of a reworded copy are guessed at, and a close match needs no context.
    guessing: bool
    short_wanted: bool
    quoting: bool


def scoring_for(rules: Rules, letters: int, corpus: int, searched: int) -> Scoring:
    """For `letters` letters, with statistics from `corpus` letters, picked from `searched`."""
    scale = math.log2(max(corpus, 2))
    seed = fitted.MIN_SEED_BITS + fitted.SEED_GROWTH * max(0, scale - fitted.SMALL_CORPUS_BITS)
    lead = math.log2(max(letters, 2))
    lead += max(0, scale - fitted.TINY_CORPUS_BITS) * min(rules.evidence, 1)
    size = max(corpus, searched, fitted.QUOTED_LETTERS if rules.quoting else 2)
    match = fitted.MATCH_FACTOR * math.log2(size) + fitted.CLAUSE_START + fitted.CLAUSE_END
    match *= rules.evidence
    loose = close = match * (fitted.CANDIDATE if rules.quoting else 1)
    if rules.shortest:
        held = fitted.BITS_A_CHARACTER * rules.shortest
        seed = min(seed, max(2 * held, SHORT_SEED_BITS / BIT))
        lead, close = min(lead, held), min(close, held)
    path = min(close, fitted.PATH_SHARE * match)
    reach = float(rules.reach * fitted.REACH)
    # A small corpus cannot say which words are rare, and so what a text is about.
    summarising = rules.reach >= 1 and scale >= fitted.SMALL_CORPUS_BITS
    return Scoring(
        seed=int(BIT * seed),
        lead=int(BIT * lead),
        path=int(BIT * path),
        match=int(BIT * match),
        loose=int(BIT * loose),
        close=int(BIT * close),
        costs=gap_costs(rules.tolerance),
        tolerance=1.0 if rules.tolerance is None else float(rules.tolerance),
        unshared=min(float(fitted.UNSHARED), reach),
        reach=reach,
        summary=fitted.SUMMARY if summarising else 0,
        guessing=rules.tolerance is None and not rules.quoting,
        short_wanted=bool(rules.shortest),
        quoting=rules.quoting,
    )


@lru_cache(maxsize=8)
def gap_costs(tolerance: float | None = None) -> Int32s:
    """By the letters passed over in both texts, and by the letters that one has more."""
    letters = np.arange(_LONGEST_GAP)
    both = 1 + np.log2(np.maximum(letters, 1))
    costs = np.array([both, 2 * np.log2(1 + letters)]) + fitted.GAP_LETTER * letters
    if tolerance is not None:
        # A letter that agrees is worth some 3 bits, so text past the tolerance loses more than
        # it gains. About half the letters between runs agree too.
        per_error = 3 * (1 - tolerance) / max(tolerance, 1e-4)
        costs = np.maximum(costs, per_error * np.array([np.ceil(letters / 2), letters]))
    return np.asarray(BIT * costs, np.int32)

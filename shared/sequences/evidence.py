"""How much two texts must agree, at each stage, for it to be more than chance."""

import math
from dataclasses import dataclass

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int64s, UInt8s
from pecia.shared.sequences.explained import rivalry
from pecia.shared.sequences.extension import A_END, A_START, B_END, B_START, PAIR, SCORE
from pecia.shared.sequences.rarity import SHORT_SEED_BITS
from pecia.shared.sequences.seeds import BIT
from pecia.shared.text.scanning import CLAUSE, SENTENCE

# Language repeats itself far more than random letters do, so seeds grow by more than a bit when
# the corpus doubles. Up to 2**17 letters they keep their least size.
_MIN_SEED_BITS, _SEED_GROWTH, _SMALL_CORPUS_BITS = 22, 2.2, 17.3
# Up to 2**13 letters, any shared seed is worth extending.
_TINY_CORPUS_BITS = 13.2
# Two places cost twice log2 of the corpus to name. The rest allows for stock phrases.
_MATCH_FACTOR = 3.15
_PIECE_SHARE = 1.1
# Each doubling of a match beyond a phrase gives chance more room, the more so the looser it is.
_PHRASE, _DOUBLING, _MAX_DOUBLINGS, _CLOSENESS = 32, 0.49, 7.5, 0.26
# Copies mostly begin with a sentence and end with a clause, and stock phrases do not.
_RAGGED_START, _RAGGED_END = 0.05, 0.36
# Two texts that agree from end to end had no places to choose from.
_WHOLE = 0.55
# With a minimum length, a close match need only show what that many common characters hold.
_BITS_A_CHARACTER = 1.2
_CLOSE = 0.8
# Where other matches explain both sides, a loose match needs up to this much more. It is loose
# from the first similarity down to the second, so a much-reprinted text is never a formula.
_RIVALLED, _FAITHFUL, _LOOSEST = 1.15, 0.85, 0.35


@dataclass(frozen=True)
class Rules:
    """`tolerance` is the share of letters that may differ. `evidence` scales what a match must
    show to be more than chance, and `reach` the gaps it may cross. Close matches of `shortest`
    characters are wanted even if they could be chance."""

    tolerance: float | None = None
    evidence: float = 1.0
    reach: float = 1.0
    shortest: int | None = None


@dataclass(frozen=True)
class Thresholds:
    """What a seed holds, and the least score of a lead, a piece and a match, in units of `BIT`."""

    seed: int
    lead: int
    piece: int
    match: int


def thresholds(rules: Rules, letters: int, corpus: int, searched: int) -> Thresholds:
    """For `letters` letters, with statistics from `corpus` letters, picked from `searched`."""
    scale = math.log2(max(corpus, 2))
    seed = _MIN_SEED_BITS + _SEED_GROWTH * max(0, scale - _SMALL_CORPUS_BITS)
    lead = math.log2(max(letters, 2)) + max(0, scale - _TINY_CORPUS_BITS) * min(rules.evidence, 1)
    match = rules.evidence * _MATCH_FACTOR * math.log2(max(corpus, searched, 2))
    piece = _PIECE_SHARE * match
    if rules.shortest:
        held = _BITS_A_CHARACTER * rules.shortest
        seed = min(seed, max(2 * held, SHORT_SEED_BITS / BIT))
        lead, piece = min(lead, held), min(piece, held)
    return Thresholds(*(int(BIT * bits) for bits in (seed, lead, piece, match)))


def margins(
    breaks: UInt8s,
    bounds: Int64s,
    matches: Int64s,
    similarity: Float64s,
    density: Float64s,
    rules: Rules,
    least: Thresholds,
) -> Float64s:
    """Each match's score over what it needs. Under 1, it is chance or not what the rules ask."""

    def ragged(columns: list[int], kind: int) -> Bools:
        places = matches[:, columns]
        at_break = (breaks.take(places, mode="clip") & kind > 0) | (places == len(breaks))
        return np.asarray(~at_break.all(axis=1))

    lengths = _lengths(matches).min(axis=1)
    doublings = np.log2(np.maximum(lengths * density / _PHRASE, 1)).clip(max=_MAX_DOUBLINGS)
    factor = 1 + _DOUBLING * doublings * (1 - _CLOSENESS * similarity)
    factor += _RAGGED_START * ragged([A_START, B_START], SENTENCE)
    factor += _RAGGED_END * ragged([A_END, B_END], CLAUSE)
    factor *= 1 - _WHOLE * _wholeness(matches, bounds)
    margin: Float64s = matches[:, SCORE] / (least.match * factor)
    if rules.shortest:
        margin[similarity >= _CLOSE] = np.inf
    if rules.tolerance is not None:
        margin[similarity < 1 - rules.tolerance] = 0
    margin[lengths <= 0] = 0
    return margin


def more_than_formulas(
    matches: Int64s, similarity: Float64s, margin: Float64s, bounds: Int64s
) -> Bools:
    """A match that takes in the whole of both texts is no formula, whatever rivals it has."""
    loose = ((_FAITHFUL - similarity) / (_FAITHFUL - _LOOSEST)).clip(0, 1)
    rivalled = rivalry(matches, int(bounds[-1]))
    return np.asarray(
        margin >= 1 + _RIVALLED * rivalled * loose * (1 - _wholeness(matches, bounds))
    )


def _wholeness(matches: Int64s, bounds: Int64s) -> Float64s:
    """1 for a match that takes in both its texts, and soon 0 for less of either."""
    texts = np.stack(np.divmod(matches[:, PAIR], max(len(bounds) - 1, 1)), axis=1)
    return np.asarray((_lengths(matches) / np.diff(bounds)[texts]).min(axis=1) ** 2)


def _lengths(matches: Int64s) -> Int64s:
    return matches[:, [A_END, B_END]] - matches[:, [A_START, B_START]]

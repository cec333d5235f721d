"""How much two texts must agree, at each stage, for it to be more than chance."""

import math
from dataclasses import dataclass

import numpy as np

from pecia.shared.arrays import Bools, Float64s, Int64s, UInt8s
from pecia.shared.sequences.extension import A_END, A_START, B_END, B_START, SCORE
from pecia.shared.sequences.rarity import SHORT_SEED_BITS
from pecia.shared.sequences.seeds import BIT
from pecia.shared.text.scanning import CLAUSE, SENTENCE

# Language repeats itself far more than random letters do, so seeds grow by more than a bit when
# the corpus doubles. Up to 2**17 letters they keep their least size.
_MIN_SEED_BITS, _SEED_GROWTH, _SMALL_CORPUS_BITS = 22, 2.2, 17.3
# Up to 2**13 letters, any shared seed is worth extending.
_TINY_CORPUS_BITS = 13.2
# Two places cost twice log2 of the corpus to name. The rest allows for stock phrases.
_MATCH_FACTOR = 3.3
_PIECE_SHARE = 1.14
# Each doubling of a match beyond a phrase gives chance more room, the more so the looser it is.
_PHRASE, _DOUBLING, _MAX_DOUBLINGS, _CLOSENESS = 32, 0.556, 8.6, 0.3
# Copies mostly begin with a sentence and end with a clause, and stock phrases do not.
_RAGGED_START, _RAGGED_END = 0.18, 0.2
# With a minimum length, a close match need only show what that many common characters hold.
_BITS_A_CHARACTER = 1.2
_CLOSE = 0.8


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


def beyond_chance(
    breaks: UInt8s,
    matches: Int64s,
    similarity: Float64s,
    density: Float64s,
    rules: Rules,
    least: Thresholds,
) -> Bools:
    def ragged(columns: list[int], kind: int) -> Bools:
        places = matches[:, columns]
        at_break = (breaks.take(places, mode="clip") & kind > 0) | (places == len(breaks))
        return np.asarray(~at_break.all(axis=1))

    lengths = (matches[:, [A_END, B_END]] - matches[:, [A_START, B_START]]).min(axis=1)
    doublings = np.log2(np.maximum(lengths * density / _PHRASE, 1)).clip(max=_MAX_DOUBLINGS)
    factor = 1 + _DOUBLING * doublings * (1 - _CLOSENESS * similarity)
    factor += _RAGGED_START * ragged([A_START, B_START], SENTENCE)
    factor += _RAGGED_END * ragged([A_END, B_END], CLAUSE)
    kept: Bools = matches[:, SCORE] >= least.match * factor
    if rules.shortest:
        kept |= similarity >= _CLOSE
    if rules.tolerance is not None:
        kept &= similarity >= 1 - rules.tolerance
    kept &= lengths > 0
    return kept

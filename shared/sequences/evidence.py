"""How much two texts must agree, at each stage, for it to be more than chance."""

import math
from dataclasses import dataclass

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int64s, UInt8s
from pecia.shared.sequences import fitted
from pecia.shared.sequences.explained import explained_shares
from pecia.shared.sequences.extension import A_END, A_START, B_END, B_START, PAIR, SCORE
from pecia.shared.sequences.rarity import SHORT_SEED_BITS
from pecia.shared.sequences.seeds import BIT
from pecia.shared.text.scanning import CLAUSE, SENTENCE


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
    seed = fitted.MIN_SEED_BITS + fitted.SEED_GROWTH * max(0, scale - fitted.SMALL_CORPUS_BITS)
    lead = math.log2(max(letters, 2))
    lead += max(0, scale - fitted.TINY_CORPUS_BITS) * min(rules.evidence, 1)
    match = rules.evidence * fitted.MATCH_FACTOR * math.log2(max(corpus, searched, 2))
    piece = fitted.PIECE_SHARE * match
    if rules.shortest:
        held = fitted.BITS_A_CHARACTER * rules.shortest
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
    doublings = np.log2((lengths * density / fitted.PHRASE).clip(1, 2**fitted.MAX_DOUBLINGS))
    factor = 1 + fitted.DOUBLING * doublings * (1 - fitted.CLOSENESS * similarity)
    factor += fitted.RAGGED_START * ragged([A_START, B_START], SENTENCE)
    factor += fitted.RAGGED_END * ragged([A_END, B_END], CLAUSE)
    factor *= 1 - fitted.WHOLE * _wholeness(matches, bounds)
    margin: Float64s = matches[:, SCORE] / (least.match * factor)
    if rules.shortest:
        margin[similarity >= fitted.CLOSE] = np.inf
    if rules.tolerance is not None:
        margin[similarity < 1 - rules.tolerance] = 0
    margin[lengths <= 0] = 0
    return margin


def more_than_formulas(
    matches: Int64s, similarity: Float64s, margin: Float64s, bounds: Int64s
) -> Bools:
    """A match that takes in the whole of both texts is no formula, whatever else matches them."""
    loose = ((fitted.FAITHFUL - similarity) / (fitted.FAITHFUL - fitted.LOOSEST)).clip(0, 1)
    explained = explained_shares(matches, int(bounds[-1]))
    needed = 1 + fitted.EXPLAINED * explained * loose * (1 - _wholeness(matches, bounds))
    return np.asarray(margin >= needed)


def _wholeness(matches: Int64s, bounds: Int64s) -> Float64s:
    """1 for a match that takes in both its texts, and soon 0 for less of either."""
    texts = np.stack(np.divmod(matches[:, PAIR], max(len(bounds) - 1, 1)), axis=1)
    return np.asarray((_lengths(matches) / np.diff(bounds)[texts]).min(axis=1) ** 2)


def _lengths(matches: Int64s) -> Int64s:
    return matches[:, [A_END, B_END]] - matches[:, [A_START, B_START]]

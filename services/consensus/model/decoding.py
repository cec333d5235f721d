"""The modal sequence under the priors: each match state's symbol, or its deletion, chosen by the
witnesses' evidence and the book's vocabulary together.
"""

from typing import NamedTuple

import numpy as np

from pecia.services.consensus.fitted import FEWEST_USES, OTHER_EDITION, USUAL_SHARE, WITNESS_WEIGHT
from pecia.services.consensus.model.beam import decode
from pecia.services.consensus.model.confusions import learn, weigh
from pecia.services.consensus.model.fitting import ABSENT, Columns
from pecia.services.consensus.model.multiple import GAP
from pecia.services.consensus.model.splits import true_variants
from pecia.services.consensus.model.vocabulary import (
    count_grams,
    order_for,
)
from pecia.services.consensus.symbols import (
    DASH,
    DIGIT,
    LETTER,
    LOWER,
    SOFT,
    UPPER,
    Alphabet,
    classes_of,
)
from pecia.shared.compute.arrays import Float32s, Float64s, Int32s, UInt8s
from pecia.shared.compute.parallel import parallel_map
from pecia.shared.progress import report

# Reading stops once a round changes less than this share of the columns.
_ROUNDS, _SETTLED = 6, 0.0002
_COLUMNS_A_TASK = 100_000


class Reading(NamedTuple):
    """Each column's symbol or GAP, and the log odds that it is right."""

    symbols: Int32s
    odds: Float32s


def read_with_priors(
    columns: Columns, trust: UInt8s, votes: Float64s, weights: Float64s, alphabet: Alphabet
) -> Reading:
    """Start from the trained model's mode; learn the priors from it, read again, and repeat."""
    seen, soft, hyphen = columns.seen, alphabet.symbol(SOFT), alphabet.symbol("-")
    draft = np.where(columns.mode == soft, GAP, columns.mode)
    _restore_unknown(seen, draft, alphabet)
    share = agreement(seen, draft, weights)
    variants = true_variants(seen, draft, votes, alphabet)
    draft[variants.columns], share[variants.columns] = variants.followed, 1
    for_grams, for_slips = (2 * share - 1).clip(0), share
    order, classes = order_for(alphabet.bits), classes_of(alphabet.codes)
    shapes = np.select([classes & kind > 0 for kind in (LOWER, UPPER, DIGIT)], [1, 2, 3]).astype(
        np.int32
    )
    parts = [slice(at, at + _COLUMNS_A_TASK) for at in range(0, len(draft), _COLUMNS_A_TASK)]

    def read(part: slice) -> tuple[Int32s, Float32s]:
        here, trusted = np.ascontiguousarray(seen[:, part]), np.ascontiguousarray(trust[:, part])
        options = weigh(
            here, trusted, weights * WITNESS_WEIGHT, costs, sources, penalties, soft, hyphen
        )
        choices, above, margins = options
        inside = slice(*np.searchsorted(variants.columns, (part.start, part.stop)))
        at = variants.columns[inside] - part.start
        choices[at], margins[at], above[at, :2] = ABSENT, np.inf, (0, OTHER_EDITION)
        choices[at, 0], choices[at, 1] = variants.followed[inside], variants.other[inside]
        background = alphabet.background
        return decode(*options, draft[part], for_grams[part], grams, background, shapes, order)

    for done in range(_ROUNDS):
        report("Reading the model", done, _ROUNDS)
        for_slips[variants.columns] = 0
        costs, sources, penalties = learn(seen, draft, for_slips, alphabet)
        grams = count_grams(draft, for_grams, order)
        symbols, odds = map(np.concatenate, zip(*parallel_map(read, parts), strict=True))
        if np.mean(symbols != draft) < _SETTLED:
            break
        for_slips = 1 / (1 + np.exp(-odds))
        draft, for_grams = symbols, (2 / (1 + np.exp(-odds / 2)) - 1).clip(0)
    return Reading(symbols, odds)


def _restore_unknown(seen: Int32s, draft: Int32s, alphabet: Alphabet) -> None:
    """An engine that does not know a character, the dash or a letter, has no say against it."""
    size = len(alphabet.codes)
    counts = np.array(
        [np.bincount(row - ABSENT, minlength=size - ABSENT)[-ABSENT:] for row in seen]
    )
    unknown = (counts == 0) & (counts.max(axis=0) > max(USUAL_SHARE * len(draft), FEWEST_USES))
    unknown &= (classes_of(alphabet.codes) & LETTER > 0) | (alphabet.codes == ord(DASH))
    for symbol in np.flatnonzero(unknown.any(axis=0)):
        knowing = seen[~unknown[:, symbol]]
        draft[2 * (knowing == symbol).sum(axis=0) > (knowing != ABSENT).sum(axis=0)] = symbol


def agreement(seen: Int32s, draft: Int32s, weights: Float64s) -> Float32s:
    """For each column, the share of the witnesses' weight that reads as the draft does."""
    agreeing, present = np.zeros((2, len(draft)), np.float32)
    for row, weight in zip(seen, weights.astype(np.float32), strict=True):
        agreeing += weight * (row == draft)
        present += weight * (row != ABSENT)
    return np.asarray(agreeing / present, np.float32)

"""The modal sequence under the priors: each match state's symbol, or its deletion, chosen by the
witnesses' evidence and the book's vocabulary together.
"""

from typing import NamedTuple

import numpy as np

from pecia.services.consensus.model.confusions import MOST_OPTIONS, learn, weigh
from pecia.services.consensus.model.fitting import ABSENT, Columns
from pecia.services.consensus.model.multiple import GAP
from pecia.services.consensus.model.splits import true_variants
from pecia.services.consensus.model.vocabulary import (
    UNIT,
    advance,
    count_grams,
    extend,
    order_for,
    slot_of,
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
from pecia.shared.compute.arrays import Float32s, Float64s, Int32s, Int64s, UInt8s, UInt32s, UInt64s
from pecia.shared.compute.kernels import inner_kernel, kernel, lean_kernel
from pecia.shared.compute.parallel import parallel_map
from pecia.shared.progress import report

# Reading stops once a round changes less than this share of the columns.
_ROUNDS, _SETTLED = 6, 0.0002
_COLUMNS_A_TASK = 100_000
_BEAM, _BEAM_WIDTH = 8, 18.0
# The most columns that stay undecided at once.
_DEPTH = 128
# Pseudocounts with which a context leans on the next shorter one: a few, and a share of its count.
_BACKING, _BACKING_SHARE = 10.0, 0.5
# Witnesses slip at the same hard places, so they count for less than if they were independent.
_EVIDENCE = 0.8
# What the reading of the less attested edition costs, in nats. Only a non-word makes that up.
_OTHER_EDITION = 14.0
# No symbol costs more than this, in nats, or a rare name would be cheaper to delete than to keep.
_CEILING = 7.5
# A character that one witness has this often, in share and in number, is no accident of its OCR.
_USUAL, _FEWEST_USES = 0.001, 10
# In nats, for [other, small letter, capital, digit] followed by each of them: wa1k, 185o, faCe.
_ODD_NEIGHBOURS = np.array([[0, 0, 0, 0], [0, 0, 2, 3], [0, 0, 0, 3], [0, 3, 3, -2]], np.float64)
SURE = 40.0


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
        options = weigh(here, trusted, weights * _EVIDENCE, costs, sources, penalties, soft, hyphen)
        choices, above, margins = options
        inside = slice(*np.searchsorted(variants.columns, (part.start, part.stop)))
        at = variants.columns[inside] - part.start
        choices[at], margins[at], above[at, :2] = ABSENT, np.inf, (0, _OTHER_EDITION)
        choices[at, 0], choices[at, 1] = variants.followed[inside], variants.other[inside]
        background = alphabet.background
        return _decode(*options, draft[part], for_grams[part], grams, background, shapes, order)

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
    unknown = (counts == 0) & (counts.max(axis=0) > max(_USUAL * len(draft), _FEWEST_USES))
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


@lean_kernel
def _look_up(
    grams: UInt32s, hashes: UInt64s, own: UInt64s, own_weights: Int64s, counts: Float64s
) -> None:
    """The counts of the n-grams that end here, less what the draft gave them at this very place."""
    count = 1
    for n in range(1, len(hashes)):
        slot = slot_of(grams, hashes[n]) if count else -1
        count = grams[slot, 1] if slot >= 0 else 0
        counts[n] = max(count - own_weights[n] * (hashes[n] == own[n]), 0) / UNIT


@lean_kernel
def _surprise(contexts: Float64s, counts: Float64s, chance: float) -> float:
    """What a symbol costs, from the counts of the n-grams that end before it and with it."""
    order = len(counts) - 1
    for n in range(2, order + 1):
        found, context = counts[n], contexts[n - 1]
        # Each place in the book is evidence once, for its longest context.
        if n < order:
            found, context = max(found - counts[n + 1], 0.0), context - contexts[n]
        leaning = _BACKING + _BACKING_SHARE * max(context, 0.0)
        chance = (found + leaning * chance) / (max(context, found) + leaning)
    return float(min(-np.log(chance), _CEILING))


@kernel
def _decode(
    options: Int32s,
    costs: Float32s,
    margins: Float32s,
    draft: Int32s,
    certainty: Float32s,
    grams: UInt32s,
    background: Float64s,
    shapes: Int32s,
    order: int,
) -> tuple[Int32s, Float32s]:
    """A beam search whose paths merge when their last symbols agree.

    While several paths live, the arcs between them are kept: arcs[step, arc] is a source, a target
    and a symbol. Once one is left, `_settle` decides the columns behind it.
    """
    room = _BEAM * MOST_OPTIONS
    symbols, odds = np.empty(len(draft), np.int32), np.empty(len(draft), np.float32)
    own, own_weights = np.zeros(order + 1, np.uint64), np.zeros(order + 1, np.int64)
    hashes, new_hashes = (
        np.zeros((room, order + 1), np.uint64),
        np.zeros((room, order + 1), np.uint64),
    )
    counts, new_counts = np.zeros((room, order + 1)), np.zeros((room, order + 1))
    scores, new_scores = np.zeros(room), np.zeros(room)
    arcs, arc_costs = np.empty((_DEPTH, room, 3), np.int32), np.empty((_DEPTH, room))
    arc_counts, ranks = np.empty(_DEPTH, np.int32), np.empty(room, np.int32)
    reach = np.empty((_DEPTH + 1, room))
    lasts, new_lasts = np.zeros(room, np.int32), np.zeros(room, np.int32)
    alive, step = 1, 0
    for column in range(len(draft)):
        contested = options[column, 1] != ABSENT
        if alive == 1 and not contested:
            advance(own, own_weights, draft[column], certainty[column])
            symbols[column], odds[column] = options[column, 0], min(margins[column], SURE)
            if options[column, 0] != GAP:
                extend(hashes[0], options[column, 0], hashes[0])
                lasts[0] = options[column, 0]
            continue
        if step == 0:
            _look_up(grams, hashes[0], own, own_weights, counts[0])
            scores[0] = 0.0
        advance(own, own_weights, draft[column], certainty[column])
        born = arc = 0
        for source in range(alive):
            reach[step, source] = scores[source]
            for option in range(MOST_OPTIONS):
                symbol, cost = options[column, option], np.float64(costs[column, option])
                if symbol == ABSENT:
                    break
                if symbol == GAP:
                    for n in range(order + 1):
                        new_hashes[born, n], new_counts[born, n] = (
                            hashes[source, n],
                            counts[source, n],
                        )
                else:
                    extend(hashes[source], symbol, new_hashes[born])
                    _look_up(grams, new_hashes[born], own, own_weights, new_counts[born])
                    cost += _surprise(counts[source], new_counts[born], background[symbol])
                    cost += _ODD_NEIGHBOURS[shapes[lasts[source]], shapes[symbol]]
                new_lasts[born] = lasts[source] if symbol == GAP else symbol
                target = 0
                while new_hashes[target, order - 1] != new_hashes[born, order - 1]:
                    target += 1
                if target == born:
                    new_scores[born], born = np.inf, born + 1
                new_scores[target] = min(new_scores[target], scores[source] + cost)
                arcs[step, arc, 0], arcs[step, arc, 1], arcs[step, arc, 2] = source, target, symbol
                arc_costs[step, arc], arc = cost, arc + 1
        best = np.inf
        for target in range(born):
            best = min(best, new_scores[target])
        must_end = step + 1 == _DEPTH or column + 1 == len(draft)
        alive = 0
        for target in range(born):
            better = 0
            for other in range(born):
                tied = new_scores[other] == new_scores[target] and other < target
                better += new_scores[other] < new_scores[target] or tied
            ranks[target] = -1
            if better < _BEAM and new_scores[target] - best < _BEAM_WIDTH:
                ranks[target], scores[alive] = alive, new_scores[target]
                if must_end:
                    ranks[target] = 0
                if not must_end or better == 0:
                    for n in range(order + 1):
                        hashes[alive, n], counts[alive, n] = (
                            new_hashes[target, n],
                            new_counts[target, n],
                        )
                    lasts[alive] = new_lasts[target]
                    alive += 1
        for one in range(arc):
            arcs[step, one, 1] = ranks[arcs[step, one, 1]]
        arc_counts[step], step = arc, step + 1
        if alive == 1:
            first = column + 1 - step
            _settle(arcs[:step], arc_costs, arc_counts, reach, symbols[first:], odds[first:])
            for settled in range(first, column + 1):
                odds[settled] = min(odds[settled], margins[settled], SURE)
            step = 0
    return symbols, odds


@inner_kernel
def _settle(
    arcs: Int32s,
    costs: Float64s,
    counts: Int32s,
    reach: Float64s,
    symbols: Int32s,
    odds: Float32s,
) -> None:
    """Trace the best path back. A column's odds are its lead over the best path that differs."""
    rest, earlier = np.zeros(_BEAM), np.empty(_BEAM)
    node = 0
    for step in range(len(arcs) - 1, -1, -1):
        best, chosen = np.inf, 0
        for source in range(_BEAM):
            earlier[source] = np.inf
        for arc in range(counts[step]):
            source, target = arcs[step, arc, 0], arcs[step, arc, 1]
            if target >= 0:
                earlier[source] = min(earlier[source], costs[step, arc] + rest[target])
                whole = reach[step, source] + costs[step, arc] + rest[target]
                if target == node and whole < best:
                    best, chosen = whole, arc
        rival = np.inf
        for arc in range(counts[step]):
            source, target = arcs[step, arc, 0], arcs[step, arc, 1]
            if arcs[step, arc, 2] != arcs[step, chosen, 2]:
                whole = best + _BEAM_WIDTH
                if target >= 0:
                    whole = reach[step, source] + costs[step, arc] + rest[target]
                rival = min(rival, whole)
        symbols[step], odds[step] = arcs[step, chosen, 2], rival - best
        node, rest, earlier = arcs[step, chosen, 0], earlier, rest

"""Choose among each column's options by their costs and by the book's n-grams."""

from typing import NamedTuple

import numpy as np

from pecia.services.consensus import fitted
from pecia.services.consensus.model.confusions import MOST_OPTIONS
from pecia.services.consensus.model.fitting import ABSENT
from pecia.services.consensus.model.multiple import GAP
from pecia.services.consensus.model.vocabulary import (
    UNIT,
    advance,
    extend,
    slot_of,
)
from pecia.shared.compute.arrays import Float32s, Float64s, Int32s, Int64s, UInt32s, UInt64s
from pecia.shared.compute.kernels import inner_kernel, kernel, lean_kernel

# The most columns that stay undecided at once.
_DEPTH = 128
_ROOM = fitted.BEAM * MOST_OPTIONS
SURE = 40.0


class _Paths(NamedTuple):
    """For each path: the hashes and counts of its last n-grams, its cost, and its last symbol."""

    hashes: UInt64s
    counts: Float64s
    scores: Float64s
    lasts: Int32s


class _Draft(NamedTuple):
    """The book's n-grams, and the hashes and weights of those that the draft has at this column."""

    grams: UInt32s
    hashes: UInt64s
    weights: Int64s


@lean_kernel
def _look_up(own: _Draft, hashes: UInt64s, counts: Float64s) -> None:
    """The counts of the n-grams that end here, less what the draft gave them at this very place."""
    count = 1
    for n in range(1, len(hashes)):
        slot = slot_of(own.grams, hashes[n]) if count else -1
        count = own.grams[slot, 1] if slot >= 0 else 0
        counts[n] = max(count - own.weights[n] * (hashes[n] == own.hashes[n]), 0) / UNIT


@lean_kernel
def _surprise(contexts: Float64s, counts: Float64s, chance: float) -> float:
    """What a symbol costs, from the counts of the n-grams that end before it and with it."""
    order = len(counts) - 1
    for n in range(2, order + 1):
        found, context = counts[n], contexts[n - 1]
        # Each place in the book is evidence once, for its longest context.
        if n < order:
            found, context = max(found - counts[n + 1], 0.0), context - contexts[n]
        leaning = fitted.BACKING + fitted.BACKING_SHARE * max(context, 0.0)
        chance = (found + leaning * chance) / (max(context, found) + leaning)
    return float(min(-np.log(chance), fitted.HIGHEST_COST))


@inner_kernel
def _new_paths(order: int) -> _Paths:
    hashes, counts = np.zeros((_ROOM, order + 1), np.uint64), np.zeros((_ROOM, order + 1))
    return _Paths(hashes, counts, np.zeros(_ROOM), np.zeros(_ROOM, np.int32))


@kernel
def decode(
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
    symbols, odds = np.empty(len(draft), np.int32), np.empty(len(draft), np.float32)
    own = _Draft(grams, np.zeros(order + 1, np.uint64), np.zeros(order + 1, np.int64))
    paths, new = _new_paths(order), _new_paths(order)
    arcs, arc_costs = np.empty((_DEPTH, _ROOM, 3), np.int32), np.empty((_DEPTH, _ROOM))
    arc_counts, reach = np.empty(_DEPTH, np.int32), np.empty((_DEPTH + 1, _ROOM))
    alive, step = 1, 0
    for column in range(len(draft)):
        if alive == 1 and options[column, 1] == ABSENT:
            advance(own.hashes, own.weights, draft[column], certainty[column])
            symbols[column], odds[column] = options[column, 0], min(margins[column], SURE)
            if options[column, 0] != GAP:
                extend(paths.hashes[0], options[column, 0], paths.hashes[0])
                paths.lasts[0] = options[column, 0]
            continue
        if step == 0:
            _look_up(own, paths.hashes[0], paths.counts[0])
            paths.scores[0] = 0.0
        advance(own.hashes, own.weights, draft[column], certainty[column])
        count = 0
        for source in range(alive):
            reach[step, source] = paths.scores[source]
            for option in range(MOST_OPTIONS):
                if options[column, option] != ABSENT:
                    arcs[step, count, 0], arcs[step, count, 2] = source, options[column, option]
                    arc_costs[step, count], count = costs[column, option], count + 1
        made = _follow(arcs[step, :count], arc_costs[step], paths, new, own, background, shapes)
        must_end = step + 1 == _DEPTH or column + 1 == len(draft)
        alive = _prune(arcs[step, :count], new, made, paths, must_end)
        arc_counts[step], step = count, step + 1
        if alive == 1:
            first = column + 1 - step
            _settle(arcs[:step], arc_costs, arc_counts, reach, symbols[first:], odds[first:])
            for settled in range(first, column + 1):
                odds[settled] = min(odds[settled], margins[settled], SURE)
            step = 0
    return symbols, odds


@lean_kernel
def _copy(paths: _Paths, source: int, into: _Paths, at: int) -> None:
    for n in range(paths.hashes.shape[1]):
        into.hashes[at, n], into.counts[at, n] = paths.hashes[source, n], paths.counts[source, n]
    into.lasts[at] = paths.lasts[source]


@lean_kernel
def _follow(
    arcs: Int32s,
    costs: Float64s,
    paths: _Paths,
    new: _Paths,
    own: _Draft,
    background: Float64s,
    shapes: Int32s,
) -> int:
    """Give each arc its symbol's cost and a target in `new`. Returns the number of paths."""
    made = 0
    for arc in range(len(arcs)):
        source, symbol = arcs[arc, 0], arcs[arc, 2]
        if symbol == GAP:
            _copy(paths, source, new, made)
        else:
            extend(paths.hashes[source], symbol, new.hashes[made])
            _look_up(own, new.hashes[made], new.counts[made])
            costs[arc] += _surprise(paths.counts[source], new.counts[made], background[symbol])
            costs[arc] += fitted.ODD_NEIGHBOURS[shapes[paths.lasts[source]], shapes[symbol]]
            new.lasts[made] = symbol
        target = 0
        while new.hashes[target, -2] != new.hashes[made, -2]:
            target += 1
        if target == made:
            new.scores[made], made = np.inf, made + 1
        new.scores[target] = min(new.scores[target], paths.scores[source] + costs[arc])
        arcs[arc, 1] = target
    return made


@lean_kernel
def _prune(arcs: Int32s, new: _Paths, made: int, paths: _Paths, must_end: bool) -> int:
    """Keep the best of `new` in `paths`, and return their number. Arcs to others get target -1."""
    best, alive = np.inf, 0
    for target in range(made):
        best = min(best, new.scores[target])
    for target in range(made):
        score, better, kept = new.scores[target], 0, -1
        for other in range(made):
            better += new.scores[other] < score or (new.scores[other] == score and other < target)
        if better < fitted.BEAM and score - best < fitted.BEAM_WIDTH:
            kept = 0 if must_end else alive
            if not must_end or better == 0:
                _copy(new, target, paths, alive)
                paths.scores[alive], alive = score, alive + 1
        for arc in range(len(arcs)):
            if arcs[arc, 1] == target:
                arcs[arc, 1] = kept
    return alive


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
    rest, earlier = np.zeros(fitted.BEAM), np.empty(fitted.BEAM)
    node = 0
    for step in range(len(arcs) - 1, -1, -1):
        best, chosen = np.inf, 0
        for source in range(fitted.BEAM):
            earlier[source] = np.inf
        for arc in range(counts[step]):
            source, target = arcs[step, arc, 0], arcs[step, arc, 1]
            if target >= 0:
                earlier[source] = min(earlier[source], costs[step, arc] + rest[target])
                whole = reach[step, source] + costs[step, arc] + rest[target]
                if target == node and whole < best:
                    best, chosen = whole, arc
        second_best = np.inf
        for arc in range(counts[step]):
            source, target = arcs[step, arc, 0], arcs[step, arc, 1]
            if arcs[step, arc, 2] != arcs[step, chosen, 2]:
                whole = best + fitted.BEAM_WIDTH
                if target >= 0:
                    whole = reach[step, source] + costs[step, arc] + rest[target]
                second_best = min(second_best, whole)
        symbols[step], odds[step] = arcs[step, chosen, 2], second_best - best
        node, rest, earlier = arcs[step, chosen, 0], earlier, rest

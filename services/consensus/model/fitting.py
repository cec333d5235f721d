"""Fit a profile to every window, and join their match states into one table of columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pecia.services.consensus.model.multiple import GAP, align_window
from pecia.services.consensus.model.profile import (
    band_of,
    count_alignment,
    count_expected,
    estimate,
    modal_sequence,
    sweep,
    trace,
)
from pecia.services.consensus.symbols import Alphabet
from pecia.shared.compute.arrays import Bools, Float64s, Int32s, Int64s
from pecia.shared.compute.kernels import inner_kernel, kernel
from pecia.shared.compute.parallel import parallel_map

ABSENT = -2
# Training moves a symbol by a column or two, never by a word.
_MARGIN = 2
_WINDOWS_A_TASK = 500


class Recipe(NamedTuple):
    """A column is a match state if more than `least_support` of the weight has a symbol there."""

    least_support: float
    rounds: int


@dataclass(frozen=True)
class Columns:
    """The match states of the whole text.

    symbols   the witnesses one after another, each from `starts[witness]`
    matched   [witness, column]: the index in `symbols` that the state emits, GAP or ABSENT
    mode      the modal sequence, with GAP where it passes through a delete state
    """

    symbols: Int32s
    starts: Int64s
    matched: Int32s
    mode: Int32s

    @cached_property
    def seen(self) -> Int32s:
        """[witness, column]: the symbol, GAP or ABSENT."""
        return np.append(self.symbols, np.array([ABSENT, GAP], np.int32))[self.matched]


def fit(
    texts: Sequence[Int32s], spans: Int64s, weights: Float64s, alphabet: Alphabet, recipe: Recipe
) -> Columns:
    """`spans[window, witness]` is a start and an end in the witness's text, or ABSENT twice."""
    symbols, starts, parts = joined(texts, spans)
    model = weights, alphabet.kinds, alphabet.background, recipe
    fitted = parallel_map(
        lambda part: _fit_windows(symbols, part, *model).copy(), parts, stage="Fitting the model"
    )
    table = np.concatenate(fitted, axis=1)
    return Columns(symbols, starts, table[:-1], table[-1])


def log_odds(
    texts: Sequence[Int32s], spans: Int64s, weights: Float64s, alphabet: Alphabet, recipe: Recipe
) -> Float64s:
    """For each window, the forward log odds of the last text under the model of the others."""
    symbols, _, parts = joined(texts, spans)
    model = weights, alphabet.kinds, alphabet.background, recipe
    return np.concatenate(parallel_map(lambda part: _score_windows(symbols, part, *model), parts))


def joined(texts: Sequence[Int32s], spans: Int64s) -> tuple[Int32s, Int64s, list[Int64s]]:
    starts = np.cumsum([0, *map(len, texts)])
    spans = np.where(spans == ABSENT, ABSENT, spans + starts[:-1, None])
    parts = [spans[at : at + _WINDOWS_A_TASK] for at in range(0, len(spans), _WINDOWS_A_TASK)]
    return np.concatenate(texts), starts, parts


@inner_kernel
def _gather(
    symbols: Int32s, spans: Int64s, kinds: Int32s, background: Float64s, numbers: Int32s
) -> tuple[Int32s, Int64s, Int32s, Int32s, Int32s, Float64s]:
    """Copy a window's sequences, numbering their symbols afresh so that its tables stay small.

    Returns the sequences, their bounds, their witnesses, and each new number's symbol, kind and
    frequency. `numbers` is scratch space, -1 before and after.
    """
    size = 0
    for witness in range(len(spans)):
        size += spans[witness, 1] - spans[witness, 0]
    local, names = np.empty(size, np.int32), np.empty(size, np.int32)
    bounds, present = np.zeros(len(spans) + 1, np.int64), np.empty(len(spans), np.int32)
    count = distinct = size = 0
    for witness in range(len(spans)):
        if spans[witness, 0] != ABSENT:
            for at in range(spans[witness, 0], spans[witness, 1]):
                if numbers[symbols[at]] < 0:
                    numbers[symbols[at]], names[distinct] = distinct, symbols[at]
                    distinct += 1
                local[size] = numbers[symbols[at]]
                size += 1
            present[count], bounds[count + 1] = witness, size
            count += 1
    local_kinds, frequencies = np.empty(distinct, np.int32), np.empty(distinct)
    for number in range(distinct):
        numbers[names[number]], frequencies[number] = -1, background[names[number]]
        local_kinds[number] = 0
        while kinds[names[local_kinds[number]]] != kinds[names[number]]:
            local_kinds[number] += 1
    return local, bounds[: count + 1], present[:count], names, local_kinds, frequencies


@inner_kernel
def train_window(
    symbols: Int32s,
    bounds: Int64s,
    weights: Float64s,
    kinds: Int32s,
    background: Float64s,
    least_support: float,
    rounds: int,
) -> tuple[Float64s, Float64s, Int32s, Int32s, Bools]:
    """Align, estimate, and run Baum-Welch.

    Returns the profile's odds and moves, each sequence's band, and the alignment with its
    match columns.
    """
    rows = align_window(symbols, bounds, weights, kinds)
    is_match, nodes = np.empty(rows.shape[1], np.bool_), 1
    for column in range(rows.shape[1]):
        excess = 0.0
        for row in range(len(rows)):
            excess += weights[row] * ((rows[row, column] != GAP) - least_support)
        is_match[column] = excess > 1e-9
        nodes += is_match[column]
    emitted, odds = np.zeros((nodes, len(background))), np.empty((nodes, len(background)))
    moved, moves = np.zeros((nodes, 7)), np.empty((nodes, 7))
    bands = np.empty((len(rows), nodes, 2), np.int32)
    for row in range(len(rows)):
        band_of(rows[row], is_match, _MARGIN, bands[row])
    count_alignment(rows, is_match, weights, emitted, moved)
    estimate(emitted, moved, background, odds, moves)
    cells, scales = np.empty((nodes, rows.shape[1] + 1, 3)), np.empty(nodes)
    for _ in range(rounds):
        for row in range(len(rows)):
            sequence, band = symbols[bounds[row] : bounds[row + 1]], bands[row]
            sweep(sequence, odds, moves, band, np.bool_(False), cells, scales)
            count_expected(sequence, odds, moves, band, cells, scales, weights[row], emitted, moved)
        estimate(emitted, moved, background, odds, moves)
    return odds, moves, bands, rows, is_match


@kernel
def _fit_windows(
    symbols: Int32s,
    spans: Int64s,
    weights: Float64s,
    kinds: Int32s,
    background: Float64s,
    recipe: Recipe,
) -> Int32s:
    """The rows of `Columns.matched` for some windows, and the mode as a last row."""
    room = 0
    for window in spans:
        for span in window:
            room += span[1] - span[0]
    table = np.empty((len(weights) + 1, room), np.int32)
    numbers, first = np.full(len(kinds), -1, np.int32), 0
    for window in spans:
        local, bounds, present, names, local_kinds, frequencies = _gather(
            symbols, window, kinds, background, numbers
        )
        shares = np.empty(len(present))
        for row in range(len(present)):
            shares[row] = weights[present[row]]
        odds, moves, bands, rows, _ = train_window(
            local, bounds, shares, local_kinds, frequencies, recipe.least_support, recipe.rounds
        )
        end = first + len(moves) - 1
        modal_sequence(odds, moves, frequencies, table[-1, first:end])
        for column in range(first, end):
            table[-1, column] = GAP if table[-1, column] == GAP else names[table[-1, column]]
            for witness in range(len(weights)):
                table[witness, column] = ABSENT
        cells, scales = np.empty((len(moves), rows.shape[1] + 1, 3)), np.empty(len(moves))
        for row in range(len(present)):
            sequence, path = local[bounds[row] : bounds[row + 1]], table[present[row], first:end]
            sweep(sequence, odds, moves, bands[row], np.bool_(True), cells, scales)
            trace(len(sequence), moves, cells, path)
            for node in range(len(path)):
                path[node] += 0 if path[node] == GAP else window[present[row], 0]
        first = end
    return table[:, :first]


@kernel
def _score_windows(
    symbols: Int32s,
    spans: Int64s,
    weights: Float64s,
    kinds: Int32s,
    background: Float64s,
    recipe: Recipe,
) -> Float64s:
    scores, numbers = np.zeros(len(spans)), np.full(len(kinds), -1, np.int32)
    for index in range(len(spans)):
        if spans[index, -1, 0] == ABSENT:
            continue
        local, bounds, present, _, local_kinds, frequencies = _gather(
            symbols, spans[index], kinds, background, numbers
        )
        shares = np.empty(len(present) - 1)
        for row in range(len(shares)):
            shares[row] = weights[present[row]]
        odds, moves, _, _, _ = train_window(
            local,
            bounds[:-1],
            shares,
            local_kinds,
            frequencies,
            recipe.least_support,
            recipe.rounds,
        )
        sequence = local[bounds[-2] :]
        whole = np.zeros((len(moves), 2), np.int32)
        for node in range(len(moves)):
            whole[node, 1] = len(sequence)
        cells, scales = np.empty((len(moves), len(sequence) + 1, 3)), np.empty(len(moves))
        scores[index] = sweep(sequence, odds, moves, whole, np.bool_(False), cells, scales)
    return scores

"""The kernels of the profile HMM against a sum over every path."""

from collections import defaultdict
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pecia.services.consensus.model import fitting, multiple, profile
from pecia.services.consensus.model.multiple import GAP
from pecia.shared.compute.kernels import kernel

align_window, train_window = kernel(multiple.align_window), kernel(fitting.train_window)
sweep, trace, modal_sequence = map(kernel, (profile.sweep, profile.trace, profile.modal_sequence))

BACKGROUND = np.array([0.5, 0.3, 0.2])
KINDS = np.arange(3, dtype=np.int32)
MOVES = ["MM", "MI", "MD", "IM", "II", "DM", "DD"]
FORWARD, VITERBI = np.False_, np.True_

sequences = st.lists(st.integers(0, 2), max_size=5).map(lambda one: np.array(one, np.int32))
families = st.lists(sequences, min_size=2, max_size=4).filter(lambda all_: any(map(len, all_)))


def trained(family, rounds):
    bounds = np.cumsum([0, *map(len, family)])
    weights = np.linspace(1, 0.6, len(family))
    return weights, *train_window(
        np.concatenate(family), bounds, weights, KINDS, BACKGROUND, 0.5, rounds
    )


def paths(sequence, odds, moves, band, node=0, read=0, state="M"):
    """Each path's odds, its moves (node, move) and its match emissions (node, index)."""
    if not band[node][0] <= read <= band[node][1]:
        return
    last = len(moves) - 1
    for move, name in enumerate(MOVES):
        if name[0] != state:
            continue
        step, to = moves[node, move], name[1]
        if node == last and to != "I":
            if to == "M" and read == len(sequence):
                yield step, [(node, move)], []
        elif to == "D" or read < len(sequence):
            emits = [(node + 1, read)] if to == "M" else []
            step *= odds[node + 1, sequence[read]] if emits else 1
            place = node + (to != "I"), read + (to != "D"), to
            for rest, moved, emitted in paths(sequence, odds, moves, band, *place):
                yield step * rest, [(node, move), *moved], emits + emitted


def swept(sequence, odds, moves, band, kind):
    cells, scales = np.empty((len(moves), len(sequence) + 1, 3)), np.empty(len(moves))
    return sweep(sequence, odds, moves, band, kind, cells, scales), cells, scales


@settings(max_examples=40)
@given(families, sequences)
def test_forward_and_viterbi_agree_with_every_path(family, sequence):
    _, odds, moves, *_ = trained(family, 1)
    whole = np.tile(np.array([0, len(sequence)], np.int32), (len(moves), 1))
    every = list(paths(sequence, odds, moves, whole))
    forward, *_ = swept(sequence, odds, moves, whole, FORWARD)
    assert forward == pytest.approx(np.log(sum(path[0] for path in every)))

    best, cells, _ = swept(sequence, odds, moves, whole, VITERBI)
    assert best == pytest.approx(np.log(max(path[0] for path in every)))
    matched = np.empty(len(moves) - 1, np.int32)
    trace(len(sequence), moves, cells, matched)
    traced = [(node, read) for node, read in enumerate(matched.tolist(), 1) if read != GAP]
    assert best == pytest.approx(np.log(max(path[0] for path in every if path[2] == traced)))


@settings(max_examples=30)
@given(families)
def test_a_round_of_baum_welch_agrees_with_counts_over_every_path(family):
    weights, odds, moves, bands, *_ = trained(family, 0)
    emitted, moved = np.zeros(odds.shape), np.zeros(moves.shape)
    for sequence, band, weight in zip(family, bands, weights, strict=True):
        every = list(paths(sequence, odds, moves, band))
        total = sum(path[0] for path in every)
        for chance, its_moves, emissions in every:
            for node, move in its_moves:
                moved[node, move] += weight * chance / total
            for node, read in emissions:
                emitted[node, sequence[read]] += weight * chance / total
    emitted += profile.EMISSION_PRIOR * BACKGROUND
    moved += pseudocounts(len(moves))
    _, new_odds, new_moves, *_ = trained(family, 1)
    assert (new_odds * BACKGROUND)[1:] == pytest.approx(
        (emitted / emitted.sum(1, keepdims=True))[1:]
    )
    for out_of in (slice(0, 3), slice(3, 5), slice(5, 7)):
        counts = moved[:, out_of]
        assert new_moves[:, out_of] == pytest.approx(counts / counts.sum(1, keepdims=True))


def pseudocounts(nodes):
    prior = np.tile(profile.MOVE_PRIOR, (nodes, 1))
    prior[-1, [profile.MD, profile.DD]] = 0
    return prior


@settings(max_examples=40)
@given(st.lists(st.lists(st.integers(0, 2), min_size=1, max_size=30), min_size=2, max_size=5))
def test_training_never_lowers_the_posterior(family):
    family = [np.array(one, np.int32) for one in family]

    def posterior(rounds):
        weights, odds, moves, bands, *_ = trained(family, rounds)
        fits = [
            swept(one, odds, moves, band, FORWARD)[0]
            for one, band in zip(family, bands, strict=True)
        ]
        prior = (pseudocounts(len(moves)) * np.log(moves.clip(1e-300))).sum()
        return (
            weights @ fits + prior + (profile.EMISSION_PRIOR * BACKGROUND * np.log(odds[1:])).sum()
        )

    assert all(after >= before - 1e-9 for before, after in pairwise(map(posterior, range(6))))


@settings(max_examples=30)
@given(families)
def test_the_mode_is_the_likeliest_path_with_its_emissions(family):
    _, odds, moves, *_ = trained(family, 2)
    chances = defaultdict(float)
    for choice in product([GAP, 0, 1, 2], repeat=len(moves) - 1):
        states = "".join(["M", *("D" if symbol == GAP else "M" for symbol in choice), "M"])
        steps = [moves[node, MOVES.index(states[node : node + 2])] for node in range(len(moves))]
        emissions = [
            odds[n, one] * BACKGROUND[one] for n, one in enumerate(choice, 1) if one != GAP
        ]
        chances[choice] = np.prod(steps + emissions)
    mode = np.empty(len(moves) - 1, np.int32)
    modal_sequence(odds, moves, BACKGROUND, mode)
    assert chances[tuple(mode.tolist())] == pytest.approx(max(chances.values()))


@given(families)
def test_an_alignment_keeps_its_sequences_and_match_columns_have_few_gaps(family):
    weights, _, _, _, rows, is_match = trained(family, 0)
    assert [row[row != GAP].tolist() for row in rows] == [one.tolist() for one in family]
    assert (rows != GAP).any(axis=0).all()
    assert is_match.tolist() == (weights @ (rows == GAP) < weights.sum() / 2 - 1e-9).tolist()


def test_a_dropped_symbol_becomes_one_gap():
    symbols = np.array([0, 1, 2, 0, 0, 2, 0, 0, 1, 2, 0], np.int32)
    rows = align_window(symbols, np.array([0, 4, 7, 11]), np.ones(3), KINDS)
    assert rows.tolist() == [[0, 1, 2, 0], [0, GAP, 2, 0], [0, 1, 2, 0]]

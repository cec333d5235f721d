"""The paper's recurrence and word similarity, against plain versions of them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

import pecia
from pecia.services.alignment.words.band import whole_band
from pecia.services.alignment.words.best_path import Scoring, best_path
from pecia.services.alignment.words.edges import EDGE

_WORDS = st.lists(st.integers(0, 3), min_size=1, max_size=9)


def best_score(a, b, scoring):
    floor = 0 if scoring.local else -np.inf
    table = np.zeros((len(a) + 1, len(b) + 1))
    for i, j in np.ndindex(table.shape):
        if i and j:
            gain = scoring.match if a[i - 1] == b[j - 1] else -scoring.mismatch
            gap = max(table[i - 1, j], table[i, j - 1]) - scoring.gap
            table[i, j] = max(floor, gap, table[i - 1, j - 1] + gain)
        else:
            table[i, j] = max(floor, -scoring.gap * (i + j))
    return table.max() if scoring.local else table[-1, -1]


@given(_WORDS, _WORDS, st.booleans(), st.sampled_from([(2.0, 1.0, 2.0), (3.0, 5.0, 1.0)]))
def test_the_path_has_the_best_score(a, b, local, costs):
    scoring = Scoring(*costs, local)
    equal = [(i, j) for i, x in enumerate(a) for j, y in enumerate(b) if x == y]
    edges = np.array([(i, j, 1, 1, 0, 0, 0, 1) for i, j in equal], EDGE)
    path = [equal[index] for index in best_path(edges, whole_band(len(a), len(b)), len(b), scoring)]
    points = np.array(path if local else [(-1, -1), *path, (len(a), len(b))]).reshape(-1, 2)
    skipped = np.diff(points, axis=0) - 1
    assert (skipped >= 0).all()
    unlike = skipped.min(axis=1).sum() * min(scoring.mismatch, 2 * scoring.gap)
    gaps = np.ptp(skipped, axis=1).sum() * scoring.gap
    assert scoring.match * len(path) - unlike - gaps == best_score(a, b, scoring)


@pytest.mark.parametrize(
    ("a", "b"), [("harbour", "harbor"), ("kitten", "mitten"), ("grape", "gripes")]
)
def test_without_vectors_similarity_is_the_normalised_edit_distance(a, b):
    (link,) = pecia.align(a, b, method="smith-waterman").links
    assert link.score == pytest.approx(Levenshtein.normalized_similarity(a, b), abs=1e-3)


def test_only_the_global_path_crosses_a_long_difference():
    a, b = "alpha beta " + "k " * 30 + "omega", "alpha beta " + "z " * 30 + "omega"
    assert len(pecia.align(a, b, method="smith-waterman").links) == 2
    assert len(pecia.align(a, b, method="needleman-wunsch").links) == 3
    assert len(pecia.align(a, b, method="smith-waterman", mismatch=0).links) == 3

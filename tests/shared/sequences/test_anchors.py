import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pecia.shared.sequences.anchors import anchored_runs, windows

sequences = st.lists(st.integers(0, 5), max_size=40).map(lambda items: np.array(items, np.int32))


@given(sequences, sequences, st.integers(1, 4))
def test_runs_are_equal_stretches_in_order(a, b, k):
    a_end = b_end = 0
    for i, j, length in zip(*anchored_runs(a, b, k), strict=True):
        assert i >= a_end and j >= b_end and length > 0
        a_end, b_end = i + length, j + length
        assert a[i:a_end].tolist() == b[j:b_end].tolist()


@given(st.permutations(range(12)))
def test_runs_of_a_permutation_cover_its_longest_increasing_subsequence(order):
    longest = []
    for at, value in enumerate(order):
        longest.append(1 + max((longest[i] for i in range(at) if order[i] < value), default=0))
    assert anchored_runs(np.arange(12), np.array(order), 1).length.sum() == max(longest)


def test_a_repeated_gram_is_no_anchor():
    assert not len(anchored_runs(np.array([1, 2, 9, 1, 2]), np.array([7, 1, 2, 8]), 2).a)


def test_windows_step_over_a_lost_stretch():
    a = np.random.default_rng(1).integers(0, 50, 3000)
    b = np.delete(a, np.r_[1000:1400])
    b[::25] = 99
    cuts = windows(anchored_runs(a, b, 5, every=2), len(a), len(b), 100)
    assert cuts[0].tolist() == [0, 0] and cuts[-1].tolist() == [3000, 2600]
    assert set(cuts[:, 0] - cuts[:, 1]) == {0, 400}
    assert len(cuts) > 18 and np.diff(cuts[:-1, 0]).min() >= 100

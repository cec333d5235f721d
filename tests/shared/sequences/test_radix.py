import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pecia.shared.sequences.radix import sorted_by_bits


@given(st.lists(st.integers(0, 2**64 - 1)), st.integers(0, 64), st.integers(0, 64))
def test_keys_are_sorted_by_those_bits_and_ties_keep_their_order(keys, one, other):
    low, high = sorted((one, other))
    expected = sorted(keys, key=lambda key: key % 2**high >> low)
    assert sorted_by_bits(np.array(keys, np.uint64), low, high).tolist() == expected

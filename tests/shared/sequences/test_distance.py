import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from pecia.shared.sequences.distance import distance_scratch, edit_distance

stretches = st.integers(0, 200).flatmap(
    lambda size: st.lists(st.sampled_from([1, 2, 3, 65535]), min_size=size, max_size=size)
)


@given(stretches, stretches)
def test_the_distance_is_levenshteins_across_blocks(a, b):
    letters = np.array(a + b, np.uint16)
    masks, steps = distance_scratch(len(b))
    distance = edit_distance(letters, 0, len(a), len(a), len(letters), masks, steps)
    assert distance == Levenshtein.distance(a, b)
    assert not masks.any()

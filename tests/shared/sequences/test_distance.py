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


@given(st.integers(0, 2**32), st.integers(0, 12))
def test_the_band_holds_the_best_path_between_long_copies(seed, changes):
    random = np.random.default_rng(seed)
    a = b = random.integers(1, 20, 600).tolist()
    for at, dropped, added in random.integers(0, (600, 90, 90), (changes, 3)).tolist():
        b = b[:at] + random.integers(1, 20, added).tolist() + b[at + dropped :]
    letters, scratch = np.array(a + b, np.uint16), distance_scratch(len(b))
    distance = edit_distance(letters, 0, len(a), len(a), len(letters), *scratch)
    assert distance == Levenshtein.distance(a, b)

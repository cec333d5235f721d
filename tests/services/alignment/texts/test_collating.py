import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from pecia.services.alignment.texts.collating import NOT_THERE, collate
from pecia.services.alignment.texts.wording import wording_of
from pecia.shared.compute.kernels import kernel
from pecia.shared.text.folding import folding


@kernel
def collated(wording, places, seen, edits):
    collate(wording, (0, 1), places, seen, edits)


@given(st.integers(0, 2**32), st.integers(1, 300))
def test_copies_without_a_word_in_common_are_aligned_with_the_fewest_edits(seed, length):
    random = np.random.default_rng(seed)
    texts = ["".join(random.choice(list("123"), length)) for _ in range(2)]
    wording = wording_of(folding().fold(texts), [2])
    seen, edits = np.zeros(length, np.uint16), np.zeros(length + 1, np.int32)
    collated(wording, np.full(len(wording.words), NOT_THERE, np.int32), seen, edits)
    assert edits.sum() == Levenshtein.distance(*texts)
    assert not (edits[:-1] == 0)[seen != wording.letters[:length]].any()

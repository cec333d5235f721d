from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pecia.shared.sequences import keys
from pecia.shared.sequences.links import Linking, index_seeds
from pecia.shared.sequences.seeds import BIT, NO_SEED, Seeds

LETTER_BITS = np.array([0, 2, 3, 5], np.uint8) * BIT
SEED_BITS = 9 * BIT
corpora = st.lists(st.lists(st.integers(1, 3), max_size=20), min_size=1, max_size=3).filter(any)


def as_arrays(texts):
    letters = np.array([letter for text in texts for letter in text], np.uint16)
    return letters, np.cumsum([0, *map(len, texts)])


def plain_seeds(texts):
    for text in texts:
        for start in range(len(text)):
            runs = (text[start:end] for end in range(start + 1, len(text) + 1))
            yield next((run for run in runs if LETTER_BITS[run].sum() >= SEED_BITS), None)


@given(corpora, st.data())
def test_hashes_are_equal_just_where_seeds_are_however_the_corpus_is_cut(texts, data):
    letters, bounds = as_arrays(texts)
    cut = data.draw(st.integers(0, len(letters)))
    parts = range(cut), range(cut, len(letters))
    hashes = np.concatenate(
        [Seeds(letters, bounds, LETTER_BITS, SEED_BITS).hashes(part) for part in parts]
    ).tolist()
    seeds = list(plain_seeds(texts))
    assert [one == NO_SEED for one in hashes] == [seed is None for seed in seeds]
    assert [hashes.index(one) for one in hashes] == [seeds.index(seed) for seed in seeds]


@given(corpora, st.sampled_from([0, 1 << 20]))
def test_each_seed_is_linked_to_all_its_places(texts, one_round):
    letters, bounds = as_arrays(texts)
    groups, wanted = np.arange(len(texts), dtype=np.int32), np.ones(len(texts), np.bool_)
    linking = Linking(bounds, groups, len(letters))
    with patch.object(keys, "_LETTERS_IN_ONE_ROUND", one_round):
        index = index_seeds(Seeds(letters, bounds, LETTER_BITS, SEED_BITS), linking, wanted)
    seeds = list(plain_seeds(texts))
    for seed, link in zip(seeds, index.links.tolist(), strict=True):
        linked = index.records[link:][: index.records[link - 1] >> 16].tolist() if link else []
        places = [at for at, one in enumerate(seeds) if seed and one == seed]
        assert linked == (places if len(places) > 1 else [])

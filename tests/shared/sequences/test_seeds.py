import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pecia.shared.sequences.seeds import BIT, NO_SEED, index_seeds, seed_hashes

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
        [seed_hashes(letters, bounds, LETTER_BITS, SEED_BITS, part) for part in parts]
    ).tolist()
    seeds = list(plain_seeds(texts))
    assert [one == NO_SEED for one in hashes] == [seed is None for seed in seeds]
    assert [hashes.index(one) for one in hashes] == [seeds.index(seed) for seed in seeds]


@given(corpora)
def test_each_seed_is_linked_to_all_its_earlier_places(texts):
    letters, bounds = as_arrays(texts)
    groups, wanted = np.arange(len(texts), dtype=np.int32), np.ones(len(texts), np.bool_)
    index = index_seeds(letters, bounds, LETTER_BITS, SEED_BITS, groups, wanted)
    seeds = list(plain_seeds(texts))
    for place, link in enumerate(index.links.tolist()):
        linked = index.places[link >> 16 :][: link >> 8 & 255].tolist()
        assert linked == [at for at in range(place) if seeds[place] and seeds[at] == seeds[place]]

"""A segment's suffixes, lookups and offsets against brute force."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pecia.services.indexing import planning
from pecia.services.indexing.building import build_segment
from pecia.shared.compute.parallel import using_threads
from pecia.shared.contracts.folding import FoldingOptions
from pecia.shared.segments import layout, sorting
from pecia.shared.segments.codes import SORTED
from pecia.shared.segments.index import Index
from pecia.shared.segments.segment import Segment
from pecia.shared.text.folding import folding

PIECES = [
    "a",
    "b",
    "ab",
    " ",
    "abab" * 5,
    "bd" * 300,
    "ll",
    "ﬃ",
    "한",
    "é\u0301",
    ".\n\n",
    "-" * 20,
]
PIECES += ["o" + "\u0301" * 9, "𝔄𐌰", "水"]
TEXTS = st.lists(
    st.lists(st.sampled_from(PIECES), max_size=25).map("".join), min_size=1, max_size=5
)
# With these, a letter takes two bytes.
MANY_LETTERS = "".join(map(chr, range(0x4E00, 0x4F10)))


def built(texts, deleted=()):
    groups = [dict(enumerate(texts[:2])), dict(enumerate(texts[2:], 2))]
    with TemporaryDirectory() as folder:
        file = Path(folder) / "segment"
        layout.write(file, layout.encode(build_segment(groups, FoldingOptions(), 0)))
        columns = layout.read(file)
    return Index([Segment(columns, ~np.isin(columns.serials, list(deleted)))])


@pytest.fixture(scope="module", autouse=True)
def small_buckets():
    """So that a few letters take every path that a large segment does."""
    with pytest.MonkeyPatch.context() as patch, using_threads(3):
        patch.setattr(sorting, "_MOST_SORTED", 20)
        patch.setattr(planning, "_LEAST_SORTED", 100)
        yield


@settings(max_examples=30)
@given(TEXTS, st.booleans(), st.sets(st.integers(0, 4)), st.randoms(use_true_random=True))
def test_lookups_equal_a_scan_of_the_live_texts(texts, wide, deleted, chance):
    texts = texts + [MANY_LETTERS] * wide
    index, folded = built(texts, deleted), folding().fold(texts)
    assert index.segments[0].coding.shift == wide
    live = {at: folded.part(at).string() for at in range(len(texts)) if at not in deleted}
    for _ in range(8 * bool(len(folded.letters))):
        start, length = chance.randrange(len(folded.letters)), chance.randint(1, 2 * SORTED)
        letters, phrase = folded.letters[start:][:length], folded.string()[start:][:length]
        expected = [
            (number, at)
            for number, text in live.items()
            for at in range(len(text))
            if text.startswith(phrase, at)
        ]
        assert sorted(zip(*index.occurrences(letters)[1:], strict=True)) == expected
        if len(letters) <= SORTED:
            assert index.find(letters, [0], len(letters)).counts == [len(expected)]
            assert index.find(letters, [1], len(letters)).counts == [0]


@settings(max_examples=30)
@given(TEXTS, st.booleans(), st.integers(0, 700), st.integers(0, 900))
def test_any_stretch_has_the_offsets_that_folding_gave(texts, wide, start, size):
    texts = texts + [MANY_LETTERS] * wide
    index, folded, numbers = built(texts), folding().fold(texts), np.arange(len(texts))
    for first in (0, start):
        stretches = index.stretches(numbers, 0 * numbers + first, 0 * numbers + first + size)
        for number in numbers:
            for column in ("letters", "breaks", "starts", "ends"):
                whole = getattr(folded.part(number), column).tolist()
                assert getattr(stretches.part(number), column).tolist() == whole[first:][:size]

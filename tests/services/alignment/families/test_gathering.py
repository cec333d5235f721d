"""Gathering on matches that are given, so that no engine decides what is tested."""

from itertools import combinations

import numpy as np
import pytest

from pecia import Document
from pecia.services.alignment.families.gathering import gather_families


def gathered(matches, count):
    documents = [Document(id=f"{n:03}", text="word " * 1000) for n in range(count)]
    sides = np.array(matches, np.int64).reshape(-1, 2, 3)
    return gather_families(documents, range(count), sides[..., 0], sides[..., 1:])


def members(families):
    return sorted(one.tolist() for one in np.split(families.passages[:, 0], families.bounds[1:-1]))


def test_a_page_whose_two_stories_cannot_be_cut_apart_does_not_weld_them():
    first, second = ([(n, 0, 400) for n in range(start, start + 4)] for start in (0, 4))
    matches = [*combinations(first, 2), *combinations(second, 2)]
    # Its columns are read across, so each story's matches take in most of the other.
    matches += [(one, (8, 0, 600)) for one in first] + [(one, (8, 200, 800)) for one in second]
    # A stock phrase is no further proof that the two belong together.
    matches += [((a, 0, 65), (b, 0, 65)) for a, b in zip(range(4), range(4, 8), strict=True)]
    families = gathered(matches, 9)
    assert members(families) == [[0, 1, 2, 3, 8], [4, 5, 6, 7, 8]]
    assert families.links.tolist() == [[0, 1], [1, 0]]


def test_a_small_family_does_not_follow_one_of_its_copies_into_a_large_one():
    large, small = [(n, 0, 600) for n in range(60)], [(n, 0, 1100) for n in range(60, 65)]
    matches = [*combinations(large, 2), *combinations(small, 2)]
    matches += [(one, (60, 100, 700)) for one in large]
    assert max(map(len, members(gathered(matches, 65)))) <= 61


@pytest.mark.parametrize("seed", range(40))
def test_any_matches_give_sound_families_in_any_order(seed):
    chance = np.random.default_rng(seed)
    count = chance.integers(1, 80)
    starts = chance.integers(0, 3000, (count, 2))
    ends = starts + chance.integers(10, chance.choice([50, 400, 1500]), (count, 1))
    places = np.sort([chance.choice(6, 2, replace=False) for _ in range(count)])
    matches = np.stack([places, starts, ends], axis=2)
    families = gathered(matches, 6)
    assert np.diff(families.bounds).min() >= 2
    assert (families.passages[:, 1] < families.passages[:, 2]).all()
    assert ((np.diff(families.parts) > 0) & (families.parts >= 0) & (families.parts <= 100)).all()
    for match, family in zip(matches, families.of_matches, strict=True):
        assert set(match[:, 0]) & set(families.passages[families.of_passages() == family, 0])

    order = chance.permutation(count)
    again = gathered(matches[order], 6)
    for name in ("passages", "bounds", "parts", "links"):
        assert np.array_equal(getattr(again, name), getattr(families, name)), name
    assert np.array_equal(again.of_matches, families.of_matches[order])


def test_equal_copies_have_one_part_whatever_matches_they_have_with_the_longest():
    longest, one, twin = 0, 1, 2
    families = gathered(
        [
            [(longest, 0, 1000), (3, 0, 990)],
            [(longest, 0, 400), (one, 0, 400)],
            [(longest, 690, 850), (twin, 240, 400)],
            [(3, 0, 400), (twin, 0, 400)],
            [(3, 0, 400), (one, 0, 400)],
            [(one, 0, 400), (twin, 0, 400)],
        ],
        4,
    )
    assert members(families) == [[0, 1, 2, 3]]
    assert families.parts[twin, 0] == pytest.approx(families.parts[one, 0], abs=25)

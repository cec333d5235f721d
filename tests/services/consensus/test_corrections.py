import pytest

from pecia.services.consensus.corrections import Change, carried
from tests.invented import prose

BEFORE, AFTER = prose(1, 3), prose(2, 3)


def words(middle):
    return [word + " " for word in f"{BEFORE} {middle} {AFTER}".split()]


@pytest.mark.parametrize(
    ("old", "at", "text", "new", "expected"),
    [
        ("he wcnt home", 1, "went", "then he wont home", "then he went home"),
        ("he went in to it", 3, "too", "he went into it", "he went in too it"),
        ("he wenthome now", 1, "went home", "he went home now", "he went home now"),
        ("he wcnt home", 1, "went", "he home", "he went home"),
        ("he ~ went home", 1, "", "he went home", "he went home"),
        ("he ~ went home", 1, "", "he ^ went home", "he went home"),
        ("he wcnt horne now", 1, "went", "he went home now", "he went home now"),
    ],
)
def test_a_correction_finds_its_place_in_a_new_build(old, at, text, new, expected):
    first = len(BEFORE.split()) + at
    built = ["Preface. ", *words(new)]
    [moved] = carried(words(old), [Change(first, first + 1, text)], built)
    built[moved.first : moved.end] = [moved.text]
    assert " ".join(built).split() == f"Preface. {BEFORE} {expected} {AFTER}".split()

"""One text from the scans of three editions, each with its own pages and running heads."""

import pytest
from rapidfuzz.distance import Levenshtein

import pecia
from tests.accuracy.copying import GOOD_SCAN, LANGUAGES, Copyist, paragraphs
from tests.printing import pages_of

# The share of one scan's errors that is mended.
FLOORS = {"english": 0.84, "russian": 0.74, "arabic": 0.8, "chinese": 0.55}
TITLES = {"english": "THE GLEANER", "russian": "СБОРНИК", "arabic": "المنتخبات", "chinese": "杂记"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_consensus_has_a_fraction_of_a_scans_errors(language):
    copyist, text = Copyist(language), "\n\n".join(paragraphs(language))
    # The printer breaks lines at spaces, and Chinese may be broken anywhere.
    spaced = "\n\n".join(" ".join(copyist.words(one)) for one in paragraphs(language))
    scans = []
    for at in range(3):
        pages = pages_of(spaced, 52 + 7 * at, 7 + 2 * at, 1 + 100 * at, TITLES[language])
        scans.append(copyist.scanned("\f".join(pages).replace(" ", copyist.space), GOOD_SCAN))
    made = pecia.consensus(scans).text.strip()
    errors_of_a_scan = Levenshtein.distance(copyist.scanned(text, GOOD_SCAN), text)
    assert 1 - Levenshtein.distance(made, text) / errors_of_a_scan >= FLOORS[language]
    assert made.count("\n\n") == text.count("\n\n")

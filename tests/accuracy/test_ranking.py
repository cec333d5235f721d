"""Search and related documents, among poor copies of each paragraph."""

from statistics import mean

import pytest

from pecia import Client
from tests.accuracy.copying import LANGUAGES, POOR_SCAN, Copyist, paragraphs, sentences
from tests.accuracy.measures import r_precision

# English has a look-alike for most letters, so its copies are by far the worst.
SEARCH_FLOORS = {"english": 0.62, "russian": 0.9, "arabic": 0.92, "chinese": 0.95}
RELATED_FLOORS = {"english": 0.6, "russian": 0.85, "arabic": 0.9, "chinese": 0.95}

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


def copies_of(number):
    return {f"{number}{copy}" for copy in "abcd"}


@pytest.fixture
def archive(language, context):
    """It also has each paragraph's words in no order, spelt better than in any true copy."""
    copyist, documents = Copyist(language), []
    for number, text in enumerate(paragraphs(language)):
        for name in sorted(copies_of(number)):
            documents.append({"id": name, "text": copyist.reprinted(text, 2 * POOR_SCAN)})
        words = copyist.words(text)
        copyist.chance.shuffle(words)
        documents.append({"id": f"{number} shuffled", "text": copyist.space.join(words)})
    client = Client(transport=context)
    client.add("archive", documents)
    return client


def test_a_misspelt_line_finds_its_copies_first(language, archive):
    copyist, shares = Copyist(language, seed=1), []
    for number, text in enumerate(paragraphs(language)):
        for sentence in sentences(text):
            line = copyist.space.join(copyist.words(sentence)[-4 if copyist.space else -8 :])
            hits = archive.search("archive", copyist.scanned(line, POOR_SCAN)).hits
            shares.append(r_precision(hits, copies_of(number)))
    assert mean(shares) >= SEARCH_FLOORS[language]


def test_the_other_copies_are_the_most_related(language, archive):
    shares = [
        r_precision(archive.related("archive", name).hits, copies_of(number) - {name})
        for number in range(len(paragraphs(language)))
        for name in copies_of(number)
    ]
    assert mean(shares) >= RELATED_FLOORS[language]

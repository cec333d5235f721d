"""Search and related documents, among poor copies of each paragraph."""

from statistics import mean

import pytest

from pecia import Client
from tests.accuracy.copying import LANGUAGES, POOR_SCAN, Copyist, paragraphs, sentences
from tests.accuracy.measures import r_precision
from tests.invented import prose

# English has a look-alike for most letters, so its copies are by far the worst.
SEARCH_FLOORS = {"english": 0.59, "russian": 0.89, "arabic": 0.89, "chinese": 0.95}
RELATED_FLOORS = {"english": 0.6, "russian": 0.85, "arabic": 0.85, "chinese": 0.95}

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


def copies_of(number):
    return {f"{number}{copy}" for copy in "abcd"}


@pytest.fixture
def archive(language, context):
    """It also has each paragraph's words in no order, spelt better than in any true copy."""
    copyist, documents = Copyist(language), []
    for number, text in enumerate(paragraphs(language)):
        for name in sorted(copies_of(number)):
            # Half of the copies are a small part of a long document.
            rest = prose(name, 60) if name.endswith(("c", "d")) else ""
            copy = copyist.reprinted(text, 2 * POOR_SCAN)
            documents.append({"id": name, "text": f"{copy}\n\n{rest}"})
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
        for name in (f"{number}a", f"{number}b")
    ]
    assert mean(shares) >= RELATED_FLOORS[language]

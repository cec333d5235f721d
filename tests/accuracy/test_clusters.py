"""Clusters of sentences, of which some are copied often and some open with one formula."""

from itertools import combinations

import pytest

import pecia
from tests.accuracy.copying import LANGUAGES, POOR_SCAN, Copyist, paragraphs, sentences
from tests.accuracy.measures import f1

FLOORS = {"english": 0.88, "russian": 0.96, "arabic": 0.96, "chinese": 0.95}


def together(labels):
    pairs = combinations(range(len(labels)), 2)
    return {(one, other) for one, other in pairs if labels[one] == labels[other]}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_copies_of_a_sentence_are_one_cluster(language):
    copyist, originals = Copyist(language), sentences(" ".join(paragraphs(language)))
    labels = [one for one in originals for _ in range(copyist.chance.choice([1, 2, 4, 8]))]
    reply = pecia.cluster([copyist.reprinted(one, POOR_SCAN / 2) for one in labels])
    found = together([one.cluster for one in reply.assignments])
    assert f1(found, together(labels)) >= FLOORS[language]

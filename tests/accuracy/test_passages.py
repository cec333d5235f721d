"""Find, compare and check, on newspapers that reprint one another's paragraphs."""

from itertools import combinations, permutations

import pytest

import pecia
from tests.accuracy.copying import LANGUAGES, Copyist, paragraphs
from tests.accuracy.measures import f1

# Formulae count as wrong matches, and the English ones are long enough to be found.
FLOORS = {"english": 0.86, "russian": 0.96, "arabic": 0.96, "chinese": 0.89}

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


def newspapers(language):
    """Each one's text, and the characters that each of its paragraphs takes up."""
    copyist, originals = Copyist(language), paragraphs(language)
    texts, places = {}, {}
    for name in "abcdefgh":
        text, places[name] = "", {}
        for number in copyist.chance.sample(range(len(originals)), 1 + len(originals) // 4):
            copy = copyist.reprinted(originals[number])
            places[name][number] = range(len(text), len(text) + len(copy))
            text += copy + "\n\n"
        texts[name] = text
    return texts, places


def reprinted(places):
    """Each character of a newspaper that another has too."""
    return {
        (one, other, at)
        for one, other in permutations(places, 2)
        for number in places[one].keys() & places[other].keys()
        for at in places[one][number]
    }


def covered(match, a, b):
    return {
        (one, other, at)
        for one, other, span in ((a, b, match.a), (b, a, match.b))
        for at in range(span.start, span.end)
    }


def test_find_gives_each_reprint_whole(language):
    texts, places = newspapers(language)
    matches = pecia.find([{"id": name, "text": text} for name, text in texts.items()]).matches
    found = set().union(*(covered(one, one.a.document, one.b.document) for one in matches))
    assert f1(found, reprinted(places)) >= FLOORS[language]
    pairs = sum(len(one.keys() & other.keys()) for one, other in combinations(places.values(), 2))
    assert len(matches) <= 1.15 * pairs


def test_compare_gives_what_two_newspapers_share(language):
    texts, places = newspapers(language)
    found = set()
    for a, b in combinations(texts, 2):
        found.update(*(covered(one, a, b) for one in pecia.compare(texts[a], texts[b]).matches))
    assert f1(found, reprinted(places)) >= FLOORS[language]


def test_check_traces_each_paragraph_to_its_source(language, context):
    client = pecia.Client(transport=context)
    originals = enumerate(paragraphs(language))
    client.add("library", [{"id": str(number), "text": text} for number, text in originals])
    texts, places = newspapers(language)
    found = {
        (name, int(source.document), at)
        for name, text in texts.items()
        for source in client.check("library", text).sources
        for match in source.matches
        for at in range(match.a.start, match.a.end)
    }
    wanted = {
        (name, number, at) for name in texts for number, span in places[name].items() for at in span
    }
    assert f1(found, wanted) >= 0.96

"""Word links between a text and its copy, and verdicts on rewording."""

import re
import tomllib

import pytest

import pecia
from tests.accuracy.copying import GOOD_SCAN, LANGUAGES, POOR_SCAN, TEXTS, Copyist, paragraphs
from tests.accuracy.measures import f1

ANSWERS = tomllib.loads((TEXTS / "answers.toml").read_text(encoding="utf-8"))


def linked(a, b):
    return [
        (a[link.a.start : link.a.end], b[link.b.start : link.b.end])
        for link in pecia.align(a, b).links
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_changed_words_are_linked_to_their_originals(language):
    copyist = Copyist(language)
    a = " ".join(paragraphs(language))
    words = list(re.finditer(r"\w+" if copyist.space else r"\w", a))
    for at in range(5, len(words), 20):
        words[at - 1], words[at] = words[at], words[at - 1]
    b, wanted, changed = "", set(), set()
    for word in words:
        if copyist.chance.random() < 0.08:
            continue
        copy = copyist.scanned(copyist.respelt(word[0]), POOR_SCAN)
        if copy != word[0]:
            wanted.add((word.start(), len(b)))
            changed.add(word.start())
        b += copy + copyist.space
    links = pecia.align(a, b).links
    found = {(link.a.start, link.b.start) for link in links if link.a.start in changed}
    assert f1(found, wanted) >= (0.97 if copyist.space else 0.94)


def test_shortened_joined_and_counted_words_are_linked():
    a = (
        "Captain Rowe of the Royal Navy will sail tomorrow with twenty four men, and the "
        "government has promised that every one of them shall be paid before the ninth of February."
    )
    b = (
        "Capt. Rowe of the R.N. wil saile to morrow with 24 men, and the "
        "govt. hath promised that everyone of them shalbe payd before the 9th of Feb."
    )
    wanted = {
        ("Captain", "Capt"),
        ("Royal Navy", "R.N"),
        ("tomorrow", "to morrow"),
        ("twenty four", "24"),
        ("government", "govt"),
        ("every one", "everyone"),
        ("shall be", "shalbe"),
        ("ninth", "9th"),
        ("February", "Feb"),
    }
    assert len(wanted - {(one, other.rstrip(".")) for one, other in linked(a, b)}) <= 1


@pytest.mark.parametrize("language", ANSWERS)
@pytest.mark.parametrize("rate", [0, GOOD_SCAN])
def test_rewording_is_told_from_an_answer_in_its_own_words(language, rate):
    copyist, originals = Copyist(language), paragraphs(language)
    wrong = []
    for answer in ANSWERS[language]:
        source = copyist.scanned(originals[answer["paragraph"]], rate)
        for text, reused in ((answer["reworded"], True), (answer["own"], False)):
            if pecia.paraphrase(text, source).reused != reused:
                wrong.append(text)
    # One of the English answers takes so many terms from its source that either verdict is fair.
    assert len(wrong) <= (1 if language == "english" else 0), wrong

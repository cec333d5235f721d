"""What `meaning` adds within one language, and what it leaves alone."""

import re
import warnings

import pytest

import pecia

pytestmark = pytest.mark.usefixtures("model")

STORY = (
    "The old ferryman heard the bridge fall and woke his granddaughter at once. "
    "They took the bell from the school and crossed the river in a small fishing boat. "
    "The child held the lantern while the old man rowed through the black water. "
    "They rang the bell in the road until the horses of the mail coach stopped. "
    "The passengers offered him money, but he asked only for a pair of winter shoes."
)
REWORDED = (
    "When the aged boatman heard that the bridge had collapsed, he roused his grandchild. "
    "With the schoolhouse bell they got over the stream on a little fishing vessel. "
    "The girl carried the lamp as the elderly man pulled the oars across dark waters. "
    "On the highway they kept ringing until the postal carriage's horses halted. "
    "Travellers wanted to give him cash, yet all he requested was boots for the cold season."
)


def by_meaning(a, b, **options):
    return [one for one in pecia.compare(a, b, **options).matches if one.by == "meaning"]


def with_figures(text, *figures):
    for figure in figures:
        text = re.sub(r"(?<=[a-z])\. ", f" on day {figure}. ", text, count=1)
    return text


def test_a_rewording_is_found_only_with_the_model():
    assert not by_meaning(STORY, REWORDED, translations=True)
    [match] = pecia.compare(STORY, REWORDED, meaning=True).matches
    assert (match.by, match.a_language, match.b_language) == ("meaning", "en", "en")
    assert len(match.parts) == 5


def test_letters_keep_a_copy():
    [match] = pecia.compare(STORY, STORY.replace("rowed", "rovved"), meaning=True).matches
    assert match.by == "letters"


def test_a_form_with_other_figures_is_no_rewording():
    story = with_figures(STORY, 12, 340, 18)
    assert by_meaning(story, with_figures(REWORDED, 12, 340, 18), meaning=True)
    assert not by_meaning(story, with_figures(REWORDED, 27, 615, 40), meaning=True)


def test_illegible_sentences_within_a_passage_do_no_harm():
    a = STORY.replace("The child", "#1 %% 7;; ~2 @@ 9. The child")
    b = REWORDED.replace("The girl", "#1 %% 7;; ~2 @@ 9. The girl")
    with warnings.catch_warnings(action="error"):
        [match] = pecia.compare(a, b, meaning=True).matches
    assert (match.a.start, match.a.end) == (0, len(a))

"""A reviewer's decisions in a stored edition, through rebuilds and undo."""

import random
import re
from collections import Counter

import pytest

from pecia import Client, ConflictError, Document, NotFoundError
from pecia.shared.caller import Caller, acting_as
from tests.printing import editions_of, novel, witnesses_of
from tests.services.consensus.test_stored_editions import (
    WITNESSES,
    illustrated,
    made,
    text_of,
)


def words_by_number(client, edition):
    blocks = client.each_block(edition, page_size=1000)
    return {block.word + at: word for block in blocks for at, word in enumerate(block.words)}


def tokens(text):
    return re.findall(r"[^\s—]+", text)


def scans(corpora, case):
    paths = sorted((corpora / "consensus" / case / "witnesses").iterdir())
    return {one.id.partition(".")[0]: one for one in Client.read_witnesses(paths)}


def decide_at_random(client, edition, chance, marks):
    """`marks` gains each typed word, which is unique, with the words that it was typed between."""
    words = words_by_number(client, edition)
    taken = {
        one.word + at
        for one in client.each_correction(edition)
        if one.word is not None
        for at in range(-4, one.words + 4)
    }
    doubts = [one.word for one in client.each_doubt(edition)]
    odd = [at for at, word in words.items() if not re.fullmatch(r"\S+[^—] ", word)]
    for pool in (doubts, odd, list(words)):
        for first in chance.sample(pool, min(len(pool), 6)):
            span = range(first, first + chance.choice([1, 1, 1, 3]))
            around = range(first - 3, span.stop + 3)
            if taken.intersection(around) or not all(at in words for at in around):
                continue
            taken.update(around)
            mark = f"Qx{len(marks)}z"
            readings = client.get_word(edition, first).word.readings
            witness = chance.choice([one.witness for one in readings if one.text is not None])
            choice = chance.choice([{}, {"text": mark}, {"text": mark}, {"text": ""}])
            if len(span) == 1 and not choice and chance.random() < 0.5:
                choice = {"witness": witness}
            done = client.correct_edition(edition, first, words=len(span), **choice)
            if done.text == mark:
                sides = range(first - 3, first), range(span.stop, span.stop + 3)
                marks[mark] = [tokens("".join(words[at] for at in side)) for side in sides]


def check_against(client, edition, plain, marks):
    """`plain` is the same build without decisions."""
    text, built = text_of(client, edition), text_of(client, plain)
    placed = [one for one in client.each_correction(edition) if one.word is not None]
    own = {one.word + at for one in placed for at in range(one.words)}
    ours, theirs = words_by_number(client, edition), words_by_number(client, plain)
    for at, word in theirs.items():
        if at not in own:
            assert ours.get(at, "").strip() == word.strip()
    # No word is run into its neighbour, and none is said twice.
    decided = Counter(token for one in placed for token in tokens(one.text))
    touched = "".join(theirs.get(at, "") for at in sorted(own))
    for token in Counter(tokens(text)) - Counter(tokens(built)) - decided:
        # A decision that is only a mark may stand against the rest of its word.
        marks_decided = "".join(one for one in decided if not re.search(r"\w", one))
        assert token.strip(marks_decided) in touched or re.sub(r"\W", "", token) in {
            re.sub(r"\W", "", one) for one in decided
        }
    for one in placed:
        assert "".join(one.text.split()) in "".join(text.split())
        lost = "".join(theirs.get(one.word + at, "") for at in range(one.words))
        longest = max(
            len(tokens(one.was)), len(tokens(one.text)), *map(len, map(tokens, theirs.values()))
        )
        assert len(tokens(lost)) <= longest + 2
    struck = sum(
        not "".join(ours.get(at, "") for at in range(block.word, block.word + len(block.words)))
        for block in client.each_block(plain)
    )
    assert text.count("\n\n") == built.count("\n\n") - struck
    # Where the words on both sides are still there, the typed word stands between them.
    flat, flat_built = " ".join(tokens(text)), " ".join(tokens(built))
    for mark, (before, after) in marks.items():
        assert flat.count(mark) == any(one.text == mark for one in placed)
        left, right = re.escape(" ".join(before)), re.escape(" ".join(after))
        if len(re.findall(rf"(?<!\S){left}(?: \S+){{0,3}} {right}(?!\S)", flat_built)) == 1:
            assert re.search(rf"{left}(?: \S+)*? ?{mark}\S*(?: \S+){{0,2}} {right}", flat), mark


def review_through_rebuilds(client, witnesses, seed, rebuilds):
    chance, marks = random.Random(seed), {}
    used = chance.sample(sorted(witnesses), 2)
    edition, plain = (made(client, documents=[witnesses[name] for name in used]) for _ in "12")
    for _ in range(rebuilds):
        decide_at_random(client, edition, chance, marks)
        check_against(client, edition, plain, marks)
        names = chance.sample(sorted(witnesses), chance.randint(1, 3))
        change = {
            "documents": [witnesses[name] for name in names if name not in used],
            "remove": [witnesses[name].id for name in used if name not in names],
        }
        for one in (edition, plain):
            client.wait(client.rebuild_edition(one, **change))
        used = names
        check_against(client, edition, plain, marks)
    assert len(marks) > 3


@pytest.mark.parametrize("seed", range(2))
def test_random_decisions_change_only_their_own_words_in_invented_scans(local, seed):
    text = novel(seed).replace(", ", "—").replace(" and ", "—and ")
    printings = editions_of(text, 5)
    del printings[1][2]
    witnesses = {one["id"]: Document(**one) for one in witnesses_of(printings, rate=0.03)}
    review_through_rebuilds(local, witnesses, seed, 3)


def test_random_decisions_change_only_their_own_words_in_real_scans(local, corpora):
    review_through_rebuilds(local, scans(corpora, "finn-chapter"), 0, 4)


def test_kept_words_and_headings_come_through_a_rebuild_with_better_scans(local, corpora):
    finn = scans(corpora, "finn")
    first, more = ["webster", "chatto", "harper-1912"], ["harrap", "collier"]
    edition = made(local, documents=[finn[name] for name in first])
    for doubt in local.each_doubt(edition):
        if re.search(r"(?i)pledge|mary|humor|hapter|\bXII\b", doubt.before[-12:] + doubt.text):
            local.correct_edition(edition, doubt.word)
    local.wait(local.rebuild_edition(edition, documents=[finn[name] for name in more]))
    assert not re.search("pledgemade|MMary|XII XII", text_of(local, edition))
    chapters = [one.title for one in local.get_edition(edition).summary.chapters]
    assert {"CHAPTER V", "CHAPTER XII"} <= set(chapters)


def test_a_decision_inside_a_longer_one_leaves_the_rest_of_that(local):
    edition = made(local, texts=["One two three four five."])
    local.correct_edition(edition, 1, words=3, text="twa thrie fower")
    local.correct_edition(edition, 2, text="3")
    assert text_of(local, edition) == "One twa 3 fower five.\n"
    local.correct_edition(edition, 1, witness="1")
    assert text_of(local, edition) == "One two 3 fower five.\n"


def test_undo_restores_what_each_action_replaced(database, client):
    edition = made(client, documents=illustrated(), title="Salt")
    [figure] = client.each_figure(edition)

    def state():
        return client.download_edition(edition, format="html").content

    states = []
    for act in (
        lambda: client.correct_edition(edition, 5, text="Quixote"),
        lambda: client.correct_edition(edition, 7, text="Sancho"),
        lambda: client.describe_figure(edition, figure.id, description="A flat boat."),
        lambda: client.correct_edition(edition, 4, words=5, text="Rocinante"),
        lambda: client.describe_figure(edition, figure.id, description="A slip of the keys."),
        lambda: client.update_edition(edition, title="Pepper"),
    ):
        states.append(state())
        act()
    assert [one.text for one in client.each_correction(edition)] == ["Rocinante"]
    restored = []
    for before in reversed(states):
        restored += [one.text for one in client.undo_edition(edition).restored]
        assert state() == before
    assert restored == ["Quixote", "Sancho"]
    with pytest.raises(NotFoundError, match="nothing"):
        client.undo_edition(edition)


def test_a_replaced_decision_comes_back_at_its_place_after_a_rebuild(database, local):
    edition = made(local, documents=WITNESSES[:2])
    local.correct_edition(edition, 50, text="Quixote")
    last = local.correct_edition(edition, 50, text="Sancho")
    longer = [one | {"text": f"{novel(5, 1, 1)}\f{one['text']}"} for one in WITNESSES[2:]]
    local.wait(local.rebuild_edition(edition, documents=longer, remove=["a", "b"]))
    text = text_of(local, edition)
    assert [one.word > 60 for one in local.each_correction(edition)] == [True]
    local.delete_correction(edition, last.id)
    assert text_of(local, edition) == text.replace("Sancho", "Quixote") != text


def test_a_key_undoes_only_its_own_work(local):
    edition = made(local, texts=["One two three four five."])
    for key, word, text in (
        ("ann", 0, "Un"),
        ("bob", 0, "Eins"),
        ("ann", 2, "trois"),
        ("bob", 3, "vier"),
    ):
        with acting_as(Caller(key=key)):
            local.correct_edition(edition, word, text=text)
    with acting_as(Caller(key="ann")):
        assert local.undo_edition(edition).correction.text == "trois"
        with pytest.raises(ConflictError, match="someone else"):
            local.undo_edition(edition)
    assert text_of(local, edition) == "Eins two three vier five.\n"


def test_a_description_whose_figure_has_gone_shows_as_unplaced_and_returns(database, local):
    witnesses = illustrated()
    edition = made(local, documents=witnesses)
    [figure] = local.each_figure(edition)
    local.describe_figure(edition, figure.id, description="A flat boat.")
    local.wait(local.rebuild_edition(edition, remove=["a"]))
    [waiting] = local.each_figure(edition)
    assert (waiting.description, waiting.unplaced) == ("A flat boat.", True)
    assert local.get_edition(edition).unplaced == 1
    local.wait(local.rebuild_edition(edition, documents=witnesses[:1]))
    assert local.get_edition(edition).unplaced == 0
    rescan = witnesses[0] | {"text": witnesses[0]["text"].replace("FERRY", "FERRV")}
    local.wait(local.rebuild_edition(edition, documents=[rescan], remove=["a"]))
    assert b"A flat boat" in local.download_edition(edition, format="html").content

"""Decisions put into made-up builds, and carried between them."""

import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from pecia.services.consensus.anchoring.carrying import Decision, carried
from pecia.services.consensus.anchoring.places import Place
from pecia.services.consensus.anchoring.relocation import Relocation, _errors_up_to
from pecia.services.consensus.corrections import Change, corrected, taken_together
from pecia.services.consensus.edition import Block, Edition, Source
from tests.invented import prose

BEFORE, AFTER = prose(1, 6), prose(2, 6)
FIRST = len(BEFORE.split())


def build(middle, before=BEFORE, after=AFTER):
    """In `middle`, | ends a word without a space, and _ is a space inside a word."""
    cut = re.findall(r"[^\s|]*\||\S+?(?:\s+|$)", f"{before} {middle} {after}\n")
    words = [word.rstrip("|").replace("_", " ") for word in cut]
    starts = [0, *(at + 1 for at, word in enumerate(words) if word.endswith("\n\n"))]
    for index, start in enumerate(starts):
        while start and not words[start]:
            start = starts[index] = start + 1
    blocks = [Block(start, "paragraph", 0) for start in starts]
    sure, italic = np.zeros(len(words), np.float32), np.zeros(len(words), bool)
    return Edition(words, sure, italic, blocks, [], True, {}, None, None, "en")


def middle_of(edition):
    return (
        edition.text.removeprefix("Preface. ")
        .removeprefix(f"{BEFORE} ")
        .removesuffix(f" {AFTER}\n")
    )


def decided(texts):
    return {at: Decision(Place(FIRST + at, FIRST + at + 1), [text]) for at, text in texts.items()}


def applied(edition, decisions):
    placed = (one for one in decisions.values() if isinstance(one.where, Place))
    return corrected(edition, [Change(one.where, one.wordings[0], one.rank) for one in placed])


@pytest.mark.parametrize(
    ("built", "at", "count", "text", "expected"),
    [
        ("in good humor—|so he", 2, 1, "humor", "in good humor so he"),
        ("in good humor so he", 2, 1, "humor—", "in good humor—so he"),
        ("in good humor—|so he", 2, 1, "humor —", "in good humor — so he"),
        ("in good humor—|so he", 2, 1, "", "in good so he"),
        ("in good humor—|so he", 3, 1, "", "in good humor—he"),
        ("a well—|known man", 1, 1, "well-", "a well-known man"),
        ("both |and post-war", 1, 1, "pre-", "both pre- and post-war"),
        ("he |home now", 1, 1, "went", "he went home now"),
        ("end.\n\nCHAPTER\n\n||Well he", 2, 1, "VI", "end.\n\nCHAPTER VI\n\nWell he"),
        ("end.\n\nCHAPTER V\n\nWell", 0, 4, "ends. CHAPTER V So", "ends.\n\nCHAPTER V\n\nSo"),
        ("the end ~\n\nWell he", 2, 1, "", "the end\n\nWell he"),
        ("one line\nof verse", 1, 2, "lino ol", "one lino\nol verse"),
        ("Oats\t1Z\t30\nRye", 1, 1, "12", "Oats\t12\t30\nRye"),
        ("Oats\t~\t30\nRye", 1, 1, "", "Oats\t\t30\nRye"),
        ("Oats\t12\t~\n\t40", 2, 1, "", "Oats\t12\n\t40"),
        ("some thing is", 0, 2, "something", "something is"),
        ("春|の|梅|は|青|い", 2, 1, "海", "春の海は青い"),
        ("春|の|梅|は|青|い", 1, 3, "と海も", "春と海も青い"),
        ("春|の|梅|は|青|い", 2, 1, "", "春のは青い"),
    ],
)
def test_a_decision_leaves_the_words_and_breaks_round_it(built, at, count, text, expected):
    change = Change(Place(FIRST + at, FIRST + at + count), text)
    assert middle_of(corrected(build(built), [change])) == expected


@pytest.mark.parametrize(
    ("old", "texts", "new", "expected"),
    [
        ("he wcnt home", {1: "went"}, "then he wont home", "then he went home"),
        ("he went in to it", {3: "too"}, "he went into it", "he went in too it"),
        ("he went in to it", {2: "on", 3: "too"}, "he went into it", "he went on too it"),
        ("both pre and post", {1: "pre-"}, "both preand post", "both pre- and post"),
        ("a well- known man", {1: "well-"}, "a well-known man", "a well-known man"),
        ("he wenthome now", {1: "went home"}, "he went home now", "he went home now"),
        ("he wcnt home", {1: "went"}, "he home", "he went home"),
        ("he x y home", {1: "did", 2: "go"}, "he home", "he did go home"),
        ("he ~ went home", {1: ""}, "he went home", "he went home"),
        ("he ~ went home", {1: ""}, "he ^ went home", "he went home"),
        ("he ~ went home", {1: ""}, "he quickly went home", "he quickly went home"),
        ("so CHAPTER XIV By-and-by we", {1: ""}, "so CHAPTER we", "so we"),
        ("he wcnt horne now", {1: "went"}, "he went home now", "he went home now"),
        ("he wcnt home", {1: "went"}, "he wont straight home", "he went straight home"),
        ("he home now", {0: "he went"}, "he went home now", "he went home now"),
        ("a pledge made", {1: "pledge"}, "a pledge—|made", "a pledge made"),
        ("said M ary to", {1: "Mary", 2: ""}, "said Mary to", "said Mary to"),
        ("so thee the cat", {1: "thee"}, "so the cat", "so thee the cat"),
        ("CHAPTER\n\n|It is", {0: "CHAPTER"}, "CHAPTER XII\n\nIt is", "CHAPTER XII\n\nIt is"),
        (
            "CHAPTER_XII\n\n|It is",
            {0: "CHAPTER XII"},
            "CHAPTER XII\n\nIt is",
            "CHAPTER XII\n\nIt is",
        ),
        (
            "so._PART_V_We\n\ngo",
            {0: "so. PART V We"},
            "so\n\nPART V\n\nW e go",
            "so.\n\nPART V\n\nWe go",
        ),
        ("春|の|梅|は|青|い", {2: "海"}, "春|の|毎|は|青|い", "春の海は青い"),
    ],
)
def test_a_correction_finds_its_place_in_a_new_build(old, texts, new, expected):
    rebuilt = build(new, f"Preface. {BEFORE}")
    moved = carried(Relocation(build(old).words, rebuilt.words), decided(texts))
    assert middle_of(applied(rebuilt, moved)) == expected


def test_a_phrase_that_was_taken_whole_is_read_whole_in_a_witness():
    starts, ends = np.array([0, 8, 10]), np.array([8, 10, 14])
    source = Source("a", "", "CHAPTER V Well", starts, ends, None, [], [], 1, 1, {})
    whole = replace(build(""), words=["CHAPTER V\n\n", "", "Well\n"], sources=[source])
    assert [taken_together(whole, word) for word in range(3)] == [(0, 2), (0, 2), (2, 3)]
    dropped = replace(whole, words=["CHAPTER\n\n", "", "Well\n"])
    assert [taken_together(dropped, word) for word in range(3)] == [(0, 1), (1, 2), (2, 3)]


@pytest.mark.parametrize("length", [9, 20, 300])
def test_a_decision_waits_for_its_passage_however_short(length):
    passage = " ".join(prose(3, 60).split()[:length])
    whole, lacking = build(passage), build("~")
    decisions = decided({length // 2: "Quixote"})
    waiting = carried(Relocation(whole.words, lacking.words), decisions)
    assert not any(isinstance(one.where, Place) for one in waiting.values())
    back = carried(Relocation(lacking.words, whole.words), waiting)
    assert applied(whole, back).text == applied(whole, decisions).text


def test_a_decision_follows_a_moved_passage_but_does_not_pass_to_a_refrain():
    refrain, long = prose(3, 9), prose(4, 40)
    at = len(refrain.split()) // 2
    moved = build(f"{long} {refrain}")
    found = carried(Relocation(build(f"{refrain} {long}").words, moved.words), decided({at: "Q"}))
    assert found[at].where.first == FIRST + len(long.split()) + at
    twice = build(f"{refrain} {long} {refrain}")
    found = carried(Relocation(twice.words, moved.words), decided({at: "Q"}))
    assert not isinstance(found[at].where, Place)


@pytest.mark.parametrize("at", [0, 2])
def test_a_text_of_three_words_keeps_its_decisions(at):
    place = Place(at, at + 1)
    assert Relocation(["a ", "b ", "c\n"], ["x ", "b ", "y\n"]).follow(place) == place


@given(*[st.lists(st.integers(0, 2), max_size=8)] * 2)
def test_errors_up_to_each_offset_are_the_least_of_any_start(pattern, text):
    found = _errors_up_to(np.array(pattern, np.int32), np.array(text, np.int32))
    assert found.tolist() == [
        min(Levenshtein.distance(pattern, text[start:end]) for start in range(end + 1))
        for end in range(len(text) + 1)
    ]

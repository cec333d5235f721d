import random

import httpx
import pytest

import pecia
from pecia.shared.compute.parallel import using_threads
from pecia.shared.contracts.passages import MAX_COMPLETE_FAMILY
from tests.invented import misread, prose

PASSAGE, OTHER = prose("passage", 8), prose("other", 8)


def page(name, *parts, **fields):
    text = " ".join([prose(f"{name} before", 5), *parts, prose(f"{name} after", 5)])
    return {"id": name, "text": text, **fields}


def members(findings):
    return sorted([one.document for one in family.passages] for family in findings.families)


def pairs(findings):
    return [(match.a.document, match.b.document) for match in findings.matches]


def test_every_interface_gives_each_pair_once_and_one_family(client):
    found = client.find([page("007", PASSAGE), page("b", PASSAGE), page("c", PASSAGE), page("d")])
    assert pairs(found) == [("007", "b"), ("007", "c"), ("b", "c")]
    (family,) = found.families
    assert (family.size, family.sparse) == (3, False)
    assert [one.text for one in family.passages] == [PASSAGE] * 3
    assert {match.family for match in found.matches} == {family.id}
    assert (found.summary.documents, found.summary.matched_documents) == (4, 3)


def test_files_can_be_uploaded(server):
    files = [("files", (f"{name}.txt", page(name, PASSAGE)["text"])) for name in "ab"]
    reply = httpx.post(f"{server.rest}/v1/find", files=files, data={"min_length": 100}).json()
    (family,) = reply["families"]
    assert [(one["document"], one["text"]) for one in family["passages"]] == [
        ("a.txt", PASSAGE),
        ("b.txt", PASSAGE),
    ]


def test_a_repeated_id_is_refused(client):
    with pytest.raises(pecia.BadInputError, match="'a' is used 2 times"):
        client.find([page("a"), page("a", PASSAGE)])


@pytest.mark.parametrize("second", [OTHER, prose("short", 3), prose("long", 30)])
def test_documents_that_quote_two_passages_do_not_weld_their_families(second):
    documents = [page(f"both{n}", PASSAGE, second) for n in range(2)]
    documents += [page(f"first{n}", PASSAGE) for n in range(2)]
    documents += [page(f"second{n}", second) for n in range(2)]
    for family in members(pecia.find(documents)):
        assert not {"first0", "second0"} <= set(family)
        assert ("first0" in family) == ("first1" in family)


def test_a_family_is_in_time_order_and_each_copy_names_its_source():
    left, right = misread(PASSAGE, 0.04, 1), misread(PASSAGE, 0.04, 2)
    documents = [
        page("undated", PASSAGE),
        page("from left", misread(left, 0.02, 3), date="1853"),
        page("right", right, date="2 May 1852"),
        page("left", left, date="1851-03"),
        page("first", PASSAGE, date="1850"),
    ]
    (family,) = pecia.find(documents).families
    assert [(one.document, one.source) for one in family.passages] == [
        ("first", None),
        ("left", 0),
        ("right", 0),
        ("from left", 1),
        ("undated", None),
    ]


def test_a_series_is_not_matched_with_itself_unless_asked():
    documents = [page(name, PASSAGE, series=name[0]) for name in ("a1", "a2", "b1")]
    found = pecia.find(documents)
    assert pairs(found) == [("a1", "b1"), ("a2", "b1")]
    assert "--within-series" in found.summary.notes[0]
    assert len(pecia.find(documents, within_series=True).matches) == 3


def test_one_corpus_is_held_against_another():
    ours, theirs = (
        [page("y", PASSAGE), page("z", PASSAGE)],
        [page("a", PASSAGE), page("b", PASSAGE)],
    )
    assert sorted(pairs(pecia.find(ours, against=theirs))) == [(a, b) for a in "yz" for b in "ab"]


@pytest.mark.parametrize("between", [prose("between", 6), ""])
def test_repeats_within_a_document_are_found_when_asked(between):
    document = page("a", PASSAGE, between, PASSAGE)
    assert not pecia.find([document]).matches
    (family,) = pecia.find([document], repeats=True).families
    assert [one.text for one in family.passages] == [PASSAGE, PASSAGE]


@pytest.mark.parametrize(
    "text",
    [
        "Tomorrow, brave Quixote! " * 3,
        "Went bell sing home la tdmbrrow o, Went bell sicg homd la tomorrow o, ",
    ],
)
def test_a_refrain_does_not_make_a_text_match_itself(text):
    for match in pecia.find([page("a", text)], repeats=True, min_length=20).matches:
        assert match.a.start < match.b.start
        assert match.a.end - match.a.start < 80


@pytest.mark.parametrize(
    ("documents", "options", "reason"),
    [
        ([], {}, "No document has any text"),
        ([{"id": "a", "text": ""}, {"id": "b", "text": "x"}], {}, "Only one document"),
        ([page(name, PASSAGE, series="s") for name in "ab"], {}, "of one series"),
        ([page(name, PASSAGE) for name in "ab"], {"min_length": 5000}, "as the options ask"),
        ([page("a"), page("b")], {}, "beyond chance"),
    ],
)
def test_an_empty_result_says_why(documents, options, reason):
    found = pecia.find(documents, **options)
    assert found.matches == found.families == []
    assert reason in found.summary.notes[-1]


def test_short_texts_that_agree_throughout_are_found_in_a_large_corpus():
    verse = prose("verse", 1)[:24]
    documents = [{"id": name, "text": verse} for name in "ab"]
    assert pairs(pecia.find([*documents, page("long", prose(1, 10_000))])) == [("a", "b")]


def test_every_pair_is_listed_up_to_the_stated_size():
    copies = [page(str(n), misread(PASSAGE, 0.03, n)) for n in range(MAX_COMPLETE_FAMILY)]
    found = pecia.find(copies)
    assert len(found.matches) == len(copies) * (len(copies) - 1) // 2
    assert [family.sparse for family in found.families] == [False]


def test_a_much_reprinted_passage_is_one_sparse_family():
    copies = [page(str(n), misread(PASSAGE, 0.05, n), date=str(1500 + n)) for n in range(500)]
    found = pecia.find(copies)
    family = found.families[0]
    assert family.sparse
    assert len({one.document for one in family.passages}) == 500
    # They differ only by their scans, so just the second has a source: the only earlier copy.
    assert [one.source for one in family.passages[2:]] == [None] * 498
    assert len(found.matches) < 500 * MAX_COMPLETE_FAMILY


@pytest.mark.parametrize("unit", ["a", "ab", "All work and no play.\n"])
def test_endless_repetition_gives_few_matches(unit):
    documents = [{"id": name, "text": unit * (100_000 // len(unit))} for name in "ab"]
    assert len(pecia.find(documents, repeats=True).matches) <= 20


def test_neither_threads_nor_the_order_of_documents_change_the_result():
    chance, passages = random.Random(1), [prose(f"passage {n}", 6) for n in range(40)]
    documents = [
        page(str(n), misread(chance.choice(passages), 0.05, n), prose(n, 50)) for n in range(150)
    ]
    with using_threads(1):
        alone = pecia.find(documents)
    chance.shuffle(documents)
    with using_threads(4):
        assert pecia.find(documents) == alone
    assert len(alone.families) > 30

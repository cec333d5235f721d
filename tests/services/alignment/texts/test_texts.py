"""A family's text, its copies' sources, and the user's own columns."""

import csv
import io
import json
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

import pecia
from pecia import Client, Family, Passage
from pecia.services.alignment.texts.judging import judge
from tests.accuracy.copying import LANGUAGES, paragraphs
from tests.invented import misread

STORY = " ".join(" ".join(paragraphs("english")[:2]).split())


def changed(text, *places):
    words = text.split()
    for place in places:
        words[place] = ("quizzically", "jackdaws", "vexingly")[place % 3] + " perhaps"[
            : place % 2 * 8
        ]
    return " ".join(words)


def issue(name, date, text, **columns):
    return {"id": name, "series": name, "date": date, "text": text, **columns}


SECOND = changed(STORY, -20, -50)
CHAIN = [
    issue("first", "1848-02-01", STORY),
    issue("second", "1848-02-10", SECOND),
    issue("aside", "1848-02-15", changed(STORY, 12, 34)),
    issue("third", "1848-02-22", changed(SECOND, 22, 45)),
]


def sources(family):
    copies = family.passages
    return {one.document: copies[one.source].document for one in copies if one.source is not None}


@pytest.mark.parametrize("language", LANGUAGES)
def test_five_poor_copies_give_a_fifth_of_the_errors_of_the_best(language):
    truth = " ".join(" ".join(paragraphs(language)[:3]).split())
    copies = [misread(truth, 0.1, seed) for seed in range(5)]
    family = pecia.find(
        [issue(str(n), None, copies[n]) for n in range(5)], best_texts=True
    ).families[0]
    assert family.rebuilt
    best = min(Levenshtein.distance(one, truth) for one in copies)
    assert Levenshtein.distance(family.text, truth) <= best / 5


def test_the_fullest_legible_copy_heads_a_family():
    texts = [misread(STORY, 0.1, 1), STORY[: len(STORY) * 3 // 4], misread(STORY, 0.005, 2)]
    texts.append(misread(STORY, 0.04, 3))
    [family] = pecia.find([issue(str(n), str(1850 + n), texts[n]) for n in range(4)]).families
    assert (family.typical, family.text, family.rebuilt) == (2, family.passages[2].text, False)


def test_partial_copies_mend_their_parts_and_broken_words_are_joined(client):
    half = len(STORY) // 2
    broken = STORY.replace("ing ", "\ning ")
    copies = [misread(broken, 0.02, 1), STORY[: half + 60], STORY[half:], misread(STORY, 0.01, 2)]
    assert Levenshtein.distance(client.best_text(copies).text, STORY) <= 2


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.text("ab c\n-.字", max_size=90), min_size=1, max_size=5))
def test_any_texts_can_be_judged_rebuilt_and_set_in_parallel(texts):
    copies = [Passage(str(n), 0, 0, one, date=str(1850 + n)) for n, one in enumerate(texts)]
    judge([family := Family("1", len(copies), copies)])
    assert family.text in texts
    assert all(one.source is None or one.source < n for n, one in enumerate(copies))
    assert set(pecia.best_text(texts).text) <= set("".join(texts) + " ")
    rows = pecia.synopsis(texts).rows
    for n, text in enumerate(texts):
        assert "".join(one.text for row in rows for one in row.cells[n].stretches) == text


def test_readings_name_a_source_through_noise(client):
    scans = [one | {"text": misread(one["text"], 0.01, n)} for n, one in enumerate(CHAIN)]
    [family] = client.find(scans).families
    assert sources(family) == {"second": "first", "aside": "first", "third": "second"}
    first, second, _, third = family.passages
    assert first.source_reason == "No copy is certainly earlier."
    assert second.source_confidence == 0.5 < third.source_confidence
    assert "share at least" in third.source_reason


@pytest.mark.parametrize("days", [1, 25])
def test_a_misdated_page_is_the_source_of_nothing(days):
    papers = [
        issue(str(n), f"1916-03-{1 + n % days:02}", misread(STORY, 0.03, n)) for n in range(25)
    ]
    [family] = pecia.find([issue("misdated", "1915-03-10", STORY), *papers]).families
    assert sources(family) == {}


def test_a_copy_with_changes_of_its_own_is_not_the_source_of_its_sibling():
    sibling = issue("sibling", "1848-02-12", changed(SECOND, 5, 28))
    [family] = pecia.find([CHAIN[0], sibling, CHAIN[3]]).families
    assert "third" not in sources(family)


def test_papers_on_one_wire_are_not_each_others_sources():
    days = ["1916-03-09", "1916-03-10", "1916-03-10", "1916-03-11"]
    papers = [one | {"date": day} for one, day in zip(CHAIN, days, strict=True)]
    [family] = pecia.find(papers).families
    assert sources(family) == {}
    assert "one dispatch" in family.passages[-1].source_reason


def test_a_copy_has_no_source_that_lacks_much_of_it():
    short = CHAIN[0] | {"text": STORY[: len(STORY) * 2 // 3]}
    [family] = pecia.find([short, CHAIN[1], CHAIN[3]]).families
    assert "second" not in sources(family)


def test_a_source_that_is_dated_too_late_does_not_pass_its_copy_to_another():
    late = CHAIN[1] | {"date": "1849-02-10"}
    [family] = pecia.find([CHAIN[0], late, *CHAIN[2:]]).families
    assert "third" not in sources(family)


@pytest.mark.parametrize("noise", [0.02, 0.05, 0.1])
def test_scan_noise_alone_names_no_source(noise):
    copies = [
        Passage(str(n), 0, 0, misread(STORY, noise, n), date=str(1500 + n)) for n in range(300)
    ]
    judge([Family("1", len(copies), copies)])
    assert [one.source for one in copies[2:]] == [None] * 298


def test_a_copy_that_begins_the_story_heads_it_before_a_cleaner_one_that_does_not():
    texts = [misread(STORY, 0.02, n) for n in range(5)]
    texts.append(STORY[STORY.index(". ", len(STORY) // 10) + 2 :])
    [family] = pecia.find([issue(str(n), str(1850 + n), texts[n]) for n in range(6)]).families
    assert family.typical < 5


def test_stored_sources_follow_corrected_dates_and_deletions(database, context):
    client = Client(transport=context)
    client.add("papers", CHAIN)
    client.wait(client.find_in_collection("papers", best_texts=True))

    def now():
        [family] = client.each_family("papers")
        pairs = client.list_series_pairs("papers").pairs
        assert sum(one.a_to_b + one.b_to_a for one in pairs) == len(sources(family))
        return family

    assert now().rebuilt
    assert sources(now())["third"] == "second"
    [heading] = client.list_families("papers", copies=1).families
    assert (heading.text, len(heading.passages)) == (now().text, 1)
    client.add("papers", [CHAIN[1] | {"date": "1848"}])
    assert "third" not in sources(now())
    client.delete_document("papers", "second")
    assert sources(now()) == {"aside": "first", "third": "first"}
    assert not now().rebuilt
    [opened] = client.list_families("papers", family="1", copies=1).families
    assert (opened.rebuilt, opened.text, len(opened.passages)) == (True, STORY, 1)


def test_each_count_of_series_is_that_of_its_list(database, context):
    client = Client(transport=context)
    stories = paragraphs("english")[2:7]
    papers = [
        issue(f"{n}{paper}", f"185{(n + at) % 4}", story, place=paper) | {"series": paper}
        for n, story in enumerate(stories)
        for at, paper in enumerate("abcd"[n % 2 : 4 - n % 3 // 2])
    ]
    client.add("papers", papers)
    client.wait(client.find_in_collection("papers"))
    for wanted in (
        {},
        {"date_from": "1853"},
        {"date_to": "1850", "min_size": 4},
        {"series": ["c"]},
        {"where": {"place": "d"}, "other_series": "b"},
        {"other": "0a"},
        {"within_days": 0},
    ):
        listed = {
            (a, b): len(
                client.list_families(
                    "papers", **wanted | {"series": [a], "other_series": b}
                ).families
            )
            for a, b in permutations("abcd", 2)
            if a in wanted.get("series", a) and b == wanted.get("other_series", b)
        }
        found = client.list_series_pairs("papers", **wanted)
        assert all(one.families == listed[one.a, one.b] for one in found.pairs), wanted
        assert found.total == len({frozenset(pair) for pair in listed if listed[pair]}), wanted


def test_pairs_can_be_limited_by_their_dates(client):
    documents = [*CHAIN, issue("undated", None, STORY)]
    close = {("second", "aside"), ("aside", "third")}
    found = client.find(documents, within_days=7)
    assert {(one.a.document, one.b.document) for one in found.matches} == close
    assert "without a date: 1" in found.summary.notes[-1]
    client.add("papers", documents)
    client.wait(client.find_in_collection("papers"))
    listed = client.each_match("papers", within_days=7)
    assert {(one.a.document, one.b.document) for one in listed} == close


def test_a_much_reprinted_text_keeps_its_copies_within_days():
    days = [f"{1800 + n // 2}-01-0{1 + n % 2}" for n in range(300)]
    copies = [issue(str(n), day, misread(STORY[:300], 0.02, n)) for n, day in enumerate(days)]
    assert pecia.find(copies, within_days=1).summary.matched_documents == len(copies)


def test_frequency_goes_by_month_or_day(client):
    client.add("papers", [*CHAIN[:2], issue("year", "1848", STORY), issue("none", None, STORY)])
    phrase = " ".join(STORY.split()[:4])
    for by, dates, periods in (
        ("year", ["1848", None], []),
        ("month", ["1848-02", None], ["1848-01/1848-12"]),
        ("day", ["1848-02-01", "1848-02-10", None], ["1848-01-01/1848-12-31"]),
    ):
        counts = client.frequency("papers", phrase, by=by)
        assert [one.date for one in counts.years] == dates
        assert [one.date for one in counts.periods] == periods
        assert sum(one.count for one in (*counts.years, *counts.periods)) == counts.total


@pytest.mark.parametrize("stored", [False, True])
def test_own_columns_reach_the_report_and_every_export(pecia_command, tmp_path, stored):
    documents = [
        CHAIN[0] | {"place": "Omaha", "scan": "https://example.org/?a=1&b=2", "size": "folio"},
        CHAIN[1] | {"place": "=Topeka", "scan": "javascript:alert(1)"},
    ]
    corpus, out = tmp_path / "papers.jsonl", tmp_path / "out"
    corpus.write_text("\n".join(map(json.dumps, documents)))
    assert pecia_command("add", "papers", corpus).exit_code == 0
    kinds = [f"--export={one}" for one in ("jsonl", "csv", "graphml", "annotations", "passim")]
    source = ["--collection", "papers"] if stored else [corpus]
    assert pecia_command("find", *source, "--out", out, *kinds).exit_code == 0
    assert [
        one.name for one in out.rglob("*.*") if one.is_file() and "Omaha" not in one.read_text()
    ] == []
    download = pecia_command("families", "export", "papers", "--format", "csv").stdout
    for text in [(out / "families.csv").read_text()] + [download] * stored:
        rows = [(row["place"], row["own_size"]) for row in csv.DictReader(io.StringIO(text))]
        assert rows == [("Omaha", "folio"), ("'=Topeka", "")]
    report = (out / "report.html").read_text()
    assert 'href="https://example.org/?a=1&amp;b=2"' in report
    assert 'href="javascript' not in report


@pytest.mark.parametrize(
    ("was", "now", "change"),
    [
        ("eleven", "seven", "number"),
        ("Fourteen", "Forty", "number"),
        ("1851", "1857", "number"),
        ("500", "five hundred", "wording"),
        ("Harlow", "Whitby", "name"),
        ("then", "than", "wording"),
        ("boats", "vessels", "wording"),
        ("morning", "rnorniug", "misreading"),
        ("to-morrow", "tomor row", "misreading"),
        ("harbour", "harbor", "misreading"),
        ("not", "", "dropped"),
        ("", "very gladly", "added"),
    ],
)
def test_real_changes_are_told_from_misreadings(was, now, change):
    [row] = pecia.synopsis([f"They wrote {one} before winter." for one in (was, now)]).rows
    marked = [(one.text, one.change) for one in row.cells[1].stretches if one.differs]
    assert marked == [(now, change)]


@pytest.mark.parametrize(
    ("was", "now", "change"),
    [
        ("Walker", "Walter", "name"),
        ("Austria", "Australia", "name"),
        ("Wilson", "Wllson", "misreading"),
        ("Clark", "Clarke", "misreading"),
        ("Walker at length", "Walter at lcngth", "misreading"),
    ],
)
def test_a_letter_changed_in_a_name_counts_in_a_copy_without_other_slips(was, now, change):
    rest = "The ferry left at dawn and was back by noon. " * 5
    rows = pecia.synopsis([f"They wrote to {one} about it. {rest}" for one in (was, now)]).rows
    assert {one.change for row in rows for one in row.cells[1].stretches if one.differs} == {change}

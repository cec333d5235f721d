"""Translated matches from `find` to families, stores, tables, reports and `align`."""

import csv
import io
import json
import re

import pytest
from lxml import html

import pecia
from pecia import BadInputError, Document
from tests.conftest import ROOT
from tests.invented import misread

pytestmark = pytest.mark.usefixtures("model")

FOLDER = ROOT / "examples" / "translations"
PAGES = list(pecia.read(FOLDER / "pages", metadata=FOLDER / "pages.csv"))
TEXTS = {one.id: one.text for one in PAGES}
COURANT, MERCURY, GERMAN = (
    f"{name}-1854.txt" for name in ("harbour-courant", "inland-mercury", "stadtbote")
)
LANGUAGES = {
    COURANT: "en",
    MERCURY: "en",
    GERMAN: "de",
    "arabic-gazette-1889.txt": "ar",
    "chinese-digest-1921.txt": "zh",
}


def pairs_of(match, a, b):
    return [(a[one.a_start : one.a_end], b[one.b_start : one.b_end]) for one in match.parts]


def glosses(page):
    rubies = html.fromstring(page).iter("ruby")
    return {(one.text, one.findtext("rt")) for one in rubies}


def test_a_match_has_its_languages_and_its_pairs_of_sentences(client):
    a, b = TEXTS[COURANT], TEXTS[GERMAN]
    assert sum(one.shared_length() for one in client.compare(a, b).matches) < 50
    [match] = client.compare(a, b, translations=True).matches
    assert (match.by, match.a_language, match.b_language) == ("meaning", "en", "de")
    pairs = pairs_of(match, a, b)
    [(rowed, ruderte)] = [one for one in pairs if "rowed" in one[0]]
    assert rowed.startswith("The child held the lantern")
    assert ruderte == (
        "Das Kind hielt die Laterne, während der alte Mann ruderte. "
        "Ihn leitete nur das Geräusch der Mühle."
    )


def test_a_sentence_does_not_join_a_passage_by_its_length_alone():
    notice = "Subscribers who owe for the last quarter are begged to settle at the office. "
    headline = "Neueste Nachrichten aus dem Auslande und Mitteilungen unserer Berichterstatter "
    a = notice + TEXTS[COURANT][TEXTS[COURANT].index("On the night") :]
    b = headline + TEXTS[GERMAN][TEXTS[GERMAN].index("In der Nacht") :]
    [match] = pecia.compare(a, b, translations=True).matches
    assert match.a.start == len(notice)


def test_translations_join_a_family_whose_text_is_in_one_language(client):
    found = client.find(PAGES, translations=True, best_texts=True)
    [family] = found.families
    assert {one.document: one.language for one in family.passages} == LANGUAGES
    assert family.languages == ["en", "de", "ar", "zh"]
    assert family.text == family.passages[family.typical].text
    assert "wooden bridge at Ormsby" in family.text
    assert all(not one.part.is_partial() for one in family.passages)
    assert [one.source for one in family.passages] == [None, 0, None, None, None]
    for match in found.matches:
        sides = LANGUAGES[match.a.document], LANGUAGES[match.b.document]
        how = ("letters", None, None) if sides == ("en", "en") else ("meaning", *sides)
        assert (match.by, match.a_language, match.b_language) == how


def test_the_best_text_and_the_sources_come_from_copies_in_one_language():
    copies = [
        Document(id=f"de{n}", text=misread(TEXTS[GERMAN], 0.01, n), date=f"1854-0{n + 3}")
        for n in range(3)
    ]
    found = pecia.find(
        [*copies, PAGES[list(TEXTS).index(COURANT)]], translations=True, best_texts=True
    )
    [family] = [one for one in found.families if one.languages[1:]]
    assert (family.languages, family.rebuilt) == (["de", "en"], True)
    assert "riss die hölzerne Brücke bei Ormsby fort" in family.text
    assert "bridge" not in family.text
    original, translation = family.passages[:2]
    assert (original.source, translation.source, translation.source_confidence) == (None, 0, 0.5)
    assert "another language" in translation.source_reason


def test_a_collection_keeps_them_through_reruns_reviews_and_edits(database, client):
    client.add("papers", PAGES[:-1])
    assert client.update_collection("papers", translations=True).translations
    client.wait(client.find_in_collection("papers"))
    [match] = client.list_matches(
        "papers", document=COURANT, other="chinese-digest-1921.txt"
    ).matches
    assert (match.by, match.a_language, match.b_language) == ("meaning", "en", "zh")
    client.review_match("papers", match.id, "accepted")

    client.add("papers", PAGES[-1:])
    client.wait(client.find_in_collection("papers"))
    assert client.list_matches("papers", id=match.id).matches[0].review == "accepted"
    [family] = client.list_families("papers", min_length=100).families
    assert {one.document: one.language for one in family.passages} == LANGUAGES
    assert client.list_families("papers", copies=1).families[0].languages == family.languages
    assert client.get_findings("papers").families[0].passages == family.passages
    table = client.export_matches("papers", format="csv", document=COURANT, other=GERMAN).content
    [row] = csv.DictReader(io.StringIO(table.decode()))
    assert (row["by"], row["a_language"], row["b_language"]) == ("meaning", "en", "de")

    client.split_family("papers", family.id, documents=[GERMAN])
    listed = [one.languages for one in client.list_families("papers", min_length=100).families]
    assert listed == [["en", "ar", "zh"], ["de"]]
    client.wait(client.find_in_collection("papers", translations=False))
    assert [one.by for one in client.list_matches("papers").matches] == ["letters"]


def test_a_quotation_in_another_language_says_so():
    client = pecia.Client()
    client.add("ours", [Document(id="de", text=TEXTS[GERMAN])])
    client.add("theirs", [Document(id="en", text=TEXTS[COURANT])])
    client.wait(client.find_quotations("ours", against="theirs", translations=True))
    stored = client.get_quotation_findings("ours", against="theirs")
    assert {(one.by, one.a_language, one.b_language) for one in stored.matches} == {
        ("meaning", "de", "en")
    }
    assert {one.sources[0].by for one in stored.quotations} == {"meaning"}


def test_align_links_the_words_of_each_pair(client):
    a, b = TEXTS[COURANT], TEXTS[GERMAN]
    [match] = client.compare(a, b, translations=True).matches
    alignment = client.align(a, b, passage=match, export="html")
    assert alignment.sentences == list(match.parts)
    words = {(a[one.a.start : one.a.end], b[one.b.start : one.b.end]) for one in alignment.links}
    assert {("bridge", "Brücke"), ("water", "Wasser"), ("money", "Geld")} <= words
    assert ("Brücke", "bridge") in glosses(alignment.export.content)
    assert alignment.corrections == []
    spans = sorted(
        [*(one.a for one in alignment.links), *alignment.unlinked_a], key=lambda o: o.start
    )
    assert [a[one.start : one.end] for one in spans] == re.findall(
        r"\w+", a[match.a.start : match.a.end]
    )

    match.parts = match.parts[::-1]
    with pytest.raises(BadInputError, match="in order"):
        client.align(a, b, passage=match)


def test_the_command_line_shows_the_pairs(pecia_command, tmp_path):
    corpus = FOLDER / "pages", "--metadata", FOLDER / "pages.csv", "--out", tmp_path
    assert "--translations also finds" in pecia_command("find", *corpus).stdout
    assert "--translations" not in pecia_command("find", *corpus, "--translations").stdout
    lines = map(json.loads, (tmp_path / "matches.jsonl").read_text("utf-8").splitlines())
    assert [one["by"] for one in lines][:2] == ["letters", "meaning"]
    report = (tmp_path / "report.html").read_bytes()
    assert {("Brücke", "bridge"), ("المال", "money")} <= glosses(report)
    [row] = html.fromstring(report).xpath("//tr[td[contains(., 'offered him money')]]")
    assert [cell.get("lang") for cell in row] == ["en", "en", "de", "ar", "zh"]
    assert all(
        w in c.text_content()
        for w, c in zip(("money", "money", "Geld", "المال", "钱"), row, strict=True)
    )

    shown = pecia_command(
        "align", "--matches", tmp_path / "matches.jsonl", "--number", 2, corpus[0]
    )
    assert "bridge = Brücke" in shown.stdout
    files = FOLDER / "pages" / COURANT, FOLDER / "pages" / GERMAN
    assert "--translations" in pecia_command("compare", *files).stdout
    assert "English and German" in pecia_command("compare", *files, "--translations").stdout


def test_markup_in_a_translation_stays_text():
    a, b = (TEXTS[one].replace("Ormsby", "<b>Ormsby</b>") for one in (COURANT, GERMAN))
    page = pecia.align(a, b, translations=True, export="html").export.content
    assert "<b>Ormsby</b>" not in page.decode()
    assert ("Brücke", "bridge") in glosses(page)

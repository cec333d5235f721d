"""A translated deposit is found, counted and explained."""

import pytest
from lxml import html

import pecia
from pecia import ConflictError, Document
from tests.conftest import ROOT
from tests.invented import prose

pytestmark = pytest.mark.usefixtures("model")

FOLDER = ROOT / "examples" / "translations"
FRENCH = (FOLDER / "recit.txt").read_text("utf-8")
PAGE = (FOLDER / "pages" / "harbour-courant-1854.txt").read_text("utf-8")
STORY = PAGE[PAGE.index("On the night") : PAGE.index("MARKETS")]
OTHER = (ROOT / "examples" / "reprints" / "harbour-courant-1851.txt").read_text("utf-8")
HELD = [Document(id="story", text=STORY), Document(id="other", text=OTHER)]


def test_a_translation_is_for_review(client):
    client.add("library", HELD)
    assert client.check("library", FRENCH).verdict == "new"
    check = client.check("library", FRENCH, translations=True, texts=True)
    [source] = check.sources
    assert (source.document, source.relation, check.verdict) == ("story", "translation", "review")
    assert min(check.coverage, source.coverage, source.source_coverage) > 0.95
    assert check.reasons[-1] == (
        "It is a translation of story, or its original: it has in French what that has in English."
    )
    [match] = source.matches
    words = {
        (FRENCH[one.a_start : one.a_end], STORY[one.b_start : one.b_end]) for one in match.words
    }
    assert ("pont", "bridge") in words


def test_only_the_paired_sentences_count_and_letters_keep_theirs():
    client = pecia.Client()
    client.create_collection("library", translations=True)
    client.add("library", HELD)
    own = prose("own", 30)
    check = client.check("library", f"{OTHER}\n\n{own}\n\n{FRENCH}")
    assert {one.document: (one.relation, one.matches[0].by) for one in check.sources} == {
        "other": ("contains", "letters"),
        "story": ("translation", "meaning"),
    }
    letters = [sum(map(str.isalnum, one)) for one in (OTHER, FRENCH, own)]
    assert check.coverage == pytest.approx(sum(letters[:2]) / sum(letters), abs=0.02)
    assert "It contains a translation of story" in " ".join(check.reasons)
    assert client.check("library", FRENCH, translations=False).sources == []
    others = client.check("library", FRENCH, exclude=["story"]).sources
    assert "story" not in [one.document for one in others]
    assert client.check("library", STORY).verdict == "duplicate"


def test_a_kept_check_shows_the_pairs_and_can_be_dismissed():
    client = pecia.Client()
    client.add("library", HELD)
    deposits = [Document(id="récit", text=FRENCH)]
    [kept] = client.keep_checks("library", deposits, translations=True).checks
    page = html.fromstring(client.export_kept_check("library", kept.id).content)
    [row] = page.xpath("//tr[@class='paired'][contains(., 'argent')]")
    assert [cell.get("lang") for cell in row] == ["fr", "en"]
    assert "money (argent)" in row[1].text_content()
    assert client.dismiss("library", kept.id, source="story").verdict == "new"


def test_deposits_of_one_batch_may_be_translations_of_each_other():
    client = pecia.Client()
    client.add("library", HELD[1:])
    deposits = [Document(id="fr", text=FRENCH), Document(id="en", text=STORY)]
    checks = client.check_batch("library", deposits, translations=True).checks
    shared = [
        (one.document, one.relation, one.matches[0].b_language) for c in checks for one in c.batch
    ]
    assert shared == [("en", "translation", "en"), ("fr", "translation", "fr")]
    assert [one.verdict for one in checks] == ["review", "review"]


def test_a_large_collection_must_be_indexed_first(monkeypatch):
    monkeypatch.setattr("pecia.services.alignment.deposits.by_meaning._MOST_WITHOUT_INDEX", 100)
    client = pecia.Client()
    client.add("library", HELD)
    with pytest.raises(ConflictError, match="pecia index meaning library"):
        client.check("library", FRENCH, translations=True)
    client.wait(client.index_meaning("library"))
    client.add("library", [Document(id="later", text=STORY)])
    sources = client.check("library", FRENCH, translations=True).sources
    assert [(one.document, one.relation) for one in sources[:2]] == [
        ("later", "translation"),
        ("story", "translation"),
    ]

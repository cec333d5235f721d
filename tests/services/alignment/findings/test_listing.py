"""Stored matches and families: filters, pages and downloads."""

import csv
import io
import json

import pytest

from pecia import BadInputError, Client, NotFoundError
from pecia.services.alignment.findings import queries
from tests.invented import misread, prose

POEM, SPEECH = prose("poem", 4), prose("speech", 12)


def issue(name, series, date, *passages):
    parts = [text for at, one in enumerate(passages) for text in (prose(f"{name}{at}", 14), one)]
    return {"id": name, "series": series, "date": date, "text": " ".join(parts), "shelf": name[0]}


ISSUES = [
    issue("star", "Star", "1850", POEM, SPEECH),
    issue("post", "Post", "1851", POEM),
    issue("mail", "Mail", "1852", misread(POEM, 0.08)),
    issue("late", "Post", "1860", misread(SPEECH, 0.02)),
]
STAR_POST, STAR_MAIL, STAR_LATE, POST_MAIL = "star post", "star mail", "star late", "post mail"


def found_in(client):
    client.add("papers", ISSUES)
    return client.wait(client.find_in_collection("papers"))


def pairs(matches):
    return [f"{one.a.document} {one.b.document}" for one in matches]


@pytest.mark.parametrize("large_party", [0, 0.25, 1])
def test_filters_pick_matches_and_families(database, context, monkeypatch, large_party):
    """A filter's documents are looked up if they are few, and otherwise tested."""
    monkeypatch.setattr(queries, "_LARGE_PARTY", large_party)
    client = Client(transport=context)
    found_in(client)
    client.review_match("papers", "2", "accepted")
    poem, speech = [STAR_POST, STAR_MAIL, POST_MAIL], [STAR_LATE]
    for wanted, matches, families in [
        ({"document": "mail"}, [STAR_MAIL, POST_MAIL], "1"),
        ({"document": "late", "other": "star"}, speech, "2"),
        ({"document": "late", "other": "mail"}, [], ""),
        ({"other": "late"}, speech, "2"),
        ({"series": ["Post"]}, [STAR_POST, STAR_LATE, POST_MAIL], "12"),
        ({"series": ["Post"], "other_series": "Mail"}, [POST_MAIL], "1"),
        ({"series": ["Post"], "other_series": "Post"}, [], ""),
        ({"series": ["Post"], "date_to": "1855"}, [STAR_POST, POST_MAIL], "1"),
        ({"date_from": "1853"}, speech, "2"),
        ({"where": {"shelf": "l"}}, speech, "2"),
        ({"min_length": 600}, speech, "2"),
        ({"max_length": 600}, poem, "1"),
        ({"min_similarity": 1}, [STAR_POST], "1"),
        ({"max_similarity": 0.96}, [STAR_MAIL, POST_MAIL], "1"),
        ({"min_size": 3}, poem, "1"),
        ({"max_size": 2}, speech, "2"),
        ({"family": "2"}, speech, "2"),
        ({"review": "accepted"}, [STAR_MAIL], "1"),
        ({"review": "rejected"}, [], ""),
        ({"review": "unreviewed"}, [STAR_POST, STAR_LATE, POST_MAIL], "12"),
    ]:
        assert pairs(client.each_match("papers", page_size=2, **wanted)) == matches, wanted
        listed = client.each_family("papers", page_size=1, **wanted)
        assert "".join(one.id for one in listed) == families, wanted
    assert pairs(client.each_match("papers", order="length", page_size=1))[0] == STAR_LATE
    by_similarity = client.each_match("papers", order="similarity", page_size=1)
    assert pairs(by_similarity)[:2] == [STAR_POST, STAR_LATE]
    assert [one.id for one in client.each_family("papers", order="length")] == ["2", "1"]
    shared = client.list_series_pairs("papers").pairs
    assert [(one.a, one.b, one.families, one.a_to_b, one.b_to_a) for one in shared] == [
        ("Post", "Star", 2, 0, 2),
        ("Mail", "Post", 1, 0, 0),
        ("Mail", "Star", 1, 0, 0),
    ]
    assert len(client.list_series_pairs("papers", min_length=600).pairs) == 1


def test_every_call_works_on_every_interface(client):
    job = found_in(client)
    assert client.get_findings("papers") == client.find(ISSUES)
    assert client.get_find_state("papers").summary == client.find(ISSUES).summary
    [match] = client.list_matches("papers", id="1", text=True).matches
    assert match.a_text == match.b_text == POEM
    family = client.list_families("papers", copies=1).families[0]
    assert (family.size, [one.text for one in family.passages]) == (3, [POEM])
    assert client.list_series_pairs("papers", limit=1).pairs[0].families == 2

    review = client.review_match("papers", match.id, "accepted", note="Word for word")
    line = client.export_matches("papers", review="accepted").content
    assert json.loads(line)["note"] == "Word for word"
    assert client.list_reviews("papers").reviews == [review]
    client.delete_review("papers", review.id)
    assert client.list_matches("papers", id="1").matches[0].review is None

    table = client.export_families("papers", format="csv", min_size=3).content.decode("utf-8-sig")
    assert [row["document"] for row in csv.DictReader(io.StringIO(table))] == [
        "star",
        "post",
        "mail",
    ]
    assert [one["id"] for one in client.each_result(job.id, page_size=3)] == ["1", "2", "3", "4"]
    assert client.download_results(job.id, part="families").content.count(b"\n") == 2


def test_bad_requests_name_their_field(client):
    found_in(client)
    with pytest.raises(NotFoundError, match="collection"):
        client.find_in_collection("others")
    with pytest.raises(NotFoundError, match="other"):
        client.list_families("papers", other="nobody")
    with pytest.raises(NotFoundError, match="no match 99"):
        client.review_match("papers", "99", "accepted")
    with pytest.raises(NotFoundError, match="no review 7"):
        client.delete_review("papers", "7")
    with pytest.raises(BadInputError, match="page_token"):
        client.list_matches("papers", page_token="abc")


def test_the_commands_find_list_and_review(pecia_command, tmp_path):
    corpus = tmp_path / "issues.jsonl"
    corpus.write_text("".join(json.dumps(one) + "\n" for one in ISSUES))
    pecia_command("add", "papers", corpus)
    for out, source in (("files", [corpus]), ("stored", ["--collection", "papers"])):
        assert not pecia_command(
            "find", *source, "--export", "csv", "--out", tmp_path / out
        ).exit_code
    for file in (tmp_path / "files").iterdir():
        assert file.read_bytes() == (tmp_path / "stored" / file.name).read_bytes()
    assert pecia_command("find", corpus, "--collection", "papers").exit_code == 2

    assert "rejected" in pecia_command("matches", "review", "papers", "3", "rejected").stdout
    assert "late" in pecia_command("matches", "list", "papers", "--review", "rejected").stdout
    assert "late" in pecia_command("reviews", "list", "papers").stdout
    assert POEM[:50] in pecia_command("families", "list", "papers").stdout
    assert "Post" in pecia_command("families", "series", "papers").stdout
    assert "pending" in pecia_command("matches", "state", "papers").stdout
    pecia_command("families", "export", "papers", "--out", tmp_path / "families.graphml")
    assert "<graphml" in (tmp_path / "families.graphml").read_text()

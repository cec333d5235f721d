"""`find` on a collection: reruns, deletions and reviews."""

import pytest

from pecia import Client
from pecia.shared.progress import listening
from tests.invented import misread, prose

POEM, SPEECH = prose("poem", 6), prose("speech", 9)


def issue(name, *passages, **described):
    parts = [prose(name, 4)]
    for number, passage in enumerate(passages):
        parts += [misread(passage, 0.03, name), prose(f"{name}{number}", 14)]
    return {"id": name, "text": " ".join(parts), **described}


ISSUES = [
    issue("post", POEM, date="1851"),
    issue("star", POEM, SPEECH, date="1850"),
    issue("mail", POEM, date="1852"),
    issue("echo", SPEECH, date="1853"),
    issue("none"),
]


@pytest.fixture
def library(database, context):
    client = Client(transport=context)
    client.add("papers", ISSUES)
    return client


def run(client, **options):
    return client.wait(client.find_in_collection("papers", **options)).summary


def members(client):
    return {
        family.id: [one.document for one in family.passages]
        for family in client.each_family("papers")
    }


def between(client, one, other):
    return list(client.each_match("papers", document=one, other=other))


def test_a_full_run_equals_find_on_the_same_documents(library):
    summary = run(library)
    assert (summary["full"], summary["matches"], summary["families"]) == (True, 4, 2)
    assert library.get_findings("papers") == library.find(ISSUES)


def test_a_rerun_searches_only_what_is_new_and_keeps_ids(library):
    run(library)
    before = list(library.each_match("papers"))
    late = [issue(name, SPEECH, date="1860") for name in ("bee", "owl")]
    library.add("papers", late)
    assert library.get_find_state("papers").pending == 2
    summary = run(library)
    assert (summary["full"], summary["searched_documents"], summary["new_matches"]) == (False, 2, 5)
    assert list(library.each_match("papers"))[:4] == before
    grown = {"1": ["star", "post", "mail"], "2": ["star", "echo", "bee", "owl"]}
    assert members(library) == grown
    assert library.get_find_state("papers").pending == 0

    assert run(library)["searched_documents"] == 0
    assert run(library, full=True)["full"]
    assert members(library) == grown
    stored, afresh = library.get_findings("papers"), library.find(ISSUES + late)
    assert [one.passages for one in stored.families] == [one.passages for one in afresh.families]
    assert [(one.a, one.b) for one in stored.matches] == [(one.a, one.b) for one in afresh.matches]


def test_other_options_or_much_more_text_make_a_full_run(library):
    run(library)
    assert run(library, min_length=500)["full"]
    assert members(library) == {"2": ["star", "echo"]}
    assert run(library)["full"]
    assert members(library) == {"2": ["star", "echo"], "3": ["star", "post", "mail"]}
    library.add("papers", [{"id": "book", "text": prose("book", 400)}])
    assert run(library)["full"]


def test_a_deleted_or_replaced_text_is_gone_at_once(library):
    run(library)
    library.delete_document("papers", "star")
    assert members(library) == {"1": ["post", "mail"]}
    [family] = library.list_families("papers").families
    assert (family.size, family.passages[0].source) == (2, None)
    assert library.get_find_state("papers").summary.matches == 1
    library.replace_document("papers", "mail", "Now. " + ISSUES[2]["text"], date="1852")
    assert members(library) == {}
    assert not list(library.each_match("papers"))
    run(library)
    assert members(library) == {"1": ["post", "mail"]}


def test_deleting_the_only_link_does_not_split_a_family(library):
    # Documents of one series are not compared, so only the star links these.
    library.add("papers", [{**ISSUES[at], "series": "Globe"} for at in (0, 2)])
    run(library)
    library.delete_document("papers", "star")
    for name in ("bee", "owl"):
        library.add("papers", [issue(name)])
        assert run(library)["matches"] == 0
        assert members(library) == {"1": ["post", "mail"]}


def test_a_new_series_or_date_is_taken_into_account(library):
    run(library)
    library.add("papers", [{**ISSUES[0], "date": "1849"}, {**ISSUES[1], "series": "Globe"}])
    library.add("papers", [{**ISSUES[3], "series": "Globe"}])
    assert run(library)["searched_documents"] == 3
    assert members(library) == {"1": ["post", "star", "mail"]}


def test_a_document_deleted_during_a_run_is_left_out(library, monkeypatch):
    from pecia.services.alignment.findings.run import service

    def delete_first(*arguments, merge=service.merge):
        with listening(None):
            library.delete_document("papers", "star")
        return merge(*arguments)

    monkeypatch.setattr(service, "merge", delete_first)
    run(library)
    assert members(library) == {"1": ["post", "mail"]}
    assert [one.size for one in library.each_family("papers")] == [2]


def test_a_review_survives_reruns_and_a_corrected_text(library):
    run(library)
    [match] = between(library, "post", "star")
    library.review_match("papers", match.id, "accepted")
    review = library.review_match("papers", match.id, "rejected", note="An advertisement")
    assert list(library.each_review("papers")) == [review]

    def reviewed():
        return [
            ({one.a.document, one.b.document}, one.note)
            for one in library.each_match("papers", review="rejected")
        ]

    expected = [({"post", "star"}, "An advertisement")]
    run(library, min_length=500)
    assert reviewed() == []
    assert library.list_reviews("papers").reviews[0].matches == []
    run(library, preset="newspapers")
    assert reviewed() == expected
    # The passage moves far, and the earlier date turns the pair round.
    library.replace_document("papers", "post", prose("new", 30) + ISSUES[0]["text"], date="1840")
    run(library, preset="newspapers")
    assert reviewed() == expected
    library.delete_document("papers", "post", force=True)
    assert list(library.each_review("papers")) == []


def test_a_review_stays_with_its_own_passage(library):
    library.add("papers", [issue("both", SPEECH, POEM)])
    run(library)
    first, _ = between(library, "both", "star")
    library.review_match("papers", first.id, "accepted")
    run(library, full=True)
    assert [one.review for one in between(library, "both", "star")] == ["accepted", None]


def test_an_empty_collection_says_why_nothing_is_found(database, context):
    client = Client(transport=context)
    client.create_collection("papers")
    for _ in range(2):
        assert run(client)["notes"] == ["No document has any text."]
    assert client.get_findings("papers").matches == []

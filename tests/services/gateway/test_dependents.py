"""A delete or replace names the hand-made work that depends on it, and waits for agreement."""

import pytest

from pecia import Client, ConflictError
from pecia.shared.caller import Caller, acting_as
from tests.invented import misread, prose
from tests.services.consensus.test_stored_editions import made

COPIES = [{"id": name, "text": misread(prose(1, 9), 0.01, at)} for at, name in enumerate("abcd")]


@pytest.fixture
def local(context):
    return Client(transport=context)


def worked_on(client):
    """An edition of a and b with one decision, and a review of c beside d."""
    client.add("shelf", [*COPIES, {"id": "other", "text": prose(2)}])
    client.wait(client.find_in_collection("shelf"))
    [match] = client.each_match("shelf", document="c", other="d")
    client.review_match("shelf", match.id, "accepted", note="Checked.")
    edition = made(client, collection="shelf", ids=["a", "b"], title="Salt")
    client.correct_edition(edition, 3, text="Quixote")
    return edition


def effects(job):
    return [(one["kind"], one["effect"]) for one in job.summary.get("dependents", ())]


def test_nothing_hand_made_goes_without_agreement(database, client):
    edition = worked_on(client)
    revision = client.get_collection("shelf").revision
    named = rf"edition {edition} \(“Salt”, 1 decision\)"
    batch = [{"id": "new", "text": "x"}, {"id": "a", "text": "y"}]
    for call, message in [
        (lambda: client.add("shelf", batch, replace=True), f"{named}, on a: loses witnesses"),
        (lambda: client.replace_document("shelf", "b", "y"), f"{named}, on b: loses witnesses"),
        (lambda: client.delete_document("shelf", "c"), "1 review, on c: deleted"),
        (lambda: client.delete_documents("shelf", ["a", "b"]), "all witnesses.*--delete-editions"),
        (lambda: client.delete_collection("shelf"), f"{named}: deleted; 1 review: deleted"),
        (lambda: client.delete_edition(edition), f"{named}: deleted"),
    ]:
        with pytest.raises(ConflictError, match=message) as refusal:
            call()
        assert refusal.value.field == "force"
    assert client.get_collection("shelf").revision == revision
    assert len(client.get_edition(edition).summary.witnesses) == 2
    [listed] = client.list_dependents("shelf", id=["a", "c"]).dependents[:1]
    assert (listed.id, listed.title, listed.decisions, listed.documents) == (
        edition,
        "Salt",
        1,
        ["a"],
    )

    assert effects(client.add("shelf", COPIES, replace=True)) == []
    assert effects(client.delete_document("shelf", "other")) == []
    assert effects(client.replace_document("shelf", "c", "y")) == [("review", "kept")]
    replaced = client.add("shelf", batch, replace=True, force=True)
    assert effects(replaced) == [("edition", "loses witnesses")]
    deleted = client.delete_collection("shelf", force=True)
    assert effects(deleted) == [("edition", "deleted"), ("review", "deleted")]
    assert not list(client.each_edition())


def test_a_delete_names_the_editions_that_it_leaves_bare_and_can_remove_them(database, local):
    edition = worked_on(local)
    wider = made(local, collection="shelf", ids=["a", "b", "c"])
    alone = made(local, collection="shelf", ids=["other"])
    job = local.delete_document("shelf", "other", force=True)
    assert [(one["id"], one["effect"]) for one in job.summary["dependents"]] == [
        (alone, "loses all witnesses")
    ]
    with pytest.raises(ConflictError, match=wider):
        local.delete_documents("shelf", ["a", "b"], delete_editions=True)
    assert local.get_edition(edition).corrections == 1
    local.delete_documents("shelf", ["a", "b"], force=True, delete_editions=True)
    assert {one.id for one in local.each_edition()} == {wider, alone}


def test_an_edition_of_uploads_that_drew_on_a_collection_depends_on_it(database, local):
    local.add("shelf", COPIES)
    edition = made(local, texts=[COPIES[0]["text"]], title="Private")
    local.wait(local.rebuild_edition(edition, collection="shelf", ids=["b"], remove=["1"]))
    with acting_as(Caller(key="one", collections=("shelf",))):
        [hidden] = local.list_dependents("shelf").dependents
        assert (hidden.id, hidden.title, hidden.effect) == (None, None, "loses all witnesses")
        with pytest.raises(ConflictError, match="1 edition: loses all"):
            local.delete_collection("shelf", delete_editions=True)
    local.delete_collection("shelf", delete_editions=True)
    assert not list(local.each_edition())


def test_the_commands_say_what_depends_before_they_delete(pecia_command, local):
    edition = worked_on(local)
    assert "Salt" in pecia_command("collections", "dependents", "shelf", "--id", "a").stdout
    for words in ("documents delete shelf a", "collections delete shelf --yes"):
        refused = pecia_command(*words.split())
        assert (refused.exit_code, edition in refused.stderr) == (2, True)
    assert "loses witnesses" in pecia_command("documents", "delete", "shelf", "a", "--force").stdout
    declined = pecia_command("collections", "delete", "shelf", input="n\n")
    assert (declined.exit_code, "“Salt”, 1 decision" in declined.stderr) == (1, True)
    assert pecia_command("collections", "delete", "shelf", input="y\n").exit_code == 0
    assert not list(local.each_edition())


def test_a_note_survives_a_change_of_verdict(database, client):
    worked_on(client)
    [match] = client.each_match("shelf", review="accepted")
    assert client.review_match("shelf", match.id, "rejected").note == "Checked."
    assert client.review_match("shelf", match.id, "rejected", note="").note == ""


@pytest.mark.parametrize("text", ["Ships sail.", "Ships sink."])
def test_metadata_that_is_not_given_stays_through_a_replace(database, local, text):
    described = {"date": "1850", "series": "Herald", "page": 2}
    local.add("papers", [{"id": "a", "text": "Ships sail."} | described])
    local.add("papers", [{"id": "a", "text": text, "column": 1}], replace=True)
    local.replace_document("papers", "a", f"{text} ", title="News")
    [stored] = local.each_document("papers", date_to="1850", series=["Herald"], where={"page": "2"})
    assert (stored.date, stored.title, stored.metadata) == (
        "1850",
        "News",
        {"page": 2, "column": 1},
    )
    local.add("papers", [{"id": "a", "text": text}], replace=True, clear_metadata=True)
    stored = local.get_document("papers", "a")
    assert (stored.date, stored.series, stored.title, stored.metadata) == (None, None, None, {})

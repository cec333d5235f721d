"""A collection that is indexed for meaning: searching it, its translations, and its upkeep."""

import json
import sys
from contextlib import closing

import pytest
import sqlalchemy as sa

import pecia
from pecia import BadInputError, Client, ConflictError
from pecia.shared.segments import sentence_index
from pecia.shared.store.tables.meaning import document_sentences, meaning_indexes
from pecia.shared.transport.local import LocalTransport
from tests.conftest import ROOT

pytestmark = pytest.mark.usefixtures("model")

FOLDER = ROOT / "examples" / "translations"
TEXTS = {path.name.partition("-")[0]: path.read_text("utf-8") for path in FOLDER.glob("pages/*")}
FRENCH = (FOLDER / "recit.txt").read_text("utf-8")
PAGES = [{"id": id, "text": text, "series": id} for id, text in sorted(TEXTS.items())]
OTHERS = list(pecia.read(ROOT / "examples" / "reprints"))
LINE = "La ville a maintenant décidé de construire un pont de pierre et de lui donner son nom."


def indexed(client, documents=PAGES):
    client.add("papers", documents)
    client.wait(client.index_meaning("papers"))
    return client


@pytest.fixture
def local(context):
    client = Client(transport=context)
    client.add("papers", OTHERS)
    return indexed(client)


def by_meaning(reply):
    return {hit.document: hit for hit in reply.hits if hit.by == "meaning"}


def test_a_line_and_a_text_are_found_in_other_languages_on_each_interface(client):
    client.add("papers", PAGES)
    with pytest.raises(ConflictError, match="pecia index meaning papers"):
        client.search("papers", LINE, meaning=True)
    assert client.get_index("papers").meaning is None
    assert client.wait(client.index_meaning("papers")).summary["documents"] == len(PAGES)

    hits = by_meaning(client.search("papers", LINE))
    assert hits.keys() == TEXTS.keys()
    assert all(TEXTS[id][hit.start : hit.end] == hit.text for id, hit in hits.items())
    assert hits["harbour"].text.startswith("The town has now resolved to build")
    assert hits["stadtbote"].text.startswith("Die Stadt hat nun beschlossen")
    assert hits["chinese"].text.startswith("镇上现在决定建造一座石桥")

    hits = by_meaning(client.related_to_text("papers", FRENCH))
    assert hits.keys() == TEXTS.keys()
    [passage] = hits["stadtbote"].passages
    assert (passage.by, passage.a_language, passage.b_language) == ("meaning", "fr", "de")
    pairs = {
        FRENCH[one.a_start : one.a_end][:13]: TEXTS["stadtbote"][one.b_start : one.b_end][:13]
        for one in passage.parts
    }
    assert pairs["Les passagers"] == "Die Reisenden"

    assert client.delete_meaning_index("papers").meaning is None
    assert not by_meaning(client.search("papers", LINE))


def test_letters_win_wherever_they_find_it(local):
    hits = local.search("papers", "The child held the lantern while the old man rowed").hits
    assert {(hit.document, hit.by, hit.score) for hit in hits[:2]} == {
        ("harbour", "letters", 1),
        ("inland", "letters", 1),
    }
    assert {hit.document for hit in hits[2:5]} == {"stadtbote", "arabic", "chinese"}
    hits = {hit.document: hit.by for hit in local.related("papers", "harbour", limit=4).hits}
    assert hits == {"inland": "letters"} | dict.fromkeys(
        ["stadtbote", "arabic", "chinese"], "meaning"
    )


def test_a_line_is_found_in_other_words(local):
    line = "Travellers wanted to pay him, yet he requested just boots for the child"
    assert "offered him money" in by_meaning(local.search("papers", line))["harbour"].text


def test_what_the_collection_lacks_is_not_found(local):
    assert not by_meaning(local.search("papers", "Der Algorithmus sortiert die Datenbank"))
    assert not by_meaning(local.related_to_text("papers", "Der Algorithmus sortiert die Daten."))
    for nothing in ("?!", "\U00013000\U00013001"):
        assert not local.search("papers", nothing).hits


def test_filters_limits_and_switches_hold(local):
    assert [*by_meaning(local.search("papers", LINE, series=["arabic"]))] == ["arabic"]
    assert [*by_meaning(local.related("papers", "harbour", series=["arabic"]))] == ["arabic"]
    assert len(local.search("papers", LINE, limit=2).hits) == 2
    assert not by_meaning(local.search("papers", LINE, meaning=False))
    assert not by_meaning(local.search("papers", LINE, method="likelihood"))
    assert not by_meaning(local.related("papers", "harbour", translations=False))
    with pytest.raises(BadInputError, match="only to the method tolerant"):
        local.search("papers", LINE, meaning=True, method="phrase")
    with pytest.raises(BadInputError, match="only to the method passages"):
        local.related("papers", "harbour", translations=True, method="jsd")


@pytest.mark.parametrize("worth_keeping", [1, 10**6])
def test_it_follows_adds_replacements_and_deletes(store, context, monkeypatch, worth_keeping):
    monkeypatch.setattr(sentence_index, "_WORTH_KEEPING", worth_keeping)
    client = indexed(Client(transport=context), PAGES[:2])

    def found():
        return by_meaning(client.search("papers", LINE)).keys()

    def rows():
        with store.read() as connection:
            return connection.execute(sa.select(document_sentences).order_by("serial")).all()

    assert found() == {"arabic", "chinese"}
    client.add("papers", [*PAGES[2:], {"id": "empty", "text": ""}])
    assert found() == TEXTS.keys()
    client.wait(client.replace_document("papers", "chinese", text="Withdrawn by its author."))
    client.delete_document("papers", "arabic")
    assert found() == {"harbour", "inland", "stadtbote"}
    state, followed = client.get_index("papers").meaning, rows()
    assert (state.documents, state.unindexed) == (len(followed), 0) == (5, 0)

    answer = client.search("papers", LINE)
    client.wait(client.index_meaning("papers"))
    assert (rows(), client.search("papers", LINE)) == (followed, answer)
    client.wait(client.delete_collection("papers", force=True))
    assert rows() == []


def test_a_change_reads_only_the_later_documents(local, monkeypatch):
    monkeypatch.setattr(sentence_index, "_WORTH_KEEPING", 1)
    local.search("papers", LINE)
    read, unpacked = [], sentence_index._unpacked
    monkeypatch.setattr(
        sentence_index, "_unpacked", lambda rows, at: read.append(len(rows)) or unpacked(rows, at)
    )
    local.add("papers", [{"id": "récit", "text": FRENCH}])
    local.delete_document("papers", "arabic")
    found = by_meaning(local.related("papers", "harbour")).keys()
    assert found >= {"récit", "stadtbote"} and "arabic" not in found
    hits = by_meaning(local.search("papers", "Die Stadt will eine steinerne Brücke bauen"))
    assert hits["récit"].text.startswith("La ville a maintenant") and "arabic" not in hits
    assert read == [1]


def test_a_restored_backup_answers_alike(database, local, pecia_command, tmp_path, monkeypatch):
    answer = local.search("papers", LINE)
    assert pecia_command("backup", tmp_path / "backup.gz").exit_code == 0
    monkeypatch.setenv("PECIA_HOME", str(tmp_path / "elsewhere"))
    monkeypatch.delenv("PECIA_DATABASE_URL", raising=False)
    assert pecia_command("restore", tmp_path / "backup.gz").exit_code == 0
    with closing(LocalTransport().context) as context:
        assert Client(transport=context).search("papers", LINE) == answer


def test_without_the_model_adds_and_letters_go_on(local, monkeypatch):
    with monkeypatch.context() as lacking:
        lacking.setitem(sys.modules, "ctranslate2", None)
        local.add("papers", [{"id": "récit", "text": FRENCH}])
        reply = local.search("papers", LINE)
        assert (reply.hits[0].document, by_meaning(reply)) == ("récit", {})
        assert "Only letters were compared" in reply.note
        with pytest.raises(BadInputError, match=r"pecia\[meaning\]"):
            local.search("papers", LINE, meaning=True)
    assert local.get_index("papers").meaning.unindexed == 1
    assert "récit" in by_meaning(local.related("papers", "stadtbote"))
    local.wait(local.merge_index("papers"))
    assert local.get_index("papers").meaning.unindexed == 0


@pytest.mark.parametrize("change", [{"model": "another"}, {"format": 0}])
def test_an_index_of_another_model_or_version_is_not_misread(local, context, change):
    with context.store.write() as connection:
        connection.execute(meaning_indexes.update().values(change))
    assert "pecia index meaning papers" in local.search("papers", LINE).note
    with pytest.raises(ConflictError, match="by another model or version"):
        local.related("papers", "harbour", translations=True)
    local.wait(local.index_meaning("papers"))
    assert by_meaning(local.search("papers", LINE))


def test_the_commands(pecia_command):
    pecia_command("add", "papers", FOLDER / "pages")
    assert "unindexed" in pecia_command("index", "meaning", "papers").stdout
    assert "(by meaning, " in pecia_command("search", "papers", LINE).stdout
    shown = pecia_command("related", "papers", "--file", FOLDER / "recit.txt").stdout
    assert "French and German" in shown
    assert json.loads(pecia_command("index", "show", "papers", "--json").stdout)["meaning"]
    assert pecia_command("index", "meaning", "papers", "--delete").stdout == "Deleted.\n"
    assert pecia_command("search", "papers", LINE, "--meaning").exit_code != 0


@pytest.mark.parametrize("deleted", ["document", "index", "collection"])
def test_no_file_keeps_the_pieces_of_a_deleted_text(local, context, deleted):
    home = context.store.home
    with context.store.read() as connection:
        pieces = connection.scalars(sa.select(document_sentences.c.pieces).order_by("serial")).all()

    def holders():
        files = (path for path in home.rglob("*") if path.is_file())
        return [path.name for path in files if pieces[-1][400:464] in path.read_bytes()]

    assert holders()
    if deleted == "document":
        local.delete_document("papers", PAGES[-1]["id"])
    elif deleted == "index":
        local.delete_meaning_index("papers")
    else:
        local.wait(local.delete_collection("papers", force=True))
    assert holders() == []

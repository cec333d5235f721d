import csv
import io
import json

import pytest

import pecia
from pecia import BadInputError, Client, ForbiddenError, NotFoundError
from tests.conftest import ROOT
from tests.invented import prose

SERMONS = ROOT / "examples/quotations/sermons.jsonl"
REFERENCE = ROOT / "examples/quotations/reference"


def sources(quotations):
    return [(one.document, *(source.citation for source in one.sources)) for one in quotations]


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode())))


@pytest.fixture
def stored(client):
    client.add("sermons", SERMONS)
    client.add("works", REFERENCE)
    client.wait(client.find_quotations("sermons", "works"))
    return client


def test_each_place_has_one_record_and_its_context_chooses_among_parallels(client):
    found = client.find(SERMONS, against=REFERENCE)
    assert sources(found.quotations) == [
        ("harvest", "Orch 1:4"),
        ("harvest", "Orch 2:1–2"),
        ("harvest", "Orch 2:4", "Tides 1:3"),
        ("lifeboat", "Tides 1:1"),
        ("lifeboat", "Tides 1:2"),
        ("lifeboat", "Tides 1:3", "Orch 2:4"),
        ("lifeboat", "Tides 1:4"),
        ("funeral", "The Ferryman 2.1.1"),
        ("funeral", "The Ferryman 2.1.3–4"),
        ("funeral", "Orch 1:3"),
        ("funeral", "Orch 1:4"),
    ]
    index = found.index
    assert [one.citation for one in index.passages[:3]] == ["Orch 1:3", "Orch 1:4", "Orch 2:1"]
    pears = index.passages[1]
    assert pears.text == "Count not the pears while the wasp hath yet a vote."
    assert [one.document for one in pears.documents] == ["funeral", "harvest"]
    assert [(one.year, one.quotations) for one in pears.years] == [("1850/1859", 1), ("1851", 1)]
    assert [one.quotations for one in index.years] == [4, 3, 4]
    works = [(one.name, one.quotations) for one in index.works]
    assert works == [("Orch", 5), ("Tides", 4), ("The Ferryman", 2)]
    assert max(index.works[0].strip) >= 2 > index.works[0].strip[0] == 0


def test_a_single_play_is_shown_by_its_acts():
    index = pecia.find(SERMONS, against=REFERENCE / "the-ferryman.xml").index
    parts = [(one.name, one.quotations, one.passages) for one in index.works]
    assert parts == [("The Ferryman 1", 0, []), ("The Ferryman 2", 2, [0, 1, 2])]


def test_two_corpora_of_many_texts_are_still_compared_by_longer_passages():
    ours = [{"id": "ours", "text": f"{prose(1)} {prose(3)}"}]
    theirs = [{"id": str(seed), "text": prose(seed)} for seed in (3, 4)]
    found = pecia.find(ours, against=theirs)
    assert found.matches == pecia.find(ours, against=theirs, preset="general").matches != []
    assert "--preset quotations" in found.summary.notes[0]


def test_the_command_writes_tables_and_a_report_and_clears_them_later(pecia_command, tmp_path):
    out, marked = tmp_path / "found", tmp_path / "marked.jsonl"
    marked.write_text(SERMONS.read_text().replace("says the old", "<script>").replace("A H", "=H"))
    result = pecia_command("find", marked, "--against", REFERENCE, "--out", out, "--export", "xlsx")
    assert "Found 11 quotations of 12 passages, in 3 documents." in result.stdout
    assert len((out / "quotations.jsonl").read_text().splitlines()) == 11
    third = rows((out / "quotations.csv").read_bytes())[2]
    assert (third["source"], third["parallels"]) == ("Orch 2:4", "Tides 1:3")
    assert third["quoted_in"] == "'=Harvest Sermon, ¶ 2"
    assert rows((out / "passages.csv").read_bytes())[1]["quotations"] == "2"
    assert (out / "passages-by-year.xlsx").exists()
    report = (out / "report.html").read_text()
    assert "The Ferryman 2.1.3–4" in report
    assert "&lt;script&gt;" in report
    assert "<script>" not in report
    assert pecia_command("find", marked, "--out", out).exit_code == 0
    assert len(list(out.iterdir())) == 3


def test_collections_give_what_files_give(stored):
    files = pecia.find(SERMONS, against=REFERENCE)
    assert list(stored.each_quotation("sermons", page_size=2)) == files.quotations
    assert stored.get_passage_index("sermons") == files.index
    whole = stored.get_quotation_findings("sermons", export=["csv"])
    assert (whole.quotations, len(whole.matches)) == (files.quotations, len(files.matches))
    table = stored.export_quotations("sermons", table="passages-by-document", format="csv")
    assert table.content == whole.exports[2].content
    assert len(rows(table.content)) == 13

    def count(**filters):
        return len(stored.list_quotations("sermons", **filters).quotations)

    assert [count(passage=one) for one in ("orch", "Orch 2", "Orch.2.4", "Orc")] == [5, 2, 1, 0]
    assert count(passage="Orch 2:4", parallels=True) == count(source="Orch.2") == 2
    assert (count(document="harvest"), count(date_from="1852")) == (3, 8)


def test_stored_quotations_follow_both_collections(store, context):
    client = Client(transport=context)
    client.add("sermons", SERMONS)
    client.add("works", REFERENCE)

    def rerun():
        summary = client.wait(client.find_quotations("sermons", "works")).summary
        return summary["searched_documents"], summary["quotations"]

    assert [rerun(), rerun()] == [(3, 11), (0, 11)]
    client.add("sermons", [{"id": "new", "text": f"{prose(1)}. A fence is but a wish, until it"}])
    assert client.list_references("sermons").references[0].pending == 1
    assert rerun() == (1, 12)
    client.delete_documents("sermons", id=["funeral", "lifeboat"])
    client.delete_documents("works", id=["Orch.2"])
    left = [("harvest", "Orch 1:4"), ("harvest", "Tides 1:3"), ("new", "Orch 1:5")]
    assert sources(client.each_quotation("sermons", page_size=1)) == left
    client.add("works", [{"id": "Ode", "text": prose(1)}])
    assert rerun() == (2, 4)
    client.delete_collection("works")
    client.add("works", REFERENCE)
    assert client.list_references("sermons").references == []
    with pytest.raises(NotFoundError, match="not been searched"):
        client.list_quotations("sermons", against="works")


def test_a_key_needs_both_collections(server):
    with Client(server.rest) as owner:
        owner.add("sermons", SERMONS)
        owner.add("works", REFERENCE)
        owner.wait(owner.find_quotations("sermons", "works"))
    with Client() as local:
        one, both = (
            local.create_key(name, scope="write", collection=name.split()).secret
            for name in ("sermons", "sermons works")
        )
    with Client(server.rest, key=both) as allowed:
        assert allowed.wait(allowed.find_quotations("sermons", "works", full=True)).summary["full"]
        assert allowed.get_passage_index("sermons").quotations == 11
    with Client(server.rest, key=one) as limited:
        assert limited.list_references("sermons").references == []
        reads = limited.list_quotations, limited.get_passage_index, limited.export_quotations
        others = limited.get_quotation_findings, limited.delete_quotations
        for call in (*reads, *others, limited.find_quotations):
            for name in ("works", "absent"):
                with pytest.raises(ForbiddenError):
                    call("sermons", against=name)
        for call in (*reads, *others):
            with pytest.raises(NotFoundError) as refusal:
                call("sermons")
            assert "works" not in str(refusal.value)


def test_the_commands_on_a_collection(pecia_command, tmp_path):
    def run(words, *values):
        result = pecia_command(*words.split(), *values)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    run("add sermons", SERMONS)
    run("add works", REFERENCE)
    assert "11 quotations" in run("find --collection sermons --against works --out", tmp_path / "a")
    run("find --against-collection works", SERMONS, "--out", tmp_path / "b")
    first, second = ((tmp_path / one / "passages.csv").read_text() for one in "ab")
    assert first == second
    assert "Index of passages" in (tmp_path / "a" / "report.html").read_text()
    assert "Orch 2:1–2" in run("quotations list sermons")
    assert json.loads(run("quotations index sermons --json --passage Tides"))["quotations"] == 4
    assert "1850/1859" in run("quotations export sermons --table passages-by-year --format csv")
    assert "works" in run("quotations references sermons")
    run("quotations delete sermons")
    assert "not been searched" in pecia_command("quotations", "list", "sermons").stderr
    with pytest.raises(BadInputError, match="another collection"):
        Client().find_quotations("sermons", "sermons")

"""A match's shared parts reach every reply, total, export and reader."""

import csv
import io
import json

import pytest

import pecia
from pecia.shared.contracts.passages import Part
from tests.invented import prose

FIRST, INSERTED, SECOND = prose(1, 5), prose(2, 2), prose(3, 5)
WHOLE, BROKEN = f"{FIRST} {SECOND}", f"{FIRST} {INSERTED} {SECOND}"
DOCUMENTS = [{"id": "a", "text": WHOLE}, {"id": "b", "text": BROKEN}]
PARTS = (
    Part(0, len(FIRST) - 1, 0, len(FIRST) - 1),
    Part(WHOLE.index(SECOND), len(WHOLE), BROKEN.index(SECOND), len(BROKEN)),
)
SHARED = len(FIRST + SECOND) - 1


def test_every_interface_gives_the_parts_of_found_and_stored_matches(client):
    assert [one.parts for one in client.compare(WHOLE, BROKEN).matches] == [PARTS]
    client.add("parts", DOCUMENTS)
    client.wait(client.find_in_collection("parts"))
    assert [one.parts for one in client.each_match("parts")] == [PARTS]
    assert [one.parts for one in client.related("parts", "a").hits[0].passages] == [PARTS]


def test_stored_parts_outlast_a_rerun_that_changes_their_match(context):
    client = pecia.Client(transport=context)
    client.add("parts", [{"id": "other", "text": prose(4, 100)}, *DOCUMENTS])
    client.wait(client.find_in_collection("parts"))
    for change in ({"id": "c", "text": WHOLE}, {"id": "b", "text": f"{BROKEN} {prose(5, 1)}"}):
        client.add("parts", [change], replace=True)
        client.wait(client.find_in_collection("parts"))
        assert [one.parts for one in client.each_match("parts", document="a", other="b")] == [PARTS]


def test_coverage_counts_only_the_parts(context):
    client = pecia.Client(transport=context)
    client.add("parts", DOCUMENTS[:1])
    check = client.check("parts", BROKEN)
    (source,) = check.sources
    assert check.coverage == source.coverage == pytest.approx(SHARED / len(BROKEN), abs=0.01)
    assert source.source_coverage == 1


def test_exports_have_the_parts_and_count_only_those():
    found = pecia.find(DOCUMENTS, export=["csv", "graphml", "annotations", "passim"])
    files = {one.name: one.content.decode() for one in found.exports}
    (row,) = csv.DictReader(io.StringIO(files["matches.csv"]))
    assert int(row["shared"]) == SHARED
    assert row["parts"] == " ".join(f"{p.a_start}-{p.a_end}={p.b_start}-{p.b_end}" for p in PARTS)
    assert f">{SHARED}<" in files["matches.graphml"]
    (annotation,) = json.loads(files["matches.jsonld"])["items"]
    assert [one["selector"][1]["exact"] for one in annotation["body"][:2]] == [FIRST[:-1], SECOND]
    assert json.loads(files["align.json/part-00000.json"])["parts"][1]["begin2"] == PARTS[1].b_start


def test_the_terminal_and_the_report_leave_the_rest_unmarked(pecia_command, tmp_path):
    paths = tmp_path / "a.txt", tmp_path / "b.txt"
    for path, text in zip(paths, (WHOLE, BROKEN), strict=True):
        path.write_text(text)
    assert f"{SHARED} characters shared" in pecia_command("compare", *paths).stdout
    pecia_command("find", *paths, "--out", tmp_path / "found")
    table = (tmp_path / "found/report.html").read_text().partition("<tbody>")[2]
    assert f'<span class="unshared">{INSERTED[:30]}' in table
    assert "<mark>" not in table

"""Clustering and sweeps through Python, REST, gRPC and the command line."""

import csv
import io
import json

import httpx
import pytest
from lxml import etree

import pecia
from pecia import BadInputError
from tests.conftest import ROOT

VERSES = ROOT / "examples/verses/verses.csv"
NOTEBOOKS = ROOT / "examples/verses/notebooks.jsonl"
UPLOAD = [{"name": VERSES.name, "content": VERSES.read_bytes()}]


def rows_of(table):
    return list(csv.DictReader(io.StringIO(table)))


def test_each_interface_gives_the_same_clusters_and_sweep(client):
    asked = {"files": UPLOAD, "truth": "group", "differences": True, "export": "csv"}
    reply = client.cluster(**asked)
    assert reply == pecia.cluster(**asked)
    assert reply.summary.scores.ari == 1
    assert [cluster.size for cluster in reply.clusters] == [5, 3, 3, 3, 2, 2]
    assert client.cluster(["no dates", "No dates!"]).clusters[0].spread.first_date is None
    swept = client.sweep_clusters(files=UPLOAD, truth="group", shingles=[3], thresholds=[1, 0.4])
    assert [(one.shingle, one.threshold) for one in swept.trials] == [
        (None, None),
        (3, 0.4),
        (3, 1),
    ]
    assert swept.trials[0].ari == 1 > swept.trials[2].ari
    with pytest.raises(BadInputError, match='"library"'):
        client.cluster(files=UPLOAD, truth="kind")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"threshold": 0}, "threshold"),
        ({"shingle": 0}, "shingle"),
        ({"memory": "512"}, "such as 500MB"),
        ({"keep_case": True}, "only to the method corpusclues"),
        ({"method": "corpusclues", "measure": "edit"}, "only to the method average-link"),
        ({"documents": [{"id": "a", "text": "x"}] * 2}, "used twice"),
        ({"texts": ["x"], "files": UPLOAD}, "only one of"),
    ],
)
def test_a_bad_request_is_told_why(fields, message):
    with pytest.raises(BadInputError, match=message):
        pecia.cluster(**fields)


def test_rest_takes_an_upload(server):
    files = {"files": (VERSES.name, VERSES.read_bytes())}
    reply = httpx.post(f"{server.rest}/v1/cluster", files=files, data={"threshold": "1"})
    assert reply.json()["summary"]["largest"] == 2


@pytest.mark.parametrize("kind", ["csv", "jsonl", "graphml"])
def test_files_a_server_and_a_collection_write_the_same(pecia_command, server, tmp_path, kind):
    assert pecia_command("add", "v", VERSES).exit_code == 0
    written = set()
    for number, source in enumerate(
        [[VERSES], [VERSES, "--server", server.rest], ["--collection", "v"]]
    ):
        out = tmp_path / f"{number}.{kind}"
        assert "18 of 20 texts" in pecia_command("cluster", *source, "--out", out).stdout
        written.add(out.read_bytes())
    assert len(written) == 1


def test_the_table_has_a_row_for_each_text_in_order(pecia_command, tmp_path):
    out = tmp_path / "out.csv"
    table = "id,text\n007,Amen\n2,\n1,amen.\n"
    summary = json.loads(pecia_command("cluster", "-", "--out", out, "--json", input=table).stdout)
    assert out.read_text().splitlines() == [
        "id,cluster,certainty",
        "007,1,1.0",
        "2,2,1.0",
        "1,1,1.0",
    ]
    assert (summary["texts"], summary["blank"]) == (3, 1)


def test_a_table_of_lines_has_their_documents_and_offsets(pecia_command, tmp_path):
    pecia_command("cluster", NOTEBOOKS, "--unit", "line", "--out", tmp_path / "out.csv")
    rows = rows_of((tmp_path / "out.csv").read_text(encoding="utf-8"))
    texts = {one["id"]: one["text"] for one in map(json.loads, NOTEBOOKS.read_text().splitlines())}
    assert len(rows) == 8
    for row in rows:
        assert texts[row["document"]][int(row["start"]) : int(row["end"])] == row["text"]
    assert [row["date"] for row in rows if row["cluster"] == "1"] == ["1610", "1642", "1688"]


def test_the_graph_links_texts_of_one_cluster_and_keeps_markup_as_text():
    texts = ["<b>fish & chips</b>", "<b>fish & chip</b>", "<b>fish & chips\0</b>", "other"]
    graph = etree.fromstring(pecia.cluster(texts, export="graphml").export.content)
    assert {node[0].text for node in graph.iter("{*}node")} >= {texts[0], texts[1], "other"}
    edges = {(edge.get("source"), edge.get("target")) for edge in graph.iter("{*}edge")}
    assert {end for edge in edges for end in edge} == {"1", "2", "3"}


def test_bad_usage_leaves_the_files_alone(pecia_command, tmp_path):
    own = tmp_path / "own.csv"
    own.write_bytes(VERSES.read_bytes())
    for arguments, message in (
        ([own, "--out", own], "also the input"),
        ([own, "--out", tmp_path / "out.doc"], "must end in"),
        ([VERSES, "--out", own, "--truth", "kind"], "no text has a value"),
        ([own, "--series", "x"], "only to a --collection"),
        ([], "either files or --collection"),
    ):
        result = pecia_command("cluster", *arguments)
        assert (result.exit_code, message in result.stderr) == (2, True)
    assert own.read_bytes() == VERSES.read_bytes()


def test_a_sweep_writes_a_table_and_a_plot(pecia_command, tmp_path):
    out, plot = tmp_path / "sweep.csv", tmp_path / "sweep.svg"
    result = pecia_command(
        "cluster-sweep", VERSES, "--truth", "group", "--out", out, "--plot", plot
    )
    assert "best ARI" in result.stdout
    assert len(rows_of(out.read_text())) == 1 + 4 * 7
    assert len(list(etree.parse(plot).iter("{*}polyline"))) == 4 * 4


def test_stored_clusters_are_read_from_the_command_line(pecia_command):
    pecia_command("add", "v", VERSES)
    assert "1388 to 1604" in pecia_command("cluster", "--collection", "v").stdout
    listed = pecia_command("clusters", "list", "v", "--q", "celum", "--json").stdout
    assert [json.loads(line)["representative"] for line in listed.splitlines()] == ["v09"]
    assert "[-candle-]{+lamp burns+}" in pecia_command("clusters", "show", "v", 1).stdout
    assert len(rows_of(pecia_command("clusters", "export", "v", "--clusters", 1).stdout)) == 5
    found = pecia_command("clusters", "look-up", "v", "--queries", VERSES, "--json").stdout
    assert [json.loads(line)["cluster"] for line in found.splitlines()[:5]] == [1] * 5
    assert "like no text" in pecia_command("clusters", "look-up", "v", "Quite other").stdout

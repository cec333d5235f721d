import csv
import io
import json

import httpx
import pytest
import sqlalchemy as sa
from lxml import etree

from pecia import BadInputError, Client
from pecia.shared.errors import ConflictError, NotFoundError
from pecia.shared.readers.corpus import read_corpus
from pecia.shared.store.tables.clusters import cluster_members, clusterings
from tests.conftest import ROOT

VERSES = list(read_corpus([ROOT / "examples/verses/verses.csv"]))
NOTEBOOKS = list(read_corpus([ROOT / "examples/verses/notebooks.jsonl"]))
NEW_VARIANT = "The skribe is weary and the candle low, pray for the hand that writ this booke"


def clustered(client, documents=VERSES, **options):
    client.add_documents("c", documents=documents, create=True)
    return client.wait(client.cluster_collection("c", **options))


def ids_by_cluster(client, **choice):
    return [
        sorted(member.id for member in client.each_cluster_member("c", cluster.id, page_size=2))
        for cluster in client.each_cluster("c", page_size=2, **choice)
    ]


@pytest.fixture
def local(database, context):
    return Client(transport=context)


def test_each_interface_keeps_pages_searches_exports_and_looks_up(client):
    job = clustered(client, truth="group")
    assert (job.summary["texts"], job.summary["scores"]["ari"]) == (20, 1)
    groups = ids_by_cluster(client)
    assert [len(group) for group in groups] == [5, 3, 3, 3, 2, 2]
    assert ids_by_cluster(client, q="CANDEL lovve") == [["v01", "v02", "v03", "v04", "v05"]]
    table = client.export_clusters("c").content
    assert table == client.cluster(documents=VERSES, export="csv").export.content
    reply = client.look_up_clusters("c", [NEW_VARIANT, "Quite another matter", ""])
    assert [placement.cluster for placement in reply.placements] == [1, None, None]


@pytest.mark.parametrize(
    ("documents", "options"),
    [(VERSES, {}), (NOTEBOOKS, {"unit": "line"}), (VERSES, {"method": "corpusclues"})],
)
def test_a_collection_exports_what_its_file_gives(local, documents, options):
    clustered(local, documents, **options)
    for kind in ("csv", "jsonl", "graphml"):
        direct = local.cluster(documents=documents, export=kind, details=True, **options)
        assert (
            local.export_clusters("c", format=kind, details=True).content == direct.export.content
        )


def test_exports_keep_every_field_and_overwrite_none(local):
    fields = {"folio": 3, "cluster": "mine", "hands": ["A", "B"]}
    clustered(local, [{"id": "a", "text": "amen"}, {"id": "b", "text": "Amen", "metadata": fields}])
    table = local.export_clusters("c", details=True).content.decode()
    _, row = csv.DictReader(io.StringIO(table))
    kept = [row[name] for name in ("cluster", "metadata.cluster", "folio", "hands")]
    assert kept == ["1", "mine", "3", '["A","B"]']
    graph = etree.fromstring(local.export_clusters("c", format="graphml").content)
    assert set(kept) <= {data.text for data in graph.iter("{*}data")}


def test_a_cluster_has_its_spread_differences_and_graph(local):
    clustered(local)
    detail = local.get_cluster("c", 1)
    cluster, spread = detail.cluster, detail.cluster.spread
    assert cluster.members[0].id == cluster.representative == "v01"
    assert (spread.first_date, spread.last_date) == ("1388", "1604")
    (library,) = (field for field in spread.fields if field.name == "library")
    counts = {one.value: one.count for one in library.values}
    assert counts == {"Eastwell": 2, "Northminster": 2, "Saltmarsh": 1}
    (lamp,) = (member for member in cluster.members if member.id == "v04")
    (change,) = lamp.differences
    assert cluster.text[change.a_start : change.a_end] == "candle"
    assert lamp.text[change.b_start : change.b_end] == "lamp burns"
    linked = {end for edge in detail.edges for end in (edge.source, edge.target)}
    assert linked == {member.id for member in cluster.members}


def test_clusters_are_chosen_by_words_document_size_and_number(local):
    clustered(local)
    assert ids_by_cluster(local, q="抄書") == [["v15", "v16"]]
    assert ids_by_cluster(local, q="%") == ids_by_cluster(local, q="unheard of") == []
    scribes = ids_by_cluster(local, q="candle")
    assert ids_by_cluster(local, q="candle, scribe") == scribes != []
    assert ids_by_cluster(local, q='"candle scribe"') == []
    assert ids_by_cluster(local, q="candle cheese", min_size=1) == []
    assert ids_by_cluster(local, q=" ".join(map(chr, range(0x4E00, 0x4E00 + 999)))) == []
    assert local.list_clusters("c", page_size=1).total == 6
    assert ids_by_cluster(local, document="v10") == [["v09", "v10", "v11"]]
    assert ids_by_cluster(local, document="v10", q="candle") == []
    assert ids_by_cluster(local, q="cheese", min_size=1) == [["v19"]]
    table = local.export_clusters("c", clusters=[1, 5], min_size=3).content.decode()
    assert [row["cluster"] for row in csv.DictReader(io.StringIO(table))] == ["1"] * 5
    graph = etree.fromstring(local.export_clusters("c", q="抄書", format="graphml").content)
    assert [node.get("id") for node in graph.iter("{*}node")] == ["v15", "v16"]


@pytest.mark.parametrize("options", [{}, {"measure": "edit"}, {"method": "corpusclues"}])
def test_a_stored_text_is_looked_up_in_its_own_cluster(context, options):
    client = Client(transport=context)
    clustered(client, VERSES[:-1], **options)
    expected = client.cluster(documents=VERSES[:-1], **options).assignments
    reply = client.look_up_clusters("c", [verse.text for verse in VERSES[:-1]])
    assert [one.cluster for one in reply.placements] == [one.cluster for one in expected]
    assert client.look_up_clusters("c", [NEW_VARIANT]).placements[0].cluster == 1


def test_a_deleted_document_leaves_its_cluster(local, context):
    clustered(local)
    assert not local.list_clusters("c").outdated
    local.delete_document("c", "v01")
    page = local.list_clusters("c")
    assert page.outdated
    assert (page.clusters[0].size, page.clusters[0].representative) == (4, "v05")
    lines = local.export_clusters("c", format="jsonl").content
    assert b"v01" not in lines
    assert json.loads(lines.splitlines()[0])["size"] == 4
    (placement,) = local.look_up_clusters("c", [VERSES[0].text]).placements
    assert (placement.cluster, placement.candidates[0].nearest) == (1, "v05")
    local.delete_collection("c")
    with context.store.read() as connection:
        assert connection.scalar(sa.select(sa.func.count()).select_from(cluster_members)) == 0


def test_each_run_keeps_its_own_clusters_until_its_job_is_deleted(local):
    first = clustered(local)
    token = local.list_clusters("c", page_size=1).next_page_token
    second = local.wait(local.cluster_collection("c", threshold=1))
    assert [one.size for one in local.list_clusters("c").clusters] == [2, 2, 2, 2, 2]
    assert local.list_clusters("c", job=first.id).clusters[0].size == 5
    with pytest.raises(BadInputError, match="no token"):
        local.list_clusters("c", page_token=token)
    local.delete_job(second.id)
    assert local.list_clusters("c").job == first.id


def test_the_collections_folding_applies_unless_the_request_has_its_own(context):
    client = Client(transport=context)
    client.create_collection("c", profile="plain")
    pair = [{"id": "a", "text": "vivus vultus"}, {"id": "b", "text": "uiuus uultus"}]
    assert clustered(client, pair, threshold=1).summary["clusters"] == 2
    job = client.wait(client.cluster_collection("c", threshold=1, profile="default"))
    assert job.summary["clusters"] == 1


def test_what_is_missing_or_stale_is_named(context):
    client = Client(transport=context)
    client.create_collection("c")
    with pytest.raises(NotFoundError, match="Cluster it first"):
        client.list_clusters("c")
    assert client.wait(client.cluster_collection("c")).summary["texts"] == 0
    assert client.look_up_clusters("c", ["anything"]).placements[0].candidates == []
    with pytest.raises(NotFoundError, match="no cluster 1"):
        client.get_cluster("c", 1)
    with context.store.write() as connection:
        connection.execute(clusterings.update().values(key_format=0))
    with pytest.raises(ConflictError, match="Cluster again"):
        client.look_up_clusters("c", ["anything"])


def test_the_route_takes_no_body_and_answers_with_a_job(server):
    with Client(server.rest) as client, httpx.Client(base_url=server.rest) as http:
        client.add_documents("c", documents=VERSES, create=True)
        reply = http.post("/v1/collections/c/cluster")
        assert reply.status_code == 202
        client.wait(reply.json()["id"])
        download = http.get("/v1/collections/c/cluster-export")
        assert download.headers["content-type"].startswith("text/csv")
        assert download.text.splitlines()[:2] == ["id,cluster,certainty", "v01,1,0.7829"]

import random

import pytest

from pecia import Client
from pecia.shared.errors import NotFoundError
from tests.invented import misread, prose

TALE = prose("tale", 40)
SHUFFLED = " ".join(random.Random(0).sample(TALE.split(), len(TALE.split())))
HELD = [
    {"id": "tale", "text": TALE},
    {"id": "scan", "text": misread(TALE, 0.1), "series": "scans"},
    {"id": "half", "text": f"{prose('frame', 20)} {TALE[: len(TALE) // 3]}"},
    {"id": "same words", "text": SHUFFLED},
    {"id": "tiny", "text": "Yes."},
    *({"id": f"other {seed}", "text": prose(seed, 40)} for seed in range(20)),
]
TEXTS = {one["id"]: one["text"] for one in HELD}


@pytest.fixture
def local(context):
    client = Client(transport=context)
    client.add("tales", HELD)
    return client


def found(reply):
    return [hit.document for hit in reply.hits]


def test_hits_are_ranked_and_explained_on_each_interface(client):
    client.add("tales", HELD)
    reply = client.related("tales", "tale", limit=3)
    assert found(reply) == ["scan", "half", "same words"]
    [passage] = reply.hits[1].passages
    shared = TEXTS["half"][passage.b.start : passage.b.end]
    assert TALE[passage.a.start : passage.a.end].startswith(shared[:-20])
    assert len(shared) == pytest.approx(len(TALE) / 3, abs=20)
    assert shared.startswith(passage.excerpt)
    assert reply.hits[2].passages == []
    for_text = client.related_to_text("tales", TALE, limit=4).hits
    assert (for_text[0].document, for_text[0].score, for_text[0].jsd_similarity) == ("tale", 1, 1)
    assert [hit.jsd_similarity for hit in for_text[1:]] == [
        hit.jsd_similarity for hit in reply.hits
    ]
    with pytest.raises(NotFoundError, match="document"):
        client.related("tales", "nothing")


def test_the_papers_measure_orders_by_itself(local):
    hits = local.related("tales", "tale", method="jsd", limit=100).hits
    assert [hit.score for hit in hits] == sorted((hit.jsd_similarity for hit in hits), reverse=True)
    assert {hit.document for hit in hits} == TEXTS.keys() - {"tale", "tiny"}
    assert hits[0].passages


def test_filters_hold_and_an_empty_answer_says_why(local):
    assert found(local.related("tales", "tale", series=["scans"])) == ["scan"]
    assert "fewer than 7 letters" in local.related("tales", "tiny").note
    assert "No other document" in local.related_to_text("tales", "ἐν ἀρχῇ ἦν ὁ λόγος").note
    local.create_collection("new")
    for method in ("passages", "jsd"):
        assert "no documents" in local.related_to_text("new", TALE, method=method).note

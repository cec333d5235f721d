import time
import tracemalloc

import httpx
import pytest

import pecia
from pecia.shared.context import handlers_of
from pecia.shared.contracts.collections import IndexRequest
from pecia.shared.contracts.passages import COMPARE
from pecia.shared.errors import TooLargeError
from pecia.shared.progress import report
from tests.invented import prose

# Their matches repeat the text 1,560 times, which is 45 MB.
COPIES = [{"id": str(n), "text": prose(1, 400)} for n in range(40)]


@pytest.fixture
def ceiling(monkeypatch):
    monkeypatch.setenv("PECIA_MAX_MEMORY", "64MiB")


@pytest.mark.parametrize("client", ["rest", "grpc"], indirect=True)
def test_no_call_or_job_may_ask_for_more_than_the_ceiling(client):
    for call in (client.find, lambda *texts, **fields: client.add_documents("a", *texts, **fields)):
        with pytest.raises(pecia.BadInputError, match=r"memory: this server allows \d+GiB"):
            call(COPIES[:2], memory="900TiB")
    assert client.find(COPIES[:2], memory="4GiB").matches


def test_a_low_ceiling_lowers_the_defaults(ceiling, server):
    assert IndexRequest(collection="a").memory_bytes() == 64 << 20
    assert pecia.Client(server.rest).find(COPIES[:2]).matches


@pytest.mark.parametrize("client", ["grpc"], indirect=True)
def test_a_reply_that_cannot_stream_keeps_to_the_ceiling(ceiling, client):
    with pytest.raises(TooLargeError, match="PECIA_MAX_MEMORY"):
        client.find(COPIES, export=["csv"])


def test_a_call_that_outgrows_the_ceiling_is_stopped(ceiling, server, monkeypatch):
    def hungry(context, request):
        held = b"x" * (600 << 20)
        time.sleep(0.1)
        report("Comparing", len(held))

    monkeypatch.setattr(handlers_of(COMPARE.handled_by), "compare", hungry)
    with pytest.raises(TooLargeError, match="PECIA_MAX_MEMORY"):
        pecia.Client(server.rest).compare("a", "b")


def test_large_exports_are_never_in_memory(database, server):
    client = pecia.Client(server.rest)
    client.add("papers", COPIES)
    job = client.wait(client.find_in_collection("papers"))
    for method, path, body in [
        ("POST", "/v1/find", {"documents": COPIES, "export": ["csv"]}),
        ("GET", "/v1/collections/papers/matches/export?format=csv", None),
        ("GET", f"/v1/jobs/{job.id}/download?format=csv", None),
    ]:
        tracemalloc.start()
        try:
            with httpx.stream(method, server.rest + path, json=body, timeout=120) as response:
                size = sum(map(len, response.iter_raw()))
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
        assert size > 40e6
        # `find` itself takes 14 bytes a character.
        assert peak < (100e6 if body else 60e6)


def test_a_streamed_reply_is_the_whole_reply_byte_for_byte(server):
    for path, fields in [
        ("find", {"documents": COPIES[:3], "export": ["csv", "parquet"]}),
        ("cluster", {"texts": [prose(n // 2, 2) for n in range(250)], "export": "csv"}),
    ]:
        whole = getattr(pecia, path)(**fields).model_dump_json().encode()
        assert httpx.post(f"{server.rest}/v1/{path}", json=fields, timeout=60).content == whole

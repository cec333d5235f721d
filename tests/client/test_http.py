import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest

from pecia import BadInputError, Client
from pecia.client import http
from pecia.shared.errors import TooLargeError, UnavailableError


@pytest.fixture
def flaky(server, monkeypatch):
    """A proxy that passes each request on, and then does what the next of its `faults` says."""
    monkeypatch.setattr(http, "_PAUSES", (0,) * len(http._PAUSES))

    class Proxy(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            reply = upstream.post(self.path, content=body, headers=dict(self.headers))
            fault = proxy.faults.pop(0) if proxy.faults else reply.status_code
            if fault != "hang up":
                self.send_response(fault)
                self.end_headers()
                self.wfile.write(reply.content)

    with (
        HTTPServer(("127.0.0.1", 0), Proxy) as proxy,
        httpx.Client(base_url=server.rest) as upstream,
    ):
        threading.Thread(target=proxy.serve_forever, args=(0.01,)).start()
        yield proxy
        proxy.shutdown()


@pytest.fixture
def small_bodies(monkeypatch):
    monkeypatch.setenv("PECIA_MAX_BODY_BYTES", "300000")


def test_a_change_whose_reply_is_lost_is_retried_and_made_once(flaky, server):
    flaky.faults = ["hang up", 502, "hang up"]
    client = Client(f"127.0.0.1:{flaky.server_port}")
    job = client.add_documents("papers", [{"id": "a", "text": "x"}], create=True)
    assert (flaky.faults, job.summary["added"]) == ([], 1)
    assert [one.id for one in Client(server.rest).each_job()] == [job.id]


def test_retrying_ends(flaky):
    flaky.faults = ["hang up"] * 20
    with pytest.raises(UnavailableError, match=r"No answer from http://127\.0\.0\.1"):
        Client(f"http://me:secret@127.0.0.1:{flaky.server_port}").create_collection("a")


def test_a_corpus_too_large_for_one_request_goes_in_parts(small_bodies, server):
    client = Client(server.rest)
    documents = [{"id": number, "text": " " * 100_000} for number in range(7)]
    assert client.add("papers", documents).summary["added"] == 7
    assert [one.id for one in client.each_document("papers")] == list("0123456")
    with pytest.raises(TooLargeError):
        client.add("papers", [{"id": "long", "text": " " * 400_000}])


def test_what_cannot_be_sent_is_refused_by_name(server):
    with pytest.raises(BadInputError, match=r"documents\.0\.text: holds a lone surrogate"):
        Client(server.rest).add("papers", [{"id": "a", "text": "\udc80"}])
    with pytest.raises(BadInputError, match="server"):
        Client("ftp://127.0.0.1")


def test_two_homes_are_two_stores(tmp_path):
    with Client(home=tmp_path / "one") as one, Client(home=tmp_path / "two") as two:
        one.add("papers", [{"id": "a", "text": "x"}])
        assert [len(client.list_collections().collections) for client in (one, two)] == [1, 0]

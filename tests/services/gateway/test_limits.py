import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import grpc
import httpx
import pytest

from pecia import Client
from pecia.shared.context import handlers_of
from pecia.shared.contracts.passages import COMPARE
from pecia.shared.contracts.search import MAX_QUERY_LENGTH
from pecia.shared.errors import CanceledError, TooLargeError, TooManyError
from pecia.shared.progress import report
from pecia.shared.transport import admission
from tests.deployment import until
from tests.interfaces import GrpcTransport

BODY_BYTES = 2 << 20


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    for name, value in {"BODY_BYTES": BODY_BYTES, "BATCH": 3, "QUEUED_JOBS": 2}.items():
        monkeypatch.setenv(f"PECIA_MAX_{name}", str(value))


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.rest, timeout=60) as http:
        yield http


@pytest.fixture
def channel(server):
    with grpc.insecure_channel(server.grpc) as channel:
        yield channel


@pytest.fixture
def slow_compare(monkeypatch):
    """Makes `compare` go on until `release` is set. It lists the calls that began and stopped."""
    slow = threading.Event()
    slow.began, slow.stopped = [], []
    compare = handlers_of(COMPARE.handled_by).compare

    def held(context, request):
        slow.began.append(request)
        try:
            while not slow.wait(0.01):
                report("Comparing")
        except CanceledError:
            slow.stopped.append(request)
            raise
        return compare(context, request)

    monkeypatch.setattr(handlers_of(COMPARE.handled_by), "compare", held)
    yield slow
    slow.set()


def announce(http, size):
    """A connection that has promised a body of this size, and sent none of it."""
    connection = socket.create_connection((http.base_url.host, http.base_url.port), timeout=30)
    head = f"POST /v1/compare HTTP/1.1\r\nHost: localhost\r\nContent-Length: {size}\r\n"
    connection.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
    return connection


def status_on(connection):
    return int(connection.recv(1000).split()[1])


def test_a_large_body_is_refused_before_it_is_sent(http, channel):
    with announce(http, BODY_BYTES + 1) as connection:
        assert status_on(connection) == 413
    assert http.post("/v1/compare", content=iter([b" " * BODY_BYTES, b" "])).status_code == 413
    with pytest.raises(grpc.RpcError, match="RESOURCE_EXHAUSTED"):
        Client(transport=GrpcTransport(channel)).compare("a" * BODY_BYTES, "b")


def test_only_a_few_large_bodies_are_held_at_once(http):
    with ExitStack() as stack:
        found = [status_on(stack.enter_context(announce(http, BODY_BYTES))) for _ in range(5)]
        assert found == [100, 100, 100, 100, 429]
        assert http.post("/v1/collections", json={"name": "small"}).status_code == 201
    until(lambda: http.post("/v1/compare", content=b" " * BODY_BYTES).status_code == 422)


def test_a_large_batch_is_refused_and_the_client_splits_it(server, http, channel):
    documents = [{"id": number, "text": ""} for number in range(4)]
    refused = http.post("/v1/collections/a/documents", json={"documents": documents})
    assert (refused.status_code, refused.json()["field"]) == (413, "documents")
    with pytest.raises(TooLargeError):
        Client(transport=GrpcTransport(channel)).add_documents("a", documents)
    assert Client(server.rest).add("a", documents).summary["added"] == 4


def test_long_queries_and_headers_are_refused(http):
    long = http.get("/v1/collections/a/search", params={"q": "a" * (MAX_QUERY_LENGTH + 1)})
    assert (long.status_code, long.json()["field"]) == (422, "q")
    assert http.get("/healthz", headers={"Padding": "a" * 60_000}).status_code == 200
    assert http.get("/healthz", headers={"Padding": "a" * 500_000}).json()["status"] == 413


def test_deep_nesting_and_broken_messages_are_bad_input(http, channel):
    assert http.post("/v1/compare", content=b"[" * 100_000).status_code == 422
    form = {"Content-Type": "multipart/form-data; boundary=x"}
    assert http.post("/v1/find", content=b"no form", headers=form).status_code == 422
    with pytest.raises(grpc.RpcError, match="INVALID_ARGUMENT"):
        channel.unary_unary(f"/{COMPARE.grpc_service}/Compare")(b"\n\x03\xed\xa0\x80")


def test_each_key_has_its_own_rate_over_both_protocols(context, http, channel):
    slow, other = (Client(transport=context).create_key(name, rate=0.01) for name in "ab")
    answers = [
        http.get("/v1/jobs", headers={"Authorization": f"Bearer {key.secret}"})
        for key in (slow, slow, other)
    ]
    assert [one.status_code for one in answers] == [200, 429, 200]
    assert answers[1].headers["Retry-After"]
    with pytest.raises(TooManyError):
        Client(transport=GrpcTransport(channel, slow.secret)).list_jobs()


def test_a_full_queue_refuses_more_jobs_and_stores_nothing(context, http):
    def add(name):
        return http.post("/v1/collections/a/documents", json={"id": name, "text": ""}).status_code

    http.post("/v1/collections", json={"name": "a"})
    with context.store.lock("index of 1"):
        assert list(map(add, "xyz")) == [202, 202, 429]
    assert http.get("/v1/collections/a").json()["documents"] == 2
    until(lambda: add("z") == 202)


def test_heavy_calls_hold_up_neither_searches_nor_health(server, http, slow_compare, monkeypatch):
    monkeypatch.setattr(admission, "MAX_CALLS_OF_AN_OPERATION", 50)
    client = Client(server.rest)
    client.add("a", [{"id": "a", "text": "harbour"}])
    with ThreadPoolExecutor(51) as pool:
        calls = [pool.submit(http.post, "/v1/compare", json={"a": "", "b": ""}) for _ in range(51)]
        until(lambda: any(call.done() for call in calls))
        assert client.search("a", "harbour").hits
        assert http.get("/readyz").status_code == 200
        slow_compare.set()
    assert sorted(call.result().status_code for call in calls) == [200] * 50 + [429]


def test_a_computation_stops_when_its_caller_has_gone(http, channel, slow_compare):
    with announce(http, 16) as connection:
        connection.sendall(b'{"a":"","b":""} ')
        until(lambda: slow_compare.began)
    until(lambda: slow_compare.stopped)
    call = channel.unary_unary(f"/{COMPARE.grpc_service}/Compare").future(b"")
    until(lambda: len(slow_compare.began) == 2)
    call.cancel()
    until(lambda: len(slow_compare.stopped) == 2)

"""The commands and settings of docker-compose.yml, as six real processes."""

import json
import signal
import ssl
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import grpc
import httpx
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from prometheus_client.parser import text_string_to_metric_families

from pecia import BadInputError, Client
from pecia.services.gateway.server import serving
from pecia.services.indexing import service as indexing_service
from pecia.shared.errors import DeadlineError, UnavailableError
from pecia.shared.settings import Settings
from pecia.shared.transport import listeners
from pecia.shared.transport.hosting import hosting
from pecia.shared.transport.remote import RoutingTransport
from tests.deployment import until
from tests.interfaces import GrpcTransport
from tests.invented import prose

PAPERS = [{"id": name, "text": f"{prose(name)} {prose('reprinted')}"} for name in "ab"]
PAIR = {"a": PAPERS[0]["text"], "b": PAPERS[1]["text"]}


@pytest.fixture
def apart(deployment):
    deployment.empty()
    with deployment.client() as client:
        client.add("papers", PAPERS)
        yield client


@pytest.fixture
def http(deployment):
    headers = {"Authorization": f"Bearer {deployment.key}"}
    with httpx.Client(base_url=deployment.gateway.rest, headers=headers, timeout=120) as http:
        yield http


def calling(deployment, **changes):
    """A client that calls the services as the gateway does, with some settings changed."""
    given = deployment.gateway.settings
    settings = {
        "services": given["PECIA_SERVICES"],
        "service_secret": given["PECIA_SERVICE_SECRET"],
    }
    return Client(transport=RoutingTransport(Settings(**settings | changes)))


def logged(process):
    return [json.loads(line) for line in process.log.read_text().splitlines()]


def health(process, service):
    with grpc.insecure_channel(process.grpc) as channel:
        return HealthStub(channel).Check(HealthCheckRequest(service=service)).status


def test_a_service_that_is_down_fails_only_its_own_calls(deployment, apart, http):
    alignment = deployment.processes["alignment"]
    alignment.kill()
    try:
        refused = http.post("/v1/compare", json=PAIR)
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
        assert "alignment service" in refused.json()["detail"]
        assert apart.search("papers", PAIR["a"][:50]).hits[0].document == "a"
        until(lambda: deployment.gateway.readiness()["alignment"] == "down")
        assert health(deployment.gateway, "pecia.v1.Alignment") == HealthCheckResponse.NOT_SERVING
        assert health(deployment.gateway, "pecia.v1.Indexing") == HealthCheckResponse.SERVING
    finally:
        alignment.start()
        deployment.wait_until_ready()
    assert len(apart.compare(**PAIR).matches) == 1


def test_the_gateway_leaves_a_job_to_its_service(deployment, apart):
    indexing = deployment.processes["indexing"].running
    indexing.send_signal(signal.SIGSTOP)
    try:
        job = apart.add_documents("papers", [{"id": "c", "text": "Late."}])
        assert apart.get_job(job.id, wait=0.5).state == "queued"
        with calling(deployment, deadline_seconds=0.3) as client, pytest.raises(DeadlineError):
            client.search("papers", "late")
    finally:
        indexing.send_signal(signal.SIGCONT)
    assert apart.wait(job).state == "succeeded"


def test_a_service_answers_only_to_the_shared_secret(deployment):
    with calling(deployment) as client:
        assert client.compare(**PAIR).matches
    refusal = pytest.raises(UnavailableError, match="PECIA_SERVICE_SECRET")
    with calling(deployment, service_secret="another, just as long") as client, refusal:
        client.compare(**PAIR)


def test_nothing_runs_apart_without_a_secret(context):
    refusal = pytest.raises(BadInputError, match="PECIA_SERVICE_SECRET")
    with refusal, hosting(context, "indexing", None, 0):
        pass
    with pytest.raises(BadInputError, match="PECIA_SERVICES"):
        Settings(services="indexer=127.0.0.1:1")


def test_messages_may_be_larger_than_grpcs_default(apart):
    ids = [letter * (3 << 20) for letter in "ab"]
    reply = apart.cluster(documents=[{"id": one, "text": "Ships sail."} for one in ids], limit=0)
    assert [one.id for one in reply.assignments] == ids


def test_a_limited_key_is_limited_in_the_services_too(deployment, apart):
    key = apart.create_key("other", scope="write", collection=["other"])
    with Client(deployment.gateway.rest, key=key.secret) as other:
        other.add("other", PAPERS[:1])
        assert [hit.document for hit in other.search("other", PAIR["b"][-80:]).hits] == ["a"]


def test_a_request_is_followed_through_logs_that_hold_no_text_or_key(deployment, apart, http):
    words = PAIR["a"].split()[3:9]
    path, named = "/v1/collections/papers/search", {"X-Request-Id": "follow-me"}
    found = http.get(path, params={"q": " ".join(words)}, headers=named)
    assert (found.status_code, found.headers["X-Request-Id"]) == (200, "follow-me")
    http.post("/v1/collections/papers/documents", json={"id": "x", "text": 1, "title": words})
    for name in ("gateway", "indexing"):
        lines = logged(deployment.processes[name])
        [line] = [one for one in lines if one.get("request_id") == "follow-me"]
        assert (line["service"], line["operation"], line["status"]) == (name, "search", 200)
    everything = "".join(process.log.read_text() for process in deployment.processes.values())
    secret = deployment.gateway.settings["PECIA_SERVICE_SECRET"]
    assert not any(one in everything for one in (max(words, key=len), deployment.key[-20:], secret))


def test_each_process_has_metrics(deployment, apart):
    apart.search("papers", "anything")
    for name, protocol in (("gateway", "rest"), ("indexing", "internal")):
        text = httpx.get(f"{deployment.processes[name].rest}/metrics").text
        families = {one.name: one.samples for one in text_string_to_metric_families(text)}
        labels = {"operation": "search", "protocol": protocol, "status": "200"}
        assert any(one.labels == labels and one.value >= 1 for one in families["pecia_calls"])
        assert "papers" not in text


def test_stopping_finishes_the_calls_under_way(deployment, apart, http):
    gateway, alignment = deployment.gateway, deployment.processes["alignment"].running
    alignment.send_signal(signal.SIGSTOP)
    try:
        with ThreadPoolExecutor(1) as pool:
            call = pool.submit(http.post, "/v1/compare", json=PAIR)
            until(lambda: "under_way 1.0" in httpx.get(f"{gateway.rest}/metrics").text)
            gateway.running.terminate()
            until(lambda: not gateway.readiness())
            time.sleep(0.3)
            alignment.send_signal(signal.SIGCONT)
        assert len(call.result().json()["matches"]) == 1
        assert gateway.running.wait(30) == 0
    finally:
        alignment.send_signal(signal.SIGCONT)
        gateway.kill()
        gateway.start()
        deployment.wait_until_ready()


def test_connections_are_renewed_without_failing_a_call(monkeypatch):
    monkeypatch.setenv("PECIA_SERVICE_SECRET", "sixteen letters!")
    monkeypatch.setattr(listeners, "_CONNECTION_MS", 100)
    with (
        closing(RoutingTransport(Settings())) as service,
        hosting(service.context, "indexing", None, 0) as inner,
        Client(transport=RoutingTransport(Settings(services={"indexing": inner.grpc}))) as client,
    ):
        client.create_collection("papers")
        end = time.monotonic() + 1.5
        while time.monotonic() < end:
            assert client.get_index("papers").documents == 0
        slow = SimpleNamespace(
            get_index=lambda *call: time.sleep(1.5) or indexing_service.get_index(*call)
        )
        monkeypatch.setitem(sys.modules, indexing_service.__name__, slow)
        assert client.get_index("papers").documents == 0


def test_every_link_can_use_tls(tmp_path, monkeypatch):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=pecia -addext subjectAltName=IP:127.0.0.1"
    )
    command = ["openssl", *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    monkeypatch.setenv("PECIA_SERVICE_SECRET", "sixteen letters!")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    tls = {"tls_certificate": certificate, "tls_key": key, "tls_authority": certificate}
    with (
        closing(RoutingTransport(Settings(**tls))) as service,
        hosting(service.context, "alignment", None, 0) as inner,
        closing(RoutingTransport(Settings(services={"alignment": inner.grpc}, **tls))) as gateway,
        serving(gateway.context) as outer,
        grpc.secure_channel(
            outer.grpc, grpc.ssl_channel_credentials(certificate.read_bytes())
        ) as channel,
    ):
        assert Client(outer.rest).compare(**PAIR).matches
        assert Client(transport=GrpcTransport(channel)).compare(**PAIR).matches
        with pytest.raises(httpx.ConnectError, match="CERTIFICATE_VERIFY_FAILED"):
            httpx.get(outer.rest, verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
        plain = Client(transport=RoutingTransport(Settings(services={"alignment": inner.grpc})))
        with plain, pytest.raises(UnavailableError):
            plain.compare(**PAIR)

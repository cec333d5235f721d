import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import sqlalchemy as sa
from standardwebhooks import Webhook, WebhookVerificationError

from pecia import BadInputError, Client
from pecia.services.gateway.server import serving
from pecia.services.gateway.webhooks import delivery
from pecia.services.gateway.webhooks.hosts import allowed_url
from pecia.shared.errors import ForbiddenError, NotFoundError
from pecia.shared.store.tables.access import deliveries
from pecia.shared.transport import listeners
from pecia.shared.transport.local import LocalTransport
from tests.deployment import until

TEXT = [{"id": "a", "text": "Ships sail."}]


@pytest.fixture(autouse=True)
def receiver(monkeypatch):
    """An allowed host that lists what it is sent, and answers with its `statuses` first."""

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            server.received.append((self.path, body, dict(self.headers)))
            self.send_response(server.statuses.pop(0) if server.statuses else 204)
            self.send_header("Location", "/elsewhere")
            if server.retry_after:
                self.send_header("Retry-After", server.retry_after)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.received, server.statuses, server.retry_after = [], [], None
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("PECIA_WEBHOOK_HOSTS", f"127.0.0.1:{server.server_port}")
        monkeypatch.setattr(delivery, "PAUSES", (0, 0, 0))
        monkeypatch.setattr(listeners, "_CHORE_SECONDS", 0.02)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def delivered(client):
    return until(lambda: not any(one.pending for one in client.each_webhook()))


def test_a_jobs_end_is_signed_and_sent_until_it_is_taken(database, server, receiver):
    receiver.statuses = [500, 307]
    client = Client(server.rest)
    webhook = client.create_webhook(f"{receiver.url}/hook")
    job = client.add("papers", TEXT)
    delivered(client)
    assert [path for path, _, _ in receiver.received] == ["/hook"] * 3
    assert len({headers["webhook-id"] for _, _, headers in receiver.received}) == 1
    _, body, headers = receiver.received[-1]
    event = Webhook(webhook.secret).verify(body, headers)
    assert (event["type"], event["data"]["id"]) == ("job.succeeded", job.id)
    with pytest.raises(WebhookVerificationError):
        Webhook(webhook.secret).verify(body + b" ", headers)
    assert next(client.each_webhook()).last_outcome == "204"


def test_trying_ends(server, receiver):
    receiver.statuses = [500] * 10
    client = Client(server.rest)
    client.create_webhook(receiver.url)
    client.add("papers", TEXT)
    delivered(client)
    assert (len(receiver.received), next(client.each_webhook()).last_outcome) == (4, "500")


def test_a_receiver_that_is_gone_is_sent_nothing_more(database, server, receiver):
    receiver.statuses = [410]
    client = Client(server.rest)
    client.create_webhook(receiver.url)
    for name in "ab":
        client.add(name, TEXT)
        delivered(client)
    assert (len(receiver.received), next(client.each_webhook()).last_outcome) == (1, "410")


def seconds_to_next_tries(store, count):
    def tried():
        with store.read() as connection:
            rows = connection.scalars(sa.select(deliveries.c.due).where(deliveries.c.attempts == 1))
            return (found := rows.all()) and len(found) == count and found

    return [
        (datetime.fromisoformat(due) - datetime.now(UTC)).total_seconds()
        for due in until(tried, 20)
    ]


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_holds_back_all_of_a_receivers_events(store, server, receiver, as_date):
    later = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    receiver.statuses, receiver.retry_after = [429], later if as_date else "3600"
    client = Client(server.rest)
    client.create_webhook(receiver.url)
    client.add("a", TEXT)
    assert 3500 < seconds_to_next_tries(store, 1)[0] <= 3600 * 1.2
    # Another webhook shows that the next event has had its turn.
    other = client.create_webhook(f"{receiver.url}/other")
    client.add("b", TEXT)
    until(lambda: any(one.id == other.id and one.last_outcome for one in client.each_webhook()))
    assert [path for path, _, _ in receiver.received] == ["/", "/other"]


def test_tries_that_failed_together_come_apart(context, server, receiver, monkeypatch):
    monkeypatch.setattr(delivery, "PAUSES", [100_000])
    receiver.statuses = [500] * 5
    client = Client(server.rest)
    for _ in range(5):
        client.create_webhook(receiver.url)
    client.add("a", TEXT)
    seconds = seconds_to_next_tries(context.store, 5)
    assert max(seconds) - min(seconds) > 100


@pytest.mark.parametrize("still_allowed", [True, False])
def test_an_event_waits_for_a_gateway_which_checks_the_host_again(
    receiver, monkeypatch, still_allowed
):
    with Client() as client:
        client.create_webhook(receiver.url)
        client.add("papers", TEXT)
        if not still_allowed:
            monkeypatch.delenv("PECIA_WEBHOOK_HOSTS")
        with closing(LocalTransport().context) as context, serving(context):
            delivered(client)
    assert len(receiver.received) == still_allowed


def test_a_webhook_hears_only_what_its_key_may_see(context, server, receiver):
    owner = Client(transport=context)
    keys = {name: owner.create_key(name, scope="write", collection=[name]) for name in "abc"}
    clients = {name: Client(server.rest, key=key.secret) for name, key in keys.items()}
    hooks = {name: one.create_webhook(f"{receiver.url}/{name}") for name, one in clients.items()}
    owner.create_collection("d")
    owner.create_webhook(f"{receiver.url}/d", collection="d")
    owner.revoke_key(keys["c"].id)
    for name in "ac":
        owner.add(name, TEXT)
    delivered(owner)
    assert [path for path, _, _ in receiver.received] == ["/a"]
    assert [one.id for one in clients["a"].each_webhook()] == [hooks["a"].id]
    with pytest.raises(ForbiddenError):
        clients["a"].create_webhook(receiver.url, collection="c")
    with pytest.raises(NotFoundError):
        clients["a"].delete_webhook(hooks["b"].id)
    clients["a"].delete_webhook(hooks["a"].id)
    assert list(clients["a"].each_webhook()) == []


def test_only_listed_hosts_and_ports_are_allowed():
    hosts = ["Hooks.example", "other.example:8443"]
    for url in ("https://HOOKS.example/a", "http://hooks.example:80", "https://other.example:8443"):
        assert allowed_url(url, hosts).host in url.lower()
    for url in (
        "https://hooks.example:8443",
        "https://hooks.example:0",
        "https://other.example",
        "https://sub.hooks.example",
        "https://hooks.example.foreign.example",
        "https://hooks.example@foreign.example",
        "https://foreign.example#hooks.example",
        "ftp://hooks.example",
        "hooks.example",
        "https://hooks.example/\n",
    ):
        with pytest.raises(BadInputError, match="url: "):
            allowed_url(url, hosts)

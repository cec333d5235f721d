from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import grpc
import httpx
import pytest

from pecia import BadInputError, Client
from pecia.services.gateway.gate import open_to_limited_keys
from pecia.services.gateway.keys import records
from pecia.services.gateway.server import serving
from pecia.shared.caller import Caller, acting_as
from pecia.shared.contracts.jobs import Job, JobRequest
from pecia.shared.contracts.operation import PATH_FIELD, Operation, operations
from pecia.shared.errors import ForbiddenError, NotFoundError, UnauthenticatedError
from pecia.shared.store.schema import timestamp
from tests.interfaces import GrpcTransport

TEXT = [{"id": "a", "text": "The harbour froze over in a single night."}]


@pytest.fixture
def owner(context):
    """The store's own user, who needs no key."""
    return Client(transport=context)


@pytest.fixture(params=["rest", "grpc"])
def using(request, server):
    """A client with a given key, over each protocol in turn."""
    with grpc.insecure_channel(server.grpc) as channel, ExitStack() as clients:

        def using(key):
            secret = getattr(key, "secret", key)
            if request.param == "grpc":
                return Client(transport=GrpcTransport(channel, secret))
            return clients.enter_context(Client(server.rest, key=secret))

        yield using


def statuses(server, key, chosen, **fields):
    """The status that each operation gives, with these fields in its path."""
    headers = {"Authorization": f"Bearer {key.secret}"} if key else {}
    with httpx.Client(base_url=server.rest, headers=headers) as http:
        return {
            one.name: http.request(
                one.http_method, PATH_FIELD.sub(lambda found: fields.get(found[1], "1"), one.path)
            ).status_code
            for one in operations().values()
            if chosen(one)
        }


def test_the_first_key_closes_the_server_for_good(using, owner):
    assert using(None).list_collections().collections == []
    key = owner.create_key("reader")
    assert using(key).list_collections().collections == []
    owner.revoke_key(key.id)
    for secret, why in [(None, "needs a key"), (key, "revoked"), (key.secret + "0", "no such")]:
        with pytest.raises(UnauthenticatedError, match=why):
            using(secret).list_collections()


def test_a_key_expires(using, owner, monkeypatch):
    def after(minutes):
        later = timestamp(datetime.now(UTC) + timedelta(minutes=minutes))
        monkeypatch.setattr(records, "now", lambda: later)

    client = using(owner.create_key("guest", expires_in="2h"))
    after(110)
    assert client.list_jobs().jobs == []
    after(121)
    with pytest.raises(UnauthenticatedError, match="expired"):
        client.list_jobs()


def test_every_operation_needs_a_key_of_its_scope(server, owner):
    reader, writer = owner.create_key("reader"), owner.create_key("writer", scope="write")
    assert set(statuses(server, None, bool).values()) == {401}
    assert set(statuses(server, reader, lambda one: one.scope != "read").values()) == {403}
    assert set(statuses(server, writer, lambda one: one.scope == "admin").values()) == {403}
    allowed = statuses(server, writer, lambda one: one.scope != "admin")
    assert {401, 403, 500}.isdisjoint(allowed.values()), allowed
    assert [one for one in operations().values() if one.changes and one.scope == "read"] == []


def test_no_operation_reaches_another_keys_collection_or_job(database, server, owner):
    job = owner.add("theirs", TEXT)
    key = owner.create_key("mine", scope="admin", collection=["mine"])
    for name in ("theirs", "absent"):
        found = statuses(server, key, lambda one: "collection" in one.path_fields, collection=name)
        assert set(found.values()) == {403}, found
    found = statuses(server, key, lambda one: one.path.startswith("/v1/jobs/"), id=job.id)
    assert set(found.values()) == {404}, found


def test_a_limited_key_sees_and_makes_only_its_own(using, owner):
    owner.add("theirs", TEXT)
    mine = using(owner.create_key("mine", scope="write", collection=["mine"]))
    colleague = using(owner.create_key("colleague", collection=["mine"]))
    job = mine.add("mine", TEXT)
    assert [one.name for one in colleague.each_collection()] == ["mine"]
    assert [one.id for one in colleague.each_job()] == [job.id]
    assert colleague.search("mine", "harbour").hits[0].document == "a"
    with pytest.raises(ForbiddenError):
        mine.list_jobs(collection="theirs")
    with pytest.raises(ForbiddenError):
        mine.create_collection("another")
    deletion = mine.wait(mine.delete_collection("mine"))
    with pytest.raises(NotFoundError):
        colleague.get_job(deletion.id)


def test_the_store_refuses_what_the_gateway_did_not_notice(owner):
    job = owner.add("theirs", TEXT)
    with acting_as(Caller(key="mine", collections=("mine",))):
        with pytest.raises(ForbiddenError):
            owner.search("theirs", "harbour")
        with pytest.raises(NotFoundError):
            owner.cancel_job(job.id)


def test_an_operation_on_a_new_sort_of_thing_is_closed_until_it_vouches_for_itself():
    def declared(**options):
        route = "GET /v1/things/{id}"
        return Operation("x", JobRequest, Job, handled_by="", route=route, summary="", **options)

    assert not open_to_limited_keys(declared())
    assert open_to_limited_keys(declared(filtered=True))
    assert [one for one in operations().values() if not open_to_limited_keys(one)] == []


def test_an_admin_of_some_collections_manages_only_keys_within_them(using, owner):
    root = owner.create_key("root", scope="admin")
    admin = using(using(root).create_key("dean", scope="admin", collection=["a", "b"]))
    for collections in ([], ["a", "c"]):
        with pytest.raises(ForbiddenError):
            admin.create_key("wider", collection=collections)
    clerk = admin.create_key("clerk", collection=["a"])
    assert [one.name for one in admin.each_key()] == ["dean", "clerk"]
    with pytest.raises(NotFoundError):
        admin.revoke_key(root.id)
    assert admin.revoke_key(clerk.id).revoked


def test_two_keys_may_choose_the_same_idempotency_key(using, owner):
    for name in "ab":
        client = using(owner.create_key(name, scope="write", collection=[name]))
        with client.idempotency_key("same"):
            assert client.create_collection(name).name == name


def test_no_secret_is_stored(server, owner):
    first = owner.create_key("root", scope="admin")
    second = Client(server.rest, key=first.secret).create_key("reader")
    home = owner.transport.settings.home
    stored = b"".join(file.read_bytes() for file in home.glob("pecia.db*") if file.is_file())
    assert second.id.encode() in stored
    assert not any(key.secret[-32:].encode() in stored for key in (first, second))


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "pecia.example"])
def test_it_refuses_to_listen_beyond_loopback_without_keys(context, host):
    with pytest.raises(BadInputError, match="pecia keys create"), serving(context, host=host):
        pass


def test_the_commands(server, pecia_command, monkeypatch):
    made = pecia_command("keys", "create", "Léa", "--scope", "admin", "--expires-in", "90d")
    assert pecia_command("keys", "list", "--server", server.rest).exit_code == 1
    monkeypatch.setenv("PECIA_KEY", made.stdout)
    key_id, name, scope = pecia_command("keys", "list", "--server", server.rest).stdout.split()[6:9]
    assert (name, scope) == ("Léa", "admin")
    assert pecia_command("keys", "revoke", key_id, "--server", server.rest).exit_code == 0
    assert "revoked" in pecia_command("jobs", "list", "--server", server.rest).stderr

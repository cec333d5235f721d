import httpx
import pytest

from pecia import BadInputError, Client
from pecia.shared.contracts.collections import CREATE_COLLECTION, CreateCollectionRequest
from pecia.shared.contracts.operation import operations
from pecia.shared.errors import ConflictError, NotFoundError
from pecia.shared.store.collections import create_if_absent
from pecia.shared.store.replies import answer_once
from pecia.shared.store.tables.replies import replies

DOCUMENTS = [{"id": "a", "text": "Ships sail."}]


def test_a_repeated_call_gets_the_first_reply_and_changes_nothing(database, client):
    def add(documents):
        with client.idempotency_key("deposit 1"):
            return client.add_documents("papers", documents, create=True)

    first = add(DOCUMENTS)
    client.delete_document("papers", "a")
    assert add(DOCUMENTS) == first
    assert client.get_collection("papers").documents == 0
    with pytest.raises(BadInputError, match="Idempotency-Key: was already used"):
        add([{"id": "b", "text": ""}])


def test_the_key_of_a_failed_call_can_be_used_again(client):
    with client.idempotency_key("k"), pytest.raises(NotFoundError):
        client.add_documents("papers", DOCUMENTS)
    client.create_collection("papers")
    with client.idempotency_key("k"):
        assert client.add_documents("papers", DOCUMENTS).summary["added"] == 1


def test_a_call_that_is_still_running_gets_409(database, context, server):
    def post():
        headers = {"Idempotency-Key": '"k"'}
        return httpx.post(f"{server.rest}/v1/collections", json={"name": "a"}, headers=headers)

    with context.store.lock("reply k"):
        refused = post()
    assert (refused.status_code, refused.headers["Retry-After"]) == (409, "1")
    assert [post().status_code, post().status_code] == [201, 201]


def test_no_change_is_kept_without_its_reply(store, context):
    def fail_after_the_change():
        with store.write() as connection:
            create_if_absent(connection, "a")
        raise MemoryError

    request = CreateCollectionRequest(name="a")
    with pytest.raises(MemoryError):
        answer_once(store, "k", CREATE_COLLECTION, request, fail_after_the_change)
    assert Client(transport=context).list_collections().collections == []


def test_a_key_is_forgotten_after_a_day(context):
    client = Client(transport=context)
    for name in "ab":
        with client.idempotency_key("k"):
            assert client.create_collection(name).name == name
        with context.store.write() as connection:
            connection.execute(replies.update().values(created="2001-01-01T00:00:00.000Z"))


def test_every_call_that_writes_takes_a_key():
    writing = [one for one in operations().values() if one.scope == "write" or one.status == 202]
    assert writing
    assert [one for one in writing if not one.changes] == []


def test_a_call_whose_subject_is_deleted_is_not_made_again(store, context):
    client = Client(transport=context)

    def create(name):
        with client.idempotency_key(name):
            return client.create_collection(name, description="Private.")

    kept, _ = create("a"), create("b")
    client.delete_collection("b")
    assert create("a") == kept
    with pytest.raises(ConflictError, match="has since been deleted"):
        create("b")

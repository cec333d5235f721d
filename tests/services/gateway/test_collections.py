import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from pecia import BadInputError, Client
from pecia.shared.errors import ConflictError, NotFoundError

PAPERS = [
    {"id": "a", "text": "Ships sail.", "series": "Herald", "date": "1850", "page": 1},
    {"id": "b", "text": "Rain falls.", "series": "Times", "date": "1850-06-12", "tags": ["x", "y"]},
    {"id": "c", "text": "Corn is dear.", "series": "Times", "date": "1851-01", "language": "en"},
    {"id": "d", "text": ""},
]
LAYOUT = {
    "pages": [{"label": "xii"}],
    "blocks": {"roles": ["paragraph"], "levels": [0]},
    "lines": {"starts": [0], "ends": [5], "hyphens": [""], "pages": [0], "blocks": [0]},
}
ODD_IDS = ["007", "..", ".", "a/../b", "/x/", "a b?c#d%2F+", "a", "a\n", "A", "\0", "שָׁלוֹם😀"]


@pytest.fixture
def local(database, context):
    return Client(transport=context)


def ids(client, **fields):
    return [document.id for document in client.each_document("papers", **fields)]


def counts(job):
    return [job.summary[name] for name in ("added", "replaced", "updated", "unchanged")]


def test_a_collection_is_created_read_changed_and_deleted(client):
    made = client.create_collection("Zeitungen Köln", profile="ocr", equivalences={"ph": "f"})
    assert (made.documents, made.profile, made.equivalences) == (0, "ocr", {"ph": "f"})
    with pytest.raises(ConflictError, match="already"):
        client.create_collection(made.name)
    client.add(made.name, PAPERS)
    changed = client.update_collection(made.name, description="Dailies")
    assert (changed.description, changed.documents, changed.characters) == ("Dailies", 4, 35)
    assert list(client.each_collection()) == [client.get_collection(made.name)] == [changed]
    client.wait(client.delete_collection(made.name))
    with pytest.raises(NotFoundError, match="collection: "):
        client.get_collection(made.name)
    assert client.create_collection(made.name).documents == 0


def test_any_id_and_text_come_back_exactly(database, client):
    metadata = {"year": 1850, "ratio": 1.0, "a\0": {"deep": ["\0", None]}}
    client.add(
        "papers", [{"id": one, "text": f"{one}\0\r\n", "metadata": metadata} for one in ODD_IDS]
    )
    assert ids(client, page_size=4) == ODD_IDS
    for one in ODD_IDS:
        stored = client.get_document("papers", one)
        assert (stored.id, stored.text) == (one, f"{one}\0\r\n")
        assert json.dumps(stored.metadata) == json.dumps(metadata)
        assert client.list_documents("papers", id=[one]).documents == [stored]
    client.delete_document("papers", "a\n")
    client.replace_document("papers", "..", "new", title="T")
    client.delete_documents("papers", ODD_IDS[2:6])
    assert ids(client) == ["007", "..", "a", "A", "\0", "שָׁלוֹם😀"]
    assert client.get_document("papers", "..").text == "new"


@pytest.mark.parametrize("field", ["text", "series", "metadata.note"])
def test_a_lone_surrogate_is_refused_by_name(local, field):
    document = {"id": "a", "text": "fine", field.removeprefix("metadata."): "half \ud83d"}
    with pytest.raises(BadInputError) as raised:
        local.add("papers", [PAPERS[1], document])
    assert raised.value.field == f"documents.1.{field}"
    assert list(local.each_collection()) == []


def test_sending_the_same_documents_again_changes_nothing(local):
    local.add("papers", PAPERS)
    before = local.get_collection("papers"), list(local.each_document("papers"))
    assert counts(local.add("papers", PAPERS + PAPERS)) == [0, 0, 0, 4]
    assert counts(local.add("papers", PAPERS, replace=True)) == [0, 0, 0, 4]
    assert (local.get_collection("papers"), list(local.each_document("papers"))) == before


def test_another_text_is_a_conflict_and_the_batch_is_not_stored(local):
    local.add("papers", PAPERS)
    batch = [{"id": "new", "text": "x"}, {"id": "a", "text": "Ships sink."}]
    with pytest.raises(ConflictError, match="'a' is already stored with another text"):
        local.add("papers", batch)
    assert ids(local) == list("abcd")
    assert counts(local.add("papers", batch, replace=True)) == [1, 1, 0, 0]
    assert ids(local) == [*"abcd", "new"]
    assert local.get_document("papers", "a").text == "Ships sink."
    assert local.get_collection("papers").characters == 36


def test_one_id_for_two_documents_of_a_batch_is_refused(local):
    with pytest.raises(BadInputError, match=r"documents\.1\.id"):
        local.add("papers", [{"id": "a", "text": "x"}, {"id": "a", "text": "y"}], replace=True)


def test_the_same_text_keeps_metadata_that_is_not_sent_again(local):
    local.add("papers", PAPERS)
    bare = {"id": "a", "text": "Ships sail."}
    assert counts(local.add("papers", [bare])) == [0, 0, 0, 1]
    assert counts(local.add("papers", [bare | {"date": 1849, "column": 2}])) == [0, 0, 1, 0]
    stored = local.get_document("papers", "a")
    assert (stored.series, stored.date) == ("Herald", "1849")
    assert stored.metadata == {"page": 1, "column": 2}
    assert ids(local, date_to="1849", where={"column": "2"}) == ["a"]
    local.add("papers", [bare], clear_metadata=True)
    assert local.get_document("papers", "a").metadata == {}
    assert ids(local, where={"column": "2"}) == []


def test_the_same_text_can_be_given_a_layout(local):
    plain = {"id": "scan", "text": "Snow."}
    sent = [plain, plain | {"layout": LAYOUT}, plain | {"layout": LAYOUT}, plain]
    assert [counts(local.add("papers", [one])).index(1) for one in sent] == [0, 2, 3, 3]
    assert local.get_document("papers", "scan", layout=True).layout.pages[0].label == "xii"


def test_a_deletion_is_all_or_nothing(local):
    local.add("papers", PAPERS)
    with pytest.raises(NotFoundError, match="'zz'"):
        local.delete_documents("papers", ["a", "zz"])
    assert ids(local) == list("abcd")


def test_filters_pick_documents(local):
    local.add("papers", PAPERS)
    local.add("others", PAPERS[::-1])
    for wanted, expected in [
        ({"series": ["Times", "Post"]}, "bc"),
        ({"language": "en"}, "c"),
        ({"date_to": "1850"}, "ab"),
        ({"date_from": "1850-01-01", "date_to": "1850-06"}, "ab"),
        ({"date_from": "12 June 1850"}, "abc"),
        ({"date_from": "1851-01-01"}, "c"),
        ({"where": {"page": "1"}}, "a"),
        ({"where": {"tags": "y", "series": "Times"}}, "b"),
        ({"where": {"tags": "y"}, "series": ["Herald"]}, ""),
    ]:
        assert ids(local, **wanted) == list(expected), wanted


def test_paging_skips_and_repeats_nothing_while_documents_change(local):
    local.add("papers", PAPERS)
    first = local.list_documents("papers", page_size=2)
    local.delete_document("papers", "a")
    local.replace_document("papers", "b", "other")
    assert ids(local, page_token=first.next_page_token) == ["c", "d"]
    for token, series in ((first.next_page_token, ["Times"]), ("nonsense", []), ("é", [])):
        with pytest.raises(BadInputError, match="page_token"):
            local.list_documents("papers", page_token=token, series=series)


def test_a_page_of_books_ends_early(context):
    client = Client(transport=context)
    client.add("papers", [{"id": str(number), "text": " " * 600_000} for number in range(3)])
    assert len(client.list_documents("papers", text=True).documents) == 1
    assert ids(client, text=True) == ["0", "1", "2"]


def test_an_export_adds_back_to_the_same_documents(client):
    client.add("papers", [*PAPERS, {"id": "scan", "text": "Snow.", "layout": LAYOUT}])
    exported = client.export_documents("papers")
    client.add_documents("copy", files=[exported], create=True)
    assert client.export_documents("copy").content == exported.content
    layout = client.get_document("copy", "scan", layout=True).layout
    assert layout.model_dump(exclude_defaults=True) == LAYOUT
    table = client.export_documents("papers", format="csv", series=["Herald"]).content
    assert table == b"id,text,series,date,page\r\na,Ships sail.,Herald,1850,1\r\n"


def test_writers_at_once_lose_nothing(local):
    def add(number):
        shared = {"id": "shared", "text": "the same"}
        return local.add_documents("papers", [{"id": number, "text": "x"}, shared], create=True)

    with ThreadPoolExecutor(6) as pool:
        jobs = list(pool.map(add, range(12)))
    assert sum(job.summary["added"] for job in jobs) == len(ids(local)) == 13
    assert local.get_collection("papers").documents == 13


def test_deleted_text_leaves_the_database_files(context):
    client = Client(transport=context)
    client.add("papers", [{"id": one, "text": f"secret of {one} " * 500} for one in "abc"])
    client.add("others", [{"id": "d", "text": "secret of d"}])
    client.delete_document("papers", "a")
    client.replace_document("papers", "b", "blank")
    client.delete_collection("others")
    on_disk = b"".join(
        path.read_bytes() for path in context.store.home.glob("pecia.db*") if path.is_file()
    )
    assert [one for one in "abcd" if f"secret of {one}".encode() in on_disk] == ["c"]


def test_rest_takes_json_lines_and_uploads(server):
    with httpx.Client(base_url=f"{server.rest}/v1/collections/") as http:
        assert (
            http.post(f"{server.rest}/v1/collections", json={"name": "papers"}).status_code == 201
        )
        lines = "\n".join(map(json.dumps, PAPERS[:2]))
        for sent in (
            {"content": lines, "headers": {"Content-Type": "application/x-ndjson"}},
            {"content": lines},
            {"content": json.dumps(PAPERS[2])},
            {"json": [PAPERS[3]]},
            {"files": [("file", ("e.txt", b"Snow.")), ("file", ("t.csv", b"id,text\nf,Hail."))]},
        ):
            reply = http.post("papers/documents", **sent)
            assert reply.status_code == 202, reply.text
            assert reply.headers["Location"] == f"/v1/jobs/{reply.json()['id']}"
        listed = http.get("papers/documents").json()["documents"]
        assert [one["id"] for one in listed] == [*"abcd", "e.txt", "f"]


def test_bad_requests_get_a_problem_that_names_the_field(server):
    documents = "collections/papers/documents"
    Client(server.rest).add("papers", PAPERS)
    with httpx.Client(base_url=f"{server.rest}/v1/") as http:
        for method, path, body, status, field in [
            ("POST", "collections", {"name": "a/b"}, 422, "name"),
            ("POST", "collections", {"name": "a\0"}, 422, "name"),
            ("POST", "collections", {}, 422, "name"),
            ("POST", "collections/none/documents", {"documents": PAPERS}, 404, "collection"),
            ("POST", documents, {"documents": []}, 422, "documents"),
            ("POST", documents, {"documents": [{"id": "x"}]}, 422, "documents.0.text"),
            (
                "POST",
                documents,
                {"documents": [{"id": "x" * 601, "text": ""}]},
                422,
                "documents.0.id",
            ),
            ("POST", documents, {"documents": [{"id": "x", "text": "\ud800"}]}, 422, "body"),
            ("PUT", f"{documents}/a", {"text": "", "date": "1/2/1850"}, 422, "date"),
            ("GET", f"{documents}/none", None, 404, "id"),
            ("GET", f"{documents}?date_from=soon", None, 422, "date_from"),
            ("GET", f"{documents}?page_size=-1", None, 422, "page_size"),
            ("GET", f"{documents}?where=x", None, 422, "where"),
            ("DELETE", documents, None, 422, "id"),
            ("GET", "jobs/%00", None, 404, "id"),
            ("GET", "jobs/x?wait=nan", None, 422, "wait"),
            ("GET", "jobs?kind=%00", None, 422, "kind"),
        ]:
            reply = http.request(method, path, content=json.dumps(body) if body else "")
            assert (reply.status_code, reply.json()["field"]) == (status, field), path
            assert reply.headers["Content-Type"] == "application/problem+json"

"""Keys, dropped files, running jobs, and what goes wrong."""

import threading
from pathlib import Path

import httpx
from playwright.sync_api import expect

from pecia.services.gateway import web
from tests.invented import prose

_HOLDING = """files => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
}"""


def drop(page, files):
    transfer = page.evaluate_handle(_HOLDING, files)
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": transfer})


def test_a_server_with_keys_asks_for_one_and_then_goes_on(visitor, api, server):
    page = visitor.page
    api.add("private", [{"id": "letter", "text": prose(1)}])
    secret = api.create_key("reader").secret
    visitor.open("add", collection="private")
    expect(page.get_by_label("Key", exact=True)).to_be_focused()
    visitor.audit()
    page.keyboard.type("mistyped\n")
    visitor.sees("did not accept that key")
    page.get_by_label("Key", exact=True).fill(secret)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert b"letter" in visitor.download("Download")[1]
    assert secret not in page.url

    visitor.sees("This key may only read")
    expect(page.get_by_role("button", name="Delete this collection")).to_have_count(0)
    visitor.audit()
    visitor.press("button", "Forget key")
    visitor.sees("This server needs a key")
    visitor.was_refused(401)


def test_bad_files_can_be_left_out_and_are_then_named(visitor, api):
    visitor.open()
    drop(visitor.page, {"broken.xml": "<alto><Layout>", "good.txt": prose(1)})
    visitor.sees("tick “Go on without the files that cannot be read”")
    visitor.page.get_by_label("Go on without the files that cannot be read").check()
    visitor.press("button", "Add the files")
    visitor.sees("Left out 1 file that cannot be read")
    visitor.sees("1 document, with")
    visitor.audit()
    visitor.was_refused(422)


def test_dropped_files_are_added_and_errors_are_in_words(visitor, api):
    page = visitor.page
    visitor.open()
    drop(page, {"broken.xml": "<alto><Layout>", "good.txt": prose(1)})
    visitor.press("button", "Add the files")
    expect(page.get_by_role("alert")).to_contain_text("broken.xml")
    assert api.list_collections().collections == []
    drop(page, {"good.txt": prose(1), ".DS_Store": "\0"})
    visitor.sees("1 file: good.txt")
    visitor.press("button", "Add the files")
    visitor.sees("1 document, with")
    visitor.audit()

    for view, fields, words in [
        ("nowhere", {}, "There is no such page"),
        ("document", {"collection": "good", "id": "gone"}, "There is no document “gone”"),
        ("check", {"collection": "good", "result": 1}, "Drop it here again"),
        ("read", {"collection": "gone"}, "no collection"),
    ]:
        visitor.open(view, **fields)
        visitor.sees(words)
    visitor.audit()
    page.context.set_offline(True)
    visitor.press("button", "Try again")
    visitor.sees("The server did not answer")
    assert "ERR_INTERNET_DISCONNECTED" in visitor.errors.pop()
    visitor.was_refused(404, 422)


def test_a_job_shows_its_progress_in_any_view_and_can_be_cancelled(visitor, api, monkeypatch):
    from pecia.services.clustering.stored import service
    from pecia.shared.progress import report

    def endless(*_):
        while not threading.Event().wait(0.01):
            report("Counting shingles", 1, 2)

    # No real job is sure to outlast the test's steps.
    monkeypatch.setattr(service, "run_cluster", endless)
    page, visitor.awaits_jobs = visitor.page, False
    api.add("slow", [{"id": "one", "text": prose(1)}])
    visitor.open("clusters", collection="slow")
    visitor.press("button", "Cluster")
    tray = visitor.find("complementary", "Running jobs")
    expect(tray).to_contain_text("Counting shingles")
    visitor.press("link", "Read")
    page.reload()
    expect(tray).to_contain_text("Counting shingles")
    assert 0 < float(tray.get_by_role("progressbar").get_attribute("value")) < 1
    visitor.audit()
    visitor.press("button", "Cancel")
    expect(tray).to_be_hidden()
    assert api.list_jobs(kind="cluster").jobs[0].state == "canceled"
    visitor.press("link", "Jobs")
    visitor.sees("Cancelled")


def test_the_policy_allows_only_the_servers_own_files(server):
    with httpx.Client(base_url=server.rest, trust_env=False) as http:
        policy = http.get("/").headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert not any(loose in policy for loose in ("unsafe", "*", "http", "data:"))
        tag = http.get("/page/app.js").headers["ETag"]
        assert http.get("/page/app.js", headers={"If-None-Match": tag}).status_code == 304
        assert http.get("/page/missing.js").status_code == 404


def test_each_bundled_library_keeps_its_licence():
    libraries = list((Path(web.__file__).parent / "static" / "vendor").iterdir())
    assert libraries
    assert [one.name for one in libraries if not (one / "LICENSE").is_file()] == []

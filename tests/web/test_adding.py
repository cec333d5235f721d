"""Adding, correcting and removing documents, and what the page says when it cannot."""

import time

import pytest
from playwright.sync_api import expect

from pecia.services.indexing import upkeep
from pecia.shared.store.collections import collection_named
from tests.invented import prose
from tests.web.test_starting import drop

TEXTS = {"papers/a.txt": prose(1), "papers/b.txt": prose(2)}
DATES = "File;Date;Series\na.txt;1850-03-12;Herald\nb.txt;1851;Courant\n"


def dates_in(api, collection):
    return {one.id: one.date for one in api.each_document(collection)}


@pytest.mark.parametrize(
    "drops",
    [
        [TEXTS | {"papers/dates.csv": DATES}],
        [TEXTS | {"dates.csv": DATES}],
        [TEXTS, {"dates.csv": DATES}],
        [{"dates.csv": DATES}, TEXTS],
    ],
    ids=["inside", "beside", "after", "before"],
)
def test_a_folder_and_its_table_of_dates_give_dated_documents(visitor, api, drops):
    visitor.open()
    for files in drops:
        drop(visitor.page, files)
        visitor.sees("dates.csv gives" if files.keys() - TEXTS.keys() else "This would add 2")
    visitor.sees("2 with a date")
    assert api.list_collections().collections == []
    visitor.press("button", "Add the files")
    visitor.sees("2 documents, with")
    assert dates_in(api, "papers") == {"a.txt": "1850-03-12", "b.txt": "1851"}


def test_a_table_dates_documents_that_are_stored_already(visitor, api):
    api.add("papers", [{"id": name, "text": prose(1)} for name in ("a.txt", "c.txt")])
    visitor.open("add", collection="papers")
    drop(visitor.page, {"dates.csv": DATES})
    visitor.press("button", "Give them to the stored documents")
    visitor.sees("The metadata has no row for 1 document: c.txt")
    assert dates_in(api, "papers") == {"a.txt": "1850-03-12", "c.txt": None}


def test_a_picture_among_texts_is_skipped_and_counted_beforehand(visitor, api):
    visitor.open()
    drop(visitor.page, TEXTS | {"papers/plate.png": "\x89PNG\r\n\x1a\n\0\0"})
    visitor.sees("Skipped 1 file with no text to read: plate.png")
    visitor.audit()
    visitor.press("button", "Add the files")
    visitor.sees("2 documents, with")


def test_an_error_brings_the_control_that_it_advises(visitor, api):
    visitor.open()
    drop(visitor.page, TEXTS | {"dates.csv": "id,date\na.txt,01/02/1850\n"})
    alert = visitor.page.get_by_role("alert")
    expect(alert).to_contain_text("set “Order of dates” to “Day first”")
    expect(alert).not_to_contain_text("--")
    visitor.page.get_by_label("Order of dates").select_option("day-first")
    visitor.sees("1 with a date")
    visitor.press("button", "Add the files")
    visitor.sees("2 documents, with")
    assert dates_in(api, "papers")["a.txt"] == "1850-02-01"
    visitor.was_refused(422)


def test_one_document_is_corrected_and_deleted(visitor, api):
    page = visitor.page
    api.add("papers", [{"id": "a", "text": prose(1), "date": "1805", "title": "Salt"}])
    visitor.open("document", collection="papers", id="a")
    visitor.press("button", "Correct its date")
    page.get_by_label("Date", exact=True).fill("sometime")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not understood")
    visitor.audit()
    page.get_by_label("Title", exact=True).fill("")
    page.get_by_label("Date", exact=True).fill("12 March 1850")
    page.keyboard.press("Enter")
    visitor.sees("written “12 March 1850”")
    stored = api.get_document("papers", "a")
    assert (stored.date, stored.title, stored.text) == ("1850-03-12", None, prose(1))

    visitor.press("button", "Delete this document")
    visitor.settle()
    page.get_by_role("dialog").get_by_role("button", name="Delete").press("Enter")
    visitor.sees("0 documents, with")
    visitor.was_refused(422)


def test_a_search_after_indexing_was_cancelled_gives_hits(visitor, api, context, monkeypatch):
    monkeypatch.setattr(upkeep, "_WORTH_WAITING", 0)
    api.create_collection("papers")
    with context.store.read() as connection:
        uid = collection_named(connection, "papers").uid
    # As a cancelled job does, until it next reports its progress.
    with context.store.lock(f"append {uid}"):
        api.cancel_job(api.add_documents("papers", [{"id": "a", "text": "a silver watch"}]).id)
        visitor.open("read", collection="papers", q="silver watch")
        visitor.sees("1 document is not indexed yet. Search again")
    visitor.press("button", "Search")
    visitor.sees("1 document, the best first")


def test_a_read_key_is_offered_nothing_that_writes(visitor, api):
    page = visitor.page
    api.add("papers", [{"id": "a", "text": prose(1)}])
    secret = api.create_key("reader").secret
    page.add_init_script(f"sessionStorage.setItem('pecia.key', '{secret}')")
    for view, fields in [("start", {}), ("add", {}), ("families", {})]:
        visitor.open(view, collection="papers", **fields)
        visitor.sees("This key may only read")
        visitor.settle()
        expect(page.locator("form.form, .drop")).to_have_count(0)
    visitor.open("document", collection="papers", id="a")
    visitor.sees("Related documents")
    expect(page.get_by_role("button", name="Delete")).to_have_count(0)


def test_an_expired_key_is_called_expired(visitor, api):
    secret = api.create_key("guest", expires_in="1s").secret
    time.sleep(1)
    visitor.open()
    visitor.page.get_by_label("Key", exact=True).fill(secret)
    visitor.page.keyboard.press("Enter")
    visitor.sees("That key expired on")
    visitor.was_refused(401)


def test_back_finds_the_rows_and_the_place_that_were_left(visitor, api):
    page = visitor.page
    novel = "\n\n".join(prose(seed) for seed in range(120))
    short = [{"id": f"d{number:03}", "text": "x", "series": "Herald"} for number in range(130)]
    api.add("papers", [*short, {"id": "novel", "text": novel, "series": "Courant"}])
    visitor.open("read", collection="papers")
    options = page.locator("datalist option")
    expect(options).to_have_count(2)
    assert options.first.get_attribute("value") == "Herald"
    visitor.find("button", "Show more").click()
    visitor.find("link", "novel").click()
    text = page.get_by_role("region", name="The text")
    text.evaluate("pane => pane.scrollTo(0, pane.scrollHeight / 2)")
    share = "pane => pane.scrollTop / pane.scrollHeight"
    visitor.settle()
    visitor.find("link", "Jobs").click()
    visitor.sees("Begun")
    page.go_back()
    expect(text).to_be_visible()
    visitor.settle()
    expect(text.locator("div").first).not_to_be_in_viewport()
    assert text.evaluate(share) == pytest.approx(0.5, abs=0.05)
    page.go_back()
    expect(visitor.find("link", "novel")).to_be_in_viewport()


def test_a_broken_word_is_whole_where_lines_are_joined(visitor, api):
    line = "The keeper, who was a well-known man in the town, turned the"
    api.add("papers", [{"id": "a", "text": f"{line} appa-\nratus. {line} well-\nknown handle."}])
    visitor.open("document", collection="papers", id="a")
    shown = visitor.page.get_by_role("region", name="The text").text_content()
    plain = shown.replace("\xad", "").replace("\u200b", "")
    assert plain == f"{line} apparatus. {line} well-known handle."

"""The page says what would be lost before it is, and takes decisions back."""

from playwright.sync_api import expect

from tests.invented import prose
from tests.services.consensus.test_stored_editions import made, text_of
from tests.services.gateway.test_dependents import worked_on
from tests.web.test_whole_jobs import as_upload


def test_replacing_and_deleting_show_what_depends_on_them(visitor, api):
    page, edition = visitor.page, worked_on(api)
    visitor.open("compare", collection="shelf", a="c", b="d")
    visitor.press("button", "Reject")
    visitor.press("button", "Rejected")
    expect(page.get_by_role("dialog")).to_contain_text("Its note goes with it: Checked.")
    page.keyboard.press("Escape")

    api.add("shelf", [{"id": "e.txt", "text": prose(1, 9)}])
    api.wait(api.rebuild_edition(edition, ids=["e.txt"]))
    visitor.open("add", collection="shelf")
    visitor.choose(visitor.find("button", "Choose files"), [as_upload("e.txt", "Withdrawn.")])
    visitor.press("checkbox", "Replace documents", "Space")
    visitor.press("button", "Add the files")
    expect(page.get_by_role("alert")).to_contain_text("“Salt”, 1 decision")
    visitor.was_refused(409)
    visitor.press("checkbox", "Go ahead, although", "Space")
    visitor.press("button", "Add the files")
    page.wait_for_url("**/#/read*")
    assert api.get_document("shelf", "e.txt").text == "Withdrawn."

    visitor.open("add", collection="shelf")
    visitor.press("button", "Delete this collection")
    listed = ["The edition “Salt”, with 1 decision: deleted", "1 review: deleted"]
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_text(listed)
    visitor.audit()
    page.get_by_role("dialog").get_by_role("button", name="Delete").press("Enter")
    page.wait_for_url("**/#/")
    assert not api.list_editions().editions


def test_undo_takes_back_the_last_action_and_lost_decisions_show(visitor, api):
    short = f"{prose(1, 12)} {prose(3, 12)}"
    edition = made(api, texts=[f"{prose(1, 12)} {prose(2, 6)} {prose(3, 12)}"])
    middle = len(prose(1, 12).split()) + 20
    for word, text in ((2, "Dulcinea"), (middle, "Quixote"), (middle, "Sancho")):
        api.correct_edition(edition, word, text=text)
    visitor.open("edition", id=edition, word=2)
    visitor.press("button", "Undo")
    visitor.sees("“Quixote” holds again")
    assert {"Dulcinea", "Quixote"} <= set(text_of(api, edition).split())

    api.wait(api.rebuild_edition(edition, documents=[{"id": "b", "text": short}], remove=["1"]))
    visitor.page.reload()
    visitor.press("link", "Decisions")
    expect(visitor.page.get_by_role("row").filter(has_text="Quixote")).to_contain_text("unplaced")
    visitor.sees("1 unplaced")

from playwright.sync_api import expect

from tests.invented import prose
from tests.services.alignment.test_kept_checks import DEPOSIT, HELD, TEXT
from tests.web.test_whole_jobs import as_upload


def test_two_deposits_give_two_reports_and_back_keeps_them(visitor, api):
    api.add("theses", HELD)
    visitor.open("check", collection="theses")
    files = [as_upload("copying.txt", TEXT), as_upload("honest.txt", prose(20))]
    visitor.choose(visitor.find("button", "Choose files"), files)
    visitor.sees("2 reports")
    visitor.audit()
    visitor.press("link", "honest.txt")
    visitor.sees("None of it was found in the collection.")
    visitor.page.go_back()
    visitor.press("link", "copying.txt")
    figure = f"{api.check('theses', TEXT).coverage:.0%} of it is in the collection"
    visitor.sees(figure)
    for role, name in (("link", "bees"), ("button", "Side by side")):
        visitor.press(role, name)
        expect(visitor.page.get_by_text(figure)).to_have_count(0)
        visitor.page.go_back()
        visitor.sees(figure)
    name, content = visitor.download("Download all reports")
    assert (name, content.count(b"<article")) == ("deposits-report.html", 2)
    assert api.list_kept_checks("theses").checks == []


def test_the_files_of_pages_give_one_report_if_that_is_asked(visitor, api):
    api.add("theses", HELD)
    visitor.open("check", collection="theses")
    visitor.press("checkbox", "pages of one text", "Space")
    files = [as_upload(f"{number}.txt", prose(number)) for number in (1, 2)]
    visitor.choose(visitor.find("button", "Choose files"), files)
    visitor.sees("A duplicate. 100% of it")


def test_a_kept_check_is_reviewed_at_a_lasting_address(visitor, api):
    page = visitor.page
    api.add("theses", HELD + DEPOSIT)
    visitor.open("check", collection="theses", document="thesis")
    visitor.press("button", "Keep this check")
    visitor.press("button", "Dismiss source A")
    visitor.audit()
    visitor.type("Note", "Her own paper\n")
    visitor.sees("Dismissed: Her own paper")
    expect(page.locator(".sources > li").first).not_to_contain_text("Coverage")
    expect(visitor.find("button", "Restore source A")).to_be_focused()
    page.reload()
    [kept] = api.list_kept_checks("theses").checks
    visitor.sees(f"{kept.coverage:.0%} of it is in the collection, in 1 source")
    visitor.tab_to(page.get_by_text("1 passage", exact=True))
    page.keyboard.press("Enter")
    visitor.press("button", "Dismiss passage")
    visitor.type("Note", "\n")
    visitor.sees("Every source is dismissed.")
    visitor.audit()
    visitor.press("button", "Restore source A")
    visitor.tab_to(page.get_by_role("button", name="Restore", exact=True))
    page.keyboard.press("Enter")
    visitor.sees("To be reviewed.")
    visitor.press("link", "Check another")
    visitor.audit()
    visitor.press("link", "thesis")
    visitor.press("button", "Delete this check")
    visitor.tab_to(page.get_by_role("button", name="Delete", exact=True))
    page.keyboard.press("Enter")
    visitor.sees("Check a deposit")
    assert api.list_kept_checks("theses").checks == []


def test_the_report_file_is_accessible(visitor, api):
    api.add("theses", HELD)
    [kept] = api.keep_checks("theses", DEPOSIT).checks
    api.dismiss("theses", kept.id, source="tides", note="Her own paper")
    batch = api.export_checks("theses", [*DEPOSIT, {"id": "other", "text": prose(6)}])
    for file in (api.export_kept_check("theses", kept.id), batch):
        visitor.page.set_content(file.content.decode())
        visitor.audit()


def test_a_report_offers_the_controls_that_it_advises(visitor, api):
    page = visitor.page
    notice = prose(1, 8)
    api.add("theses", [{"id": str(n), "text": f"{notice} {prose(n, 6)}"} for n in range(2, 62)])
    visitor.open("check", collection="theses")
    visitor.tab_to(page.get_by_text("Options", exact=True))
    page.keyboard.press("Enter")
    expect(page.get_by_label("Read page images by OCR")).to_be_visible()
    visitor.type("Most copies listed", "10")
    page.get_by_label("Encoding").select_option("utf-8")
    file = as_upload("late.txt", "") | {"buffer": f"Café. {notice} {prose(2, 6)}".encode("cp1252")}
    visitor.choose(visitor.find("button", "Choose files"), [file])
    visitor.sees("or set “Encoding”")
    visitor.audit()
    page.get_by_label("Encoding").select_option("cp1252")
    visitor.press("button", "Check again")
    visitor.sees("To list more, raise “Most copies listed”")
    visitor.type("Most copies listed", "99\n")
    expect(page.locator(".sources > li")).to_have_count(60)

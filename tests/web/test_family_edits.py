import json

from playwright.sync_api import expect

from tests.invented import prose
from tests.services.alignment.families.test_families import LEAD, PAPERS, STORY, page


def test_families_are_filtered_and_corrected(visitor, api):
    stories = [page(name, STORY) for name in ("Echo", "Mail")] + [page("Sun", LEAD)]
    api.add("gazettes", [*PAPERS, *stories, page("Bee", prose("nothing"))])
    api.wait(api.find_in_collection("gazettes"))
    listed = visitor.page.locator(".families > li")
    visitor.open("families", collection="gazettes")
    expect(listed.first).to_contain_text("6 documents · 2 series · over 14 days · a recurring form")
    visitor.type("Recurring forms", "Hide")
    expect(listed).to_have_count(2)
    visitor.type("Words in the text", "ferry\n")
    expect(listed).to_have_count(1)
    visitor.audit()

    visitor.open("family", collection="gazettes", id="3")
    visitor.sees("part: 0% to")
    visitor.press("button", "Correct it")
    visitor.sees("Tick at least one copy.")
    visitor.tab_to(visitor.page.get_by_label("Copies to take out").get_by_role("checkbox").last)
    visitor.page.keyboard.press("Space")
    visitor.press("button", "Correct it")
    visitor.sees("1 copy from family 3 to family 4")
    expect(listed).to_contain_text("no. 4")
    visitor.audit()

    visitor.type("Correction", "Merge")
    visitor.type("The other family’s number", "2\n")
    visitor.sees("Family 2 · 6 copies")
    visitor.open("family", collection="gazettes", id="3")
    visitor.sees("Family 3 is now part of this one.")
    visitor.press("button", "Undo the merge")
    visitor.sees("Family 3 · 2 copies")
    assert [one.size for one in api.each_family("gazettes")] == [6, 4, 2, 1]


def test_the_report_hides_forms(browser, pecia_command, tmp_path):
    (tmp_path / "papers.jsonl").write_text("\n".join(map(json.dumps, PAPERS)))
    pecia_command("find", tmp_path / "papers.jsonl", "--out", tmp_path / "found")
    with browser.new_page() as report:
        report.goto((tmp_path / "found" / "report.html").as_uri())
        expect(report.locator(".family:visible")).to_have_count(2)
        report.get_by_label("Hide 1 recurring form").check()
        expect(report.locator(".family:visible")).to_contain_text("In 4 documents of 3 series")

from playwright.sync_api import expect

from tests.invented import prose
from tests.web.visitor import EXAMPLES

SERMONS, REFERENCE = EXAMPLES / "quotations/sermons.jsonl", EXAMPLES / "quotations/reference"


def test_a_scholar_finds_quotations_reads_them_and_exports_the_index(visitor, api):
    api.add("sermons", SERMONS)
    api.add("works", REFERENCE)
    visitor.open("quotations", collection="sermons")
    visitor.press("button", "Find quotations")
    visitor.sees("11 quotations of 12 passages, in 3 of 3 documents.")
    visitor.sees("1850–1859")
    visitor.press("link", "Tides (4)")
    expect(visitor.page.locator(".passage")).to_have_count(4)
    visitor.press("link", "Orch 2:4")
    expect(visitor.page.locator(".passage[open] mark")).to_contain_text("sweep its own step")
    visitor.audit()
    name, content = visitor.download("Export this table")
    assert (name, content.count(b"\n")) == ("passages.csv", 13)
    visitor.press("link", "Tides 1:3")
    visitor.sees("Index of passages: Tides")
    visitor.page.locator(".passage[open]").get_by_role("link", name="Orch 2:4").click()
    visitor.sees("the sieve hangeth behind thee")


def test_the_report_leads_from_its_strip_to_the_quoting_places(visitor, pecia_command, tmp_path):
    pecia_command("find", SERMONS, "--against", REFERENCE, "--out", tmp_path)
    visitor.origin = tmp_path.as_uri()
    visitor.page.goto(f"{visitor.origin}/report.html")
    visitor.page.locator(".strip a[title$='Tides 1:2']").first.click()
    expect(visitor.page.locator(".passage[open] mark")).to_contain_text("Mend thy net")
    visitor.audit()


def test_the_most_quoted_say_how_many_are_left_out(visitor, api):
    verses = [prose(seed, 2) for seed in range(17)]
    api.add("verses", [{"id": f"v{n}", "text": text} for n, text in enumerate(verses)])
    sermons = [f"{prose(100 + n, 3)} {text} {prose(200 + n, 3)}" for n, text in enumerate(verses)]
    api.add("sermons", [{"id": f"s{n}", "text": text} for n, text in enumerate(sermons)])
    visitor.open("quotations", collection="sermons")
    visitor.press("button", "Find quotations")
    visitor.sees("These are the first 15 of 17.")

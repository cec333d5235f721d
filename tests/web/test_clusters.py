"""The clusters that the page names, lists and exports are the same ones."""

import csv
import io

import pytest
from playwright.sync_api import expect

from tests.invented import prose
from tests.web.visitor import EXAMPLES


@pytest.fixture
def verses(visitor, api):
    api.add("verses", EXAMPLES / "verses" / "verses.csv")
    api.wait(api.cluster_collection("verses"))
    visitor.open("clusters", collection="verses")
    expect(visitor.page.locator(".clusters > li")).to_have_count(6)


def exported(visitor, button):
    _, content = visitor.download(button)
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_chosen_clusters_are_the_same_after_clustering_again(visitor, api, verses):
    page = visitor.page
    for number in (1, 2, 3):
        visitor.press("checkbox", f"Choose cluster {number}", "Space")
    chosen, address = exported(visitor, "Export 3 chosen"), page.url
    assert len(chosen) == 11

    page.get_by_text("Cluster again").click()
    visitor.type("Threshold", "1")
    visitor.press("button", "Cluster")
    expect(page.locator(".clusters > li")).to_have_count(5)
    page.go_back()
    visitor.sees("These are from an earlier run")
    assert page.url == address
    assert exported(visitor, "Export 3 chosen") == chosen
    visitor.audit()

    api.delete_job(api.list_jobs(collection="verses", kind="cluster").jobs[-1].id)
    page.reload()
    expect(page.get_by_role("alert")).to_be_visible()
    visitor.was_refused(404)
    visitor.press("link", "Open the latest clusters")
    expect(page.locator(".clusters > li")).to_have_count(5)


def test_all_found_are_those_that_the_search_lists(visitor, verses):
    visitor.type("Words in a text", "e\n")
    visitor.sees("Export all found")
    visitor.settle()
    facts = visitor.page.locator(".clusters .facts").all_inner_texts()
    listed = {one.rpartition("no. ")[2] for one in facts}
    assert {row["cluster"] for row in exported(visitor, "Export all found")} == listed
    visitor.type("Fewest texts", "1\n")
    expect(visitor.page.locator(".clusters > li")).not_to_have_count(len(listed))


def test_an_export_keeps_the_other_columns_of_the_table(visitor, verses):
    with (EXAMPLES / "verses" / "verses.csv").open(encoding="utf-8") as file:
        given = list(csv.DictReader(file))
    rows = exported(visitor, "Export all texts")
    for name in given[0].keys() - {"text"}:
        assert [row[name] for row in rows] == [row[name] for row in given]


def test_two_words_find_the_texts_that_have_both(visitor, verses):
    visitor.type("Words in a text", "candle scribe\n")
    expect(visitor.page.locator(".clusters > li")).to_have_count(1)
    visitor.open("clusters", collection="verses", q="candle cheese", min_size=1)
    visitor.sees("There is no such cluster")


def test_lists_that_are_cut_short_say_so(visitor, api):
    texts = [prose(seed, 1) for seed in range(1, 120)] * 2 + [prose(0, 1)] * 110
    documents = [
        {"id": str(number), "text": text, "metadata": {"shelf": f"s{number % 25}"}}
        for number, text in enumerate(texts)
    ]
    api.add("many", documents)
    api.wait(api.cluster_collection("many"))
    visitor.open("clusters", collection="many")
    visitor.sees("Showing the 100 largest of 120 clusters")
    visitor.sees("Only the 100 largest of 120 clusters are drawn")
    visitor.page.get_by_role("button", name="Show more").click()
    expect(visitor.page.get_by_text("of 120 clusters")).to_have_count(0)
    visitor.page.locator(".clusters a").first.click()
    visitor.sees("Showing the 100 most certain of 110 texts")
    visitor.sees("Only 100 of its 110 texts are drawn")
    visitor.sees("and 5 more")
    visitor.audit()

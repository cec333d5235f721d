from playwright.sync_api import expect

from tests.stores.sample import NOTICE


def stored(api, documents):
    api.add("papers", documents)
    api.wait(api.find_in_collection("papers"))


def test_a_family_shows_its_text_its_changes_and_the_users_columns(visitor, api):
    story = f"{NOTICE} Eleven guests came with Captain Harlow. They went home by the old road."
    texts = [
        story.replace("guests", "gnests"),
        story.replace("Captain", "Captaln"),
        story.replace("Eleven", "Seven")
        .replace("Harlow", "Whitby")
        .replace(" by the old road", ""),
    ]
    links = ["https://example.org/scan/1", "javascript:alert(1)", "http://example.org/3"]
    stored(
        api,
        [
            {"id": f"p{n}", "series": f"sn{n}", "title": f"Paper {n}", "date": f"1916-03-1{n}"}
            | {"text": f"{texts[n]} So ended the day.", "place": "Omaha", "scan": links[n]}
            for n in range(3)
        ],
    )
    visitor.open("family", collection="papers", id="1")
    page = visitor.page
    expect(page.locator(".synopsis th").first).to_contain_text("rebuilt from the copies")
    expect(page.locator(".synopsis td:first-child").last).to_contain_text(story[-60:])
    for change, words in (
        ("misreading", ["gnests", "Captaln"]),
        ("number", ["Seven"]),
        ("name", ["Whitby"]),
        ("dropped", ["[…]"]),
    ):
        expect(page.locator(f".synopsis td mark.{change}")).to_have_text(words)
    expect(page.locator(".timeline p")).to_have_text(["Paper 0", "Paper 1", "Paper 2"])
    expect(page.locator(".tick text")).to_have_text([f"1{n} Mar 1916" for n in range(3)])
    scans = page.get_by_role("link", name="scan")
    assert [one.get_attribute("href") for one in scans.all()] == links[::2]
    visitor.sees("place: Omaha")
    visitor.sees("Cannot be told")
    visitor.audit()


def test_series_says_how_many_pairs_it_shows_and_opens_what_it_counts(visitor, api):
    papers = [{"id": str(n), "series": f"s{n}", "date": str(1850 + n)} for n in range(16)]
    stored(api, [one | {"text": NOTICE} for one in papers])
    page = visitor.page
    visitor.open("series", collection="papers")
    visitor.sees("These are the first 100 of 120 pairs.")
    visitor.press("link", "Show all.")
    expect(page.locator("tbody tr")).to_have_count(120)
    visitor.open("series", collection="papers", date_from="1865")
    expect(page.locator("tbody tr")).to_have_count(15)
    page.locator("tbody a").first.click()
    expect(page.locator(".families > li")).to_have_count(1)

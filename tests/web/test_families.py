from itertools import combinations

from playwright.sync_api import expect

from tests.invented import prose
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


def reprints(count, text=NOTICE):
    return [
        {"id": f"p@{n},1", "series": f"s{n}", "date": str(1850 + n), "text": text}
        | {"title": f"The Evening Advertiser {n}"}
        for n in range(count)
    ]


def test_saved_columns_show_the_same_copies_after_an_earlier_one_is_added(visitor, api):
    earliest, *later = reprints(6)
    stored(api, later)
    page, names = visitor.page, visitor.page.locator(".synopsis th a")
    visitor.open("family", collection="papers", id="1")
    visitor.press("checkbox", "Set A in parallel", "Space")
    visitor.press("checkbox", "Set E in parallel", "Space")
    chosen = [f"The Evening Advertiser {n}" for n in (2, 3, 5)]
    expect(names).to_have_text(chosen)
    stored(api, [earliest])
    page.reload()
    visitor.sees("6 copies")
    expect(names).to_have_text(chosen)
    api.delete_documents("papers", ["p@3,1"])
    page.reload()
    visitor.sees("1 copy that this address names is no longer in the family.")
    expect(names).to_have_text(chosen[::2])


def test_an_address_finds_its_passage_although_that_starts_elsewhere_now(visitor, api):
    short, long = prose(1, 4), prose(2, 30)
    texts = {"a": f"{long} {prose(3)} {short}", "b": f"{short} {prose(4)} {long}"}
    stored(api, [{"id": id, "text": text} for id, text in texts.items()])
    passage = f"{texts['a'].index(short) + 9}-9"
    visitor.open("compare", collection="papers", a="a", b="b", passage=passage)
    visitor.sees("Passage 2 of 2")


def test_families_are_filtered_by_the_length_that_they_show(visitor, api):
    story = prose(1, 12)
    first, *others = reprints(3, story)
    stored(api, [first | {"text": story[: 3 * len(story) // 4]}, *others])
    (family,) = api.list_families("papers").families
    assert family.length == max(one.end - one.start for one in family.passages)
    visitor.open("families", collection="papers", min_length=family.length)
    visitor.sees(f"up to {family.length:,} characters")
    visitor.open("families", collection="papers", min_length=family.length + 1)
    visitor.sees("No family passes these filters.")
    offered = "field => Array.from(field.list.options, (one) => one.value).sort()"
    expect(visitor.page.locator("datalist").last.locator("option")).to_have_count(3)
    assert visitor.page.get_by_label("Shared with series").evaluate(offered) == ["s0", "s1", "s2"]


def assert_legible(labels):
    """None is cut off, lies over another or leaves the window."""
    boxes = labels.evaluate_all(
        """labels => labels.map((one) => ({
            ...one.getBoundingClientRect().toJSON(),
            fits: one.scrollWidth <= one.clientWidth + 1,
            room: innerWidth,
        }))"""
    )
    assert all(one["fits"] and 0 <= one["left"] < one["right"] <= one["room"] for one in boxes)
    for one, other in combinations(boxes, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert min(across, down) < 1


def test_twenty_series_are_legible_and_the_navigation_fits_a_phone(visitor, api):
    page = visitor.page
    stored(api, reprints(20))
    for view, fields, labels in (("family", {"id": 1}, ".timeline p"), ("series", {}, ".arcs a")):
        visitor.open(view, collection="papers", **fields)
        expect(page.locator(labels)).to_have_count(20)
        assert_legible(page.locator(labels))
        visitor.audit()
    page.set_viewport_size({"width": 360, "height": 720})
    assert_legible(page.locator(".arcs a, nav a"))
    assert page.locator("nav").bounding_box()["height"] < 80


def test_a_search_and_the_related_documents_say_where_they_stop(visitor, api):
    api.add("papers", reprints(22))
    visitor.open("read", collection="papers", q=NOTICE[:60])
    visitor.sees("20 documents, the best first. The list stops there")
    visitor.open("document", collection="papers", id="p@0,1")
    visitor.sees("These are the 20 most like it.")

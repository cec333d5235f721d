from playwright.sync_api import expect

from tests.stores.sample import NOTICE


def test_the_page_shows_intervals_and_years_bc(visitor, api):
    written = {"a": "March 344 BC", "b": "2nd century BC", "c": "after AD 14", "d": "n.d."}
    api.add("scrolls", [{"id": one, "text": NOTICE, "date": written[one]} for one in written])
    api.wait(api.find_in_collection("scrolls"))
    [family] = api.each_family("scrolls")
    visitor.open("family", collection="scrolls", id=family.id)
    for label in ("344 BC–AD 15", "March 344 BC", "200 BC–101 BC", "not before AD 15"):
        expect(visitor.page.locator("main")).to_contain_text(label)
    dots = visitor.page.locator(".timeline circle")
    expect(dots).to_have_count(3)
    places = [float(dot.get_attribute("cx")) for dot in dots.all()]
    assert places == sorted(set(places))
    expect(visitor.page.locator(".timeline .interval")).to_have_count(1)
    visitor.open("document", collection="scrolls", id="d")
    visitor.sees("undated (written “n.d.”)")

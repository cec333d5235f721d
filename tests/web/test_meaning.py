"""Indexing a collection for meaning in the page, and searching and clustering by it."""

from playwright.sync_api import expect

from tests.services.clustering.test_meaning import DOCUMENTS
from tests.services.indexing.test_meaning import LINE, PAGES


def test_a_line_and_a_document_lead_to_their_translations(model, visitor, api):
    page = visitor.page
    api.add("papers", PAGES)
    visitor.open("read", collection="papers", q=LINE)
    by_meaning = page.locator(".hits > li").filter(has_text="alike in meaning")
    expect(by_meaning).to_have_count(0)
    visitor.tab_to(page.get_by_text("Searching other languages"))
    page.keyboard.press("Enter")
    visitor.press("button", "Index it for meaning")
    visitor.sees("5 documents are indexed for meaning")
    expect(by_meaning).to_have_count(5)
    expect(by_meaning.filter(has_text="stadtbote").locator("mark")).to_contain_text("Die Stadt hat")
    visitor.audit()

    visitor.open("document", collection="papers", id="harbour")
    visitor.sees("translated between English and German")
    visitor.press("link", "stadtbote")
    expect(visitor.find("button", "Sentence by sentence")).to_be_visible()

    visitor.open("read", collection="papers", q=LINE, meaning="false")
    expect(by_meaning).to_have_count(0)
    visitor.type("Other languages and words", "If")
    expect(by_meaning).to_have_count(5)
    visitor.tab_to(page.get_by_text("Searching other languages"))
    page.keyboard.press("Enter")
    visitor.press("button", "Delete that index")
    visitor.sees("Once this collection is indexed")
    expect(by_meaning).to_have_count(0)


def test_texts_are_clustered_by_meaning(model, visitor, api):
    api.add("sayings", DOCUMENTS)
    visitor.open("clusters", collection="sayings")
    visitor.type("Method", "By meaning")
    visitor.press("button", "Cluster")
    visitor.sees("9 of 11 texts fall into 3 clusters")
    visitor.page.locator(".clusters a").first.click()
    visitor.sees("河水冲走了木桥")
    expect(visitor.page.locator(".members mark")).to_have_count(0)
    visitor.audit()

"""Finding translations in the page, and judging them sentence by sentence."""

import pytest
from playwright.sync_api import expect

import pecia
from tests.web.visitor import EXAMPLES

FOLDER = EXAMPLES / "translations"
SWITCH = "Also find translations"


@pytest.fixture
def papers(api):
    api.add("papers", pecia.read(FOLDER / "pages", metadata=FOLDER / "pages.csv"))


def test_a_translated_reprint_is_found_read_and_checked(model, visitor, papers):
    page = visitor.page
    visitor.open("families", collection="papers")
    visitor.press("checkbox", SWITCH, "Space")
    visitor.press("button", "Find reuse")
    visitor.sees("in English, German, Arabic and Chinese")
    visitor.press("link", "On the night")
    expect(page.locator(".synopsis td[lang=de] ruby").filter(has_text="Geld")).to_contain_text(
        "money"
    )
    visitor.audit()

    visitor.open(
        "compare", collection="papers", a="arabic-gazette-1889.txt", b="harbour-courant-1854.txt"
    )
    visitor.sees("translated between Arabic and English")
    visitor.press("button", "Sentence by sentence")
    row = page.get_by_role("row").filter(has_text="offered")
    expect(row.locator("td[lang=en] ruby").filter(has_text="money")).to_contain_text("المال")
    assert row.locator("td[lang=ar]").evaluate("cell => cell.matches(':dir(rtl)')")
    visitor.press("checkbox", "over the first text", "Space")
    expect(row.locator("td[lang=ar] ruby").filter(has_text="المال")).to_contain_text("money")
    visitor.audit()
    visitor.press("button", "Close")

    visitor.open("check", collection="papers")
    visitor.tab_to(page.locator("summary"))
    page.keyboard.press("Enter")
    visitor.press("checkbox", SWITCH, "Space")
    visitor.choose(visitor.find("button", "Choose files"), FOLDER / "recit.txt")
    visitor.sees("To be reviewed")
    visitor.sees("The same in another language")


def test_a_server_without_the_model_says_so(monkeypatch, request):
    monkeypatch.setenv("PECIA_MODEL", "/no/such/folder")
    visitor, _ = map(request.getfixturevalue, ("visitor", "papers"))
    visitor.open("families", collection="papers")
    visitor.press("checkbox", SWITCH, "Space")
    visitor.press("button", "Find reuse")
    expect(visitor.page.get_by_role("alert")).to_contain_text("server has no sentence model")
    visitor.was_refused(409)

"""From a scan to a certified ebook, and passages on the images of their pages."""

import io
import re
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import expect

from tests.services.consensus.test_images import IN_A_ROW, ROWS, WORDS, illustrated, scan
from tests.services.consensus.test_stored_editions import made, text_of
from tests.web.visitor import Visitor


def shows_image(visitor, name):
    image = visitor.find("img", name)
    expect(image).to_be_visible()
    expect(image).not_to_have_js_property("naturalWidth", 0)


def test_the_desk_shows_the_scan_of_the_word_its_line_and_its_page(visitor, api):
    hocr, images = scan()
    edition = made(api, files=[hocr])
    visitor.open("edition", id=edition, part="witnesses")
    zone = visitor.find("group", "Drop the scan here")
    files = [{"name": one.name, "mimeType": "image/png", "buffer": one.content} for one in images]
    visitor.choose(zone.get_by_role("button", name="Choose files"), files)
    visitor.sees("3 files")
    visitor.press("button", "Add the images")
    visitor.sees("with page images")

    visitor.open("edition", id=edition, word=9)
    shows_image(visitor, "The word as it was printed")
    shows_image(visitor, "Its line")
    visitor.page.keyboard.press("p")
    shows_image(visitor, "The whole page")
    visitor.audit()
    with visitor.page.expect_request("**/cut-out?word=10&*extent=line"):
        visitor.page.keyboard.press("a")


def test_a_book_is_mended_described_and_certified_by_keyboard(visitor, api):
    page, edition = visitor.page, illustrated(api)
    visitor.open("edition", id=edition, part="certify")
    visitor.sees("Describe 1 picture")
    visitor.audit()

    visitor.press("link", "Mark the headings")
    visitor.tab_to(page.get_by_label("The word", exact=True))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".block mark")).to_have_text(WORDS[2])
    visitor.type("Change", "Begin a new block")
    visitor.press("button", "Mend")
    visitor.sees("Block begun")
    visitor.settle()
    visitor.press("button", "Block before")
    expect(page.locator(".block p")).to_have_text(" ".join(WORDS[:2]))
    visitor.type("Change", "Make")
    visitor.type("Kind", "Heading")
    visitor.press("button", "Mend")
    expect(visitor.find("region", "Outline")).to_contain_text("Heading, level 1")
    assert [one.word for one in api.get_edition(edition).summary.chapters] == [0]
    visitor.audit()

    visitor.press("link", "The ferry")
    shows_image(visitor, "The picture, not yet described")
    visitor.type("What the picture shows", "A grey square.\n")
    shows_image(visitor, "A grey square.")

    visitor.press("link", "Left out")
    visitor.settle()
    visitor.press("link", "13")
    expect(page.get_by_label("Wording", exact=True)).to_have_value("13")
    visitor.settle()
    visitor.type("Wording", "Thirteen <b>")
    visitor.press("button", "Restore after the word")
    expect(page.locator(".block ins")).to_have_text("Thirteen <b>")
    assert "Thirteen <b>" in text_of(api, edition)
    visitor.audit()
    visitor.press("button", "Undo the last change")
    expect(page.locator(".block ins")).to_have_count(0)

    for doubt in api.list_doubts(edition).doubts:
        api.correct_edition(edition, doubt.word)
    for doubt in api.list_structure_doubts(edition).doubts:
        api.mend_edition(edition, "confirm", word=doubt.word)
    api.update_edition(edition, title="The Ferry", language="en")
    visitor.press("link", "Certify")
    visitor.press("checkbox", "I have checked", "Space")
    visitor.audit()
    visitor.type("Certified by", "The Reading Room\n")
    expect(page.get_by_role("heading", name="Certified", exact=True)).to_be_focused()
    assert api.get_certification(edition).certificate.certified_by == "The Reading Room"
    visitor.type("Format", "Word")
    name, content = visitor.download("Download")
    assert name.endswith(".docx")
    assert b"A grey square." in zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml")

    visitor.press("link", "Decisions")
    page.get_by_role("row").filter(has_text="Kind of block").get_by_role("button").press("Enter")
    expect(page.get_by_role("row").filter(has_text="Kind of block")).to_have_count(0)
    visitor.press("link", "Certify")
    visitor.sees("the certificate has lapsed")


def test_notes_and_page_numbers_are_mended_in_the_outline(visitor, api):
    page, edition = visitor.page, illustrated(api)
    visitor.open("edition", id=edition, part="outline", word=3)
    page.get_by_label("Change").select_option("note")
    page.get_by_label("Text of the new note").fill("See the tide tables.")
    visitor.find("button", "Mend").click()
    visitor.find("link", "Note 1").click()
    page.locator(".block [data-word='5']").click()
    expect(page.locator(".block mark")).to_have_text(WORDS[5])
    visitor.find("button", "Save the note").click()
    expect(page.locator(".block p")).to_contain_text(f"{WORDS[5]}1")
    assert [(one.word, one.text) for one in api.list_notes(edition).notes] == [
        (5, "See the tide tables.")
    ]

    visitor.find("checkbox", "Pages").click()
    visitor.find("link", "12").click()
    page.get_by_label("Page number").fill("xii")
    visitor.find("button", "Save the page").click()
    expect(visitor.find("link", "xii")).to_be_visible()
    assert [one.label for one in api.list_pages(edition).pages] == ["11", "xii", "13"]


def test_a_read_key_sees_the_scans_and_nothing_that_writes(visitor, api):
    page, edition = visitor.page, illustrated(api)
    secret = api.create_key("reader").secret
    page.add_init_script(f"sessionStorage.setItem('pecia.key', '{secret}')")
    visitor.open("edition", id=edition, word=9)
    shows_image(visitor, "Its line")
    for key in ("Enter", "1", "e", "u"):
        page.keyboard.press(key)
    writes = re.compile("Keep|Undo|Prefer|Delete|Take back")
    for part in ("Doubts", "Outline", "Figures", "Left out", "Witnesses", "Title page", "Certify"):
        visitor.find("link", part).click()
        expect(visitor.find("link", part)).to_have_attribute("aria-current", "page")
        visitor.settle()
        expect(page.locator("form, .drop")).to_have_count(0)
        expect(page.get_by_role("button", name=writes)).to_have_count(0)


def stored_passage(api, folder, hocr):
    """The address of three words in the second page's first line."""
    (folder / "copy.hocr").write_bytes(hocr)
    api.add("shelf", folder / "copy.hocr")
    (stored,) = api.list_documents("shelf", text=True).documents
    passage = " ".join(WORDS[ROWS * IN_A_ROW :][1:4])
    start = stored.text.index(passage)
    return {"collection": "shelf", "id": stored.id, "start": start, "end": start + len(passage)}


def shows_the_three_words(visitor):
    shows_image(visitor, "with the passage marked")
    boxes = visitor.page.locator(".marked-page rect")
    expect(boxes).to_have_count(3)
    assert [boxes.first.get_attribute(name) for name in "xy"] == ["200", "150"]


def test_a_passage_is_shown_on_a_page_that_the_server_holds(visitor, api, tmp_path):
    hocr, images = scan()
    passage = stored_passage(api, tmp_path, hocr.content)
    api.add_page_images(made(api, collection="shelf", ids=[passage["id"]]), files=images)
    visitor.open("document", **passage)
    visitor.press("button", "See it on the page")
    shows_the_three_words(visitor)
    visitor.audit()


def test_another_host_is_asked_for_a_page_only_on_request(visitor, api, tmp_path):
    """The `visitor` fixture fails on any request to another host from the main page."""
    hocr, images = scan()
    (tmp_path / "page.png").write_bytes(images[1].content)
    serve = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), serve) as library:
        Thread(target=library.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{library.server_port}/page.png"
        named = f"""'ocr_page' title='image "{address}"; """.encode()
        content = hocr.content.replace(b"'ocr_page' title='", named)
        visitor.open("document", **stored_passage(api, tmp_path, content))
        visitor.press("button", "See it on the page")
        visitor.audit()
        with visitor.page.context.expect_page() as opened:
            visitor.press("link", "Fetch it from 127.0.0.1")
        in_the_tab = Visitor(opened.value, visitor.origin)
        shows_the_three_words(in_the_tab)
        expect(in_the_tab.find("img", "Page 12")).to_have_attribute("src", address)
        in_the_tab.audit()
        library.shutdown()

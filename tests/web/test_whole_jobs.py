"""Four jobs from start to end, by keyboard alone. Each view on the way is audited."""

import csv
import io
import zipfile

from playwright.sync_api import expect

from tests.printing import editions_of, novel, witnesses_of
from tests.web.visitor import EXAMPLES


def as_upload(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def test_upload_find_and_read_a_family(visitor, api):
    page = visitor.page
    visitor.open()
    visitor.audit()
    visitor.choose(visitor.find("button", "Choose a folder"), EXAMPLES / "reprints")
    visitor.sees("14 files")
    visitor.choose(visitor.find("button", "Choose files"), EXAMPLES / "reprints.csv")
    visitor.sees("gives the documents their dates")
    visitor.press("button", "Add the files")
    visitor.sees("14 documents")

    visitor.type("Words or a line", "turned the aparatus by hande\n")
    expect(page.locator(".hits mark").first).to_have_text("turned the apparatus by hand")
    visitor.audit()
    visitor.tab_to(page.get_by_text("Filters"))
    page.keyboard.press("Enter")
    visitor.type("From", "1853\n")
    expect(page.locator(".hits .name")).to_have_text(["The Southern Packet"])
    visitor.press("link", "The Southern Packet")
    expect(page.locator(".text mark")).to_have_text("turned the apparatus by hand")
    expect(page.locator(".related")).to_contain_text("The Harbour Courant")
    visitor.audit()

    visitor.press("link", "Families")
    visitor.press("button", "Find reuse")
    visitor.sees("7 families of passages")
    visitor.audit()
    visitor.type("Fewest copies", "4\n")
    expect(page.locator(".families > li")).to_have_count(1)
    visitor.press("link", "During the great gale")
    expect(page.locator(".synopsis mark", has_text="Dnring")).to_be_visible()
    expect(page.locator(".timeline circle")).to_have_count(4)
    expect(page.locator(".timeline .descent")).to_have_count(2)
    beacon = page.get_by_role("region", name="The copies", exact=True).locator("tbody tr").nth(2)
    expect(beacon.locator("td").nth(2)).to_contain_text("Cannot be told")
    expect(page.locator(".synopsis mark.number", has_text="eleven").first).to_be_visible()
    visitor.audit()

    visitor.press("link", "Compare with B")
    visitor.press("button", "Word by word")
    misread = page.locator(".interlinear li", has_text="fiashes")
    expect(misread.locator("> *")).to_have_text(["flashes", "fiashes", "confusable"])
    visitor.audit()
    page.keyboard.press("Escape")
    expect(visitor.find("button", "Word by word")).to_be_focused()
    visitor.press("button", "Reject")
    expect(visitor.find("button", "Rejected")).to_be_visible()
    visitor.press("button", "Accept")
    expect(visitor.find("button", "Accepted")).to_be_visible()
    page.reload()
    expect(visitor.find("button", "Accepted")).to_be_visible()
    assert [one.decision for one in api.list_reviews("reprints").reviews] == ["accepted"]
    visitor.audit()

    visitor.press("link", "Series")
    expect(page.locator("tbody")).to_contain_text("Harbour Courant → Inland Mercury")
    visitor.audit()
    visitor.press("link", "Jobs")
    visitor.sees("families 7")
    visitor.audit()


def test_cluster_a_table_and_export_the_chosen_clusters(visitor, api):
    page = visitor.page
    with (EXAMPLES / "verses" / "verses.csv").open(encoding="utf-8") as file:
        verses = list(csv.DictReader(file))
    table = io.StringIO()
    rows = [(one["group"], one["id"], one["text"]) for one in verses]
    csv.writer(table, delimiter=";").writerows([("Group", "Shelfmark", "Verse"), *rows])

    visitor.open()
    visitor.press("link", "Cluster a table")
    visitor.choose(visitor.find("button", "Choose a file"), as_upload("v.csv", table.getvalue()))
    expect(page.get_by_label("Texts")).to_have_value("Verse")
    visitor.type("Ids", "Shelfmark")
    visitor.type("Method", "CorpusClues")
    visitor.type("Shingle size", "3")
    visitor.type("Threshold", "0.25")
    visitor.press("checkbox", "Keep case", "Space")
    visitor.audit()
    with page.expect_request("**/cluster") as request:
        visitor.press("button", "Cluster")
    assert request.value.post_data_json == {
        "method": "corpusclues",
        "unit": "text",
        "shingle": 3,
        "threshold": 0.25,
        "keep_case": True,
    }
    expect(page.locator(".graph .node").first).to_be_visible()
    visitor.audit()

    visitor.type("Words in a text", "scrybe\n")
    expect(page.locator(".clusters > li")).to_have_count(1)
    visitor.press("checkbox", "Choose cluster", "Space")
    visitor.press("link", "scribe")
    (cluster,) = api.list_clusters("v", q="scrybe").clusters
    weary = {one.id for one in api.get_cluster("v", cluster.id).cluster.members}
    assert {"v01", "v02"} <= weary
    expect(page.locator(".members > li")).to_have_count(len(weary))
    expect(page.locator(".graph .node")).to_have_count(len(weary))
    expect(page.locator(".members mark", has_text="scrybe")).to_be_visible()
    visitor.audit()
    visitor.type("Words in a text", "\b\n")
    expect(page.locator(".clusters > li")).not_to_have_count(1)
    _, content = visitor.download("Export 1 chosen")
    assert {row["id"] for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig")))} == weary


def test_check_a_deposit_against_the_examples(visitor, api):
    page = visitor.page
    visitor.open()
    visitor.press("button", "Open the examples")
    visitor.sees("7 families of passages")
    texts = {path.name: path.read_text("utf-8") for path in (EXAMPLES / "reprints").iterdir()}
    own = "Nobody else has written these opening remarks about the weather in our valley."
    greek = texts["greek-almanac-1868.txt"]
    deposit = f"{own}\n\n{texts['closet-of-receipts-1642.txt']}\n{greek}"

    visitor.press("link", "Check")
    visitor.audit()
    visitor.choose(visitor.find("button", "Choose files"), as_upload("thesis.txt", deposit))
    expected = api.check("Examples", deposit)
    visitor.sees(f"{expected.coverage:.0%} of it is in the collection")
    expect(page.locator(".sources .name")).to_have_text([one.title for one in expected.sources])
    expect(page.locator(".sources > li").first).to_contain_text("Contained in this text.")
    marks = page.locator(".text mark")
    expect(marks.filter(has_text="Galles")).to_contain_class("tone-0")
    expect(marks.filter(has_text="θάλασσα")).not_to_contain_class("tone-0")
    expect(marks.filter(has_text="valley")).to_have_count(0)
    visitor.audit()

    visitor.press("button", "Show only this")
    expect(marks.filter(has_text="θάλασσα")).to_have_count(0)
    visitor.press("button", "Side by side")
    expect(page.locator(".panes .name")).to_have_text(["thesis.txt", expected.sources[0].title])
    visitor.audit()
    assert api.get_collection("Examples").documents == len(texts)


def test_build_review_and_download_an_edition(visitor, api):
    page = visitor.page
    witnesses = witnesses_of(editions_of(novel(), 3), rate=0.03)
    visitor.open()
    visitor.press("link", "Make an edition")
    files = [as_upload(f"{one['id']}.txt", one["text"]) for one in witnesses]
    visitor.choose(visitor.find("button", "Choose files"), files)
    visitor.type("Title", "A Trial Piece")
    visitor.audit()
    visitor.press("button", "Make the edition")
    desk = visitor.find("region", "Doubtful readings")
    expect(desk).to_be_focused()
    visitor.audit()

    (edition,) = api.list_editions().editions
    doubts = api.list_doubts(edition.id).doubts

    def shows(place):
        expect(desk).to_contain_text(f"{place + 1} of ")
        expect(desk).to_have_attribute("aria-busy", "false")
        expect(desk.locator("mark")).to_have_text(doubts[place].text)

    page.keyboard.press("Enter")
    shows(1)
    second = desk.locator(".lemma").nth(1).inner_text()
    page.keyboard.press("2")
    shows(2)
    page.keyboard.press("ArrowRight")
    shows(3)
    page.keyboard.press("Enter")
    shows(4)
    page.keyboard.press("u")
    shows(3)
    page.keyboard.press("e")
    expect(page.get_by_label("The right wording")).to_be_focused()
    page.keyboard.type("quincunx<b>\n")
    shows(4)
    expect(desk).to_be_focused()
    assert [(one.word, one.text) for one in api.list_corrections(edition.id).corrections] == [
        (doubts[0].word, doubts[0].text),
        (doubts[1].word, second),
        (doubts[3].word, "quincunx<b>"),
    ]

    name, content = visitor.download("Download")
    with zipfile.ZipFile(io.BytesIO(content)) as epub:
        book = "".join(epub.read(one).decode() for one in epub.namelist())
    assert name.endswith(".epub")
    assert "quincunx&lt;b&gt;" in book
    assert "A Trial Piece" in book
    for part in ("Text", "Witnesses", "Decisions", "Figures", "Left out", "Title page"):
        visitor.press("link", part)
        expect(visitor.find("link", part)).to_have_attribute("aria-current", "page")
        visitor.audit()

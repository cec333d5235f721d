"""Marks lie on the right letters, in any script, and what users wrote stays text."""

from playwright.sync_api import expect

from tests.invented import prose
from tests.web.visitor import EXAMPLES

MARKUP = '<img src=x onerror="alert(1)"></div>&amp;'
# Each of these is one code point to the API, and two units to JavaScript.
BEYOND_BMP = "𐌰𐌱𐌲 𠀀𠀁 🕮 " * 9
# A pane settles for some frames after it has moved, and between two lines there is no mark.
_SCROLL_TO_A_MARK = """async pane => {
    const settle = async () => {
        for (let frame = 0; frame < 20; frame++) await new Promise(requestAnimationFrame);
    };
    await settle();
    pane.scrollBy(0, 3000);
    await settle();
    const { x, y, width, height } = pane.getBoundingClientRect();
    const isMarked = (down) => document.elementFromPoint(x + width / 3, down).matches("mark");
    let down = y + height / 2;
    while (!(isMarked(down - 4) && isMarked(down) && isMarked(down + 4))) down++;
    return [x + width / 3, down];
}"""
# The words at the height of the pointer, in the middle of a pane.
_LINE_AT = """(pane, y) => {
    const { x, width } = pane.getBoundingClientRect();
    const { offsetNode, offset } = document.caretPositionFromPoint(x + width / 2, y);
    return offsetNode.data.slice(Math.max(0, offset - 150), offset + 150);
}"""


def test_marks_are_right_beyond_the_bmp_and_markup_stays_text(visitor, api):
    page, name = visitor.page, "<b>&amp; 100% #1?"
    shared = f"{prose(1, 3)} 𐌰𐌱𐌲 {MARKUP} {prose(2, 3)}"
    texts = {
        f"../{MARKUP}": f"{BEYOND_BMP}{prose(3, 3)} {shared} {prose(4, 3)}",
        "..": f"{prose(5, 3)} {BEYOND_BMP[::-1] * 2}{prose(6, 2)} {shared}",
    }
    api.add(name, [{"id": id, "text": text, "series": id} for id, text in texts.items()])
    api.wait(api.find_in_collection(name))
    (match,) = [one for one in api.list_matches(name).matches if one.a.end - one.a.start > 300]
    first, second = (texts[one.document][one.start : one.end] for one in (match.a, match.b))
    assert MARKUP in first

    def marks(selector):
        visitor.settle()
        expect(page.locator(selector).first).to_be_visible()
        assert page.locator("#app :is(img, b)").count() == 0
        return page.locator(selector).all_text_contents()

    line = " ".join(prose(2, 3).split()[2:8]).strip(".,")
    visitor.open("read", collection=name, q=line)
    assert marks(".hits mark") == [line, line]
    expect(page.locator("h1")).to_have_text(name)
    visitor.press("link", MARKUP)
    assert marks(".text mark") == [line]
    expect(page).to_have_title(f"../{MARKUP} · Pecia")

    visitor.open("compare", collection=name, a=match.a.document, b=match.b.document)
    assert marks(".text mark.selected") == [first, second]
    visitor.press("button", "Word by word")
    words = marks(".interlinear bdi:first-child")
    assert words[words.index("𐌰𐌱𐌲") :][-3:-1] == first.replace(",", "").split()[-3:-1]

    visitor.open("family", collection=name, id=match.family)
    assert MARKUP in "".join(marks(".synopsis td:first-child"))
    visitor.open("series", collection=name)
    assert set(marks("tbody bdi")) == set(texts)
    visitor.open("check", collection=name, document="..")
    assert MARKUP in "".join(marks(".text mark"))


def test_each_script_has_its_direction(visitor, api):
    api.add("scripts", EXAMPLES / "reprints")
    pairs = [
        ("hebrew-primer-1896.txt", "hebrew-weekly-1925.txt", "rtl"),
        ("arabic-miscellany-1880.txt", "arabic-gazette-1911.txt", "rtl"),
        ("greek-almanac-1868.txt", "greek-reader-1984.txt", "ltr"),
        ("chinese-notes-1887.txt", "chinese-digest-1962.txt", "ltr"),
    ]
    for a, b, direction in pairs:
        visitor.open("compare", collection="scripts", a=a, b=b, words=1)
        for part in (".interlinear", ".text", ".minimap"):
            expect(visitor.page.locator(part).first).to_have_css("direction", direction)


def test_the_longest_passage_comes_first_and_a_click_finds_its_partner(visitor, api):
    page = visitor.page
    short, middling, long = prose(1, 4), prose(2, 30), prose(3, 300)
    a = [prose(4, 100), short, prose(5, 100), long, prose(6, 100), middling, prose(7, 50)]
    b = [middling, prose(8, 200), short, prose(9, 300), long]
    api.add("long", [{"id": "a", "text": "\n\n".join(a)}, {"id": "b", "text": "\n\n".join(b)}])
    visitor.open("compare", collection="long", a="a", b="b")
    left, right = page.locator(".text").first, page.locator(".text").last

    def shows(position, passage):
        visitor.sees(position)
        for pane in (left, right):
            expect(pane.locator("mark.selected").first).to_contain_text(passage[10:40])
            expect(pane.locator("mark.selected").first).to_be_in_viewport()

    shows("Passage 2 of 3", long)
    across, height = left.evaluate(_SCROLL_TO_A_MARK)
    page.mouse.click(across, height)
    clicked = left.evaluate(_LINE_AT, height)[130:170]
    page.wait_for_function(
        f"([pane, y, words]) => ({_LINE_AT})(pane, y).includes(words)",
        arg=[right.element_handle(), height, clicked],
    )

    minimap = page.locator(".minimap").last
    minimap.click(position={"x": 3, "y": 5})
    shows("Passage 3 of 3", middling)
    visitor.press("button", "Next passage")
    shows("Passage 1 of 3", short)
    visitor.press("slider", "Shortest", "ArrowRight")
    shows("Passage 1 of 2", long)
    visitor.press("button", "Previous passage")
    page.reload()
    shows("Passage 2 of 2", middling)


def test_words_are_linked_under_the_collections_equivalences(visitor, api):
    api.create_collection("runes", equivalences={"ᚠ": "f", "ᚱ": "r", "ᛟ": "o"})
    texts = {word: f"{prose(1, 2)} {word} {prose(2, 2)}" for word in ("ᚠᛟᚱ", "for")}
    api.add("runes", [{"id": id, "text": text} for id, text in texts.items()])
    visitor.open("compare", collection="runes", a="ᚠᛟᚱ", b="for", words=1)
    link = visitor.page.locator(".interlinear li", has_text="ᚠᛟᚱ")
    expect(link.locator("> *")).to_have_text(["ᚠᛟᚱ", "for", "spelling"])


def test_what_a_match_does_not_share_is_not_marked(visitor, api):
    first, second, head = prose(1, 5), prose(2, 5), "14 THE EVENING POST, THURSDAY, MARCH 9."
    texts = {"a": f"{first} {second}", "b": f"{first} {head} {second}"}
    api.add("heads", [{"id": id, "text": text} for id, text in texts.items()])
    api.wait(api.find_in_collection("heads"))
    (match,) = api.list_matches("heads").matches
    parts = [first[:-1], second]
    visitor.open("compare", collection="heads", a="b", b="a")
    expect(visitor.page.locator(".text").first.locator("mark")).to_have_text(parts)
    visitor.open("check", collection="heads", document="b")
    expect(visitor.page.locator(".text mark")).to_have_text(parts)
    visitor.open("family", collection="heads", id=match.family)
    expect(visitor.page.locator(".synopsis .unshared")).to_have_text([head[:-1]])

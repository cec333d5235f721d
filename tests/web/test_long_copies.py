"""Two long copies keep step, and show how they differ wherever they are read."""

import pytest
from playwright.sync_api import expect

from tests.invented import prose

# Where a word is, in pixels down its pane.
_HEIGHT_OF = """(pane, word) => {
    const nodes = document.createTreeWalker(pane, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode() && !nodes.currentNode.data.includes(word));
    const range = new Range();
    range.setStart(nodes.currentNode, nodes.currentNode.data.indexOf(word));
    return range.getBoundingClientRect().top - pane.getBoundingClientRect().top;
}"""


@pytest.fixture
def panes(visitor, api):
    """The second copy has a preface, and adds to its early paragraphs, so the two drift apart."""
    a = [prose(seed, 6) for seed in range(60)]
    b = [f"{one} {prose(100 + seed, 1)}" if seed < 20 else one for seed, one in enumerate(a)]
    for place, first, second in ((25, "lighthouse", "windmill"), (50, "harbour", "harbor")):
        a[place] += f" They saw the {first} at the end of their road."
        b[place] += f" They saw the {second} at the end of their road."
    texts = {"a": a, "b": [prose(99, 40), *b]}
    api.add("long", [{"id": id, "text": "\n\n".join(text)} for id, text in texts.items()])
    visitor.open("compare", collection="long", a="a", b="b")
    visitor.sees("Word by word")
    visitor.settle()
    return visitor.page.locator(".text").all()


def read_on_to(visitor, pane, word):
    pane.hover()
    while abs(way := pane.evaluate(_HEIGHT_OF, word) - 150) > 20:
        before = pane.evaluate("pane => pane.scrollTop")
        visitor.page.mouse.wheel(0, way)
        expect(pane).not_to_have_js_property("scrollTop", before)
        visitor.settle()


def test_either_copy_leads_the_other_and_their_differences_are_marked(visitor, panes):
    left, right = panes
    for pane, word, tone, words in (
        (left, "lighthouse", "differs", ("lighthouse", "windmill")),
        (right, "harbor", "varies", ("harbour", "harbor")),
    ):
        read_on_to(visitor, pane, word)
        for one, own in zip(panes, words, strict=True):
            expect(one.locator(f"mark.{tone}", has_text=own)).to_be_in_viewport()
        expect(left.locator("mark:is(.differs, .varies)")).to_have_text([words[0]])
        heights = [one.evaluate(_HEIGHT_OF, own) for one, own in zip(panes, words, strict=True)]
        assert heights[0] == pytest.approx(heights[1], abs=60)
    visitor.audit()

    visitor.press("button", "Scroll together")
    resting = right.evaluate(_HEIGHT_OF, "harbor")
    read_on_to(visitor, left, "lighthouse")
    assert right.evaluate(_HEIGHT_OF, "harbor") == pytest.approx(resting, abs=60)


def test_word_by_word_opens_where_the_reader_is(visitor, panes):
    read_on_to(visitor, panes[1], "harbor")
    visitor.press("button", "Word by word")
    link = visitor.page.locator(".interlinear li", has_text="harbor")
    expect(link).to_be_in_viewport()
    visitor.page.reload()
    expect(link).to_be_in_viewport()

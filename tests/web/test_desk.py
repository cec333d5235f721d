"""Each decision at the desk lands on the word that is in sight, and witnesses are all counted."""

import pytest
from playwright.sync_api import expect

from tests.invented import prose
from tests.printing import editions_of, novel, witnesses_of
from tests.services.consensus.test_stored_editions import made
from tests.web.test_whole_jobs import as_upload

COPIES = witnesses_of(editions_of(novel(), 3), rate=0.03)


class Desk:
    def __init__(self, visitor, api):
        self.api, self.edition = api, made(api, documents=COPIES)
        self.doubts = api.list_doubts(self.edition).doubts
        visitor.open("edition", id=self.edition)
        self.region = visitor.find("region", "Doubtful readings")
        self.keyboard = visitor.page.keyboard
        self.shows(1)

    def shows(self, doubt):
        self.says(f"{doubt} of ")
        expect(self.region.locator("mark")).to_have_text(self.doubts[doubt - 1].text)

    def says(self, text):
        expect(self.region.locator("[aria-live] .note")).to_contain_text(text)
        expect(self.region).to_have_attribute("aria-busy", "false")

    def press(self, key, *, reaching):
        self.keyboard.press(key)
        self.shows(reaching)

    def click(self, name):
        self.region.get_by_role("button", name=name).click()

    def decided(self):
        return {one.word: one.text for one in self.api.list_corrections(self.edition).corrections}


@pytest.fixture
def desk(visitor, api):
    return Desk(visitor, api)


def test_enter_keeps_the_word_whatever_was_clicked_before(desk):
    desk.region.locator(".readings button").nth(1).click()
    desk.shows(2)
    desk.press("Enter", reaching=3)
    desk.click("Next")
    desk.shows(4)
    desk.press("Enter", reaching=5)
    first, second, _, fourth = desk.doubts[:4]
    decided = desk.decided()
    assert decided.keys() == {first.word, second.word, fourth.word}
    assert (decided[second.word], decided[fourth.word]) == (second.text, fourth.text)


def test_undo_takes_back_the_last_decision_and_not_the_one_in_sight(desk):
    desk.press("ArrowRight", reaching=2)
    desk.press("Enter", reaching=3)
    desk.press("ArrowLeft", reaching=2)
    desk.press("ArrowLeft", reaching=1)
    desk.press("Enter", reaching=2)
    desk.press("u", reaching=1)
    assert desk.decided().keys() == {desk.doubts[1].word}


def test_what_is_typed_for_one_word_never_reaches_another(desk):
    desk.keyboard.press("e")
    expect(desk.region.get_by_role("textbox")).to_be_focused()
    desk.keyboard.type("quincunx")
    desk.click("Next")
    desk.shows(2)
    expect(desk.region.get_by_role("button", name="Correct")).to_have_count(0)
    desk.keyboard.press("e")
    expect(desk.region.get_by_role("textbox")).to_have_value(desk.doubts[1].text)
    assert not desk.decided()


def test_a_look_at_the_neighbours_keeps_the_place_among_the_doubts(desk):
    for doubt in range(2, 7):
        desk.press("ArrowRight", reaching=doubt)
    desk.keyboard.press("a")
    desk.says(f"Word {desk.doubts[5].word + 1:,}")
    desk.press("ArrowRight", reaching=7)
    desk.keyboard.press("b")
    desk.says(f"Word {desk.doubts[6].word - 1:,}")
    desk.press("ArrowLeft", reaching=7)


def test_after_the_last_doubt_come_those_that_were_passed_over(desk, visitor):
    for doubt in list(desk.api.each_doubt(desk.edition))[2:]:
        desk.api.correct_edition(desk.edition, doubt.word)
    visitor.page.reload()
    desk.says("1 of 2")
    desk.press("ArrowRight", reaching=2)
    desk.keyboard.press("Enter")
    visitor.sees("1 doubtful")
    desk.keyboard.press("ArrowRight")
    desk.says("1 of 1")
    desk.shows(1)


@pytest.mark.parametrize("at_once", [False, True])
def test_copies_with_one_file_name_are_all_witnesses(visitor, api, tmp_path, at_once):
    paths = [tmp_path / "scans" / folder / "ocr.txt" for folder in ("s1", "s2", "s3")]
    visitor.open("editions")
    for count, (path, copy) in enumerate(zip(paths, COPIES, strict=True), 1):
        path.parent.mkdir(parents=True)
        path.write_text(copy["text"], encoding="utf-8")
        if not at_once:
            visitor.choose(visitor.find("button", "Choose files"), [path])
            visitor.sees(f"{count} witness")
    if at_once:
        visitor.choose(visitor.find("button", "Choose a folder"), tmp_path / "scans")
    expect(visitor.page.get_by_role("button", name="Remove")).to_have_count(3)
    visitor.press("button", "Make the edition")
    expect(visitor.find("region", "Doubtful readings")).to_be_visible()
    (edition,) = api.list_editions().editions
    assert len(api.get_edition(edition.id).summary.witnesses) == 3


def test_missing_copies_are_said_at_once(visitor, api):
    api.add("shelf", [{"id": "a", "text": prose(1)}, {"id": "b", "text": prose(2)}])
    visitor.open("document", collection="shelf", id="a")
    visitor.press("button", "Make an edition from its copies")
    visitor.sees("No other copy was found")

    visitor.open("editions")
    files = [as_upload(f"{one['id']}.txt", one["text"]) for one in COPIES[:2]]
    files += [as_upload("stray.txt", "Zwölf Boxkämpfer jagen Viktor quer über den Deich. " * 40)]
    visitor.choose(visitor.find("button", "Choose files"), files)
    visitor.sees("3 witnesses")
    visitor.press("button", "Make the edition")
    visitor.sees("“stray.txt” was left out, as it is another work")
    visitor.audit()

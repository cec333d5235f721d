import re

import pytest

from pecia import BadInputError, ConflictError, Document, NotFoundError
from tests.invented import prose
from tests.printing import editions_of, witnesses_of
from tests.services.consensus.test_stored_editions import TEXT, WITNESSES, made, text_of

SHORT = "One two three four.\n\nFive six seven eight.\n\nNine ten eleven twelve."
NOTE = "The ferry was given up in the year of the flood."


def page_of(client, edition):
    html = client.download_edition(edition, format="html").content.decode()
    return re.sub(r' (id|role|href|scope|xml:lang)="[^"]*"', "", html.partition("<main>")[2])


def word_of(client, edition, *phrase):
    words = [word.strip() for block in client.each_block(edition) for word in block.words]
    return next(at for at in range(len(words)) if tuple(words[at : at + len(phrase)]) == phrase)


def annotated(count=3):
    """The first copy has a note."""
    editions = editions_of(TEXT, count)
    editions[0][1] = editions[0][1].replace(". ", ".* ", 1) + f"\n* {NOTE}\n"
    return witnesses_of(editions, rate=0)


@pytest.mark.parametrize(
    ("mends", "markup"),
    [
        ([("block", 5, {"kind": "heading"})], "<h2>Five six seven eight.</h2>"),
        (
            [("block", 1, {"kind": "heading", "words": 2})],
            "<p>One</p>\n<h2>two three</h2>\n<p>four.</p>",
        ),
        (
            [
                ("block", 0, {"kind": "heading"}),
                ("block", 4, {"kind": "heading"}),
                ("block", 5, {"level": 2}),
            ],
            "<h2>One two three four.</h2>\n<h3>Five",
        ),
        ([("split", 2, {})], "<p>One two</p>\n<p>three four.</p>"),
        ([("join", 4, {})], "<p>One two three four. Five six seven eight.</p>"),
        ([("split", 2, {}), ("join", 2, {})], "<p>One two three four.</p>"),
        (
            [("block", 0, {"kind": "verse"}), ("line", 2, {})],
            '<p class="verse">One two<br/>\nthree four.</p>',
        ),
        (
            [("block", 0, {"kind": "verse"}), ("line", 2, {}), ("block", 0, {"kind": "paragraph"})],
            "<p>One two three four.</p>",
        ),
        (
            [
                ("block", 0, {"kind": "header-cell"}),
                ("split", 3, {}),
                ("split", 1, {}),
                ("block", 4, {"kind": "cell", "level": 1}),
                ("split", 6, {"level": 3}),
                ("insert", 5, {"kind": "cell", "text": "42"}),
            ],
            "<tr><th>One</th><th>two three</th><th>four.</th></tr>\n"
            "<tr><td>Five six</td><td>42</td><td>seven eight.</td></tr>",
        ),
        ([("insert", 3, {"text": "And <a> half."})], "four. And &lt;a&gt; half.</p>\n<p>Five"),
        ([("insert", -1, {"text": "Zero"})], "<p>Zero One two"),
        ([("insert", -1, {"text": "Preface", "kind": "heading"})], "<h2>Preface</h2>\n<p>One"),
        (
            [("insert", 1, {"text": "Part\ntwo", "kind": "heading"})],
            "<p>One two</p>\n<h2>Part two</h2>\n<p>three four.</p>",
        ),
        ([("note", 1, {"text": "Or deux."})], "two<a><sup>1</sup></a> three"),
        ([("page", 5, {"text": "xii"})], 'Five <span aria-label="xii"></span>six'),
        ([("language", 1, {"words": 2, "language": "la"})], '<span lang="la">two three</span>'),
        ([("italic", 0, {"words": 3}), ("roman", 1, {})], "<i>One</i> two <i>three</i> four."),
    ],
)
def test_each_mend_shows_in_the_book_and_can_be_undone(local, mends, markup):
    edition = made(local, texts=[SHORT])
    before = page_of(local, edition)
    for action, word, fields in mends:
        local.mend_edition(edition, action, word=word, **fields)
    assert markup in page_of(local, edition)
    for kind in ("epub", "tei", "json", "txt"):
        assert local.download_edition(edition, format=kind).content
    assert word_of(local, edition, "twelve.") == 11
    assert [local.undo_edition(edition).mend.action for _ in mends] == [x[0] for x in mends[::-1]]
    assert page_of(local, edition) == before


def test_mends_survive_a_rebuild(database, client):
    copies = annotated(4)
    edition = made(client, documents=copies[:1])
    block = [one for one in client.each_block(edition) if one.kind == "paragraph"][4]
    [note], page = client.each_note(edition), list(client.each_page_break(edition))[2]
    head = next(one for one in client.each_omission(edition) if one.kind == "header")
    client.mend_edition(edition, "block", word=block.word, words=3, kind="heading", level=2)
    client.mend_edition(edition, "note", omission=note.id, word=block.word + 5)
    client.mend_edition(edition, "page", word=page.word, text="xiv")
    client.mend_edition(edition, "restore", omission=head.id, kind="quotation", build=1)
    client.correct_edition(edition, block.word + 1, text="Quixote")
    assert head.id not in {one.id for one in client.each_omission(edition)}
    [added] = [one for block in client.each_block(edition) for one in block.added]
    assert (added.text, added.word) == (head.text, head.word)
    before = page_of(client, edition)
    assert f"{block.words[5].strip()}<a><sup>1</sup></a>" in before
    assert before.count(NOTE) == before.count('"xiv"') == before.count("<blockquote>") == 1
    assert f'"{page.label}"' not in before

    client.wait(client.rebuild_edition(edition, documents=copies[1:]))
    assert page_of(client, edition) == before
    stored = client.get_edition(edition)
    assert (stored.mends, stored.unplaced) == (4, 0)
    assert "Quixote" in stored.summary.chapters[1].title
    with pytest.raises(ConflictError, match="rebuilt"):
        client.mend_edition(edition, "confirm", word=0, build=1)
    client.delete_mend(edition, next(client.each_mend(edition)).id)
    assert "<h3>" not in page_of(client, edition)
    with pytest.raises(ConflictError, match="4 decisions"):
        client.delete_edition(edition)


def test_a_mend_whose_passage_goes_is_unplaced_and_returns_with_it(local):
    whole = Document(id="whole", text=TEXT)
    part = Document(id="part", text=TEXT[len(TEXT) // 2 :].partition("\n\n")[2])
    edition = made(local, documents=[whole])
    local.mend_edition(edition, "block", word=20, words=4, kind="heading")
    local.mend_edition(edition, "note", word=60, text=NOTE)
    before = page_of(local, edition)
    local.wait(local.rebuild_edition(edition, documents=[part], remove=["whole"]))
    assert [one.word for one in local.each_mend(edition)] == [None, None]
    assert local.get_edition(edition).unplaced == 2
    assert NOTE not in page_of(local, edition)
    local.wait(local.rebuild_edition(edition, documents=[whole], remove=["part"]))
    assert page_of(local, edition) == before


def test_text_that_was_typed_in_is_not_doubled_when_a_witness_brings_it(local):
    words = TEXT.split(" ")
    lost = " ".join(words[40:48])
    edition = made(local, documents=[Document(id="torn", text=TEXT.replace(f"{lost} ", ""))])
    local.mend_edition(
        edition, "insert", word=word_of(local, edition, *words[37:40]) + 2, text=lost
    )
    assert text_of(local, edition).split() == TEXT.split()
    local.wait(local.rebuild_edition(edition, documents=WITNESSES))
    assert text_of(local, edition).split() == TEXT.split()


def test_a_note_is_reworded_taken_out_or_made_running_text(local):
    edition = made(local, documents=annotated()[:1])
    [note] = local.each_note(edition)
    local.mend_edition(edition, "note", omission=note.id, text="Shorter.")
    assert [(one.word, one.text) for one in local.each_note(edition)] == [(note.word, "Shorter.")]
    local.mend_edition(edition, "note", omission=note.id, text="")
    assert list(local.each_note(edition)) == []
    local.undo_edition(edition)
    local.undo_edition(edition)
    local.mend_edition(edition, "restore", omission=note.id, kind="paragraph")
    assert NOTE in text_of(local, edition)
    assert list(local.each_note(edition)) == []
    with pytest.raises(ConflictError, match="restored already"):
        local.mend_edition(edition, "restore", omission=note.id)


def test_a_mend_at_a_doubt_settles_it(local):
    numbers = ["I", "II", "III", "V", "VI"]
    edition = made(local, texts=["".join(f"CHAPTER {n}\n\n{prose(n, 3)}\n\n" for n in numbers)])
    [doubt] = local.each_structure_doubt(edition)
    local.mend_edition(edition, "confirm", word=doubt.word)
    assert local.list_structure_doubts(edition).total == 0
    assert local.get_edition(edition).summary.structure_doubts == 0


def test_a_page_is_moved_or_loses_its_number(local):
    edition = made(local, documents=WITNESSES[:2])
    _, second, third, *rest = local.each_page_break(edition)
    local.mend_edition(edition, "page", word=second.word + 4, text=second.label)
    local.mend_edition(edition, "page", word=third.word, text="")
    numbered = [(one.word, one.label) for one in local.each_page_break(edition) if one.label]
    assert numbered[1:3] == [(second.word + 4, second.label), (rest[0].word, rest[0].label)]
    local.update_edition(edition, pages_from="b")
    assert local.get_edition(edition).unplaced == 2


@pytest.mark.parametrize(
    ("action", "fields", "error", "message"),
    [
        ("block", {"word": 1}, BadInputError, "needs a kind or a level"),
        ("block", {"word": 1, "level": 2}, BadInputError, "only a heading"),
        ("block", {"word": 11, "words": 2, "kind": "verse"}, BadInputError, "0 to 11"),
        ("split", {"word": 4}, BadInputError, "already"),
        ("split", {"word": 2, "text": "x"}, BadInputError, "takes no text"),
        ("join", {"word": 2}, BadInputError, "first word"),
        ("join", {"word": 0}, BadInputError, "first word"),
        ("insert", {"word": 2, "text": " "}, BadInputError, "empty"),
        ("note", {"word": 2}, BadInputError, "needs text"),
        ("page", {"word": 2, "text": ""}, BadInputError, "no numbered page"),
        ("restore", {"omission": "x"}, NotFoundError, "no omission"),
    ],
)
def test_a_mend_that_means_nothing_is_refused(local, action, fields, error, message):
    edition = made(local, texts=[SHORT])
    with pytest.raises(error, match=message):
        local.mend_edition(edition, action, **fields)
    assert local.get_edition(edition).mends == 0

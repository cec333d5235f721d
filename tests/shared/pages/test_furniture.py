"""One rule for a page's parts, whatever the format and whoever reads it."""

import pytest

import pecia
from pecia.shared.contracts.operation import File
from pecia.shared.pages.places import Locator
from tests import samples
from tests.invented import prose

FORMATS = {"book.txt": samples.text} | {
    name: samples.BOOKS[name]
    for name in ("alto.xml", "book.hocr", "page.xml", "book_djvu.txt", "book.pdf")
}
every_format = pytest.mark.parametrize("name", FORMATS)


def body(count=5):
    words = iter(" ".join(map(prose, range(20))).lower().replace(".", "").split())
    return [[" ".join(next(words) for _ in range(8)) for _ in range(6)] for _ in range(count)]


def numbered(pages, labels):
    return [[*page, str(label)] for page, label in zip(pages, labels, strict=True)]


def both_ways(name, pages):
    """The document and its pages' labels, and the edition."""
    file = File(name=name, content=FORMATS[name](pages))
    [document] = pecia.read(file)
    places = Locator(document.text, document.layout).places(0, len(document.text))
    made = pecia.consensus(files=[file], omissions=True, export="html")
    return document, [place.label for place in places], made


def words_of(pages):
    return " ".join(line for page in pages for line in page).split()


def left_out(made):
    return [one.text for one in made.omissions]


@every_format
@pytest.mark.parametrize("labels", ["vii viii ix x xi", "IX X XI XII XIII", "xi xii 1 2 3"])
def test_roman_numbers_label_their_pages_and_leave_the_text(name, labels):
    _, found, made = both_ways(name, numbered(body(), labels.split()))
    assert found == left_out(made) == labels.split()
    assert made.text.split() == words_of(body())
    assert f'aria-label="{labels.split()[1]}"' in made.export.content.decode()


@every_format
@pytest.mark.parametrize("labels", ["7 8 9 10 11", "7 8 . 10 11"])
def test_a_year_at_the_end_of_a_page_stays(name, labels):
    pages = body()
    pages[2].append("1791.")
    printed = [[line for line in page if line != "."] for page in numbered(pages, labels.split())]
    _, found, made = both_ways(name, printed)
    assert found == ["7", "8", "9", "10", "11"]
    assert made.text.split() == words_of(pages)


@every_format
def test_the_double_hyphen_of_fraktur_breaks_a_word(name):
    pages = body()
    pages[0][2] += " wheel="
    pages[0][3] = "wright " + pages[0][3]
    document, _, made = both_ways(name, pages)
    assert "wheelwright" in made.text.split()
    # Plain text is kept as it was given, and folding joins the word.
    assert ("wheel=\nwright" if name == "book.txt" else "wheelwright") in document.text


def test_an_equals_sign_before_a_figure_stays():
    assert "x= 12" in pecia.consensus(["and so we find at last that x=\n12 in each of them"]).text


@every_format
def test_running_heads_go_but_not_the_speakers_of_a_play(name):
    speakers = ["TOBIAS.", "HANNAH."] * 9
    pages = [
        [part for at, line in enumerate(page[:3]) for part in (speakers[number + at], line)]
        for number, page in enumerate(body(6))
    ]
    for head in ([], ["THE FERRY"]):
        made = both_ways(name, numbered([head + page for page in pages], range(1, 7)))[2]
        assert made.text.split() == words_of(pages)
        assert made.summary.title != "Tobias"


def test_heads_go_from_poems_whose_pages_are_not_marked():
    poems = [[f"— {n} —", *map(str.capitalize, page[:4])] for n, page in enumerate(body(9), 1)]
    text = "".join(
        f"{number}\n\nSONGS OF THE FERRY\n\n{poem[0]}\n\n" + "\n".join(poem[1:]) + "\n\n"
        for number, poem in enumerate(poems, 10)
    )
    made = pecia.consensus([text], omissions=True)
    assert left_out(made) == [one for n in range(10, 19) for one in (str(n), "SONGS OF THE FERRY")]


def test_a_speaker_at_the_top_of_a_page_begins_a_paragraph():
    speeches = [f"{line.capitalize()}." for line in body()[0]]
    blocks = [one for pair in zip(["ANN.", "TOM."] * 3, speeches, strict=True) for one in pair]
    text = "\n\n".join(blocks[:6]) + "\n\f" + "\n\n".join(blocks[6:])
    made = pecia.consensus([text], blocks=True)
    assert ["".join(block.words).strip() for block in made.blocks] == blocks

import gzip
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pecia
from pecia import BadInputError
from pecia.shared.contracts.layout import Box
from pecia.shared.contracts.operation import File
from pecia.shared.pages.lines import lines_of
from pecia.shared.pages.places import Locator
from tests import samples

BOOK = [
    ["A well-known ship sailed over the hori-", "zon with a well-", "known crew and a pas-", "17"],
    ["senger who never came home again.", "18"],
]
PRINTED = ["alto.xml", "book.hocr", "page.xml", "book_djvu.txt", "book.pdf", "abbyy.xml"]
BOXED = ["alto.xml", "book.hocr", "page.xml"]


def lines(document):
    return lines_of(document).texts


def blocks(document):
    layout, texts = document.layout, iter(lines(document))
    return [
        (layout.blocks.roles[block], " ".join(next(texts) for _ in own))
        for block, own in groupby(layout.lines.blocks)
    ]


def italics(document):
    spans = document.layout.italics
    return [document.text[start:end] for start, end in zip(spans.starts, spans.ends, strict=True)]


def places(document, words):
    start = document.text.index(words)
    return Locator(document.text, document.layout).places(start, start + len(words))


@pytest.mark.parametrize("name", samples.BOOKS)
def test_every_format_gives_the_same_words(read, name):
    book = samples.book(3, lines=5)
    [document] = read(f"{name}.gz", gzip.compress(samples.BOOKS[name](book)))
    assert document.text.split() == " ".join(line for page in book for line in page).split()


@pytest.mark.parametrize("name", PRINTED)
def test_a_broken_word_comes_out_once_and_whole_and_a_compound_keeps_its_hyphen(read, name):
    [document] = read(name, samples.BOOKS[name](BOOK))
    assert " ".join(document.text.split()) == (
        "A well-known ship sailed over the horizon with a well-known crew and a passenger "
        "who never came home again. 17 18"
    )
    assert lines(document) == [*BOOK[0], *BOOK[1]]
    assert [page.label for page in document.layout.pages] == ["17", "18"]


@pytest.mark.parametrize("name", BOXED)
def test_a_passage_has_its_pages_and_a_box_on_each_line(read, name):
    [document] = read(name, samples.BOOKS[name](BOOK))
    found = [(one.page, one.label, one.image, one.boxes) for one in places(document, "a passenger")]
    assert found == [
        (1, "17", "scan.tif", (Box(150, 40, 60, 20),)),
        (2, "18", "scan.tif", (Box(0, 0, 60, 20),)),
    ]
    assert set(document.layout.words.confidences) == {90}


@given(
    st.lists(
        st.lists(st.sampled_from(["ab", "a b-", "Ab-", "b-", "1", "2", "A 3", "-"])), min_size=1
    )
)
def test_the_printed_lines_can_always_be_had_back(book):
    [document] = pecia.read(File(name="book.xml", content=samples.alto(book)))
    assert lines(document) == [line for page in book for line in page]
    assert document.layout.fits(len(document.text))


def test_a_blank_line_may_stand_before_the_xml_declaration(read):
    [document] = read("a.xml", b'\n<?xml version="1.0"?>' + samples.alto([["word"]]))
    assert document.text == "word"


def test_plain_text_has_pages_where_it_has_form_feeds(read):
    [document] = read("book.txt", samples.text(BOOK))
    assert [(one.page, one.label, one.boxes) for one in places(document, "home")] == [(2, "18", ())]


def test_a_pdf_box_is_in_points_from_the_top_left(read):
    [place] = places(read("book.pdf", samples.pdf(BOOK))[0], "ship")
    [box] = place.boxes
    assert (place.unit, box.x, box.width) == ("point", 50 + 6 * 13, 6 * 4)
    assert box.y < 842 - 800 < box.y + box.height


@pytest.mark.parametrize("version", [2, 3, 4])
def test_alto_gives_its_own_hyphenation_styles_and_order(read, version):
    layout = """<Page PRINTED_IMG_NR="xii"><PrintSpace>
        <TextBlock ID="b"><TextLine><String CONTENT="Last" STYLEREFS="i"/></TextLine></TextBlock>
        <TextBlock ID="a" IDNEXT="b">
          <TextLine><String CONTENT="Hori" SUBS_TYPE="HypPart1" SUBS_CONTENT="Horizon"/>
            <HYP CONTENT="-"/></TextLine>
          <TextLine><String CONTENT="zon" SUBS_TYPE="HypPart2" SUBS_CONTENT="Horizon"/></TextLine>
        </TextBlock></PrintSpace></Page>"""
    head = '<Styles><TextStyle ID="i" FONTSTYLE="italics"/></Styles>'
    [document] = read("a.xml", samples.alto_file(layout, head, version))
    assert (document.text, italics(document)) == ("Horizon\n\nLast", ["Last"])
    assert document.layout.pages[0].label == "xii"


def test_page_xml_follows_its_reading_order(read):
    def region(name, kind, text):
        reading = f"<TextEquiv><Unicode>{text}</Unicode></TextEquiv>"
        return f'<TextRegion id="{name}" type="{kind}"><TextLine>{reading}</TextLine></TextRegion>'

    order = "".join(
        f'<RegionRefIndexed index="{index}" regionRef="{name}"/>'
        for index, name in ((10, "a"), (2, "b"), (1, "c"))
    )
    regions = region("a", "paragraph", "nce more") + region("b", "drop-capital", "O")
    page = f"<ReadingOrder><OrderedGroup>{order}</OrderedGroup></ReadingOrder>{regions}"
    [document] = read(
        "a.xml", samples.page_file(f"<Page>{page}{region('c', 'heading', 'Two')}</Page>")
    )
    assert document.text == "Two\n\nOnce more"
    assert document.layout.blocks.roles == ["heading", "paragraph"]


def test_tei_gives_the_reading_on_the_page_with_notes_after_their_paragraph(read):
    header = '<titleStmt><title>Voyage</title></titleStmt><creation><date when="1851"/></creation>'
    text = """<front><p>Preface</p></front><body><div><head>One</head><pb n="5"/>
        <p>A <choice><sic>shyp</sic><corr>ship</corr></choice><note>A brig.</note> met the
        <hi rend="italic">Hal<lb break="no"/>cyon</hi><del> twice</del>.</p></div></body>"""
    [document] = read("a.xml", content := samples.tei_file(text, header))
    assert document.text == "One\n\nA shyp met the Halcyon.\n\nA brig."
    assert document.layout.blocks.roles == ["heading", "paragraph", "footnote"]
    assert (document.title, document.date, "".join(italics(document))) == (
        "Voyage",
        "1851",
        "Halcyon",
    )
    assert places(document, "shyp")[0].label == "5"
    assert read("a.xml", content, front_and_back=True)[0].text.startswith("Preface")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.html",
            "<html><title>Voyage</title><script>x()</script><nav>Home</nav>"
            "<h2>One</h2><p>The <i>Halcyon</i>\n  sailed &amp; sank.",
        ),
        ("a.md", "---\ntitle: Voyage\n---\n## One\n\nThe *Halcyon*\n[sailed](x) & sank.\n"),
    ],
)
def test_markup_gives_headings_and_italics_and_no_tags(read, name, content):
    [document] = read(name, content)
    assert blocks(document) == [("heading", "One"), ("paragraph", "The Halcyon sailed & sank.")]
    assert (document.title, italics(document)) == ("Voyage", ["Halcyon"])
    assert document.layout.blocks.levels == [2, 0]


def test_docx_accepts_tracked_changes_and_keeps_notes(read):
    body = """<p><pPr><pStyle w:val="T1"/></pPr><r><t>One</t></r></p>
        <p><r><rPr><i/></rPr><t>Halcyon</t></r><del><r><delText> swam</delText></r></del>
        <ins><r><t> sank.</t></r></ins><r><footnoteReference w:id="2"/></r></p>"""
    styles = '<style w:styleId="T1"><name w:val="heading 1"/></style>'
    notes = '<footnote w:id="2"><p><r><t>In 1851.</t></r></p></footnote>'
    [document] = read("a.docx", samples.docx_file(body, styles=styles, footnotes=notes))
    expected = [("heading", "One"), ("paragraph", "Halcyon sank."), ("footnote", "In 1851.")]
    assert (blocks(document), italics(document)) == (expected, ["Halcyon"])


def test_the_pages_of_a_pdf_that_have_no_text_are_named(read, caplog):
    with caplog.at_level("INFO", "pecia"):
        read("gap.pdf", samples.pdf([["One"], [], ["Three"]]))
    assert "gap.pdf: no text on 1 of 3 pages: 2" in caplog.text


LOCK = {"META-INF/encryption.xml": '<e><CipherReference URI="book/part%200.xhtml"/></e>'}
REFUSED = {
    "scan.pdf": (samples.pdf([[], []]), "has no text layer"),
    "cut.pdf": (samples.pdf(BOOK)[:200], "damaged"),
    "cut.xml": (samples.alto(BOOK)[:-40], "not well-formed XML"),
    "cut.docx": (samples.docx(BOOK)[:-40], "damaged"),
    "empty.docx": (b"", "the file is empty"),
    "locked.epub": (samples.epub(BOOK, LOCK), "DRM"),
    "old.doc": (b"\xd0\xcf\x11\xe0" + bytes(100), "Save it as DOCX"),
    "scan.png": (b"\x89PNG\r\n\x1a\n" + bytes(100), "an image. Give --ocr"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_read_says_why(read, name):
    content, message = REFUSED[name]
    with pytest.raises(BadInputError, match=f"{name}.*{message}"):
        read(name, content)


def test_real_files_give_their_expected_lines(corpora):
    folder = corpora / "consensus" / "formats"
    expectations = sorted(folder.glob("*.expected.txt.gz"))
    assert expectations
    for expected in expectations:
        [path] = set(folder.glob(expected.name.partition(".")[0] + ".*")) - {expected}
        wanted = gzip.decompress(expected.read_bytes()).decode().splitlines()
        assert lines(*pecia.read(path)) == wanted, path.name


def test_the_hocr_alto_and_text_of_one_scan_give_the_same_words(corpora):
    folder = corpora / "consensus" / "chapter"
    texts = pecia.read(folder / "witnesses")
    joined = pecia.read(folder / "witnesses", input_format="djvu")
    assert texts
    for form in ("hocr", "alto"):
        for document, text, whole in zip(pecia.read(folder / form), texts, joined, strict=True):
            assert " ".join(lines(document)).split() == text.text.split()
            assert document.text.split() == whole.text.split()

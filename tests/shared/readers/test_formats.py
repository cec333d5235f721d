"""What is particular to each format: order, spaces, marks and wrappers."""

import zipfile

import pytest

import pecia
from pecia import BadInputError
from tests import samples

FERRY = [
    "The ferry was carried off its",
    "chain on Friday night, and then",
    "drifted three miles with a load",
    "of turnips and one drover.",
]
CLOCK = [
    "The parish clock, having stood",
    "at ten minutes past four, was",
    "set going by a thunderclap, to",
    "the delight of every scholar.",
]


@pytest.fixture
def text(read):
    return lambda name, content, **options: read(name, content, **options)[0].text


def drawn(placed, meanings=None):
    shown = (f"BT /F 8 Tf {x} {800 - 10 * row} Td ({line}) Tj ET" for x, row, line in placed)
    return samples.pdf_file(["\n".join(shown)], meanings)


def column(x, lines):
    return [(x, row, line) for row, line in enumerate(lines, 4)]


@pytest.mark.parametrize("columns", [[FERRY, CLOCK], [FERRY, CLOCK, FERRY]], ids=["two", "three"])
@pytest.mark.parametrize("order", ["rows", "columns", "backwards"])
def test_a_pdfs_columns_are_read_by_their_place(text, columns, order):
    placed = [one for at, lines in enumerate(columns) for one in column(30 + 180 * at, lines)]
    keys = {"rows": lambda one: one[1], "columns": lambda _: 0, "backwards": lambda one: -one[0]}
    head = [(30, 0, "The Herald"), (300, 0, "Friday")]
    found = text("a.pdf", drawn(head + sorted(placed, key=keys[order])))
    assert found.split() == " ".join(["The Herald Friday", *sum(columns, [])]).split()  # noqa: RUF017


def test_a_table_in_a_pdf_keeps_its_rows(text):
    rows = [(f"Sacks of turnips, lot {at}", f"{at}.50") for at in range(5)]
    placed = [
        (x, at, cell) for at, row in enumerate(rows) for x, cell in zip((30, 300), row, strict=True)
    ]
    assert text("a.pdf", drawn(placed)).splitlines() == list(map(" ".join, rows))


@pytest.mark.parametrize(
    ("glyphs", "wanted"),
    [
        (["ر", "ح", "ب", "ل", "ا", " ", "في", " ", "لا"], "لا في البحر"),
        (["ﻡ", "ﻼ", "ﺳ", " ", "ﻻ"], "لا سلام"),
        ([*"1887 ", *"תנשב"], "בשנת 1887"),
        ([*"םי Old Man רפס"], "ספר Old Man ים"),
    ],
)
def test_right_to_left_text_in_a_pdf_is_read_from_the_right(text, glyphs, wanted):
    codes = [one if one == " " else chr(65 + at) for at, one in enumerate(glyphs)]
    meanings = dict(zip(codes, glyphs, strict=True))
    assert text("a.pdf", drawn([(30, 0, "".join(codes))], meanings)) == wanted


def test_an_accent_drawn_over_a_letter_joins_it_and_one_beside_it_does_not(text):
    line = r"[(d\264) 600 (erive, na\250) 600 (Ive, c) 600 (\270a, l\264eau)] TJ"
    content = samples.pdf_file([f"BT /F 10 Tf 50 780 Td {line} ET"], {"I": "ı"})
    assert text("a.pdf", content) == "dérive, naïve, ça, l´eau"


def alto(*lines):
    """`|` parts two Strings with no SP between them. Each lies to the right of the last."""

    def line(text):
        places = iter(range(0, 10_000, 100))
        words = (
            "".join(
                f'<String CONTENT="{part}" HPOS="{next(places)}" WIDTH="100" HEIGHT="30"/>'
                for part in word.split("|")
            )
            for word in text.split()
        )
        return f"<TextLine>{'<SP/>'.join(words)}</TextLine>"

    return samples.alto_file(f"<Page><TextBlock>{''.join(map(line, lines))}</TextBlock></Page>")


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        (["L|’|eau monte|,", "vite|."], "L’eau monte,\nvite."),
        (["no|spaces|marked", "春|の|海|。"], "no spaces marked\n春の海。"),
        (["the tur|-", "nips sank"], "the turnips sank"),
        (["the|tur|-", "nips|sank"], "the turnips sank"),
        (["a dash -", "then more"], "a dash -\nthen more"),
        (["בבוקר Old Man 12 7 יצא|, הדייג"], "הדייג ,יצא Old Man 12 7 בבוקר"),
        (["ןקזה םולש", "םיב ץראה"], "שלום הזקן\nהארץ בים"),
    ],
)
def test_alto_gives_spaces_hyphens_and_direction(text, lines, wanted):
    assert text("a.xml", alto(*lines)) == wanted


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        ('tur<gap extent="1 letter"><desc>•</desc></gap>ips', "turips"),
        ('the<gap unit="word" quantity="2"/>sank', "the sank"),
        ("tur<subst>\n <del>m</del>\n <add>n</add>\n</subst>ips", "turnips"),
        ('tur\n<milestone unit="line" break="no"/>\nnips', "turnips"),
        ('tur<lb type="inWord"/>nips', "turnips"),
        ('tur<g ref="char:EOLhyphen">∣</g>nips', "turnips"),
        ("<w>tur<pb/>\n<supplied>n</supplied><unclear>i</unclear>ps</w>", "turnips"),
    ],
)
def test_editorial_marks_leave_a_word_whole(text, marked, wanted):
    assert text("a.xml", samples.tei_file(f"<p>{marked}</p>")) == wanted


def test_tei_p4_has_the_standard_entities_and_its_own(text):
    subset = '<!ENTITY % iso SYSTEM "iso.ent"> %iso; <!ENTITY ell "less &amp; more">'
    body = "&aelig; &racute; &lgr;&oacgr;&ggr;&ogr;&sfgr; &zhcy; &ell; <![CDATA[&mdash;]]>"
    content = f"""<!DOCTYPE TEI.2 SYSTEM "tei2.dtd" [{subset}]>
        <TEI.2><teiHeader>&House.funder;</teiHeader><text><p>{body}</p></text></TEI.2>"""
    assert text("a.xml", content) == "æ ŕ λόγος ж less & more &mdash;"


def test_jats_gives_its_abstract_and_body_and_describes_them(read):
    content = """<article><front><journal-meta><journal-title>Ferries</journal-title></journal-meta>
        <article-meta><title-group><article-title>Drift</article-title></title-group>
        <pub-date><year>2011</year></pub-date><pub-date><day>2</day><month>8</month><year>2011</year>
        </pub-date><abstract><p>In short.</p></abstract></article-meta></front>
        <body><sec><title>One</title><p>H<sub>2</sub>O <fig><label>Fig. 1</label><caption><p>A boat.
        </p></caption></fig>rose.</p></sec></body><back><ref-list><ref><element-citation>
        <surname>Ash</surname><year>1850</year></element-citation></ref></ref-list></back></article>"""
    [article] = read("a.nxml", content)
    assert article.text.split("\n\n") == ["In short.", "One", "H2O rose.", "Fig. 1", "A boat."]
    assert (article.title, article.date, article.series) == ("Drift", "2011-08-02", None)
    assert read("a.nxml", content, front_and_back=True)[0].text.endswith("Ash 1850")


def test_openiti_loses_its_header_and_tags_and_keeps_its_pages(saved):
    body = (
        "### | باب\n# قال ms001 الصياد PageV01P005 في\n~~البحر @QB@ لا\n# صدر %~% عجز PageV01P006"
    )
    header = "######OpenITI#\n#META# 020.BookTITLE\t:: كتاب\n#META#Header#End#\n"
    saved("books/README.md", "# A form")
    [book] = pecia.read(saved("books/0310Author.Book.JK01-ara1", header + body).parent)
    assert book.text == "باب\n\nقال الصياد في البحر لا\n\nصدر عجز"
    assert (book.title, [page.label for page in book.layout.pages]) == ("كتاب", ["1:5", "1:6"])


def test_odt_gives_headings_italics_and_notes_without_comments(read):
    styles = '<style t:name="i"><text-properties t:font-style="italic"/></style>'
    body = """<tracked-changes><p>gone</p></tracked-changes><h t:outline-level="2">One</h>
        <p>The<s/><span t:style-name="i">Halcyon</span><annotation><p>Why?</p></annotation><note>
        <note-citation>1</note-citation><note-body><p>A brig.</p></note-body></note> sank.</p>"""
    [document] = read("a.odt", samples.odt_file(body, styles))
    assert document.text == "One\n\nThe Halcyon sank.\n\nA brig."
    assert (document.layout.blocks.levels[0], document.layout.italics.starts) == (2, [9])


WRAPPED = [
    "The Project Gutenberg eBook of Ferries",
    "Title: Ferries",
    "*** START OF THIS PROJECT GUTENBERG EBOOK FERRIES AND\nBOATS ***",
    "Produced by a volunteer",
    "The ferry sank.",
    "End of Project Gutenberg's Ferries",
    "*** END OF THIS PROJECT GUTENBERG EBOOK FERRIES ***",
    "The licence.",
]


@pytest.mark.parametrize("name", ["book.txt", "book.html", "book.epub"])
def test_gutenbergs_wrapper_is_no_part_of_the_book(text, name):
    plain = "\n\n".join(WRAPPED).replace("\n", "\r\n")
    content = plain if name == "book.txt" else samples.BOOKS[name]([[one] for one in WRAPPED])
    assert text(name, content).strip() == "The ferry sank."
    assert text("whole.txt", plain, input_format="text") == plain


def test_xml_of_an_unknown_kind_is_read_only_if_it_is_prose(text):
    prose = " ".join(FERRY)
    assert text("a.fb2", f'<?xml version="1.0"?><b><p>{prose}</p><i>{"QUJD" * 99}</i></b>') == prose
    with pytest.raises(BadInputError, match=r"does not read \(<letters>\)"):
        text("a.xml", f"<letters>{''.join(f'<c>{one}</c>' for one in prose)}</letters>")


def test_the_main_part_of_a_docx_is_the_one_that_the_package_names(text, saved):
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    parts = {
        "[Content_Types].xml": f'<Types><Override ContentType="{kind}"/></Types>',
        "_rels/.rels": '<R><R Type="http://x/officeDocument" Target="/word/document2.xml"/></R>',
        "word/document2.xml": "<document><body><p><r><t>Afloat</t></r></p></body></document>",
    }
    assert text("a.docx", samples.zipped(parts)) == "Afloat"
    assert text("b.docx", samples.zipped(parts | {"word/document.xml": "<d/>"})) == "Afloat"


def test_an_epubs_names_are_utf8_even_if_the_zip_file_does_not_say_so(text, saved):
    with zipfile.ZipFile(saved("a.zip", samples.epub([["Afloat"]]))) as book:
        parts = {name.replace("part ", "XX"): book.read(name) for name in book.namelist()}
    parts["book/p.opf"] = parts["book/p.opf"].replace(b"part%20", b"%C3%A9")
    assert text("a.epub", samples.zipped(parts).replace(b"/XX0", "/é0".encode())) == "Afloat"


def test_xhtml_keeps_its_cdata_and_what_follows_an_empty_title(text):
    head = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><script src="a"/></head>'
    assert (
        text("a.html", f"{head}<body><p>If <![CDATA[a <b> & c]]> holds</p>") == "If a <b> & c holds"
    )


@pytest.mark.parametrize(
    ("charset", "encoding", "words"),
    [
        ("iso-8859-2", "iso8859-2", "Łódź"),
        ("macintosh", "mac-roman", "café"),
        ("iso-8859-15", "iso8859-15", "5 €"),
        ("iso-8859-1", "cp1252", "“café”"),
    ],
)
def test_html_is_read_in_the_charset_that_it_declares(text, charset, encoding, words):
    assert text("a.html", f'<meta charset="{charset}"><p>{words}</p>'.encode(encoding)) == words


RUSSIAN = "Смотритель маяка вышел на берег и долго смотрел на тёмное море."


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("euc-jp", "春の海は青く、漁師は夜明け前に舟を出した。"),
        ("koi8-r", RUSSIAN),
        ("cp866", RUSSIAN),
    ],
)
def test_older_encodings_are_known(text, encoding, words):
    assert text("a.txt", words.encode(encoding)) == words


def test_form_feeds_do_not_make_a_table_windows_text(read):
    rows = b"text\n" + b"plain words on a page\f\n" * 60_000 + "café\n".encode()
    assert read("a.csv", rows)[-1].text == "café"


def test_a_file_whose_encoding_cannot_be_told_is_refused_by_name(text):
    with pytest.raises(BadInputError, match=r"b\.txt: its encoding cannot be told"):
        text("b.txt", RUSSIAN.encode() + b" \xff")


def test_a_passim_page_without_regions_leaves_the_others_their_boxes(read):
    region = {"start": 0, "length": 5, "coords": {"x": 1, "y": 2, "w": 3, "h": 4}}
    record = {
        "id": "a",
        "text": "ferry",
        "pages": [{"id": "p1"}, {"id": "p2", "regions": [region]}],
    }
    layout = read("a.jsonl", samples.json_lines([record]))[0].layout
    assert (layout.words.boxes, layout.lines.pages) == ([1, 2, 3, 4], [1])


def test_hocr_has_no_spaces_where_chinese_and_japanese_have_none(text):
    lines = [["春 の 海 ， 1850 年 。 OK 舟", "그는 「책」"]]
    assert text("a.hocr", samples.hocr(lines)) == "春の海，1850年。OK 舟\n그는 「책」"


def test_a_word_is_joined_after_a_vowel_sign_of_any_script(text):
    assert text("a.hocr", samples.hocr([["এক বাংলা-", "দেশ আছে"]])) == "এক বাংলাদেশ আছে"


def test_a_style_has_what_the_styles_that_it_is_based_on_have(read):
    styles = """<style w:styleId="a"><name w:val="heading 2"/><rPr><i/><vanish/></rPr></style>
        <style w:styleId="b"><name w:val="Thesis section"/><basedOn w:val="a"/></style>"""
    body = '<p><pPr><pStyle w:val="b"/></pPr><r><t>Dues</t></r></p>'
    [docx] = read("a.docx", samples.docx_file(body, styles=styles))
    styles = """<style t:name="a"><text-properties t:font-style="italic" t:display="none"/></style>
        <style t:name="b" t:parent-style-name="a"/>"""
    body = '<h t:style-name="b" t:outline-level="2">Dues</h>'
    [odt] = read("a.odt", samples.odt_file(body, styles))
    for layout in (docx.layout, odt.layout):
        assert (layout.blocks.levels, layout.italics.ends, layout.hidden.ends) == ([2], [4], [4])


def test_mathml_gives_a_formula_once(text):
    formula = "<math><mi>x</mi><annotation>\\mathit{x}</annotation></math>"
    assert text("a.html", f"<p>Let {formula} be</p>") == "Let x be"


def test_a_reference_in_tei_is_parted_from_its_quotation_and_not_from_its_bracket(text):
    marked = "<cit><quote>Salt</quote><bibl>Bell</bibl></cit> (<bibl>ibid.</bibl>)"
    assert text("a.xml", samples.tei_file(f"<body><p>{marked}</p></body>")) == "Salt Bell (ibid.)"


def test_a_language_is_known_by_its_name(read):
    marked = samples.abbyy([["Le bac"]]).replace(b"<formatting", b'<formatting lang="OldFrench"')
    assert read("a.xml", marked)[0].language == "fr"


def test_a_hyphen_that_waits_for_a_later_word_joins_nothing(text):
    assert text("a_djvu.txt", "am Ein-\nund Ausgang des Gar-\ntens") == (
        "am Ein-\nund Ausgang des Gartens"
    )


@pytest.mark.parametrize("end", ["\r\n", "\r", " \n"])
def test_markdowns_front_matter_is_known_however_its_lines_end(read, end):
    [document] = read("a.md", "---\ntitle: Voyage\n---\n\nShe sailed.\n".replace("\n", end))
    assert (document.title, document.text) == ("Voyage", "She sailed.")

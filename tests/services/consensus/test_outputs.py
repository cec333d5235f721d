import io
import json
import subprocess
import zipfile

import pytest
from lxml import etree, html

import pecia
from tests.invented import prose
from tests.printing import editions_of, novel, witnesses_of

TEXT = novel()
NOTE = "Salt was taxed until 1825."
HOSTILE = 'a <b> & "c" ]]> <script>alert(1)</script> &amp; \x01\x1b\ufffe'
TEI = {"t": "http://www.tei-c.org/ns/1.0"}


def annotated():
    """One copy has a footnote, with its call, and a caption."""
    editions = editions_of(TEXT)
    editions[0][1] = editions[0][1].replace(". ", ".* ", 1) + f"\n* {NOTE}\n"
    editions[0][2] += "\nFig. 1. The ferry\n"
    return witnesses_of(editions, 0)


def exported(kind, documents, **options):
    return pecia.consensus(documents=documents, export=kind, **options).export.content


def unzipped(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    return {name: archive.read(name).decode() for name in archive.namelist()}


def hostile_hebrew():
    letters = str.maketrans("abdefghiklmnoprstu", "אבדהוזחטיכלמנספקרש")
    paragraphs = [prose(n, 3).lower().translate(letters) for n in range(4)]
    text = "\n\n".join(
        ["פרק 1", *paragraphs[:2], "פרק 2", f"{paragraphs[2]} {HOSTILE} {paragraphs[3]}"]
    )
    return [{"id": f"{HOSTILE} {n}", "text": text} for n in range(2)]


@pytest.mark.parametrize("book", ["annotated", "right to left and hostile"])
def test_epubcheck_finds_no_error_or_warning(epubcheck, tmp_path, book):
    if book == "annotated":
        content = exported("epub", annotated(), pages_from="a")
    else:
        content = exported(
            "epub", hostile_hebrew(), title=HOSTILE, author=HOSTILE, pages_from=f"{HOSTILE} 0"
        )
        assert 'page-progression-direction="rtl"' in unzipped(content)["EPUB/package.opf"]
    (tmp_path / "book.epub").write_bytes(content)
    checked = subprocess.run(
        [*epubcheck, tmp_path / "book.epub"], capture_output=True, text=True, check=False
    )
    assert "No errors or warnings" in checked.stdout, checked.stderr


def test_an_epub_has_chapters_pages_notes_and_figures():
    made = pecia.consensus(documents=annotated(), export="epub", pages_from="b")
    assert made.text == TEXT
    files = unzipped(made.export.content)
    contents, pages, landmarks = html.fromstring(files["EPUB/nav.xhtml"].encode()).iter("nav")
    assert contents.xpath(".//a/text()") == ["The Salt Road", "CHAPTER 1", "CHAPTER 2", "CHAPTER 3"]
    assert landmarks.xpath(".//a/@href") == ["title.xhtml", "text-001.xhtml"]
    printed = editions_of(TEXT)[1]
    assert pages.xpath(".//a/text()") == [str(101 + n) for n in range(len(printed))]
    assert '<dc:source id="paged">b</dc:source>' in files["EPUB/package.opf"]

    body = html.fromstring(
        "".join(files[name].partition("</head>")[2] for name in files if "text-" in name)
    )
    for marker, page in zip(body.xpath("//*[@role='doc-pagebreak']"), printed, strict=True):
        assert page.split("\n")[2][-12:-2] in "".join(marker.xpath("following::text()"))[:75]
    [call], [note] = body.xpath("//a[@role='doc-noteref']"), body.xpath("//aside")
    assert call.get("href") == f"#{note.get('id')}"
    assert note.text_content() == f"1. {NOTE}"
    assert call.xpath("preceding::text()")[-1].endswith(".")
    assert body.xpath("//figcaption/text()") == ["Fig. 1. The ferry"]


def test_metadata_claims_only_what_the_book_has():
    plain = unzipped(
        exported("epub", [{"id": "a", "text": "It was a cold night, and the road was long."}])
    )
    package = plain["EPUB/package.opf"]
    assert "<dc:language>en</dc:language>" in package
    assert "Uncollated" in package
    rich = unzipped(exported("epub", annotated()))["EPUB/package.opf"]
    for feature in ("pageNavigation", "tableOfContents"):
        assert feature in rich
        assert feature not in package
    assert "structuralNavigation" not in rich
    assert "Figures with a description: 0 of 1." in rich


def test_the_witnesses_give_title_author_and_language():
    documents = [
        {"id": "a", "text": TEXT, "title": "Salz", "author": "A. Glocke", "language": "ger"}
    ]
    summary = pecia.consensus(documents=documents).summary
    assert (summary.title, summary.author, summary.language) == ("Salz", "A. Glocke", "de")
    with pytest.raises(pecia.BadInputError, match="language tag"):
        pecia.consensus([TEXT], language="German")


def test_markup_in_the_text_stays_text():
    page = html.fromstring(exported("html", hostile_hebrew(), title=HOSTILE))
    assert not page.xpath("//script | //b")
    assert "<script>alert(1)</script> &amp;" in page.find(".//main").text_content()
    assert page.get("dir") == "rtl"
    assert "<script>" in "".join(etree.fromstring(exported("tei", hostile_hebrew())).itertext())


def test_tei_and_collatex_json_hold_the_edition_and_each_witness():
    documents = witnesses_of(editions_of(TEXT), 0.02)
    made = pecia.consensus(documents=documents, export="tei")
    alone = {
        one["id"]: pecia.consensus(documents=[one], method="paper").text.split()
        for one in documents
    }
    body = etree.fromstring(made.export.content).find(".//t:body", TEI)
    assert len(body.findall("t:div/t:head", TEI)) == 3
    assert (
        "".join(body.xpath(".//text()[not(parent::t:rdg)]", namespaces=TEI)).split()
        == made.text.split()
    )
    for number, witness in enumerate(made.summary.witnesses, 1):
        own = f".//text()[not(ancestor::t:app) or contains(../@wit, '#w{number}')]"
        assert "".join(body.xpath(own, namespaces=TEI)).split() == alone[witness.name]

    content = exported("json", documents)
    assert "".join(cell["t"] for cell in json.loads(content)["edition"]) == made.text
    again = pecia.consensus(files=[{"name": "table.json", "content": content}])
    assert {one.name for one in again.summary.witnesses} == set(alone)
    assert again.text.count("\n\n") == made.text.count("\n\n")


def test_collatex_input_is_read():
    witnesses = [
        {"id": "A", "content": "The quick brown fox jumps over the dog."},
        {
            "id": "B",
            "tokens": [
                {"t": word}
                for word in ["The", "quick", "hrown", "fox", "jumps", "over", "the", "dog."]
            ],
        },
        {"id": "C", "content": "The quick brown fox jurnps over the dog."},
    ]
    file = {"name": "in.json", "content": json.dumps({"witnesses": witnesses}).encode()}
    assert pecia.consensus(files=[file]).text == "The quick brown fox jumps over the dog.\n"

"""METS, TEI corpora and inclusions, tar files, and the files that lie among pages."""

import gzip
import tarfile

import pytest

import pecia
from pecia import BadInputError
from pecia.shared.errors import TooLargeError
from pecia.shared.readers import limits
from tests import samples

XINCLUDE = 'xmlns:xi="http://www.w3.org/2001/XInclude"'


def mets(files, maps, record="", label=""):
    listed = "".join(
        f'<file ID="{name}"><FLocat xlink:href="{link}"/></file>' for name, link in files.items()
    )
    spaces = 'xmlns="http://www.loc.gov/METS/" xmlns:xlink="http://www.w3.org/1999/xlink"'
    head = f'<dmdSec ID="d">{record}</dmdSec><fileSec><fileGrp>{listed}</fileGrp></fileSec>'
    return f"<mets {spaces} {label}>{head}{maps}</mets>"


def page(**blocks):
    def block(name, text):
        words = (f'<String ID="{word}" CONTENT="{word}"/>' for word in text.split())
        lines = "".join(f"<TextLine>{word}</TextLine>" for word in words)
        return f'<TextBlock ID="{name}">{lines}</TextBlock>'

    inside = "".join(block(*named) for named in blocks.items())
    return samples.alto_file(f"<Page><PrintSpace>{inside}</PrintSpace></Page>")


def area(file, begin, end=""):
    return f'<fptr><area FILEID="{file}" BEGIN="{begin}" END="{end}"/></fptr>'


@pytest.fixture
def folder(saved, tmp_path):
    def save(files):
        for name, content in files.items():
            saved(f"issue/{name}", content)
        return tmp_path / "issue"

    return save


def texts(*inputs, **options):
    return {one.id: " ".join(one.text.split()) for one in pecia.read(*inputs, **options)}


PAGES = {
    "z.xml": page(a="Herald", b="Flood", c="the ferry"),
    "a.xml": page(d="sank", e="Bees swarm"),
}
IN_ORDER = """<structMap TYPE="PHYSICAL"><div DMDID="d">
    <div TYPE="page" ORDER="2" ORDERLABEL="ii"><fptr FILEID="two"/></div>
    <div TYPE="page" ORDER="1" ORDERLABEL="i"><fptr FILEID="scan"/><fptr FILEID="one"/></div>
    </div></structMap>"""
FILES = {"one": "./z.xml", "two": "file://./a.xml", "scan": "z.jp2"}
MODS = """<mods><titleInfo><title>The Herald</title></titleInfo>
    <originInfo><dateIssued>01.08.1821</dateIssued></originInfo></mods>"""
WHOLE = "Herald Flood the ferry sank Bees swarm"


@pytest.mark.parametrize("packing", ["folder", "tar", "zip", "named"])
def test_mets_gives_the_order_of_pages_and_the_issue_its_date(folder, saved, packing):
    record = """<mods><originInfo><dateIssued qualifier="questionable">1805-03-12</dateIssued>
        <dateIssued>1850-03-12</dateIssued></originInfo></mods>"""
    label = 'TYPE="ndnp:mets:newspaper:issue" LABEL="The Herald (Wendle), 1850-03-12"'
    listing = mets(FILES, IN_ORDER, record, label)
    files = PAGES | {"m.xml": listing, "m_1.xml": listing, "z.pdf": samples.pdf([["Herald"]])}
    given = {
        "folder": lambda: folder(files),
        "named": lambda: folder(files) / "m.xml",
        "tar": lambda: saved("issue.tar.bz2", samples.tarred(files, "bz2")),
        "zip": lambda: saved("issue.zip", samples.zipped(files)),
    }[packing]()
    [issue] = pecia.read(given)
    assert " ".join(issue.text.split()) == WHOLE
    assert (issue.date, issue.series) == ("1850-03-12", "The Herald (Wendle)")
    assert [(one.label, one.image) for one in issue.layout.pages] == [("i", "z.jp2"), ("ii", None)]


BY_AREAS = f"""{IN_ORDER}<structMap TYPE="LOGICAL"><div TYPE="ISSUE" DMDID="d">
    <div ID="x" TYPE="ARTICLE" LABEL="Flood"><div TYPE="TITLE">{area("one", "b")}</div>
      <div>{area("one", "c")}{area("two", "d")}</div></div>
    <div ID="y" TYPE="ADVERTISEMENT">{area("two", "e")}</div></div></structMap>"""
BY_LINKS = f"""<structMap TYPE="LOGICAL"><div TYPE="ISSUE" DMDID="d">
    <div ID="x" TYPE="ARTICLE" LABEL="Flood"/><div ID="y" TYPE="ADVERT"/></div></structMap>
    <structMap TYPE="PHYSICAL"><div><div TYPE="page" ORDERLABEL="i"><fptr FILEID="one"/>
      <div ID="p" LABEL="Headline">{area("one", "Flood", "Flood")}</div>
      <div ID="q">{area("one", "the", "ferry")}</div></div>
    <div TYPE="page" ORDERLABEL="ii"><fptr FILEID="two"/><div ID="r">{area("two", "sank")}</div>
      <div ID="s">{area("two", "Bees", "swarm")}</div></div></div></structMap>
    <structLink><smLink xlink:from="y" xlink:to="s"/><smLinkGrp>
    {"".join(f'<smLocatorLink xlink:href="#{one}"/>' for one in "xpqr")}</smLinkGrp></structLink>"""


@pytest.mark.parametrize("maps", [BY_AREAS, BY_LINKS], ids=["areas", "links"])
def test_a_newspapers_articles_are_documents_and_no_text_is_lost(folder, saved, maps):
    issue = folder(PAGES | {"m.xml": mets(FILES, maps, MODS)})
    assert texts(issue) == {
        "issue:x": "Flood the ferry sank",
        "issue:y": "Bees swarm",
        "issue:rest": "Herald",
    }
    flood, bees, _ = pecia.read(issue, metadata=saved("about.csv", "id,shelf\nissue,A.1\n"))
    assert (flood.title, flood.series, flood.date) == ("Flood", "The Herald", "1821-08-01")
    assert (flood.layout.blocks.roles[0], bees.metadata["shelf"]) == ("heading", "A.1")
    assert [one.label for one in bees.layout.pages] == ["ii"]
    assert texts(issue, pages=True) == {"issue": WHOLE}


def test_articles_in_a_second_mets_are_preferred_to_bare_pages(folder):
    files = {f"ocr/{name}.gz": gzip.compress(content) for name, content in PAGES.items()}
    files["manifest.xml"] = mets({"one": "ocr/z.xml", "two": "ocr/a.xml"}, IN_ORDER)
    files["toc/t.xml"] = mets({"one": "../ocr/z.xml", "two": "../ocr/a.xml"}, BY_AREAS)
    assert list(texts(folder(files))) == ["issue:x", "issue:y", "issue:rest"]


def test_the_test_charts_of_a_microfilm_are_no_document(folder):
    reel = mets(FILES, IN_ORDER, label='TYPE="urn:library-of-congress:ndnp:mets:microfilmReel"')
    assert texts(folder(PAGES | {"reel.xml": reel, "a/1.txt": "one"})) == {"a/1.txt": "one"}


def test_a_missing_page_is_named_and_keeps_its_place(folder):
    issue = folder({"a.xml": PAGES["a.xml"], "m.xml": mets(FILES, IN_ORDER)})
    with pytest.raises(BadInputError, match=r"z\.xml: m\.xml lists this page, and it is missing"):
        pecia.read(issue)
    documents = pecia.read(issue, skip_unreadable=True)
    assert documents[0].layout.lines.pages == [1, 1, 1]
    assert [one.id for one in documents.reading.unreadable] == ["z.xml"]


@pytest.mark.parametrize("link", ["../outside.xml", "{outside}", "file://{outside}", "link.xml"])
def test_nothing_is_taken_from_outside_the_folder(folder, saved, link):
    outside = saved("outside.xml", PAGES["a.xml"])
    link = link.format(outside=outside)
    including = samples.tei_file(f'<xi:include {XINCLUDE} href="{link}"/>')
    issue = folder({"m.xml": mets({"one": link}, IN_ORDER), "tei.xml": including})
    (issue / "link.xml").symlink_to(outside)
    with pytest.raises(BadInputError, match="none of the pages"):
        pecia.read(issue / "m.xml")
    with pytest.raises(BadInputError, match="not in the folder"):
        pecia.read(issue / "tei.xml")


def test_a_tei_corpus_is_its_texts_and_an_included_one_is_read_once(folder):
    def dated(year, text):
        return samples.tei_file(f"<p>{text}</p>", f'<creation><date when="{year}"/></creation>')

    inside = dated(1850, "one").decode() + '<xi:include href="parts/b.xml"/>'
    second = dated(1860, f'two <xi:include {XINCLUDE} href="c.txt" parse="text"/> four')
    files = {"a.xml": f"<teiCorpus {XINCLUDE}>{inside}</teiCorpus>", "parts/b.xml": second}
    issue = folder(files | {"parts/c.txt": "three"})
    for given in (issue, issue / "a.xml"):
        found = [(one.id, one.date, one.text) for one in pecia.read(given)]
        assert found == [("a.xml:1", "1850", "one"), ("a.xml:2", "1860", "two three four")]


def test_inclusions_end(folder, monkeypatch):
    def including(name, times=1):
        return samples.tei_file(f'<xi:include {XINCLUDE} href="{name}.xml"/>' * times)

    files = {f"{at}.xml": including(at + 1, 9) for at in range(8)}
    issue = folder(files | {"8.xml": "<p>a</p>", "a.xml": including("b"), "b.xml": including("a")})
    with pytest.raises(BadInputError, match="includes itself"):
        pecia.read(issue / "a.xml")
    monkeypatch.setattr(limits, "MAX_INCLUSIONS", 200)
    with pytest.raises(TooLargeError, match="includes over 200 files"):
        pecia.read(issue / "0.xml")


@pytest.mark.parametrize("name", ["a.tar", "a.tgz", "a.tar.xz"])
def test_a_tar_file_is_read_as_a_folder(saved, name):
    packing = {"a.tar": "", "a.tgz": "gz", "a.tar.xz": "xz"}[name]
    archive = saved(f"in/{name}", samples.tarred({"./10.txt": "ten", "./2.txt": "two"}, packing))
    assert list(texts(archive).items()) == [("2.txt", "two"), ("10.txt", "ten")]
    assert list(texts(archive.parent)) == ["a/2.txt", "a/10.txt"]


def test_a_tar_file_that_is_cut_between_files_is_refused_and_links_are_not_followed(saved):
    whole = samples.tarred({"1.txt": "one", "2.txt": "two"})
    with pytest.raises(BadInputError, match="cut short"):
        pecia.read(saved("cut.tar", whole[:1100]))
    with tarfile.open(path := saved("a.tar", whole), "a") as archive:
        link = tarfile.TarInfo("3.txt")
        link.type, link.linkname = tarfile.SYMTYPE, str(saved("outside.txt", "secret"))
        archive.addfile(link)
    assert list(texts(path).values()) == ["one", "two"]


BOOK = samples.book(2, lines=4)
BOOK_TEXT = " ".join(line for lines in BOOK for line in lines)


@pytest.mark.parametrize(
    "names", [("{}.xml", "{}.hocr", "{}.txt"), ("alto/{}.xml", "hocr/{}.html", "txt/{}.txt")]
)
def test_a_page_in_several_formats_is_read_once(folder, names):
    writers = dict(zip(names, (samples.alto, samples.hocr, samples.text), strict=True))
    issue = folder(
        {name.format(at): write([BOOK[at]]) for name, write in writers.items() for at in (0, 1)}
    )
    documents = pecia.read(issue)
    assert [one.id for one in documents] == [names[0].format(at) for at in (0, 1)]
    assert documents.reading.repeated.count == 4
    assert list(texts(issue, pages=True).values()) == [BOOK_TEXT]


def test_another_text_of_the_same_name_is_kept(folder):
    issue = folder({"1.xml": samples.alto(BOOK[:1]), "1.txt": "A list of the plates"})
    assert list(texts(issue)) == ["1.xml", "1.txt"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("manifest-md5.txt", "0123456789abcdef0123456789abcdef  data/1.xml\n"),
        ("manifest.txt", "0.xml\n1.xml\n"),
        ("manifest.json", '{"@context": "http://iiif.io/api/presentation/2/context.json"}'),
        ("README.txt", "Scanned in the cellar."),
        ("notes.txt", "Scanned in the cellar."),
        ("record", '<?xml version="1.0"?><record><field>Scanned</field></record>'),
    ],
)
def test_what_lies_among_the_pages_is_no_page(folder, name, content):
    issue = folder({f"{at}.xml": samples.alto([BOOK[at]]) for at in (0, 1)} | {name: content})
    assert texts(issue, pages=True) == {"issue": BOOK_TEXT}
    assert pecia.read(issue, pages=True).reading.skipped.names == [name]


def test_a_manifesto_is_a_text(folder):
    assert list(texts(folder({"Manifest.txt": "Ein Gespenst geht um."}))) == ["Manifest.txt"]

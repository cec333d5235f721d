"""What an EPUB claims, its certificate, and the DOCX."""

import io
import os
import re
import subprocess
import zipfile

import pytest
from lxml import etree, html
from PIL import Image

import pecia
from pecia import BadInputError, ConflictError, File
from pecia.shared.contracts.editions import PageImage
from tests.services.consensus.test_images import illustrated, scan
from tests.services.consensus.test_outputs import HOSTILE, TEXT, hostile_hebrew
from tests.services.consensus.test_stored_editions import made

W = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
DESCRIPTION = f"A flat boat on a chain. {HOSTILE[:30]}"


def files_of(file):
    archive = zipfile.ZipFile(io.BytesIO(file.content))
    return {name: archive.read(name) for name in archive.namelist()}


def claims(file):
    metas = etree.fromstring(files_of(file)["EPUB/package.opf"]).iterfind(".//{*}meta")
    return {(one.get("property").rpartition(":")[2], one.text) for one in metas}


def review(client, edition):
    for doubt in client.each_doubt(edition):
        client.correct_edition(edition, doubt.word)
    client.mend_edition(edition, "block", word=0, words=2, kind="heading")
    client.update_edition(edition, title="Salt", language="la")
    [figure] = client.each_figure(edition)
    client.describe_figure(edition, figure.id, description=DESCRIPTION)


def test_a_book_is_certified_when_nothing_remains_and_until_it_changes(database, client):
    edition = illustrated(client)
    remaining = {one.kind for one in client.get_certification(edition).remaining}
    assert {"headings", "figures", "title"} <= remaining
    with pytest.raises(ConflictError, match="Figures have no description"):
        client.certify_edition(edition, certified_by="The Unit")
    before = claims(client.download_edition(edition))
    assert {("accessMode", "visual"), ("accessModeSufficient", "textual,visual")} <= before
    assert ("accessibilityFeature", "alternativeText") not in before

    review(client, edition)
    reviewed = claims(client.download_edition(edition))
    assert {("accessibilityFeature", "alternativeText")} <= reviewed
    assert {("accessModeSufficient", "textual")} <= reviewed
    given = client.certify_edition(edition, certified_by="The Unit", wcag="2.1").certificate
    vouched = {
        ("conformsTo", "EPUB Accessibility 1.1 - WCAG 2.1 Level AA"),
        ("certifiedBy", "The Unit"),
        ("date", given.date),
        ("accessibilityFeature", "structuralNavigation"),
        ("accessibilityFeature", "readingOrder"),
    }
    assert vouched <= claims(client.download_edition(edition))
    assert not vouched & reviewed

    client.correct_edition(edition, 9, text="Quixote")
    assert client.get_certification(edition).lapsed
    assert not vouched & claims(client.download_edition(edition))
    client.undo_edition(edition)
    client.withdraw_certificate(edition)
    assert client.get_certification(edition).certificate is None
    assert client.undo_edition(edition).kind == "certificate"
    assert client.get_certification(edition).certificate == given


def test_a_table_without_headers_remains_until_it_is_mended_or_confirmed(local):
    edition = made(local, texts=[TEXT])
    local.mend_edition(edition, "block", word=10, words=2, kind="cell")
    [work] = [x for x in local.get_certification(edition).remaining if x.kind == "tables"]
    local.mend_edition(edition, "confirm", word=work.word)
    assert "tables" not in {one.kind for one in local.get_certification(edition).remaining}


def test_a_certified_book_with_a_picture_passes_epubcheck(local, epubcheck, tmp_path):
    edition = illustrated(local)
    review(local, edition)
    with pytest.raises(BadInputError, match="report"):
        local.certify_edition(edition, certified_by="Us", report="javascript:alert(1)")
    report = "https://unit.example/reports?book=1&v=2"
    local.certify_edition(edition, certified_by=HOSTILE, credential=HOSTILE, report=report)
    book = local.download_edition(edition)
    files = files_of(book)
    [image] = [one for x in files if "text-" in x for one in html.fromstring(files[x]).iter("img")]
    assert image.get("alt") == DESCRIPTION
    assert Image.open(io.BytesIO(files[f"EPUB/{image.get('src')}"])).size == (600, 400)
    (tmp_path / "book.epub").write_bytes(book.content)
    command = [*epubcheck, tmp_path / "book.epub"]
    checked = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "No errors or warnings" in checked.stdout, checked.stderr


def test_a_picture_is_cut_from_the_page_that_is_sent_with_a_witness():
    hocr, images = scan()
    page = PageImage(witness="copy.hocr", page=2, content=images[1].content)
    made = pecia.consensus(files=[hocr], page_images=[page], export="html")
    [figure] = html.fromstring(made.export.content).iter("figure")
    assert [one.tag for one in figure] == ["img", "figcaption"]
    assert figure[0].get("src").startswith("data:image/jpeg;base64,")


def test_an_ebook_bears_the_date_of_its_newest_witness(pecia_command, tmp_path, monkeypatch):
    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    witness, out = tmp_path / "book.txt", tmp_path / "book.epub"
    witness.write_text(TEXT)
    os.utime(witness, (0, 1_700_000_000))

    def written(*options):
        assert pecia_command("consensus", witness, "--out", out, *options).exit_code == 0
        return File(name=out.name, content=out.read_bytes())

    assert written() == written()
    assert ("modified", "2023-11-14T22:13:20Z") in claims(written())
    assert ("modified", "2026-02-28T23:00:00Z") in claims(written("--modified", "2026-03-01T00+01"))
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    assert ("modified", "1970-01-02T00:00:00Z") in claims(written())


def test_a_docx_has_styles_notes_lists_tables_and_pictures(local):
    edition = illustrated(local)
    review(local, edition)
    for action, word, fields in [
        ("note", 4, {"text": HOSTILE}),
        ("insert", 7, {"kind": "item", "text": "3. Salt"}),
        ("insert", 7, {"kind": "item", "text": "4. Pepper"}),
        ("insert", 7, {"kind": "verse", "text": "One line\nand another"}),
        ("block", 10, {"kind": "header-cell", "words": 1}),
        ("block", 11, {"kind": "cell", "level": 1, "words": 1}),
    ]:
        local.mend_edition(edition, action, word=word, **fields)
    docx = local.download_edition(edition, format="docx")
    files = files_of(docx)
    parts = {x: etree.fromstring(files[x]) for x in files if x.endswith((".xml", ".rels"))}

    def found(part, path):
        return parts[f"word/{part}.xml"].xpath(path, namespaces=W)

    used = found("document", "//w:pStyle/@w:val | //w:rStyle/@w:val | //w:tblStyle/@w:val")
    assert {"Title", "Heading1", "ListNumber", "Verse", "Caption", "PageNumberDAISY"} <= set(used)
    assert set(used) <= set(found("styles", "//@w:styleId"))
    assert found("document", "//w:footnoteReference/@w:id") == ["1"]
    assert "<script>" in "".join(found("footnotes", "//w:footnote[@w:id=1]//w:t/text()"))
    assert found("numbering", "//w:start/@w:val") == ["3"]
    assert found("document", "//w:p[w:pPr/w:numPr]//w:t/text()") == ["Salt", "Pepper"]
    assert [bool(x.findall(".//w:tblHeader", W)) for x in found("document", "//w:tr")] == [1, 0]
    assert found("document", "//*[local-name()='docPr']/@descr") == [DESCRIPTION]
    targets = parts["word/_rels/document.xml.rels"].xpath("//@Target")
    assert {f"word/{one}" for one in targets} <= files.keys()
    assert any(one.startswith("media/") for one in targets)


@pytest.mark.parametrize("documents", [[{"id": "a", "text": TEXT}], hostile_hebrew()])
def test_a_docx_reads_back_as_the_same_text(documents, tmp_path):
    made = pecia.consensus(documents=documents, export="docx", title="Salt")
    (path := tmp_path / "book.docx").write_bytes(made.export.content)
    [read] = pecia.read_witnesses([path])
    assert re.findall(r"\w+", read.text) == ["Salt", *re.findall(r"\w+", made.text)]

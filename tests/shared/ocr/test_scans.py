import json
import stat
import struct
import zlib

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageOps
from rapidfuzz.distance import Levenshtein

import pecia
from pecia.shared.compute.parallel import at_most_threads, using_threads
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.operation import File
from pecia.shared.errors import BadInputError, ConflictError, TooLargeError, UnavailableError
from pecia.shared.ocr.habits import restore_pronoun
from pecia.shared.ocr.page import read_page
from pecia.shared.ocr.tesseract import Word
from pecia.shared.progress import listening
from pecia.shared.readers import limits, recognition
from pecia.shared.readers.witnesses import witness_images
from pecia.shared.store.tables.jobs import job_results
from tests import samples
from tests.programs import output_of
from tests.scanning import ENGLISH, LEFT, STEP, TOP, font, need_models, page, saved, worn, write

TEXT = " ".join(ENGLISH)
GERMAN = [
    "Der Wärter des Leuchtturms schrieb jeden Abend in ein",
    "grünes Buch, und er ließ nichts aus. Wenn der Wind sich",
    "erhob, zählte er die Boote, die noch draußen auf dem",
    "Meer waren, und er ging nicht früher zu Bett als sie.",
]
RUSSIAN = [
    "Смотритель маяка каждый вечер писал в зелёной книге",
    "и ничего не пропускал. Когда поднимался ветер, он",
    "считал лодки, которые были далеко в открытом море.",
]

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def kept(tmp_path, monkeypatch):
    """The folder of the pages that are kept for resuming."""
    need_models()
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda _: tmp_path / ".cache")
    monkeypatch.delenv("PECIA_CACHE", raising=False)
    return tmp_path / ".cache" / "ocr"


def read(*images, name="scan.tif", **options):
    file = File(name=name, content=saved(images, "TIFF"))
    [document] = pecia.read(file, ocr=True, **{"ocr_language": "en"} | options)
    return document


def words(text):
    return " ".join(text.split())


def test_a_pdf_of_images_is_a_witness_on_every_transport(client):
    scan = File(name="scan.pdf", content=saved([page(ENGLISH[:2])], "PDF", resolution=200))
    assert words(client.consensus(files=[scan], ocr_language="en").text) == " ".join(ENGLISH[:2])


def test_a_folder_of_images_is_one_witness_in_the_order_of_its_names(tmp_path, pecia_command):
    (folder := tmp_path / "book").mkdir()
    page(ENGLISH[:2]).save(folder / "page 9.PNG")
    page(ENGLISH[2:]).convert("RGB").save(folder / "page 10.jpg")
    (folder / "README.txt").write_text("Scanned in May.")
    assert words(pecia_command("consensus", folder).stdout) == TEXT


def test_images_beside_a_text_do_not_make_it_a_scan(tmp_path):
    for name in ("2.png", "3.png", "4.png"):
        page().save(tmp_path / name)
    (tmp_path / "1.txt").write_text("Only this.")
    assert [one.text for one in pecia.read_witnesses(tmp_path)] == ["Only this."]


def test_a_corpus_has_its_images_read_only_when_asked_and_only_for_want_of_text(tmp_path):
    for name in ("a.png", "b.png"):
        page(ENGLISH[:1]).save(tmp_path / name)
    (tmp_path / "b.txt").write_text("Typed.")
    assert [one.id for one in pecia.read(tmp_path)] == ["b.txt"]
    found = pecia.read(tmp_path, ocr=True, ocr_language="eng")
    assert [(one.id, one.text) for one in found] == [("a.png", ENGLISH[0]), ("b.txt", "Typed.")]


def test_only_the_pages_of_a_pdf_that_have_no_text_are_read(tmp_path):
    whole = pypdfium2.PdfDocument(samples.pdf([["This page was typed."]]))
    whole.import_pages(pypdfium2.PdfDocument(saved([page(ENGLISH[:1])], "PDF", resolution=200)))
    whole.save(tmp_path / "mixed.pdf")
    found = pecia.read(tmp_path / "mixed.pdf", ocr=True, ocr_language="en")
    assert words(found[0].text) == f"This page was typed. {ENGLISH[0]}"
    assert [one.image for one in found[0].layout.pages] == [None, "mixed.pdf#page=2"]
    assert found.reading is None


@pytest.mark.parametrize(("mode", "compression"), [("1", "group4"), ("RGB", "jpeg")])
def test_a_tiff_is_read_whatever_its_compression(mode, compression):
    image = page(ENGLISH[:1]).point(lambda shade: 255 * (shade > 127)).convert(mode)
    file = File(name="scan.tif", content=saved([image] * 2, "TIFF", compression=compression))
    [document] = pecia.read(file, ocr=True, ocr_language="en")
    assert words(document.text) == " ".join(ENGLISH[:1] * 2)


def test_uploads_of_one_name_keep_their_own_images():
    pages = [page(ENGLISH[:1]), page(ENGLISH[1:2])]
    files = [File(name="scan.tif", content=saved([one], "TIFF")) for one in pages]
    witnesses = pecia.read_witnesses(files, ReadOptions(ocr_language="en"))
    assert sorted(one.id for one in witnesses) == ["scan.tif", "scan.tif (2)"]
    for witness, own in zip(witnesses, pages, strict=True):
        assert np.array_equal(*witness_images(files, witness), own)


@pytest.mark.parametrize("turn", [90, 180])
def test_a_turned_page_is_read_upright_and_its_image_fits_its_boxes(turn):
    file = File(name="scan.tif", content=saved([page().rotate(turn, expand=True)], "TIFF"))
    [witness] = pecia.read_witnesses([file])
    assert words(witness.text) == TEXT
    [image] = witness_images([file], witness)
    assert np.array_equal(image, page())
    x, y, width, height = witness.layout.lines.boxes[:4]
    ink = ImageOps.invert(page(ENGLISH[:1])).getbbox()
    assert (x, y, x + width, y + height) == pytest.approx(ink, abs=3)


@pytest.mark.parametrize(("model", "lines"), [("deu", GERMAN), ("rus", RUSSIAN)])
def test_the_language_is_found(model, lines):
    need_models(model)
    assert words(read(page(lines), ocr_language=None).text) == " ".join(lines)


def test_collating_passes_mends_most_of_what_one_pass_misreads(tmp_path):
    (image := worn(page(), 110)).save(tmp_path / "worn.png")
    once = Levenshtein.distance(words(output_of("tesseract", tmp_path / "worn.png", "-")), TEXT)
    assert Levenshtein.distance(words(read(image).text), TEXT) < once / 2


def test_print_that_shows_through_from_the_back_is_not_read():
    back = ImageOps.mirror(page()).transform(
        page().size, Image.AFFINE, (1, 0, 0, 0, 1, -12), 0, 1, 255
    )
    both = np.minimum(np.asarray(page()), 195 + np.asarray(back) // 255 * 60)
    assert words(read(Image.fromarray(both)).text) == TEXT


def test_white_print_on_black_is_read():
    assert read(ImageOps.invert(page(ENGLISH[:1]))).text == ENGLISH[0]


def test_a_note_mark_a_picture_and_a_page_number_are_seen():
    image = page(ENGLISH[:3], 900)
    end = write(image, LEFT, TOP + 3 * STEP, "he would not sleep,")
    end = write(image, end + 1, TOP + 3 * STEP - 11, "2", 19)
    write(image, end + 12, TOP + 3 * STEP, "until the last had come home.")
    ImageDraw.Draw(image).ellipse((400, 340, 700, 640), fill=70)
    write(image, 560, 830, "7")
    document = read(image)
    assert words(document.text).endswith("sleep,² until the last had come home. 7")
    assert document.layout.pages[0].pictures == pytest.approx([400, 340, 300, 300], abs=10)


def test_a_blank_page_and_a_deep_grey_one_keep_their_places():
    deep = Image.fromarray(np.asarray(page(ENGLISH[:1]), np.uint16) * 200 + 9000)
    document = read(page([]), deep)
    assert (document.text, document.layout.lines.pages) == (ENGLISH[0], [1])


@pytest.mark.parametrize("kind", ["hocr", "alto"])
def test_the_text_goes_back_with_its_boxes(kind, tmp_path, pecia_command):
    page(ENGLISH[:1]).save(scan := tmp_path / "scan.png")
    printed = pecia_command("read", scan, "--ocr", "--ocr-language", "en", "--export", kind).stdout
    sent = File(name="back.xml", content=printed.encode())
    reply = pecia.Client().read_files([sent], export=kind)
    [back] = pecia.read(reply.exports[0])
    assert back.text == ENGLISH[0]
    assert back.layout.words.boxes[:2] == pytest.approx([LEFT, TOP - 23], abs=3)


def interrupted(*inputs):
    def stop(stage, done, total):
        if stage == "Reading pages" and done:
            raise KeyboardInterrupt

    with at_most_threads(1), listening(stop), pytest.raises(KeyboardInterrupt):
        pecia.read(*inputs, ocr=True, ocr_language="en")


def test_an_interrupted_run_is_resumed_from_private_files_that_then_go(tmp_path, kept):
    (scan := tmp_path / "scan.tif").write_bytes(
        saved([page(ENGLISH[:1]), page(ENGLISH[1:2])], "TIFF")
    )
    interrupted(scan)
    [first] = kept.iterdir()
    assert [stat.S_IMODE(one.stat().st_mode) for one in (kept, first)] == [0o700, 0o600]
    first.write_text(first.read_text().replace(json.dumps("keeper"), json.dumps("Kept")))
    [document] = pecia.read(scan, ocr=True, ocr_language="en")
    assert words(document.text) == " ".join(ENGLISH[:2]).replace("keeper", "Kept")
    assert not list(kept.iterdir())


def test_nothing_of_an_upload_is_kept(kept):
    interrupted(File(name="scan.tif", content=saved([page(ENGLISH[:1])] * 2, "TIFF")))
    assert not kept.exists()


def test_a_job_that_is_tried_again_reads_no_page_twice(context, kept, monkeypatch):
    read = []

    def fail_once(image, models):
        read.append(image)
        if len(read) == 2:
            raise UnavailableError("the store has gone")
        return read_page(image, models)

    monkeypatch.setattr(recognition, "read_page", fail_once)
    scan = File(name="scan.tif", content=saved([page(ENGLISH[:1]), page(ENGLISH[1:2])], "TIFF"))
    client = pecia.Client(transport=context)
    with using_threads(1):
        job = client.wait(client.create_edition(files=[scan], ocr_language="en"))
    assert (len(read), job.summary["words"]) == (3, len(" ".join(ENGLISH[:2]).split()))
    with context.store.read() as connection:
        assert not connection.execute(job_results.select()).all()
    assert not kept.exists()


def test_a_one_is_the_pronoun_unless_it_numbers_something():
    line = [Word(text, (0, 0, 1, 1), 90) for text in ("Table", "1", "showed", "what", "1", "said")]
    restore_pronoun(line)
    assert " ".join(word.text for word in line) == "Table 1 showed what I said"


def test_what_is_missing_is_named_with_the_command_that_installs_it(monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    with pytest.raises(ConflictError, match=r"apt install tesseract-ocr-bod$"):
        read(page(), ocr_language="en+bo")
    with pytest.raises(ConflictError, match="is no language"):
        read(page(), ocr_language="../eng")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ConflictError, match=r"apt install tesseract-ocr$"):
        read(page(), skip_unreadable=True)


def test_a_few_lines_in_a_script_whose_model_is_missing_are_not_read_as_english(monkeypatch):
    monkeypatch.setattr("pecia.shared.ocr.tesseract.installed_models", lambda: ["eng", "osd"])
    image, line = page([]), "שומר המגדלור כתב בכל ערב בספר ירוק ולא השמיט דבר"
    for at in range(4):
        ImageDraw.Draw(image).text((LEFT, TOP + at * STEP), line, 0, font(face="Sans"))
    with pytest.raises(BadInputError, match="its language seems to be heb"):
        read(image, ocr_language=None)


def test_too_many_pixels_or_pages_are_refused_before_any_is_read(monkeypatch):
    small = saved([Image.new("1", (1, 1))], "PNG")
    header = b"IHDR" + struct.pack(">II", 20_000, 20_000) + small[24:29]
    huge = small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]
    with pytest.raises(BadInputError, match="20,000 by 20,000 pixels"):
        pecia.read(File(name="huge.png", content=huge), ocr=True)
    monkeypatch.setattr(limits, "MAX_SCAN_PAGES", 2)
    with pytest.raises(TooLargeError, match="more than 2 pages"):
        read(*[page([])] * 3)


def test_a_damaged_image_is_named_and_can_be_left_out(tmp_path):
    page(ENGLISH[:1]).save(tmp_path / "1.png")
    (tmp_path / "2.png").write_bytes((tmp_path / "1.png").read_bytes()[:900])
    with pytest.raises(BadInputError, match=r"2\.png: .*damaged"):
        pecia.read(tmp_path, ocr=True, ocr_language="en")
    found = pecia.read(tmp_path, ocr=True, ocr_language="en", skip_unreadable=True)
    assert [one.id for one in found] == ["1.png"]
    assert [one.id for one in found.reading.unreadable] == ["2.png"]

import io

import pytest
from PIL import Image, ImageDraw

from pecia import BadInputError, File, NotFoundError
from tests.invented import prose
from tests.services.consensus.test_stored_editions import made

WIDTH, HEIGHT, PICTURE = 1000, 1400, (200, 500, 800, 900)
PAGES, ROWS, IN_A_ROW = 3, 6, 8
WORDS = prose(5).split()[: PAGES * ROWS * IN_A_ROW]


def shade(word):
    return 20 + 25 * (word % 7)


def scan(scale=1):
    """An hOCR file and its pages, on which each word is a patch of its own shade."""
    pages, images = [], []
    for page in range(PAGES):
        image = Image.new("L", (WIDTH, HEIGHT), 255)
        lines = [_line([(str(page + 11), (480, 40, 520, 70))])]
        for row in range(ROWS):
            first, top = (page * ROWS + row) * IN_A_ROW, 150 + 50 * row
            boxes = [(100 + 100 * n, top, 190 + 100 * n, top + 30) for n in range(IN_A_ROW)]
            for word, box in enumerate(boxes, first):
                ImageDraw.Draw(image).rectangle(box, shade(word))
            lines.append(_line(list(zip(WORDS[first:], boxes, strict=False))))
        if page == 1:
            ImageDraw.Draw(image).rectangle(PICTURE, 128)
            lines.append(f"<div class='ocr_photo' title='{_box(PICTURE)}'></div>")
            caption = ["Fig.", "1.", "The", "ferry."]
            boxes = [(320 + 90 * n, 920, 400 + 90 * n, 945) for n in range(4)]
            lines.append(_line(list(zip(caption, boxes, strict=True))))
        title = _box((0, 0, WIDTH, HEIGHT))
        pages.append(f"<div class='ocr_page' title='{title}'>{''.join(lines)}</div>")
        stream = io.BytesIO()
        image.resize((WIDTH * scale, HEIGHT * scale)).save(stream, "PNG")
        images.append(File(name=f"{page}.png", content=stream.getvalue()))
    hocr = f"<html><body>{''.join(pages)}</body></html>"
    return File(name="copy.hocr", content=hocr.encode()), images


def _box(box):
    return "bbox " + " ".join(map(str, box))


def _line(words):
    spans = " ".join(f"<span class='ocrx_word' title='{_box(b)}'>{t}</span>" for t, b in words)
    whole = (*words[0][1][:2], *words[-1][1][2:])
    return f"<span class='ocr_line' title='{_box(whole)}'>{spans}</span>"


def illustrated(client, scale=1):
    hocr, images = scan(scale)
    edition = made(client, files=[hocr])
    assert client.add_page_images(edition, files=images).pages == PAGES
    return edition


def opened(file):
    return Image.open(io.BytesIO(file.content))


def middle(image):
    return image.convert("L").getpixel((image.width // 2, image.height // 2))


def test_an_edition_serves_a_word_a_line_a_page_and_a_figure(database, client):
    edition = illustrated(client)
    assert client.get_edition(edition).with_images == ["copy.hocr"]
    word = opened(client.get_cut_out(edition, word=60, extent="word"))
    assert (word.size, middle(word)) == ((114, 54), pytest.approx(shade(60), abs=4))
    line = opened(client.get_cut_out(edition, word=60))
    assert (line.size, line.mode) == ((814, 54), "RGB")
    assert opened(client.get_cut_out(edition, word=60, extent="page")).size == (WIDTH, HEIGHT)
    assert middle(opened(client.get_cut_out(edition, page=2))) == pytest.approx(128, abs=4)
    [figure] = client.each_figure(edition)
    assert figure.has_picture
    assert opened(client.get_cut_out(edition, figure=figure.id)).size == (600, 400)


def test_each_word_is_found_on_an_image_of_another_size_and_after_a_rebuild(local):
    edition = illustrated(local, scale=2)
    local.wait(local.rebuild_edition(edition, texts=[" ".join(WORDS)]))
    for word in range(0, len(WORDS), 5):
        found = middle(opened(local.get_cut_out(edition, word=word, extent="word")))
        assert found == pytest.approx(shade(word), abs=4), word
    local.wait(local.rebuild_edition(edition, remove=["copy.hocr"]))
    assert local.get_edition(edition).with_images == []
    with pytest.raises(NotFoundError, match="no image"):
        local.get_cut_out(edition, word=3)


def test_images_that_cannot_be_the_pages_are_refused(local):
    hocr, images = scan()
    edition = made(local, files=[hocr])
    with pytest.raises(BadInputError, match="has 3 pages, and these are 2"):
        local.add_page_images(edition, files=images[1:])
    with pytest.raises(BadInputError, match="no PDF or image"):
        local.add_page_images(edition, files=[hocr])
    with pytest.raises(BadInputError, match="damaged"):
        local.add_page_images(edition, files=[File(name="1.png", content=b"none")], page=1)
    assert local.add_page_images(edition, files=images[1:], page=2).pages == 2


def test_page_images_go_with_their_stored_document(database, local, context):
    hocr, images = scan()
    local.wait(local.add_documents("scans", files=[hocr], create=True))
    edition = made(local, collection="scans", ids=["copy.hocr"])
    local.add_page_images(edition, files=images)
    local.wait(local.delete_documents("scans", id=["copy.hocr"], force=True))
    assert local.get_edition(edition).with_images == []

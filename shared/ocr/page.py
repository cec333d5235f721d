"""Read one page."""

from itertools import groupby

from PIL import Image

from pecia.shared.ocr import tesseract
from pecia.shared.pages.printed import Block, Page, line_of_words


def read_page(image: Image.Image, models: str) -> tuple[Page, int]:
    """The page, and how far its image was turned clockwise to read it."""
    [found] = tesseract.recognise([image], models, tesseract.PAGE)
    blocks = [
        Block(
            [
                line_of_words(
                    ((w.text, w.box, round(w.confidence), w.italic) for w in row.words), row.box
                )
                for row in rows
            ]
        )
        for _, rows in groupby(found.rows, lambda row: row.paragraph)
    ]
    return Page(blocks, None, None, image.width, image.height, pictures=found.pictures), 0

"""Pages of invented text as images, for OCR to read."""

import io
import shutil

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from tests.programs import missing, output_of

ENGLISH = [
    "The keeper of the harbour light wrote every evening in a",
    "green book, and he left nothing out. When the wind rose",
    "he counted the boats that were still beyond the bar, and",
    "he would not sleep until the last of them had come home.",
]
SIZE, LEFT, TOP, STEP = 30, 90, 120, 46


def need_models(*models):
    listed = output_of("tesseract", "--list-langs").split() if shutil.which("tesseract") else []
    for model in {"eng", "osd", *models} - set(listed):
        missing(f"Tesseract's {model}")


def font(size=SIZE, face="Serif"):
    try:
        return ImageFont.truetype(f"DejaVu{face}.ttf", size)
    except OSError:
        missing(f"DejaVu {face}")


def page(lines=ENGLISH, height=420):
    image = Image.new("L", (1150, height), 255)
    for at, line in enumerate(lines):
        write(image, LEFT, TOP + at * STEP, line)
    return image


def write(image, left, baseline, text, size=SIZE):
    ImageDraw.Draw(image).text((left, baseline), text, 0, font(size), "ls")
    return left + font(size).getlength(text)


def worn(image, noise):
    """Unevenly inked, so that strokes break."""
    greys = np.asarray(image.filter(ImageFilter.GaussianBlur(1)), float)
    grain = np.random.default_rng(0).normal(0, noise, greys.shape)
    return Image.fromarray(np.uint8(255 * ((greys + grain > 125) | (greys > 220))))


def saved(images, kind, **options):
    stream = io.BytesIO()
    more = {"save_all": True, "append_images": images[1:]} if images[1:] else {}
    images[0].save(stream, kind, **more, **options)
    return stream.getvalue()

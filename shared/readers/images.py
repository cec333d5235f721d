"""The pages of an image or a PDF, as pixels. It runs in the process that `isolation` starts."""

import math
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image, ImageOps, UnidentifiedImageError

from pecia.shared.readers import limits
from pecia.shared.readers.isolation import UnreadableError
from pecia.shared.text.garbling import is_garbled

_FORMATS = ("TIFF", "PNG", "JPEG", "JPEG2000", "WEBP", "BMP", "GIF", "PPM")
_SUBFILE_TYPE, _THUMBNAIL = 254, 1
_POINTS_AN_INCH = 72
# A PDF's page is drawn as finely as its scan was made, within these dots an inch.
_COARSEST, _USUAL, _FINEST = 100, 300, 600
# An image that covers this much of a page is its scan, and text this short is only a stamp on it.
_SCAN_SHARE, _STAMP_LETTERS = 0.5, 100


def image_pages(path: str) -> Iterator[int]:
    """The frames that are pages. Only a TIFF has several, and some of those are thumbnails."""
    with _open(path) as image:
        if image.format != "TIFF":
            _check_size(image)
            yield 0
            return
        for frame in range(limits.MAX_SCAN_PAGES + 1):
            try:
                image.seek(frame)
            except EOFError:
                return
            _check_size(image)
            if not image.getexif().get(_SUBFILE_TYPE, 0) & _THUMBNAIL:
                yield frame


def pdf_pages_without_text(path: str) -> Iterator[bool]:
    """For each page, whether it lacks text that can be used."""
    with closing(pdfium.PdfDocument(path)) as document:
        for sheet in document:
            text = sheet.get_textpage().get_text_range().strip()
            is_stamp = len(text) < _STAMP_LETTERS and bool(_resolutions(sheet))
            yield not text or is_stamp or is_garbled(text)
            sheet.close()


def image_page(path: str, frame: int, mode: str) -> Iterator[Image.Image]:
    with _open(path) as file:
        file.seek(frame)
        _check_size(file)
        image = ImageOps.exif_transpose(file)
        across, down = map(float, file.info.get("dpi", (1, 1)))
    if image.mode.startswith(("I", "F")):
        # Pillow would clip deep greys, not scale them.
        image = image.convert("F")
        brightest: Any = image.getextrema()[1] or 1
        image = image.point(lambda value: value * (255 / brightest))
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image = image.convert("L" if Image.getmodebase(image.mode) == "L" else mode)
    # A fax has half as many dots down as across.
    if down > 0 and 1.5 < across / down < 2.5:
        image = image.resize((image.width, round(image.height * across / down)))
    yield image


def pdf_page(path: str, position: int, mode: str) -> Iterator[Image.Image]:
    with closing(pdfium.PdfDocument(path)) as document:
        sheet = document[position]
        width, height = sheet.get_size()
        found = max(_resolutions(sheet), default=None)
        # Some scanners count a pixel as a point, so a coarse page may only be a large one.
        dots = _USUAL if found is None else min(found, _FINEST)
        if dots < _COARSEST and max(width, height) * dots / _POINTS_AN_INCH < 10 * _COARSEST:
            dots = _COARSEST
        scale = min(dots / _POINTS_AN_INCH, math.sqrt(limits.MAX_PIXELS / (width * height)))
        # Sizes are rounded up, and one pixel too many would blur the scan.
        drawn = sheet.render(scale=scale * (1 - 1e-5), grayscale=mode == "L")
        yield drawn.to_pil().convert(mode)


def _resolutions(sheet: Any) -> list[float]:
    """The dots an inch of the images that fill the page."""
    found = []
    for image in sheet.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = image.get_bounds()
        area = (right - left) * (top - bottom)
        if area > _SCAN_SHARE * math.prod(sheet.get_size()):
            found.append(_POINTS_AN_INCH * math.sqrt(math.prod(image.get_px_size()) / area))
    return found


def _open(path: str) -> Image.Image:
    # `_check_size` has the limit, and says what it is.
    Image.MAX_IMAGE_PIXELS = None
    try:
        return Image.open(path, formats=_FORMATS)
    except UnidentifiedImageError:
        raise UnreadableError(
            "this is no TIFF, PNG, JPEG, JPEG 2000, WebP, BMP, GIF or PNM image, or it is damaged"
        ) from None


def _check_size(image: Image.Image) -> None:
    if image.width * image.height > limits.MAX_PIXELS:
        raise UnreadableError(
            f"a page has {image.width:,} by {image.height:,} pixels, and the limit is "
            f"{limits.MAX_PIXELS:,} in all. Scale it down"
        )

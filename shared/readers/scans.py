"""The pages of a file that are to be read from their images, and those images."""

import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from pecia.shared.contracts.layout import LayoutPage
from pecia.shared.readers import limits
from pecia.shared.readers.isolation import isolated
from pecia.shared.readers.sources import Source, open_file

if TYPE_CHECKING:
    from PIL.Image import Image

_IMAGES = "pecia.shared.readers.images"
_ADDRESS = re.compile(r"(?s)(.*?)(?:#(?:page=(\d{1,6}))?&?(?:rotate=(90|180|270))?)?")
# The files of a tar archive share one position. Decoding is brief, and each decoder is a process.
_decoding = threading.Lock()


@dataclass(frozen=True)
class ScannedPage:
    source: Source
    is_pdf: bool
    position: int

    def image(self, mode: str = "L") -> "Image":
        reader = f"{_IMAGES}:{'pdf_page' if self.is_pdf else 'image_page'}"
        with _decoding:
            images: list[Image] = list(isolated(self.source, reader, self.position, mode))
        return images[0]

    def address(self, rotation: int) -> str:
        """As `scan.pdf#page=3&rotate=90`: its file, and how far it was turned clockwise."""
        parts = [f"page={self.position + 1}"] * (self.is_pdf or self.position > 0)
        parts += [f"rotate={rotation}"] * (rotation > 0)
        return f"{self.source.id}#{'&'.join(parts)}" if parts else self.source.id


def is_pdf(source: Source) -> bool:
    return b"%PDF-" in source.head(1024)


def lacking_text(source: Source) -> list[bool]:
    """For each page of a PDF, whether it has no text that can be used."""
    return list(isolated(source, f"{_IMAGES}:pdf_pages_without_text"))


def scanned_pages(source: Source, positions: Iterable[int] | None = None) -> list[ScannedPage]:
    """These pages of a PDF, or else every page of the file."""
    pdf = is_pdf(source)
    if positions is None:
        frames = f"{_IMAGES}:image_pages"
        positions = range(len(lacking_text(source))) if pdf else isolated(source, frames)
    pages = [ScannedPage(source, pdf, position) for position in positions]
    if len(pages) > limits.MAX_SCAN_PAGES:
        raise source.past_limit(f"it has more than {limits.MAX_SCAN_PAGES:,} pages for OCR")
    return pages


@contextmanager
def on_disk(pages: Sequence[ScannedPage]) -> Iterator[list[ScannedPage]]:
    """The same pages. An upload that has several is written out once, not for each."""
    with ExitStack() as cleanup:
        copies: dict[int, Source] = {}
        for page in pages:
            if page.position and id(page.source) not in copies:
                path = cleanup.enter_context(page.source.as_file())
                copy = replace(page.source, path=path, open_raw=partial(open_file, path))
                copies[id(page.source)] = copy
        yield [replace(one, source=copies.get(id(one.source), one.source)) for one in pages]


def page_images(sources: Iterable[Source], pages: Sequence[LayoutPage]) -> Iterator["Image | None"]:
    """Each page's image, upright and of the page's size, so that its boxes are in pixels.

    None for a page that was not read from an image among these files.
    """
    by_id = {source.id: source for source in sources}
    found: dict[int, tuple[ScannedPage, int]] = {}
    for at, page in enumerate(pages):
        address = _ADDRESS.fullmatch(page.image or "")
        if address and (source := by_id.get(address[1])) and page.unit == "pixel":
            scanned = ScannedPage(source, is_pdf(source), int(address[2] or 1) - 1)
            found[at] = scanned, int(address[3] or 0)
    with on_disk([scanned for scanned, _ in found.values()]) as copies:
        ready = iter(copies)
        for at, page in enumerate(pages):
            if at not in found:
                yield None
                continue
            image = next(ready).image("RGB").rotate(-found[at][1], expand=True)
            yield image.resize((page.width or image.width, page.height or image.height))

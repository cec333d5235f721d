"""The images of a witness's pages, on their way to an edition."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.editions import PageImage
from pecia.shared.contracts.operation import File
from pecia.shared.errors import BadInputError
from pecia.shared.readers.detection import is_image
from pecia.shared.readers.inputs import walk
from pecia.shared.readers.scans import ScannedPage, is_pdf, on_disk, scanned_pages
from pecia.shared.readers.sources import Input
from pecia.shared.readers.witnesses import witness_images

if TYPE_CHECKING:
    from PIL.Image import Image

# An octavo page at 300 dots an inch keeps every dot.
_LONGEST_SIDE = 3000
_JPEG_QUALITY = 80


def packed(image: "Image") -> bytes:
    """As PNG if it is black and white, and otherwise as JPEG."""
    stream = io.BytesIO()
    if image.mode != "L" and len({band.tobytes() for band in image.split()}) == 1:
        image = image.getchannel(0)
    if image.mode == "L" and not any(image.histogram()[1:-1]):
        image.convert("1").save(stream, "PNG")
    else:
        image = image.copy()
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        image.save(stream, "JPEG", quality=_JPEG_QUALITY)
    return stream.getvalue()


def image_type(content: bytes) -> tuple[str, str]:
    """The extension and media type of a packed image."""
    return ("png", "image/png") if content.startswith(b"\x89PNG") else ("jpg", "image/jpeg")


def images_of(
    inputs: Iterable[Input], witness: Document, *, with_pictures: bool = False
) -> Iterator[tuple[int, "Image"]]:
    """Each page, from 0, that was read from an image; or only those that may have a picture."""
    layout = witness.layout
    if layout is None or not any(page.image for page in layout.pages):
        return
    if with_pictures:
        from pecia.shared.pages.notes import FIGURE

        lines = zip(layout.lines.pages, layout.lines.starts, layout.lines.ends, strict=True)
        captioned = {page for page, start, end in lines if FIGURE.match(witness.text[start:end])}
        pages = [
            page if page.pictures or at in captioned else page.model_copy(update={"image": None})
            for at, page in enumerate(layout.pages)
        ]
        witness = witness.model_copy(update={"layout": layout.model_copy(update={"pages": pages})})
    # A pipe can be read only once.
    kept = [x for x in inputs if isinstance(x, File) or Path(x).is_file() or Path(x).is_dir()]
    for at, image in enumerate(witness_images(kept, witness)):
        if image is not None:
            yield at, image


def picture_pages(inputs: Sequence[Input], witnesses: Iterable[Document]) -> list[PageImage]:
    return [
        PageImage(witness=witness.id, page=at + 1, content=packed(image))
        for witness in witnesses
        for at, image in images_of(inputs, witness, with_pictures=True)
    ]


@contextmanager
def pages_in(inputs: Sequence[Input]) -> Iterator[list[ScannedPage]]:
    """Every page of the PDFs and images among some files, in their order."""
    with ExitStack() as cleanup:
        sources = [one for one in walk(inputs, cleanup) if is_image(one) or is_pdf(one)]
        if not sources:
            raise BadInputError("there is no PDF or image among them", field="files")
        yield cleanup.enter_context(
            on_disk([page for source in sources for page in scanned_pages(source)])
        )

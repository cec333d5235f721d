"""Fills in the pages that are read from their images, on every core."""

from collections.abc import Sequence
from contextlib import ExitStack

from pecia.shared.compute.parallel import parallel_map
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.errors import BadInputError, PeciaError, TooLargeError
from pecia.shared.ocr.page import read_page
from pecia.shared.pages.printed import Page
from pecia.shared.readers.documents import Text
from pecia.shared.readers.outcome import Outcome
from pecia.shared.readers.scans import ScannedPage, on_disk


def recognise(documents: Sequence[Sequence[Text]], options: ReadOptions, outcome: Outcome) -> None:
    """Each document is given as its texts. A page that cannot be read stays as it was."""
    places = [(text, at) for texts in documents for text in texts for at in text.scans]

    def read(scanned: ScannedPage) -> Page | PeciaError:
        try:
            page, rotation = read_page(scanned.image(), options.ocr_language or "eng")
        except (BadInputError, TooLargeError) as error:
            return error
        page.image = scanned.address(rotation)
        return page

    with ExitStack() as cleanup:
        scans = cleanup.enter_context(on_disk([text.scans[at] for text, at in places]))
        pages = parallel_map(read, scans, stage="Reading page images")
    for (text, at), page in zip(places, pages, strict=True):
        with outcome.reading(text.scans[at].source):
            if isinstance(page, PeciaError):
                raise page
            page.label = text.pages[at].label
            text.pages[at] = page

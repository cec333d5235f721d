"""Fills in the pages that are read from their images, on every core."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib.metadata import version
from itertools import islice
from typing import TypeVar

from PIL.Image import Image
from pydantic import TypeAdapter, ValidationError

from pecia.shared.compute.parallel import parallel_map
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.errors import BadInputError, PeciaError, TooLargeError
from pecia.shared.ocr.languages import find_model, named_models
from pecia.shared.ocr.page import ReadPage, printed_pages, read_page
from pecia.shared.ocr.resuming import PageKeeper
from pecia.shared.pages.printed import lines_in
from pecia.shared.readers.documents import Text
from pecia.shared.readers.outcome import Outcome
from pecia.shared.readers.scans import ScannedPage, on_disk

Result = TypeVar("Result")

_READ_PAGE = TypeAdapter(ReadPage)
# Where in a scan its language is looked for. Front matter is often in another.
_SAMPLES = (0.5, 0.3, 0.7, 0.1)


def recognise(
    documents: Sequence[Sequence[Text]],
    options: ReadOptions,
    outcome: Outcome,
    keeper: PageKeeper | None,
) -> None:
    """Each document is given as its texts. A page that cannot be read is noted in `outcome`."""
    named = options.ocr_language and named_models(options.ocr_language)
    places = [[(text, at) for text in texts for at in text.scans] for texts in documents]
    places = [own for own in places if own]
    with on_disk([text.scans[at] for own in places for text, at in own]) as all_pages:
        ready = iter(all_pages)
        scans = [list(islice(ready, len(own))) for own in places]
        models = parallel_map(
            lambda scan: named or _attempt(lambda: find_model(_samples(scan))),
            scans,
            stage="Finding the language",
        )
        tasks = [
            (page, model)
            for scan, model in zip(scans, models, strict=True)
            if isinstance(model, str)
            for page in scan
        ]
        results = iter(
            parallel_map(
                lambda task: _attempt(lambda: _read(*task, keeper)), tasks, stage="Reading pages"
            )
        )
    for own, scan, model in zip(places, scans, models, strict=True):
        if isinstance(model, str):
            _fill(own, list(islice(results, len(own))), model, outcome)
        else:
            with outcome.reading(scan[0].source):
                raise model


def _attempt(work: Callable[[], Result]) -> Result | PeciaError:
    """A fault of one file must not stop the others."""
    try:
        return work()
    except (BadInputError, TooLargeError) as error:
        return error


def _samples(scan: Sequence[ScannedPage]) -> Iterator[Image]:
    for at in dict.fromkeys(int(share * len(scan)) for share in _SAMPLES):
        # The fault is told when the page itself is read.
        if not isinstance(image := _attempt(scan[at].image), PeciaError):
            yield image


def _read(scanned: ScannedPage, models: str, keeper: PageKeeper | None) -> ReadPage:
    image = scanned.image()
    if not keeper:
        return read_page(image, models)
    digest = hashlib.sha256(repr((version("pecia"), models, image.size)).encode())
    digest.update(image.tobytes())
    with suppress(ValidationError):
        return _READ_PAGE.validate_json(keeper.kept(digest.hexdigest()) or b"")
    page = read_page(image, models)
    keeper.keep(digest.hexdigest(), _READ_PAGE.dump_json(page))
    return page


def _fill(
    places: Sequence[tuple[Text, int]],
    results: Sequence[ReadPage | PeciaError],
    models: str,
    outcome: Outcome,
) -> None:
    pages = iter(printed_pages([one for one in results if isinstance(one, ReadPage)], models))
    for (text, at), result in zip(places, results, strict=True):
        scanned, before = text.scans[at], text.pages[at]
        if isinstance(result, PeciaError):
            if all(one.id != scanned.source.id for one in outcome.report.unreadable):
                with outcome.reading(scanned.source):
                    raise result
            continue
        del text.scans[at]
        page = next(pages)
        page.label, page.image = before.label, scanned.address(result.rotation)
        # A few words over a picture are not lost to a reading that finds none.
        if page.blocks or not any(lines_in([before])):
            text.pages[at] = page

"""Find words on the image of their page, and cut them out."""

import io
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PIL import Image, ImageDraw
from rapidfuzz.distance import Levenshtein

from pecia.services.consensus.edition import Source
from pecia.shared.contracts.documents import Document
from pecia.shared.pages.assembly import box_at
from pecia.shared.pages.printed import Rectangle, enclosing, pages_of_text
from pecia.shared.readers.page_images import packed

_FRAME = (200, 30, 30)
# Of the height of a word: the room that is left round a cut-out, and inside a frame.
_MARGIN, _PADDING = 0.4, 0.15


class PrintedWord(NamedTuple):
    text: str
    line: int
    box: Rectangle


class PagePlan(NamedTuple):
    """A page's size and words, in the units of its boxes. Without a size those are pixels."""

    width: int | None
    height: int | None
    words: Sequence[PrintedWord]


def plans_of(document: Document) -> list[PagePlan]:
    """One for each page. Where a file has boxes only for lines, each line counts as a word."""
    if document.layout is None:
        return [PagePlan(None, None, [])] * len(pages_of_text(document.text))
    layout = document.layout
    found: list[list[PrintedWord]] = [[] for _ in layout.pages]
    parts = layout.words if layout.words.boxes else layout.lines
    lines = layout.words.lines if layout.words.boxes else range(len(parts.starts))
    for at, line in enumerate(lines if parts.boxes else ()):
        text, box = document.text[parts.starts[at] : parts.ends[at]], box_at(parts.boxes, at)
        if all(box[2:]):
            found[layout.lines.pages[line]].append(PrintedWord(text, line, box))
    return [
        PagePlan(one.width, one.height, own) for one, own in zip(layout.pages, found, strict=True)
    ]


def printed_words(source: Source, first: int, end: int, plan: PagePlan) -> list[PrintedWord]:
    """What a page has for an edition's words `first:end`, or its next word if it has nothing.

    The running text has lost the page's heads and notes, so the two are aligned letter by letter.
    """
    offsets = [*source.pages[:, 1].tolist(), len(source.text)]
    start, stop = int(source.starts[first]), int(source.ends[first:end].max())
    top = max(offset for offset in offsets[:-1] if offset <= start)
    foot = min((offset for offset in offsets if offset > start), default=start)
    low, high = (len(_letters(source.text[top : min(at, foot)])) for at in (start, stop))
    running = _letters(source.text[top:foot])
    printed = [_letters(word.text) for word in plan.words]
    places = _places(running, "".join(printed))
    if not places or not plan.words:
        return []
    low = min(low, len(places) - 1)
    own = places[low : max(high, low + 1)]
    ends = accumulate(map(len, printed))
    return [
        word
        for word, text, word_end in zip(plan.words, printed, ends, strict=True)
        if any(word_end - len(text) <= place < word_end for place in own)
    ]


def _letters(text: str) -> str:
    return "".join(text.split())


def _places(running: str, printed: str) -> list[int]:
    """For each letter of the running text, its offset in the printed one."""
    places: list[int] = []
    for _, start, end, theirs, their_end in Levenshtein.opcodes(running, printed).as_list():
        last = max(their_end - 1, 0)
        places += [min(theirs + step, last) for step in range(end - start)]
    return places


def cut_words(
    page: bytes, plan: PagePlan, words: Sequence[PrintedWord], extent: str, *, mark: bool
) -> bytes:
    if extent == "page" and not (mark and words):
        return page
    image: Image.Image = Image.open(io.BytesIO(page))
    lines = {word.line for word in words}
    height = max(word.box[3] for word in plan.words if word.line in lines)
    if mark and extent != "word":
        image = image.convert("RGB")
        for line in lines:
            box = enclosing(word.box for word in words if word.line == line)
            frame = _corners(image, plan, box, _PADDING * height)
            ImageDraw.Draw(image).rectangle(frame, outline=_FRAME, width=max(image.width // 500, 2))
    if extent == "page":
        return packed(image)
    shown = words if extent == "word" else [one for one in plan.words if one.line in lines]
    return _cut(image, plan, enclosing(word.box for word in shown), _MARGIN * height)


def cut_picture(page: bytes, plan: PagePlan, box: Rectangle) -> bytes:
    return _cut(Image.open(io.BytesIO(page)), plan, box, 0)


def _cut(image: Image.Image, plan: PagePlan, box: Rectangle, margin: float) -> bytes:
    part = image.crop(_corners(image, plan, box, margin))
    return packed(part.convert("L") if part.mode == "1" else part)


def _corners(image: Image.Image, plan: PagePlan, box: Rectangle, margin: float) -> Rectangle:
    """In pixels, within the image, and never empty."""

    def span(start: int, length: int, size: int | None, pixels: int) -> tuple[int, int]:
        scale = pixels / (size or pixels)
        low = min(max(round((start - margin) * scale), 0), pixels - 1)
        return low, min(max(round((start + length + margin) * scale), low + 1), pixels)

    left, right = span(box[0], box[2], plan.width, image.width)
    top, bottom = span(box[1], box[3], plan.height, image.height)
    return left, top, right, bottom

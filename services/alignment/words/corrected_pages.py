"""A corrected text as hOCR or ALTO, with each word's box where the scan has it."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from pecia.services.alignment.words.corrections import corrected
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.layout import NO_CONFIDENCE, Layout, LayoutWords
from pecia.shared.contracts.operation import File
from pecia.shared.contracts.words import PagesFormat, Suggestion
from pecia.shared.pages.assembly import box_at
from pecia.shared.pages.direction import runs_from_right
from pecia.shared.pages.printed import Rectangle, Word, enclosing
from pecia.shared.text.characters import HYPHENS
from pecia.shared.writers.page_files import pages_file

_WORD = re.compile(r"\S+")
_SOFT_HYPHEN = "\u00ad"


def corrected_file(
    kind: PagesFormat, text: str, layout: Layout | None, corrections: Sequence[Suggestion]
) -> File:
    after = corrected(text, corrections)
    moved = layout and _corrected_layout(text, after, layout, _mover(corrections))
    return pages_file(Document(id="corrected", text=after, layout=moved), kind)


def _mover(corrections: Sequence[Suggestion]) -> Callable[[int], int]:
    """From an offset in the text to that in the corrected text."""
    starts = [one.start for one in corrections]
    growth = [0, *accumulate(len(one.after) - len(one.before) for one in corrections)]

    def moved(offset: int) -> int:
        at = bisect_right(starts, offset - 1) - 1
        if at < 0 or offset >= corrections[at].end:
            return offset + growth[at + 1]
        one = corrections[at]
        inner = offset - one.start
        step = next(s for s in Levenshtein.opcodes(one.before, one.after) if inner < s.src_end)
        return one.start + growth[at] + min(step.dest_start + inner - step.src_start, step.dest_end)

    return moved


def _corrected_layout(before: str, text: str, old: Layout, moved: Callable[[int], int]) -> Layout:
    layout = old.model_copy(deep=True)
    for part in (layout.lines, layout.italics, layout.loci):
        part.starts, part.ends = list(map(moved, part.starts)), list(map(moved, part.ends))
    # A word that was made whole over two lines stays on both, with a hyphen that says so.
    starts = dict(zip(layout.lines.starts, old.lines.starts, strict=True))
    for line, (was, end) in enumerate(zip(old.lines.ends, layout.lines.ends, strict=True)):
        if starts.get(end, was) > was:
            gone = before[was - 1] in HYPHENS and text[end - 1 : end] not in HYPHENS
            layout.lines.hyphens[line] = before[was - 1] if gone else _SOFT_HYPHEN
    layout.words = words = LayoutWords()
    for line, (start, end, box, confidence) in _corrected_words(text, old.words, moved):
        words.starts.append(start)
        words.ends.append(end)
        words.lines.append(line)
        words.boxes.extend(box)
        words.confidences.append(confidence)
    return layout


def _corrected_words(
    text: str, old: LayoutWords, moved: Callable[[int], int]
) -> list[tuple[int, Word]]:
    """Each with its line. Words that were joined share a box, and one that was split parts its."""
    words: list[tuple[int, Word]] = []
    for at, line in enumerate(old.lines):
        start, end, box = moved(old.starts[at]), moved(old.ends[at]), box_at(old.boxes, at)
        confidence = old.confidences[at] if old.confidences else NO_CONFIDENCE
        was_apart = at > 0 and old.ends[at - 1] < old.starts[at]
        if words and was_apart and words[-1][0] == line and words[-1][1][1] == start:
            start, _, first_box, first_confidence = words.pop()[1]
            box, confidence = enclosing((first_box, box)), min(confidence, first_confidence)
        for part in _WORD.finditer(text, start, end):
            first, last = ((edge - start) / (end - start) for edge in part.span())
            own = _part_of(box, first, last, runs_from_right(text[start:end]))
            words.append((line, (*part.span(), own, confidence)))
    return words


def _part_of(box: Rectangle, start: float, end: float, from_right: bool) -> Rectangle:
    x, y, width, height = box
    left, right = (
        round(width * edge) for edge in ((1 - end, 1 - start) if from_right else (start, end))
    )
    return x + left, y, right - left, height

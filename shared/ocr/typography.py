"""What the shapes show and Tesseract does not: bullets, lost spaces and italics."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

import numpy as np
from PIL import Image

from pecia.shared.ocr import fitted
from pecia.shared.ocr.ink import INK, Shapes, corners
from pecia.shared.ocr.tesseract import Row, Word
from pecia.shared.pages.printed import Rectangle, enclosing

_RUN_TOGETHER = re.compile(r"[a-z]{2,3}[aI]|([aAI])[a-z]+[.,;:]?")
# As a share of the line's usual one.
_NARROWEST_SPACE = 0.75
_ROUND = 0.68
# Fewer letters than these may lean by their own form, as `y` does.
_FEWEST_LETTERS = 4


def bullet(row: Row, shapes: Shapes) -> Word | None:
    """A solid dot that opens the row, off its baseline and apart from its text."""
    own = shapes.in_row(row.box, row.size)
    if len(own) < 2:
        return None
    x, y, width, height = box = shapes.box(own[0])
    is_dot = (
        0.2 * row.size < min(width, height) <= max(width, height) < 1.3 * min(width, height)
        and height < 0.5 * row.size
        and shapes.pixels[own[0]] > _ROUND * width * height
    )
    is_apart = shapes.left[own[1]] - x - width > 0.3 * row.size
    is_raised = row.baseline(x) - y - height > 0.08 * row.size
    return Word("•", box, 100) if is_dot and is_apart and is_raised else None


def spaced(words: Sequence[Word], row: Row, shapes: Shapes) -> list[Word]:
    """Tesseract runs a word of one letter into its neighbour, as in `ina`, whatever the gap."""
    gaps = [after.box[0] - corners(before.box)[2] for before, after in pairwise(words)]
    space = max(median(gaps or [0]) * _NARROWEST_SPACE, row.size / 4)
    parted = []
    for word in words:
        found = _RUN_TOGETHER.fullmatch(word.text)
        boxes = list(map(shapes.box, shapes.in_row(word.box, row.size))) if found else []
        if found and gaps and len(boxes) > 1:
            cut = 1 if found[1] else -1
            left, right = enclosing(boxes[:cut]), enclosing(boxes[cut:])
            if right[0] - corners(left)[2] >= space:
                parted.append(replace(word, text=word.text[:cut], box=left))
                word = replace(word, text=word.text[cut:], box=right)
        parted.append(word)
    return parted


def mark_italics(image: Image.Image, words: Sequence[Word]) -> None:
    """A short word is italic only beside a long one that is."""
    gains = [_gain_from_shearing(image, word.box) for word in words]
    is_long = [sum(map(str.isalpha, word.text)) >= _FEWEST_LETTERS for word in words]
    for word, gain, long in zip(words, gains, is_long, strict=True):
        word.italic = long and gain > fitted.ITALIC_GAIN
    for at in (*range(len(words)), *reversed(range(len(words)))):
        if gains[at] > 1 and any(word.italic for word in words[max(at - 1, 0) : at + 2]):
            words[at].italic = True


def _gain_from_shearing(image: Image.Image, box: Rectangle) -> float:
    """Upright strokes pile their ink into few columns."""
    ys, xs = np.nonzero(np.asarray(image.crop(corners(box))) < INK) if min(box[2:]) else ((), ())
    if not len(xs):
        return 1
    sheared = np.rint(xs + fitted.ITALIC_SLANT * np.asarray(ys)).astype(np.int64)
    return float(np.square(np.bincount(sheared)).sum() / np.square(np.bincount(xs)).sum())

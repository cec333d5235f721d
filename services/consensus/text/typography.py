"""Set quotation marks and spacing one way throughout, after the habits of the witnesses."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from pecia.services.consensus.symbols import (
    BLANK,
    DASH,
    DIGIT,
    LETTER,
    UNSPACED,
    classes_of,
    code_points,
    text_of,
)
from pecia.shared.compute.arrays import Bools, Int32s, Int64s
from pecia.shared.pages.direction import runs_from_right

_NO_BREAK = "\u00a0"
_BEFORE_OPENING, _AFTER_CLOSING = code_points(f"{DASH}([\"'„«–："), code_points(f".,;:!?)]{DASH}")
_STOPS = code_points(f".,;:!?{DASH}")
_UNCURLED = str.maketrans("“”‘’", "\"\"''")
_UNSET = {**_UNCURLED, ord(_NO_BREAK): None}
# Enough words to show how a book quotes.
_CONTEXT = 2000


def set_words(
    words: Sequence[str], endings: dict[int, str], each: Sequence[Counter[str]]
) -> list[str]:
    """`endings` gives the line or paragraph break that follows a word, by its index.

    `each` has the habits of the witnesses.
    """
    words, habits = list(words), sum(each, Counter[str]())
    # OCR puts spaces around dashes far more often than it drops them.
    closed = any(one["dashes"] > 4 * (one["spaced dashes"] + 1) for one in each)
    if not closed and 2 * habits["spaced dashes"] > habits["dashes"]:
        words = [_spaced_dash(word) if DASH in word else word for word in words]
    french = 2 * habits["spaced guillemets"] > habits["guillemets"]
    if french and 2 * habits["spaced high stops"] > habits["high stops"]:
        words = [_french(word) for word in words]
    for index, ending in endings.items():
        while index > 0 and not words[index]:
            index -= 1
        words[index] = words[index].rstrip() + ending
    for index in endings:
        if index + 1 < len(words):
            words[index + 1] = words[index + 1].lstrip()
    text = _curled("".join(words))
    ends = np.cumsum([len(word) for word in words]).tolist()
    return [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def bare(word: str) -> str:
    """A word as it was before it was set, without the space after it."""
    return word.translate(_UNSET).strip()


def set_in_place(words: Sequence[str], first: int, end: int, text: str) -> str:
    """Curl the quotation marks of a text that is to stand for some words."""
    if "'" not in text and '"' not in text:
        return text
    before = "".join(words[max(first - _CONTEXT, 0) : first]).translate(_UNCURLED)
    after = "".join(words[end : end + _CONTEXT]).translate(_UNCURLED)
    space = " " * words[end - 1][-1:].isspace()
    return _curled(before + text + space + after)[len(before) :][: len(text)]


def _spaced_dash(word: str) -> str:
    return re.sub(
        rf"({DASH}+)(?![{DASH} \"'«»,.;:!?)])", r"\1 ", re.sub(f"({DASH}+)", r" \1", word)
    )


def _french(word: str) -> str:
    word = re.sub(r"(?<=[^\s;:!?])(»|[;:!?](?!\w))", rf"{_NO_BREAK}\1", word)
    return word.replace("«", f"«{_NO_BREAK}")


def _curled(text: str) -> str:
    # Hebrew writes its abbreviations with straight marks, and curled ones do not mirror.
    if runs_from_right(text):
        return text
    codes = code_points(f"\n{text}\n").copy()
    classes = classes_of(codes)
    doubles, singles = np.flatnonzero(codes == ord('"')), np.flatnonzero(codes == ord("'"))

    def opening(places: Int64s) -> Bools:
        before = (classes[places - 1] & BLANK > 0) | np.isin(codes[places - 1], _BEFORE_OPENING)
        after = (classes[places + 1] & BLANK > 0) | np.isin(codes[places + 1], _AFTER_CLOSING)
        after &= (codes[places + 1] != ord(DASH)) | (classes[places - 1] & BLANK == 0)
        return np.asarray(before & ~after)

    double_opens, single_opens = opening(doubles), opening(singles)
    # Without spaces, marks open and close by turns within each paragraph.
    paragraph_starts = np.flatnonzero(codes == ord("\n"))
    own_start = paragraph_starts[np.searchsorted(paragraph_starts, doubles) - 1]
    even = (np.arange(len(doubles)) - np.searchsorted(doubles, own_start)) % 2 == 0
    unspaced = (classes[doubles - 1] | classes[doubles + 1]) & UNSPACED > 0
    double_opens = np.where(unspaced, even, double_opens)
    if len(doubles) > np.count_nonzero(np.isin(codes[singles - 1], _STOPS)):
        single_opens &= _closed_later(codes, classes, singles, single_opens)
    low = 2 * np.count_nonzero(codes == ord("„")) > len(doubles)
    codes[doubles] = np.where(double_opens, ord("„" if low else "“"), ord("“" if low else "”"))
    codes[singles] = np.where(single_opens, ord("‘"), ord("’"))
    return text_of(codes[1:-1])


def _closed_later(codes: Int32s, classes: np.ndarray, singles: Int64s, opens: Bools) -> Bools:
    """Tell an inner quotation from an elision such as 'tis, by the mark that closes it."""
    outer = opens | (classes[singles + 1] & (LETTER | DIGIT) == 0)
    places = singles[outer]
    following = np.roll(places, -1)
    breaks = np.flatnonzero(codes == ord("\n"))
    together = np.searchsorted(breaks, places) == np.searchsorted(breaks, following)
    closing = ~np.roll(opens[outer], -1) & (following > places) & together
    closed = np.zeros(len(singles), np.bool_)
    closed[outer] = closing
    return closed

"""Right-to-left text that a file gives as it lies on the page, put in the order it is read."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

from pecia.shared.pages.printed import PlacedWord

Piece = TypeVar("Piece")

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")

# Right to left, left to right, digit, a separator within a number, and a sign such as %.
_KINDS = {"R": "R", "AL": "R", "L": "L", "EN": "D", "AN": "D", "CS": "S", "ET": "T"}
_RUN_FROM_LEFT = re.compile(r"L(?:[^R]*[LD])?|D+(?:SD+)*T?")
_RUN_FROM_RIGHT = re.compile(r"R(?:[^L]*R)?")
# Hebrew's final letters, and Arabic's teh marbuta.
_ONLY_AT_AN_END = frozenset("ךםןףץة")
_FEWEST_ENDS = 3
_SAMPLE = 100_000


def runs_from_right(text: str) -> bool:
    """Whether most of the letters do. Vowel marks have no direction, and may outnumber them."""
    if not RIGHT_TO_LEFT.search(text, 0, _SAMPLE):
        return False
    kinds = Counter[str]()
    for character, count in Counter(text[:_SAMPLE]).items():
        kinds[_kind(character)] += count
    return kinds["R"] > kinds["L"]


def in_reading_order(
    pieces: Sequence[Piece], texts: Sequence[str], *, from_right: bool
) -> list[Piece]:
    """The characters or words of a line, given from left to right with the text of each."""
    kinds = "".join(map(_kind, texts))
    ordered = list(pieces)
    for run in [(0, len(kinds))] if from_right else _spans(_RUN_FROM_RIGHT, kinds, 0, len(kinds)):
        # Turned twice, Latin words and numbers keep their own order.
        for start, end in [*_spans(_RUN_FROM_LEFT, kinds, *run), run]:
            ordered[start:end] = ordered[start:end][::-1]
    return ordered


def words_in_reading_order(words: Sequence[PlacedWord]) -> Sequence[PlacedWord]:
    """A line's words, turned if their boxes show that they were listed from the left."""
    return [words[at] for at in order_of_words(words)]


def order_of_words(words: Sequence[PlacedWord]) -> Sequence[int]:
    texts = [word[0] for word in words]
    if not RIGHT_TO_LEFT.search("".join(texts)):
        return range(len(words))
    lefts = [box[0] for text, box, _, _ in words if _kind(text) == "R"]
    steps = [after - before for before, after in pairwise(lefts)]
    if sum(step > 0 for step in steps) <= sum(step <= 0 for step in steps):
        return range(len(words))
    # With a space between them, two numbers are not taken for one.
    spaced = [text for word in texts for text in (word, " ")]
    from_right = runs_from_right("".join(texts))
    order = in_reading_order(range(len(spaced)), spaced, from_right=from_right)
    return [at // 2 for at in order if at % 2 == 0]


def are_spelt_backwards(words: Sequence[str]) -> bool:
    """Whether letters that only end a word begin these, as old OCR engines wrote them."""
    long = [word for word in words if len(word) > 1]
    begin = sum(word[0] in _ONLY_AT_AN_END for word in long)
    return begin >= _FEWEST_ENDS and begin > 4 * sum(word[-1] in _ONLY_AT_AN_END for word in long)


def spelt_forwards(word: str) -> str:
    if not RIGHT_TO_LEFT.search(word):
        return word
    return "".join(in_reading_order(word, word, from_right=True))


def _kind(text: str) -> str:
    kinds = {_KINDS.get(unicodedata.bidirectional(character)) for character in text}
    return next((kind for kind in "RLDST" if kind in kinds), " ")


def _spans(run: re.Pattern[str], kinds: str, start: int, end: int) -> list[tuple[int, int]]:
    return [found.span() for found in run.finditer(kinds, start, end)]

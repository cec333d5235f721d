"""Whether text is language at all. A PDF with a broken font map gives glyph numbers instead.

No dictionary is asked, so an unknown language, bad OCR and a table of figures all pass.
"""

import math
import unicodedata
from collections import Counter
from functools import cache
from itertools import pairwise

_SAMPLE = 2000
# Fewer characters than these show nothing by their kinds, or by their frequencies.
_FEWEST = 20
_FEWEST_FOR_FREQUENCIES = 100
_FEWEST_DIFFERENT = 12
# Greek is so like Latin in its order and its frequencies that it would pass for Latin, shifted.
_END_OF_LATIN = "\u0250"

# The shares below were set between the worst OCR and the mildest garbling that could be found.
_MOST_UNPRINTABLE = 0.4
_LEAST_SMALL_LETTERS = 0.4
_MOST_ACCENTED = 0.6
# Specks that OCR has read as signs mostly stand alone, and are mostly these.
_LEAST_IN_WORDS = 0.7
_SPECKS = ".,-'•:;_*«»"
_MOST_CHANGES_OF_KIND = 0.55
# The cosine with the frequencies below that a language has, and that shifted letters stay under.
_LIKE_LANGUAGE = 0.85
_UNLIKE_LANGUAGE = 0.72

# In percent, roughly, over the languages of western Europe.
_LETTERS = dict(
    zip(
        "abcdefghijklmnopqrstuvwxyz",
        (8, 1, 3, 4, 14, 1, 2, 3, 8, 0, 1, 4, 3, 7, 6, 2, 0, 6, 7, 8, 4, 1, 1, 0, 1, 0),
        strict=True,
    )
)
_LETTERS_NORM = math.hypot(*_LETTERS.values())


def is_garbled(text: str) -> bool:
    middle = max(len(text) - _SAMPLE, 0) // 2
    words = text[middle : middle + _SAMPLE].split()
    counts = Counter("".join(words))
    total = counts.total()
    if total < _FEWEST:
        return False
    kinds: Counter[str] = Counter()
    for character, count in counts.items():
        kinds[_kind(character)] += count
    if kinds["unprintable"] > _MOST_UNPRINTABLE * total or text.count("(cid:") > _FEWEST:
        return True
    if total < _FEWEST_FOR_FREQUENCIES or len(counts) < _FEWEST_DIFFERENT:
        return False
    if kinds["accented"] > _MOST_ACCENTED * total or _is_shifted(counts):
        return True
    specks = sum(counts[one] for one in _SPECKS)
    if kinds["lower"] > _LEAST_SMALL_LETTERS * total or 2 * specks > kinds["sign"] > total / 4:
        return False
    # Rules and dotted lines repeat one sign. Glyph numbers seldom do.
    pairs = [(a, b) for word in words for a, b in pairwise(word)]
    signs = sum(a != b and _kind(a) == _kind(b) == "sign" for a, b in pairs)
    changes = sum(_kind(a) != _kind(b) and "letter" not in (_kind(a), _kind(b)) for a, b in pairs)
    figures = kinds["digit"] > total / 3 and kinds["digit"] > kinds["sign"]
    mixed = changes + signs > _MOST_CHANGES_OF_KIND * len(pairs)
    return mixed and not figures and len(pairs) > total * _LEAST_IN_WORDS


@cache
def _kind(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Cc", "Co", "Cn", "Cs") or character == "\ufffd":
        return "unprintable"
    if category[0] == "L" and "À" <= character < _END_OF_LATIN:
        return "accented"
    named = {"Ll": "lower", "Lu": "upper", "Nd": "digit"}
    return named.get(category, "letter" if category[0] in "LM" else "sign")


def _is_shifted(counts: Counter[str]) -> bool:
    """Whether the text is Latin letters that have all moved by one step, as glyph numbers have."""

    def likeness(counted: Counter[str], step: int) -> float:
        product = sum(share * counted[chr(ord(one) + step)] for one, share in _LETTERS.items())
        return product / _LETTERS_NORM / math.hypot(*counted.values())

    folded: Counter[str] = Counter()
    for character, count in counts.items():
        folded[character.lower()] += count
    if likeness(folded, 0) > _UNLIKE_LANGUAGE:
        return False
    # The commonest may be the space, which moves too.
    for character, _ in counts.most_common(4):
        step = ord(character) - ord("e")
        if -ord("a") <= step and character < _END_OF_LATIN:
            letters = counts.copy()
            del letters[chr(max(ord(" ") + step, 0))]
            if letters and likeness(letters, step) > _LIKE_LANGUAGE:
                return True
    return False

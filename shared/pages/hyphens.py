"""Words broken at the end of a line: finding the break, and whether its hyphen is the word's."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

import regex

from pecia.shared.text.characters import BREAK_MARKS, HYPHENS

# Letters, their combining marks, and the private-use ligatures of transcribed old print.
_LETTER = r"[\p{L}\p{M}\p{Co}]"

_WORD = regex.compile(f"{_LETTER}+")
_COMPOUND = regex.compile(f"{_LETTER}+(?:-{_LETTER}+)*")
_AS_HYPHEN = str.maketrans(dict.fromkeys(HYPHENS, "-"))
# After "Ein-" these begin no syllable but "und Ausgang". English "and" and "or" may end a word.
CONJUNCTION = regex.compile(r"(?:und|oder|sowie|bzw)\b")
# No word is longer, and looking no further keeps the work on a very long line small.
_LONGEST_PART = 64


def broken_end(line: str) -> tuple[str, str] | None:
    """The first part of a word broken at the end of this line and its hyphen, if there is one."""
    if not line or line[-1] not in HYPHENS:
        return None
    # OCR sometimes reads the hyphen as a word. After a space, only a break mark is no dash.
    rest = line[:-1].rstrip() if line[-1] in BREAK_MARKS else line[:-1]
    found = _WORD.match(rest[: -_LONGEST_PART - 1 : -1])
    return (found[0][::-1], line[len(rest) :]) if found else None


def word_start(line: str) -> str:
    """The letters that a line begins with."""
    found = _WORD.match(line, 0, _LONGEST_PART)
    return found[0] if found else ""


class Spellings:
    """How a book spells its words where no line end breaks them."""

    def __init__(self, texts: Iterable[str]) -> None:
        tokens: Counter[str] = Counter()
        for text in texts:
            tokens.update(text.lower().split())
        self._counts: Counter[str] = Counter()
        for token, count in tokens.items():
            for compound in _COMPOUND.findall(token.translate(_AS_HYPHEN)):
                parts = compound.split("-")
                for spelling in [*map("-".join, pairwise(parts))] or parts:
                    self._counts[spelling] += count

    def keeps_hyphen(self, before: str, after: str) -> bool:
        """Whether `before`-`after` is a compound such as well-known, not one word broken."""
        solid = self._counts[f"{before}{after}".lower()]
        hyphenated = self._counts[f"{before}-{after}".lower()]
        if solid or hyphenated:
            return hyphenated > solid
        return after[:1].isupper() and not before.isupper()

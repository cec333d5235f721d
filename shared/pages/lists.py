"""The bullets and numbers that begin the items of a list."""

from typing import NamedTuple

import regex

from pecia.shared.text.numerals import numeral_value

BULLET = "•"
_COUNTED = regex.compile(r"\(?(\d{1,3}|[ivxIVX]{1,5}|[a-zA-Z])[.)]")


class Count(NamedTuple):
    """`first` is how the list writes its 1: 1, a, A, i or I."""

    first: str
    value: int


def counts(word: str) -> list[Count]:
    """What a word such as 3. or (c) may stand for. An i is the first or the ninth."""
    found = _COUNTED.fullmatch(word)
    if not found:
        return []
    sign, readings = found[1], []
    if value := numeral_value(sign):
        readings.append(Count("1" if sign.isdecimal() else "i" if sign.islower() else "I", value))
    if len(sign) == 1 and sign.isalpha():
        readings.append(Count("a" if sign.islower() else "A", ord(sign.lower()) - ord("a") + 1))
    return readings


def counted_from(words: list[str]) -> Count | None:
    """The first item's number, if the others follow it without a gap."""
    for first, start in counts(words[0]):
        if all(Count(first, value) in counts(word) for value, word in enumerate(words, start)):
            return Count(first, start)
    return None

"""Numbers in the digits of any script, or Roman, as pages, chapters and years have them."""

import re

# Front matter and chapters stay below this, and with D and M too many words would be numerals.
ROMAN_LIMIT = 400
_MOST_DIGITS = 5
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
# Printers also wrote IIII and CCCC.
_WELL_FORMED = re.compile(r"m{0,2}(?:cm|cd|d?c{0,4})(?:xc|xl|l?x{0,4})(?:ix|iv|v?i{0,4})")


def roman(number: int) -> str:
    ones = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
    tens = ones[number // 10 % 10].translate(str.maketrans("IVX", "XLC"))
    return "C" * (number // 100) + tens + ones[number % 10]


def roman_number(word: str) -> int | None:
    """Of any size up to a year's, in small letters."""
    if not word or not _WELL_FORMED.fullmatch(word):
        return None
    values = [_ROMAN_DIGITS[letter] for letter in word]
    following = [*values[1:], 0]
    return sum(-one if one < after else one for one, after in zip(values, following, strict=True))


_ROMAN = {case(roman(n)): n for n in range(1, ROMAN_LIMIT) for case in (str.upper, str.lower)}
_AS_ROMAN = str.maketrans(
    dict.fromkeys("il1!|[]TJEft", "I") | dict.fromkeys("HnUu", "II") | {"m": "III", "x": "X"}
) | str.maketrans("vyY", "VVV")


def numeral_value(word: str) -> int | None:
    """12 for 12, ١٢, xii and XII."""
    return int(word) if word.isdecimal() and len(word) <= _MOST_DIGITS else _ROMAN.get(word)


def misread_roman(word: str) -> int | None:
    """8 for VIII, and for what OCR makes of it, such as VHI or yin."""
    return _ROMAN.get(word) or _ROMAN.get(word.translate(_AS_ROMAN))

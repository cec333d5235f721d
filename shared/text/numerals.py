"""Numbers as pages and chapters are numbered: in the digits of any script, or Roman."""

# Front matter and chapters stay below this, and with D and M too many words would be numerals.
ROMAN_LIMIT = 400
_MOST_DIGITS = 5


def roman(number: int) -> str:
    ones = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
    tens = ones[number // 10 % 10].translate(str.maketrans("IVX", "XLC"))
    return "C" * (number // 100) + tens + ones[number % 10]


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

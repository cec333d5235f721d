"""Cut two texts into words, and note of each word all that a comparison will ask."""

import math
import unicodedata
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pecia.services.alignment.words import fitted
from pecia.services.alignment.words.letters import SOUND_SHIFT, VOWEL
from pecia.services.alignment.words.lexicon import (
    FUNCTION_WORD,
    Entries,
    Lexicon,
    hash_on,
    slot_of,
)
from pecia.services.alignment.words.numbers import numeral_value, word_value
from pecia.services.alignment.words.unspaced import find_word_breaks
from pecia.shared.compute.arrays import Int32s, Int64s, UInt8s, UInt16s, UInt32s
from pecia.shared.compute.kernels import inner_kernel, kernel
from pecia.shared.text.alphabet import code_points
from pecia.shared.text.folding import Folding
from pecia.shared.text.scanning import CLAUSE, WORD

RECORD = np.dtype(
    [
        ("key", "i8"),  # hash of its plain letters
        ("spelling", "i8"),  # hash of its letters under the request's folding
        ("lemma", "i8"),  # key of the listed word of which it is a form
        ("value", "i8"),  # as a number word or in digits, or else -1
        ("shape", "i8"),  # a bit for each pair of neighbouring letters
        ("sounds", "u4"),  # a bit for each consonant, and one for all vowels
        ("numeral", "i4"),  # its value if its letters are a numeral, or else 0
        ("start", "i4"),  # in the characters of its own text
        ("end", "i4"),
        ("first", "i4"),  # in the letters of both texts
        ("length", "i4"),
        ("initial", "i4"),  # the code of its first letter
        ("form", "i4"),  # the first word with the same key
        ("weight", "f4"),  # its length, with vowels counted short
        ("evidence", "f4"),  # minus the logarithm of its frequency
        ("roles", "u2"),
        ("marks", "u2"),
    ],
    align=True,
)
Records = NDArray[Any]
# Marks on a word. The first four are signs of shortening.
SIGN, INNER_SIGN, DOT, CAPITALS, PAUSE_BEFORE, PAUSE_AFTER = (1 << bit for bit in range(6))
# Kinds of character.
_APOSTROPHE, _STROKE, _CAPITAL, _SMALL = 1, 2, 4, 8
_APOSTROPHES = "'’ʼ´`′׳״ʹ\u02b9\u0384"
_STROKES = "\u0303\u0304\u0305\u030c\u035b\u035e\u0360\u1dd1\u0483"
_QUOTES = (0x22, 0x201C, 0x201D)
_HEBREW, _IDEOGRAPHS = (0x5D0, 0x5EA), 0x2E80
_LONGEST_INITIALS = 2


class Words(NamedTuple):
    """The words of both texts, `a` first, and the codes of their letters."""

    a: Records
    b: Records
    text: Int32s


def read_words(a: str, b: str, lexicon: Lexicon, spelling: Folding, piece: int = 0) -> Words:
    """With `piece`, text that neither side spaces is cut into words of about so many letters."""
    plain, spelt = lexicon.folding.fold([a, b]), spelling.fold([a, b])
    characters, text = (code_points(a), code_points(b)), lexicon.letters.codes.take(plain.letters)
    columns = (plain.breaks, plain.starts, plain.ends, plain.bounds)
    respelt = (spelt.letters, spelt.starts, spelt.bounds)
    tables = _character_kinds(), lexicon.entries, lexicon.numerals
    in_a, in_b, longest = _read(characters, columns, respelt, text, *tables)
    if longest > fitted.UNSPACED_LETTERS:
        find_word_breaks(plain, in_a["first"], in_b["first"], piece)
        in_a, in_b, _ = _read(characters, columns, respelt, text, *tables)
    return Words(in_a, in_b, text)


@kernel
def _read(
    characters: tuple[UInt32s, UInt32s],
    columns: tuple[UInt8s, Int32s, Int32s, Int64s],
    respelt: tuple[UInt16s, Int32s, Int64s],
    text: Int32s,
    kinds: UInt8s,
    entries: Entries,
    numerals: Int32s,
) -> tuple[Records, Records, int]:
    """The words of each text, and the length of the longest."""
    breaks, starts, ends, bounds = columns
    size = filled = middle = longest = 0
    for begins in breaks:
        size += begins != 0
    words = np.zeros(size, RECORD)
    for side in range(2):
        middle, free = filled, words[filled:]
        count = _cut(characters[side], breaks, starts, ends, bounds[side], bounds[side + 1], free)
        _mark(characters[side], kinds, free[:count])
        first, last = respelt[2][side], respelt[2][side + 1]
        _respell(respelt[0][first:last], respelt[1][first:last], free[:count])
        filled += count
    _describe(text, entries, numerals, words[:filled])
    _count(words[:filled])
    for index in range(filled):
        longest = max(longest, words[index].length)
    return words[:middle], words[middle:filled], longest


@cache
def _character_kinds() -> UInt8s:
    """The kind of each character of the alphabets that have capitals or abbreviate."""
    kinds = np.zeros(0x2100, np.uint8)
    for point in (*range(0x600), *range(0x1D00, 0x2040)):
        character = chr(point)
        stroked = not set(unicodedata.normalize("NFD", character)).isdisjoint(_STROKES)
        kinds[point] = (
            _APOSTROPHE * (character in _APOSTROPHES)
            | _STROKE * stroked
            | _CAPITAL * character.isupper()
            | _SMALL * character.islower()
        )
    return kinds


@inner_kernel
def _is_digit(character: int) -> bool:
    return 0x30 <= character <= 0x39


@inner_kernel
def _three_digits(characters: UInt32s, start: int) -> bool:
    """Only then may a stop or comma before them mark thousands: 1,200 is 1200, but 1.5 not 15."""
    end = start
    while end < len(characters) and _is_digit(characters[end]):
        end += 1
    return end - start == 3


@inner_kernel
def _cut(
    characters: UInt32s,
    breaks: UInt8s,
    starts: Int32s,
    ends: Int32s,
    first: int,
    last: int,
    words: Records,
) -> int:
    """Follow the folding's word breaks, but keep whole U.S., 1,200 and Hebrew acronyms."""
    count, piece = 0, first
    for at in range(first, last):
        if breaks[at] & WORD:
            joined = False
            if count and starts[at] == ends[at - 1] + 1:
                before, between = characters[starts[at - 1]], characters[ends[at - 1]]
                following = characters[starts[at]]
                size = 1
                while size <= _LONGEST_INITIALS and at + size < last and not breaks[at + size]:
                    size += 1
                if _is_digit(before) or _is_digit(following):
                    joined = _is_digit(before) and between in (0x2C, 0x2E)
                    joined = joined and _three_digits(characters, starts[at])
                elif between == 0x2E:
                    joined = max(size, at - piece) <= _LONGEST_INITIALS and before < _IDEOGRAPHS
                else:
                    joined = between in _QUOTES and _HEBREW[0] <= following <= _HEBREW[1]
                if joined:
                    words[count - 1].marks |= INNER_SIGN
            piece = at
            if not joined:
                if count and breaks[at] & CLAUSE:
                    words[count - 1].marks |= PAUSE_AFTER
                words[count].marks = PAUSE_BEFORE if breaks[at] & CLAUSE else 0
                words[count].first, words[count].start = at, starts[at]
                count += 1
        words[count - 1].length += 1
        words[count - 1].end = ends[at]
    if count:
        words[count - 1].marks |= PAUSE_AFTER
    return count


@inner_kernel
def _mark(characters: UInt32s, kinds: UInt8s, words: Records) -> None:
    """Note the signs of shortening. Capitals are one only beside words in small letters."""
    last_small = -2
    for index in range(len(words)):
        word, seen, capitals = words[index], 0, 0
        for at in range(word.start, word.end):
            kind = kinds[min(characters[at], len(kinds) - 1)]
            seen |= kind
            capitals += kind & _CAPITAL != 0
        following = characters[word.end] if word.end < len(characters) else 0
        if kinds[min(following, len(kinds) - 1)] & _APOSTROPHE:
            word.marks |= SIGN
            word.end += 1
        word.marks |= (SIGN if seen & _STROKE else 0) | (INNER_SIGN if seen & _APOSTROPHE else 0)
        word.marks |= DOT if following == 0x2E else 0
        if capitals > 1 and 2 * capitals > word.length:
            word.marks |= CAPITALS
        if seen & _SMALL:
            last_small = index
        if index and words[index - 1].marks & CAPITALS and last_small < index - 2:
            words[index - 1].marks ^= CAPITALS
    if len(words) > 1 and words[-1].marks & CAPITALS and last_small < len(words) - 2:
        words[-1].marks ^= CAPITALS


@inner_kernel
def _respell(letters: UInt16s, starts: Int32s, words: Records) -> None:
    at = 0
    for word in words:
        while at < len(letters) and starts[at] < word.end:
            word.spelling = hash_on(word.spelling, letters[at])
            at += 1


@inner_kernel
def _describe(text: Int32s, entries: Entries, numerals: Int32s, words: Records) -> None:
    for word in words:
        previous = 0
        for at in range(word.first, word.first + word.length):
            code = np.int64(text[at])
            sound = code >> SOUND_SHIFT
            word.key = hash_on(word.key, code)
            word.sounds |= 1 << sound
            word.shape |= 1 << (hash_on(previous << 16, code) & 63)
            previous = code & 0xFFFF  # type: ignore[assignment]
            if previous >= _IDEOGRAPHS:
                word.weight += fitted.IDEOGRAPH_WEIGHT
            else:
                word.weight += fitted.VOWEL_WEIGHT if sound == VOWEL else 1.0
        entry, word.initial = entries[slot_of(entries, word.key)], text[word.first]
        word.roles, word.lemma = entry.roles, entry.lemma
        word.value = word_value(text, word.first, word.length, entries)
        signed = word.marks & (SIGN | INNER_SIGN) != 0
        word.numeral = numeral_value(text, word.first, word.length, signed, numerals, entries)
        word.spelling = word.spelling or word.key


@inner_kernel
def _count(words: Records) -> None:
    """Number the forms, and weigh each by how seldom it occurs."""
    size = 2
    while size < 2 * len(words):
        size *= 2
    owners, counts = np.full(size, -1, np.int32), np.zeros(len(words), np.int32)
    for index in range(len(words)):
        slot = words[index].key & (size - 1)
        while owners[slot] >= 0 and words[owners[slot]].key != words[index].key:
            slot = (slot + 1) & (size - 1)
        if owners[slot] < 0:
            owners[slot] = index
        words[index].form = owners[slot]
        counts[owners[slot]] += 1
    for index in range(len(words)):
        word = words[index]
        if word.form < index:
            word.evidence = words[word.form].evidence
            continue
        guess = min(
            fitted.BASE_EVIDENCE + fitted.LETTER_EVIDENCE * word.weight, fitted.MOST_EVIDENCE
        )
        if word.roles & FUNCTION_WORD:
            guess = min(guess, fitted.FUNCTION_EVIDENCE)
        # The two occurrences that a link would join say nothing of the word's frequency.
        seen = max(counts[index] - 2, 0) + fitted.PRIOR_WORDS * math.exp(-guess)
        word.evidence = min(
            math.log((len(words) + fitted.PRIOR_WORDS) / seen), fitted.MOST_EVIDENCE
        )

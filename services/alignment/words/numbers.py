"""The value of a word, a numeral or a phrase."""

from typing import Any

from numpy.typing import NDArray

from pecia.services.alignment.words.letters import LETTER_MASK
from pecia.services.alignment.words.lexicon import (
    DESCENDING,
    EITHER,
    JOINER,
    NUMBER_WORD,
    NUMERAL_SHIFT,
    PREFIX,
    SUBTRACTIVE,
    Entries,
    hash_on,
    slot_of,
)
from pecia.shared.compute.arrays import Int32s
from pecia.shared.compute.kernels import lean_kernel

NO_NUMBER = -1
LONGEST_PHRASE = 10
_LARGEST = 10**15
_LONGEST_ENDING = 3  # 3rd, 2ten
_LONGEST_NUMERAL = 16
_LONGEST_RISING = 3
_SMALLEST_MULTIPLIER = 100


@lean_kernel
def read_on(total: int, value: int) -> int:
    """Add a number word to a phrase. A round number multiplies the smaller part before it."""
    round_number = _SMALLEST_MULTIPLIER
    while round_number < value:
        round_number *= 10
    smaller = total % round_number
    if round_number == value and smaller:
        return total - smaller + smaller * value if smaller < _LARGEST // value else _LARGEST
    return min(total + value, _LARGEST)


@lean_kernel
def word_value(text: Int32s, first: int, length: int, entries: Entries) -> int:
    """Read digits, a number word, or one built of several, such as `dreiundzwanzig`."""
    at, end, total = first, first + length, 0
    while at < end and 0x30 <= text[at] & LETTER_MASK <= 0x39 and total < _LARGEST:
        total = 10 * total + (text[at] & LETTER_MASK) - 0x30
        at += 1
    if at > first:
        return total if end - at <= _LONGEST_ENDING and total < _LARGEST else NO_NUMBER
    counted = False
    while at < end:
        key, reach, value = 0, at, NO_NUMBER
        for place in range(at, min(end, at + 2 * _LONGEST_NUMERAL)):
            key = hash_on(key, text[place])
            entry = entries[slot_of(entries, key)]
            if entry.roles & NUMBER_WORD:
                reach, value = place + 1, entry.value
            elif entry.roles & (JOINER if counted else JOINER | PREFIX) and place + 1 < end:
                reach, value = place + 1, NO_NUMBER
        if reach == at:
            return NO_NUMBER
        if value != NO_NUMBER:
            total, counted = read_on(total, value), True
        at = reach
    return total


@lean_kernel
def numeral_value(
    text: Int32s, first: int, length: int, signed: bool, numerals: Int32s, entries: Entries
) -> int:
    """Read the letters as a numeral; 0 if they are none. A marked one may follow a prefix."""
    if length > _LONGEST_NUMERAL:
        return 0
    total = last = rises = falls = 0
    order = numerals[text[first] & LETTER_MASK] & (EITHER | SUBTRACTIVE)
    for at in range(first, first + length):
        value = numerals[text[at] & LETTER_MASK] >> NUMERAL_SHIFT
        if value == 0:
            return 0
        if at == first + 1 and signed and (value > last or last == 6) and order == DESCENDING:
            key = hash_on(0, text[first])
            if entries[slot_of(entries, key)].roles & (JOINER | PREFIX):
                total = last = 0
        if 0 < last < value:
            rises += 1
            if order == SUBTRACTIVE:
                if value > 10 * last or last in (5, 50, 500):
                    return 0
                # IIX is 8.
                total -= 2 * last * (2 if at > first + 1 and text[at - 2] == text[at - 1] else 1)
        elif last:
            falls += 1
        total, last = total + value, value
    if rises and (order == DESCENDING or (order == EITHER and (falls or length > _LONGEST_RISING))):
        return 0
    return total


@lean_kernel
def phrase_length(words: NDArray[Any], start: int, value: int, least: int) -> int:
    """The fewest words from `start`, and at least `least`, that say `value`; 0 if none do."""
    total = added = 0
    for at in range(start, min(start + LONGEST_PHRASE, len(words))):
        word = words[at]
        part = word.value
        if part == NO_NUMBER and word.numeral:
            part = word.numeral
        if part == NO_NUMBER:
            if at == start or not word.roles & JOINER:
                return 0
            continue
        # Greek also counts upwards, so that `five, hundred` may be 105.
        total, added = read_on(total, part), added + part
        if at - start + 1 >= least and value in (total, added):
            return at - start + 1
        if added > value + 1:
            return 0
    return 0

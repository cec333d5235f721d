"""The folding kernels: characters to plain letters, then plain letters to their usual spelling.

`entries[code point]` packs a character's kind, its number of letters, and the letter itself or
the place of its letters in `pool`; 0 means not yet known. `spellings[letter]` packs the letter
that stands for it, `DOUBLES`, and the first row of `rules` that begins with it. `rules[row]` is
a spelling and its replacement, each ended by 0, with the longest spellings first.
"""

from pecia.shared.compute.arrays import Int32s, Int64s, UInt8s, UInt16s, UInt32s
from pecia.shared.compute.kernels import inner_kernel, kernel
from pecia.shared.text.characters import (
    DIACRITIC,
    HYPHEN,
    NEWLINE,
    PUNCTUATION,
    SOFT_HYPHEN,
    SOLO,
    SPACE,
    STOP,
    VOWEL_SIGN,
)

# What begins at a letter. Each of the others comes with WORD.
WORD = 1
CLAUSE = 2
SENTENCE = 4
LINE = 8
PARAGRAPH = 16
_EVERYTHING = WORD | CLAUSE | SENTENCE | LINE | PARAGRAPH

LENGTH_SHIFT = 4
VALUE_SHIFT = 9
MAX_LETTERS = 31
_KIND_MASK = 15
DOUBLES = 1 << 16
RULE_SHIFT = 17


@kernel
def count_letters(characters: UInt32s, entries: Int32s) -> int:
    """How many plain letters the characters give, or -1 if one has no entry yet."""
    total = 0
    for character in characters:
        entry = entries[character]
        if entry == 0:
            return -1
        total += entry >> LENGTH_SHIFT & MAX_LETTERS
    return total


@kernel
def scan(
    characters: UInt32s,
    entries: Int32s,
    pool: UInt16s,
    bounds: Int64s,
    letters: UInt16s,
    breaks: UInt8s,
    starts: Int32s,
    ends: Int32s,
) -> None:
    """Write the columns of `Folded`. `bounds` counts characters before, and letters after."""
    size = origin = 0
    for text in range(1, len(bounds)):
        pending, reached = _EVERYTHING, -1
        stopped = hyphenated = solo = False
        for at in range(bounds[text] - origin):
            entry = entries[characters[origin + at]]
            kind = entry & _KIND_MASK
            if kind <= VOWEL_SIGN:
                if hyphenated and pending & LINE and not pending & CLAUSE:
                    pending = 0
                if kind == SOLO or (solo and kind != VOWEL_SIGN):
                    pending |= WORD | SENTENCE if stopped else WORD
                count = entry >> LENGTH_SHIFT & MAX_LETTERS
                value = entry >> VALUE_SHIFT
                for part in range(count):
                    letters[size] = value if count == 1 else pool[value + part]
                    breaks[size], starts[size], ends[size] = pending, at, at + 1
                    pending = 0
                    size += 1
                solo = kind == SOLO or (solo and kind == VOWEL_SIGN)
                stopped = hyphenated = False
                reached = at + 1
            elif kind in (SPACE, NEWLINE):
                pending |= WORD | SENTENCE if stopped else WORD
                if kind == NEWLINE:
                    pending |= PARAGRAPH if pending & LINE else LINE
            elif kind == DIACRITIC:
                if at == reached:
                    reached = ends[size - 1] = at + 1
            elif kind in (HYPHEN, SOFT_HYPHEN):
                hyphenated = at == reached
                pending |= WORD if kind == HYPHEN else 0
            elif kind in (PUNCTUATION, STOP):
                pending |= WORD | CLAUSE
                stopped |= kind == STOP
        origin, bounds[text] = bounds[text], size


@inner_kernel
def _rule_length(
    rules: UInt16s, row: int, letters: UInt16s, breaks: UInt8s, at: int, end: int
) -> int:
    """How many letters of one word the rule takes from `at`; 0 if it does not apply."""
    length = 1
    while rules[row, 0, length]:
        place = at + length
        if place == end or breaks[place] or letters[place] != rules[row, 0, length]:
            return 0
        length += 1
    return length


@kernel
def respell(
    spellings: Int32s,
    rules: UInt16s,
    bounds: Int64s,
    letters: UInt16s,
    breaks: UInt8s,
    starts: Int32s,
    ends: Int32s,
) -> None:
    """Rewrite the columns in place. Each word folds alike wherever it stands."""
    size = at = 0
    for text in range(1, len(bounds)):
        doubled = False
        while at < bounds[text]:
            letter = letters[at]
            spelling = spellings[letter]
            row, taken = spelling >> RULE_SHIFT, 0
            while row and rules[row, 0, 0] == letter:
                taken = _rule_length(rules, row, letters, breaks, at, bounds[text])
                if taken:
                    break
                row += 1
            begins, start, end = breaks[at], starts[at], ends[at + max(taken, 1) - 1]
            written, part = rules[row, 1, 0] if taken else spelling & 0xFFFF, 0
            while written:
                # Only pairs merge, so that a long run of one letter keeps a length.
                doubled = (
                    not (begins or doubled)
                    and letters[size - 1] == written
                    and spelling & DOUBLES != 0
                )
                if not doubled:
                    letters[size], breaks[size], starts[size] = written, begins, start
                    size += 1
                ends[size - 1] = end
                part += 1
                written, begins = rules[row, 1, part] if taken else 0, 0
            at += max(taken, 1)
        bounds[text] = size

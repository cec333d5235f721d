"""The folding kernels: characters to plain letters, then plain letters to their usual spelling.

`entries[code point]` packs a character's kind, its number of letters, `MAY_MASK`, and the letter
itself or the place of its letters in `pool`; 0 means not yet known. `spellings[letter]` packs the
letter that stands for it, `DOUBLES`, and the first row of `rules` that begins with it. `rules[row]`
is a spelling and its replacement, each ended by 0, with the longest spellings first.
`followers[letter]` has a bit for each letter, modulo `FOLLOWERS`, that comes next in such a rule.
"""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Int32s, Int64s, UInt8s, UInt16s, UInt32s, unsigned
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.text.characters import (
    DIACRITIC,
    HYPHEN,
    LETTER,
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
# In place of a break: the character belongs to the letter before it.
_LENGTHENS = 32

LENGTH_SHIFT = 4
MAY_MASK = 1 << 9
VALUE_SHIFT = 10
MAX_LETTERS = 31
_KIND_MASK = 15
DOUBLES = 1 << 16
RULE_SHIFT = 17
FOLLOWERS = 32


class _Since(NamedTuple):
    """What has come since the last letter: the breaks, a stop, a hyphen right after it, or nothing
    but its diacritics. `solo` is whether that letter was of a script without spaces."""

    breaks: int = _EVERYTHING
    stopped: bool = False
    hyphenated: bool = False
    touching: bool = False
    solo: bool = False


def _after(since: _Since, kind: int) -> tuple[_Since, int]:
    """The state after a character of this kind, and what begins at it, or `_LENGTHENS`."""
    breaks, stopped, hyphenated, touching, solo = since
    word = WORD | SENTENCE if stopped else WORD
    if kind <= VOWEL_SIGN:
        if hyphenated and breaks & LINE and not breaks & CLAUSE:
            breaks = 0
        if kind == SOLO or (solo and kind != VOWEL_SIGN):
            breaks |= word
        return _Since(0, touching=True, solo=solo if kind == VOWEL_SIGN else kind == SOLO), breaks
    if kind == DIACRITIC:
        return since, _LENGTHENS * touching
    if kind == SPACE:
        breaks |= word
    elif kind == NEWLINE:
        breaks |= word | (PARAGRAPH if breaks & LINE else LINE)
    elif kind in (HYPHEN, SOFT_HYPHEN):
        breaks, hyphenated = breaks | WORD * (kind == HYPHEN), touching
    elif kind in (PUNCTUATION, STOP):
        breaks, stopped = breaks | WORD | CLAUSE, stopped or kind == STOP
    return _Since(breaks, stopped, hyphenated, False, solo), 0


def _automaton() -> tuple[UInt16s, UInt8s]:
    """`_after` as two tables by state plus kind. Branches would be mispredicted at every word."""
    states, following, marks = [_Since()], [], []
    for since in states:
        for kind in range(_KIND_MASK + 1):
            state, mark = _after(since, kind) if LETTER <= kind <= STOP else (states[0], 0)
            if state not in states:
                states.append(state)
            following.append(states.index(state) * (_KIND_MASK + 1))
            marks.append(mark)
    return np.array(following, np.uint16), np.array(marks, np.uint8)


_FOLLOWING, _MARKS = _automaton()


@kernel
def count_letters(characters: UInt32s, entries: Int32s) -> tuple[int, int]:
    """How many plain letters they give, or -1 if one has no entry yet, and if any `MAY_MASK`."""
    total = unknown = met = 0
    for at in range(len(characters)):
        entry = entries[characters[at]]
        unknown, met = unknown | (entry == 0), met | entry
        total += entry >> LENGTH_SHIFT & MAX_LETTERS
    return -1 if unknown else total, met & MAY_MASK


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
    """Write the columns of `Folded`. `bounds` counts characters before, and letters after.

    Every character is written, and kept only if it is a letter, so the columns need a spare row.
    `starts` and `ends` may be empty.
    """
    size = origin = 0
    for text in range(1, len(bounds)):
        state = 0
        for at in range(bounds[text] - origin):
            entry, row = entries[characters[unsigned(origin + at)]], unsigned(size)
            move = unsigned(state + (entry & _KIND_MASK))
            count, value = entry >> LENGTH_SHIFT & MAX_LETTERS, entry >> VALUE_SHIFT
            state, letters[row], breaks[row] = _FOLLOWING[move], value, _MARKS[move]
            if len(starts):
                starts[row], ends[row] = at, at + 1
                if _MARKS[move] == _LENGTHENS:
                    ends[size - 1] = at + 1
            if count > 1:
                for part in range(count):
                    letters[size + part], breaks[size + part + 1] = pool[value + part], 0
                    if len(starts):
                        starts[size + part], ends[size + part] = at, at + 1
            size += count
        origin, bounds[text] = bounds[text], size


@lean_kernel
def _rule_at(
    rules: UInt16s, row: int, letters: UInt16s, breaks: UInt8s, at: int, end: int
) -> tuple[int, int]:
    """The first rule from `row` that fits the word at `at`, or 0, and the letters that it takes."""
    while rules[row, 0, 0] == letters[at]:
        place = at + 1
        while place < end and not breaks[place] and letters[place] == rules[row, 0, place - at]:
            place += 1
        if not rules[row, 0, place - at]:
            return row, place - at
        row += 1
    return 0, 1


@kernel
def respell(
    spellings: Int32s,
    followers: UInt32s,
    rules: UInt16s,
    bounds: Int64s,
    letters: UInt16s,
    breaks: UInt8s,
    starts: Int32s,
    ends: Int32s,
) -> None:
    """Rewrite the columns of `scan` in place. Each word folds alike wherever it stands."""
    size = at = single = start = end = 0
    for text in range(1, len(bounds)):
        last = bounds[text]
        while at < last:
            letter, begins = letters[unsigned(at)], breaks[unsigned(at)]
            spelling = spellings[letter]
            rule, taken, part, written = 0, 1, 0, spelling & 0xFFFF
            if followers[letter] >> (letters[unsigned(at + 1)] % FOLLOWERS) & 1:
                rule, taken = _rule_at(rules, spelling >> RULE_SHIFT, letters, breaks, at, last)
                written = rules[rule, 1, 0] if rule else written
            if len(starts):
                start, end = starts[unsigned(at)], ends[unsigned(at + taken - 1)]
            while True:
                # Only pairs merge, so that a long run of one letter keeps a length.
                merges = (begins == 0) & (written == single) & (spelling & DOUBLES != 0)
                row, size, single = unsigned(size), size + 1 - merges, written * (1 - merges)
                letters[row], breaks[row] = written, begins
                if len(starts):
                    starts[row], ends[unsigned(size - 1)] = start, end
                part += 1
                if not (rule and rules[rule, 1, part]):
                    break
                written, begins = rules[rule, 1, part], 0
            at += taken
        bounds[text] = size

"""How far apart two spellings are: edit distance, with a price for each pair of letters.

A letter travels as a code: its folded value, then its row in the price tables, then its bit in
a word's mask of sounds. `prices[table, row, row]` is what it costs to put one letter for another.
"""

from collections.abc import Callable, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from pecia.services.alignment.words import fitted
from pecia.shared.compute.arrays import Int32s, Int64s, UInt16s
from pecia.shared.compute.kernels import inner_kernel, lean_kernel
from pecia.shared.contracts.languages import Language
from pecia.shared.errors import BadInputError

# Tables of prices. The last is no price: it holds the first rule that ends in the two letters.
SPELLINGS, MISREADINGS, LEVENSHTEIN, RULES = range(4)
# Rows that are no listed letter. The price of NOTHING for NOTHING is that of doubling a letter.
UNLISTED, NOTHING = range(2)
LETTER_MASK = 0xFFFF
ROW_SHIFT, ROW_MASK = 16, 0x3FF
SOUND_SHIFT = 26
VOWEL = 0  # the sound bit that all vowels share
# Prices are in tenths of an edit.
EDIT = 10
# Longer words are compared only for equality: real ones are shorter, and the work is quadratic.
LONGEST_WORD = 62
_LONGEST_RULE = 4
_SOUND_BITS = 31


class Letters(NamedTuple):
    """`rules[n]` is two spellings, each reversed and ended by 0, and the price in each table."""

    codes: Int32s
    prices: UInt16s
    rules: UInt16s


def price_letters(
    languages: Sequence[Language], fold: Callable[[Sequence[str]], list[list[str]]]
) -> Letters:
    """Compile what the languages say of their letters. `fold` splits and folds each list."""
    vowels = fold([language.vowels for language in languages])
    alike = fold([group for language in languages for group in language.similar_letters])
    confused = fold([group for language in languages for group in language.confusables])
    listed = sorted({letter for group in vowels + alike + confused for letter in "".join(group)})
    if len(listed) + NOTHING >= ROW_MASK:
        raise BadInputError(f"at most {ROW_MASK - 2} different letters can be listed")
    rows = {letter: row for row, letter in enumerate(listed, NOTHING + 1)}
    prices = np.full((RULES + 1, len(rows) + 2, len(rows) + 2), EDIT, np.uint16)
    prices[RULES] = 0
    prices[SPELLINGS, NOTHING, NOTHING] = fitted.DOUBLING
    longer: dict[tuple[str, str], int] = {}
    for groups, misreading in ((vowels + alike, EDIT), (confused, 0)):
        for one, other in (pair for group in groups for pair in permutations(set(group), 2)):
            if len(one) == len(other) == 1:
                prices[:LEVENSHTEIN, rows[one], rows[other]] = fitted.NEAR_EDIT, misreading
            elif max(len(one), len(other)) <= _LONGEST_RULE:
                longer[one[::-1], other[::-1]] = misreading
            else:
                raise BadInputError(f"{one}={other}: at most {_LONGEST_RULE} letters a side")
    codes = np.arange(LETTER_MASK + 1, dtype=np.int32)
    codes |= (1 + codes % _SOUND_BITS) << SOUND_SHIFT
    for letter, row in rows.items():
        codes[ord(letter)] |= row << ROW_SHIFT
    for letter in (letter for group in vowels for letter in "".join(group)):
        codes[ord(letter)] &= (1 << SOUND_SHIFT) - 1
        prices[SPELLINGS, rows[letter], NOTHING] = fitted.NEAR_EDIT
    return Letters(codes, prices, _rules(longer, rows, prices))


def _rules(longer: dict[tuple[str, str], int], rows: dict[str, int], prices: UInt16s) -> UInt16s:
    if len(longer) >= LETTER_MASK:
        raise BadInputError("too many pairs of spellings are listed")
    rules = np.zeros((len(longer) + 2, 3, _LONGEST_RULE + 1), np.uint16)
    ordered = sorted(longer, key=lambda pair: (pair[0][0], pair[1][0], pair))
    for number, pair in reversed(list(enumerate(ordered, 1))):
        for side, spelling in enumerate(pair):
            rules[number, side, : len(spelling)] = [ord(letter) for letter in spelling]
        rules[number, 2, :RULES] = fitted.NEAR_EDIT, longer[pair], 2 * _LONGEST_RULE * EDIT
        prices[RULES, rows[pair[0][0]], rows[pair[1][0]]] = number
    return rules


@inner_kernel
def new_grid() -> Int64s:
    """Room for `distance` to work in."""
    return np.empty((LONGEST_WORD + 2, LONGEST_WORD + 2), np.int64)


@lean_kernel
def distance(
    text: Int32s, spans: tuple[int, int, int, int], letters: Letters, table: int, grid: Int64s
) -> int:
    """The price of turning `text[a : a + n]` into `text[b : b + m]`; `spans` is `(a, n, b, m)`."""
    a, n, b, m = spans
    if n > LONGEST_WORD or m > LONGEST_WORD:
        return EDIT * max(n, m)
    prices, rules = letters.prices, letters.rules
    doubling, drops = prices[table, NOTHING, NOTHING], LONGEST_WORD + 1
    grid[0, 0] = 0
    for j in range(m):
        drop = prices[table, text[b + j] >> ROW_SHIFT & ROW_MASK, NOTHING]
        grid[drops, j] = doubling if j and text[b + j] == text[b + j - 1] else drop
        grid[0, j + 1] = grid[0, j] + grid[drops, j]
    for i in range(n):
        one = text[a + i]
        row = one >> ROW_SHIFT & ROW_MASK
        drop = doubling if i and one == text[a + i - 1] else prices[table, row, NOTHING]
        best = grid[i + 1, 0] = grid[i, 0] + drop
        for j in range(m):
            other = text[b + j]
            column = other >> ROW_SHIFT & ROW_MASK
            swap = grid[i, j] + (prices[table, row, column] if one != other else 0)
            best = min(best + grid[drops, j], min(grid[i, j + 1] + drop, swap))
            rule = np.int64(prices[RULES, row, column])
            while rule and rules[rule, 0, 0] == one & LETTER_MASK:
                p = q = 0
                while p <= i and rules[rule, 0, p] == text[a + i - p] & LETTER_MASK:
                    p += 1
                while q <= j and rules[rule, 1, q] == text[b + j - q] & LETTER_MASK:
                    q += 1
                if q == 0:
                    break
                if rules[rule, 0, p] == 0 and rules[rule, 1, q] == 0:
                    best = min(best, grid[i + 1 - p, j + 1 - q] + rules[rule, 2, table])
                rule += 1
            grid[i + 1, j + 1] = best
    return grid[n, m]  # type: ignore[no-any-return]


@lean_kernel
def letters_in_order(text: Int32s, a: int, n: int, b: int, m: int) -> int:
    """How many of the first letters of `text[a : a + n]` stand in order in `text[b : b + m]`."""
    found = 0
    for at in range(b, b + m):
        if found < n and text[at] == text[a + found]:
            found += 1
    return found


@lean_kernel
def common_start(text: Int32s, a: int, b: int, limit: int) -> int:
    shared = 0
    while shared < limit and text[a + shared] == text[b + shared]:
        shared += 1
    return shared

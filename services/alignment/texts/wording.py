"""The copies of several families as arrays of letters, words and pairs of words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Int32s, Int64s, UInt16s, UInt64s
from pecia.shared.compute.kernels import inner_kernel, kernel
from pecia.shared.text.folding import Folded

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Wording(NamedTuple):
    """Family `f` is copies `families[f]:families[f + 1]`, copy `c` is words
    `copies[c]:copies[c + 1]`, and word `w` is `letters[starts[w]:starts[w + 1]]`.

    `words` numbers each word, and `pairs` each word with the next. Equal ones in a family have the
    place of the first as their number, and no two families share a number. `holders[pair]` is how
    many copies have it.
    """

    letters: UInt16s
    starts: Int64s
    copies: Int64s
    families: Int64s
    words: Int32s
    pairs: Int32s
    holders: Int32s


def wording_of(folded: Folded, sizes: Sequence[int]) -> Wording:
    starts = folded.word_bounds()
    copies, families = starts.searchsorted(folded.bounds), np.cumsum([0, *sizes], dtype=np.int64)
    numbers = _number(folded.letters, starts, copies, families)
    return Wording(folded.letters, starts, copies, families, *numbers)


@kernel
def _number(
    letters: UInt16s, starts: Int64s, copies: Int64s, families: Int64s
) -> tuple[Int32s, Int32s, Int32s]:
    count = len(starts) - 1
    hashes = np.zeros(count + 1, np.uint64)
    for word in range(count):
        for at in range(starts[word], starts[word + 1]):
            hashes[word] = (hashes[word] + np.uint64(letters[at])) * _MULTIPLIER
    words = _first_equal(hashes, copies, families)
    for copy in range(len(copies) - 1):
        for word in range(copies[copy], copies[copy + 1] - 1):
            hashes[word] = (hashes[word] ^ hashes[word + 1] >> np.uint64(7)) * _MULTIPLIER
    pairs = _first_equal(hashes, copies, families)
    holders, last_holder = np.zeros(count, np.int32), np.zeros(count, np.int32)
    for copy in range(len(copies) - 1):
        for word in range(copies[copy], copies[copy + 1]):
            holders[pairs[word]] += last_holder[pairs[word]] != copy + 1
            last_holder[pairs[word]] = copy + 1
    return words, pairs, holders


@inner_kernel
def _first_equal(hashes: UInt64s, copies: Int64s, families: Int64s) -> Int32s:
    firsts = np.empty(copies[-1], np.int32)
    for family in range(len(families) - 1):
        first, last = copies[families[family]], copies[families[family + 1]]
        size = 2
        while size < 2 * (last - first):
            size *= 2
        table = np.full(size, -1, np.int32)
        for word in range(first, last):
            slot = np.int64(hashes[word] >> np.uint64(32)) & (size - 1)
            while table[slot] >= 0 and hashes[table[slot]] != hashes[word]:
                slot = (slot + 1) & (size - 1)
            if table[slot] < 0:
                table[slot] = word
            firsts[word] = table[slot]
    return firsts

"""Cut texts into shingles: their runs of a few letters.

Two long texts share most short runs by chance, so longer texts fall in tiers of longer shingles.
A pair is compared in the tier of its shorter text. For that, a text near the bottom of its tier
has a second set of shingles, of the tier below. Text `t` owns sets `2 * t` and `2 * t + 1`.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pecia.services.clustering import fitted
from pecia.services.clustering.letters import SPREAD, Letters
from pecia.shared.compute.arrays import Int32s, Int64s, UInt16s, UInt64s
from pecia.shared.compute.kernels import inner_kernel, kernel

LONG_SHINGLE = int(fitted.TIER_SIZES[fitted.TIER_STARTS == fitted.LONG_TEXT][0])

# A Chinese character tells as much as two letters. Those beyond the BMP have surrogate codes,
# which they share with alphabets, and so count as one.
_FIRST_HAN, _LAST_HAN = 0x3400, 0x9FFF
HAN_WEIGHT = 2

_FIRST_TABLE_BITS = 16


@dataclass(frozen=True)
class Shingling:
    """`size` is None to follow each text. `padded` adds the runs that overhang a text's ends."""

    size: int | None
    padded: bool = True

    def sizes(self, lengths: Int64s) -> Int64s:
        """The shingle size of each set of these texts; 0 for a set that a text has not."""
        sizes = np.zeros(2 * len(lengths), np.int64)
        if self.size:
            sizes[::2] = self.size
        else:
            tiers = np.searchsorted(fitted.TIER_STARTS, lengths, side="right") - 1
            sizes[::2] = fitted.TIER_SIZES[tiers]
            also_lower = lengths < fitted.TIER_STARTS[tiers] * fitted.TIER_OVERLAP
            sizes[1::2] = fitted.TIER_SIZES[tiers - 1] * also_lower
        return sizes

    @property
    def han_weight(self) -> int:
        return 1 if self.size else HAN_WEIGHT

    def sets(self, letters: Letters) -> "ShingleSets":
        lengths = letters.lengths()
        sizes = self.sizes(lengths)
        shingles = np.empty(np.sum((np.repeat(lengths, 2) + sizes) * (sizes > 0)), np.int32)
        bounds, hashes = np.zeros(len(sizes) + 1, np.int64), room_for_hashes(letters, sizes)
        cut = letters.codes, letters.bounds, sizes, self.han_weight, self.padded, hashes
        bits = _FIRST_TABLE_BITS
        while True:
            keys, numbers = np.empty(1 << bits, np.uint64), np.zeros(1 << bits, np.int32)
            last_set = np.full(1 << bits - 1, -1, np.int32)
            if count := _number_shingles(*cut, bits, keys, numbers, last_set, shingles, bounds):
                return ShingleSets(shingles, bounds, sizes, np.zeros(count, np.uint64))
            bits += 2


class ShingleSets(NamedTuple):
    """Set `s` is `shingles[bounds[s]:bounds[s + 1]]`. `marks` has a zero for each shingle."""

    shingles: Int32s
    bounds: Int64s
    sizes: Int64s
    marks: UInt64s


def room_for_hashes(letters: Letters, sizes: Int64s) -> UInt64s:
    return np.empty(letters.lengths().max(initial=0) + sizes.max(initial=0), np.uint64)


def weighed_lengths(letters: Letters) -> Int64s:
    """The length of each text, in which a Chinese character counts as two letters."""
    lengths = letters.lengths()
    _add_han(letters.codes, letters.bounds, lengths)
    return lengths


@kernel
def _add_han(codes: UInt16s, bounds: Int64s, lengths: Int64s) -> None:
    for text in range(len(lengths)):
        count = 0
        for code in codes[bounds[text] : bounds[text + 1]]:
            count += (code >= _FIRST_HAN) & (code <= _LAST_HAN)
        lengths[text] += count * (HAN_WEIGHT - 1)


@inner_kernel
def hash_shingles(text: UInt16s, size: int, han_weight: int, padded: bool, hashes: UInt64s) -> int:
    """Write a hash for each shingle of one text, repeats included, and return how many."""
    length = len(text)
    if size == 0 or length == 0:
        return 0
    has_han = False
    for code in text:
        has_han |= (code >= _FIRST_HAN) & (code <= _LAST_HAN)
    overhang = size - 1 if padded else 0
    count = length + overhang if padded else max(length - size + 1, 1)
    for at in range(count):
        hashes[at] = np.uint64(size) * SPREAD
    if has_han and han_weight > 1:
        for at in range(count):
            value, place, weight = hashes[at], at - overhang, 0
            while weight < size:
                code = text[place] if 0 <= place < length else np.uint16(0)
                value = _extended(value, code)
                weight += han_weight if _FIRST_HAN <= code <= _LAST_HAN else 1
                place += 1
            hashes[at] = value
        return count
    # The same, a column at a time, which runs in vector instructions.
    for column in range(size):
        first = min(max(overhang - column, 0), count)
        last = max(min(length + overhang - column, count), first)
        for at in range(first):
            hashes[at] = _extended(hashes[at], np.uint16(0))
        inside, codes = hashes[first:last], text[first - overhang + column :]
        for at in range(len(inside)):
            inside[at] = _extended(inside[at], codes[at])
        for at in range(last, count):
            hashes[at] = _extended(hashes[at], np.uint16(0))
    return count


@inner_kernel
def _extended(value: np.uint64, code: np.uint16) -> np.uint64:
    return (value ^ value >> np.uint64(32) ^ np.uint64(code)) * SPREAD


@kernel
def _number_shingles(
    codes: UInt16s,
    text_bounds: Int64s,
    sizes: Int64s,
    han_weight: int,
    padded: bool,
    hashes: UInt64s,
    bits: int,
    keys: UInt64s,
    numbers: Int32s,
    last_set: Int32s,
    shingles: Int32s,
    bounds: Int64s,
) -> int:
    """Number the shingles from 1, and list each set's without repeats.

    `keys` and `numbers` are a hash table. Returns the next number, or 0 if the table fills up.
    """
    count, filled = 1, 0
    shift, mask = np.uint64(64 - bits), np.uint64(len(keys) - 1)
    for one in range(len(sizes)):
        text = codes[text_bounds[one >> 1] : text_bounds[(one >> 1) + 1]]
        for value in hashes[: hash_shingles(text, sizes[one], han_weight, padded, hashes)]:
            slot = value >> shift
            while numbers[slot] and keys[slot] != value:
                slot = (slot + np.uint64(1)) & mask
            number = np.uint32(numbers[slot])
            if number == 0:
                if count == len(last_set):
                    return 0
                number = np.uint32(count)
                keys[slot], numbers[slot] = value, number
                count += 1
            shingles[filled] = number
            filled += last_set[number] != one
            last_set[number] = one
        bounds[one + 1] = filled
    return count

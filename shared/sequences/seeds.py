"""Seeds, and their hashes.

A seed is the shortest run of letters from a position that holds a given number of bits. So it is
about eight letters of English or three of Chinese, and longer over common letters than rare ones.
"""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Int64s, UInt8s, UInt16s, UInt64s, unsigned
from pecia.shared.compute.kernels import kernel, lean_kernel

# Information is counted in eighths of a bit, so that it fits small integers.
BIT = 8
NO_SEED = 0
_MAX_SEED_LETTERS = 64
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_POWERS = np.cumprod(np.full(_MAX_SEED_LETTERS + 1, _MULTIPLIER))


class Seeds(NamedTuple):
    """Those of `bits` bits in folded texts."""

    letters: UInt16s
    bounds: Int64s
    letter_bits: UInt8s
    bits: int

    def hashes(self, chunk: range) -> UInt64s:
        """For each position of `chunk`; `NO_SEED` where its text ends first."""
        hashes = np.zeros(len(chunk), np.uint64)
        texts = np.asarray(self.letters), np.asarray(self.bounds)
        _hash_seeds(*texts, self.letter_bits, self.bits, chunk.start, hashes)
        return hashes


@lean_kernel
def text_at(bounds: Int64s, position: int) -> int:
    low, count = 0, len(bounds) - 1
    while count > 1:
        half = count >> 1
        low, count = low + half * (bounds[unsigned(low + half)] <= position), count - half
    return low


@kernel
def _hash_seeds(
    letters: UInt16s,
    bounds: Int64s,
    letter_bits: UInt8s,
    seed_bits: int,
    first: int,
    hashes: UInt64s,
) -> None:
    last = first + len(hashes)
    for text in range(text_at(bounds, first), len(bounds) - 1):
        start = max(first, bounds[text])
        if start >= last:
            break
        rolling, bits = np.uint64(0), 0
        for end in range(start, bounds[text + 1]):
            letter = letters[unsigned(end)]
            rolling = (rolling + np.uint64(letter)) * _MULTIPLIER
            bits += letter_bits[letter]
            while bits >= seed_bits:
                if start == last:
                    return
                hashes[unsigned(start - first)] = (rolling ^ rolling >> np.uint64(29)) * _MULTIPLIER
                letter = letters[unsigned(start)]
                rolling -= np.uint64(letter) * _POWERS[unsigned(end - start)]
                bits -= letter_bits[letter]
                start += 1

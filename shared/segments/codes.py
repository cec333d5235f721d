"""A segment's letters, as numbers in its own alphabet.

A code takes one byte if the alphabet is small enough, and otherwise two, the higher first. So texts
compare as their bytes do, eight at a time. Letter `i` begins at byte `i << shift`.
"""

import sys
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from pecia.shared.compute.arrays import UInt8s, UInt16s
from pecia.shared.compute.kernels import lean_kernel

# The paper's longest n-gram, and the order of its models for related documents.
DEPTH = 15
GRAM = 7
# Suffixes are in the order of so many letters: the longest n-gram, and what follows it.
SORTED = DEPTH + 1
# Codes end with this many letters to spare, so that kernels can read whole words from any place.
PADDING = SORTED + 8

# Folding never gives this letter.
_NO_LETTER = 0xFFFF
_SIGN = -(1 << 63)


class Coding:
    """`alphabet` lists the letters in use, beginning with the 0 that ends each document."""

    def __init__(self, alphabet: UInt16s) -> None:
        self.alphabet = alphabet
        self.shift = int(len(alphabet) > 0xFF)
        kind = np.dtype(">u2" if self.shift else "u1")
        # Letters that the segment lacks all have the highest code, which is not in use.
        self._codes: NDArray[Any] = np.full(_NO_LETTER + 1, np.iinfo(kind).max, kind)
        self._codes[alphabet] = np.arange(len(alphabet))
        self._padding = self._codes[-1:].repeat(PADDING).view(np.uint8)

    def encode(self, letters: UInt16s) -> UInt8s:
        return self._codes.take(letters).view(np.uint8)

    def sought(self, letters: UInt16s) -> UInt8s:
        """The codes of a text to look up. An n-gram that runs over its end occurs nowhere."""
        return read_only(np.concatenate([self.encode(letters), self._padding]))

    def decode(self, codes: UInt8s, first: int, end: int) -> UInt16s:
        numbers = codes[first << self.shift : end << self.shift].view(self._codes.dtype)
        return self.alphabet.take(numbers, mode="clip")


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """As a mapped column is, or kernels would be compiled a second time for it."""
    array.flags.writeable = False
    return array


@intrinsic  # type: ignore[untyped-decorator]
def _eight_bytes(_: Any, codes: Any, at: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        kind = context.get_value_type(types.int64).as_pointer()
        word = builder.load(builder.bitcast(builder.gep(array.data, [arguments[1]]), kind), align=1)
        return builder.bswap(word) if sys.byteorder == "little" else word

    return types.int64(codes, types.int64), generate


@lean_kernel
def word_at(codes: UInt8s, at: int) -> int:
    """Eight bytes, as a signed number that sorts as they do."""
    return _eight_bytes(codes, at) ^ _SIGN  # type: ignore[no-any-return]


@lean_kernel
def letter_at(codes: UInt8s, alphabet: UInt16s, shift: int, place: int) -> int:
    code = np.uint64(_eight_bytes(codes, place << shift)) >> np.uint64(64 - (8 << shift))
    return alphabet[min(code, np.uint64(len(alphabet) - 1))]  # type: ignore[no-any-return]

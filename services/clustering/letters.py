"""Many texts' letters in one array."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pecia.shared.compute.arrays import Int64s, UInt16s, UInt64s
from pecia.shared.compute.kernels import inner_kernel, kernel

# Odd, with well-spread bits: multiplying by it carries every bit of a value into the top ones.
SPREAD = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Letters:
    """Text `t` is `codes[bounds[t]:bounds[t + 1]]`."""

    codes: UInt16s
    bounds: Int64s

    @classmethod
    def blank(cls, lengths: Int64s) -> "Letters":
        bounds = np.concatenate([[0], np.cumsum(lengths)])
        return cls(np.empty(bounds[-1], np.uint16), bounds)

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def lengths(self) -> Int64s:
        return np.diff(self.bounds)

    def take(self, texts: Int64s) -> "Letters":
        taken = Letters.blank(self.bounds[texts + 1] - self.bounds[texts])
        taken.fill(np.arange(len(texts)), self, texts)
        return taken

    def fill(self, places: Int64s, source: "Letters", texts: Int64s) -> None:
        _copy(source.codes, source.bounds, texts, self.codes, self.bounds, places)

    def strings(self) -> Sequence[str]:
        joined = self.codes.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
        bounds = self.bounds.tolist()
        return [joined[start:end] for start, end in pairwise(bounds)]

    def fingerprints(self) -> UInt64s:
        """A hash of each text, which stands for its letters and gives texts a fixed order."""
        prints = np.empty(len(self), np.uint64)
        _fingerprint(self.codes, self.bounds, prints)
        return prints


@inner_kernel
def mixed(value: np.uint64) -> np.uint64:
    """Spread a value over all 64 bits. No two values give the same result."""
    value = (value ^ value >> np.uint64(32)) * SPREAD
    value = (value ^ value >> np.uint64(29)) * SPREAD
    return value ^ value >> np.uint64(32)


@kernel
def _fingerprint(codes: UInt16s, bounds: Int64s, prints: UInt64s) -> None:
    for text in range(len(prints)):
        value = SPREAD
        for code in codes[bounds[text] : bounds[text + 1]]:
            value = (value ^ value >> np.uint64(32) ^ np.uint64(code)) * SPREAD
        prints[text] = mixed(value)


@kernel
def _copy(
    codes: UInt16s,
    bounds: Int64s,
    texts: Int64s,
    target_codes: UInt16s,
    target_bounds: Int64s,
    places: Int64s,
) -> None:
    for index, text in enumerate(texts):
        source = codes[bounds[text] : bounds[text + 1]]
        target = target_codes[target_bounds[places[index]] :]
        for at in range(len(source)):
            target[at] = source[at]

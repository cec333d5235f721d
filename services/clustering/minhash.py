"""MinHash signatures, kept as a key for each band and a small sketch for each set of shingles."""

from dataclasses import dataclass

import numpy as np

from pecia.services.clustering import fitted
from pecia.services.clustering.letters import SPREAD, Letters, mixed
from pecia.services.clustering.shingles import (
    LONG_SHINGLE,
    Shingling,
    hash_shingles,
    room_for_hashes,
)
from pecia.shared.compute.arrays import Int64s, UInt8s, UInt16s, UInt32s, UInt64s
from pecia.shared.compute.kernels import kernel

# Collections store band keys and seeds. Raise this with any change to folding, shingles or hashes.
KEY_FORMAT = 2

VALUES = 128
# A sketch keeps four bits of each value, and so fills one cache line.
SKETCH_WORDS = VALUES // 16
# The last bits of a key come from one more value. They sort the likest texts of a bucket together.
ORDER_BITS = 6

_MOST_ROWS = 8
_MOST_BANDS = 64

# Each value has its own odd multiplier as its hash function.
_MULTIPLIERS = np.array([pow(0x2C9277B5, 7 * (value + 1), 1 << 32) for value in range(VALUES)])
_MULTIPLIERS = (_MULTIPLIERS ^ _MULTIPLIERS >> 15 | 1).astype(np.uint32)


@dataclass(frozen=True)
class Signatures:
    """Of set `s`: the text it belongs to, `keys[band, s]`, and `sketches[s]`."""

    owners: Int64s
    keys: UInt32s | UInt64s
    sketches: UInt64s


def bands_for(threshold: float) -> Int64s:
    """The first value and the number of rows of each band: the most rows that find enough."""
    enough = (
        rows
        for rows in range(_MOST_ROWS, 1, -1)
        if (1 - threshold**rows) ** (VALUES // rows) <= fitted.MISSED
    )
    rows = next(enough, 1)
    kinds = (rows,) if rows >= fitted.STRICT_ROWS else (fitted.STRICT_ROWS, rows)
    return np.array(
        [(band * rows, rows) for rows in kinds for band in range(min(VALUES // rows, _MOST_BANDS))]
    )


def bucket_of(keys: UInt32s | UInt64s) -> UInt32s:
    """What two texts must have in common to meet in a band."""
    return (keys >> ORDER_BITS).astype(np.uint32)


def sign(letters: Letters, shingling: Shingling, bands: Int64s, lenient: bool) -> Signatures:
    """If `lenient`, the bands of long texts have a row less, to find weaker pairs."""
    sizes = shingling.sizes(letters.lengths())
    sets = np.flatnonzero(sizes)
    values = np.full((len(sets), VALUES), np.iinfo(np.uint32).max, np.uint32)
    cut = sizes, shingling.han_weight, shingling.padded, room_for_hashes(letters, sizes)
    _minimise(letters.codes, letters.bounds, *cut, _MULTIPLIERS, sets, values)
    keys = np.empty((len(bands), len(sets)), np.uint32)
    sketches = np.empty((len(sets), SKETCH_WORDS), np.uint64)
    spared = ((sizes[sets] >= LONG_SHINGLE) & lenient).astype(np.int64)
    _condense(values, bands, spared, keys, sketches.view(np.uint8))
    return Signatures(sets >> 1, keys, sketches)


@kernel
def _minimise(
    codes: UInt16s,
    bounds: Int64s,
    sizes: Int64s,
    han_weight: int,
    padded: bool,
    hashes: UInt64s,
    multipliers: UInt32s,
    sets: Int64s,
    values: UInt32s,
) -> None:
    for index, one in enumerate(sets):
        text = codes[bounds[one >> 1] : bounds[(one >> 1) + 1]]
        count = hash_shingles(text, sizes[one], han_weight, padded, hashes)
        for at in range(count):
            hashes[at] = mixed(hashes[at]) | np.uint64(1)
        least, last = values[index], count - 1
        # Four shingles a pass save loads and stores. Taking the last one again does no harm.
        for at in range(0, count, 4):
            a, b = np.uint32(hashes[at]), np.uint32(hashes[min(at + 1, last)])
            c, d = np.uint32(hashes[min(at + 2, last)]), np.uint32(hashes[min(at + 3, last)])
            for value in range(len(multipliers)):
                factor = multipliers[value]
                first = min(np.uint32(a * factor), np.uint32(b * factor))
                second = min(np.uint32(c * factor), np.uint32(d * factor))
                least[value] = min(least[value], min(first, second))


@kernel
def _condense(
    values: UInt32s, bands: Int64s, spared: Int64s, keys: UInt32s, sketches: UInt8s
) -> None:
    half = VALUES // 2
    for one in range(len(values)):
        least, sketch = values[one], sketches[one]
        for band in range(len(bands)):
            first, rows = bands[band, 0], max(bands[band, 1] - spared[one], 1)
            key = np.uint64(0)
            for value in range(first, first + rows):
                key = (key + np.uint64(least[np.uint64(value)])) * SPREAD
            order = np.uint64(least[(first + rows) % VALUES]) * SPREAD >> np.uint64(64 - ORDER_BITS)
            keys[band, one] = key >> np.uint64(32 + ORDER_BITS) << np.uint64(ORDER_BITS) | order
        for value in range(half):
            sketch[value] = least[value] >> 1 & 0x0F | least[value + half] << 3 & 0xF0

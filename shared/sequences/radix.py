"""Sort keys by some of their bits. On hashes it is several times as fast as comparing them."""

import numpy as np

from pecia.shared.compute.arrays import Int64s, UInt64s
from pecia.shared.compute.kernels import kernel

# The counts of this many bits, and the places that they write to, stay in the first cache.
_DIGIT_BITS = 11


def sorted_by_bits(keys: UInt64s, low: int, high: int) -> UInt64s:
    """Sorted by bits `low:high`, keeping the order of ties. `keys` may be overwritten."""
    spare = np.empty_like(keys)
    for passes_left in range(-((low - high) // _DIGIT_BITS), 0, -1):
        width = (high - low) // passes_left
        _deal(keys, low, np.zeros(1 << width, np.int64), spare)
        keys, spare, low = spare, keys, low + width
    return keys


@kernel
def _deal(keys: UInt64s, low: int, places: Int64s, dealt: UInt64s) -> None:
    shift, mask = np.uint64(low), np.uint64(len(places) - 1)
    for key in keys:
        places[key >> shift & mask] += 1
    total = 0
    for digit in range(len(places)):
        places[digit], total = total, total + places[digit]
    for key in keys:
        its = key >> shift & mask
        dealt[places[its]] = key
        places[its] += 1

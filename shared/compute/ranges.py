"""Many ranges of rows at once."""

import numpy as np

from pecia.shared.compute.arrays import Int64s


def ranges(starts: Int64s, sizes: Int64s) -> Int64s:
    """The integers of several ranges, one range after another."""
    offsets: Int64s = np.repeat(starts - np.cumsum(sizes) + sizes, sizes)
    return offsets + np.arange(len(offsets))

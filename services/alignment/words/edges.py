"""A possible link, as the kernels pass it to one another."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

EDGE = np.dtype(
    [
        ("i", "i4"),  # the first word in a
        ("j", "i4"),  # the first word in b
        ("p", "i2"),  # how many words of a
        ("q", "i2"),  # how many words of b
        ("kind", "i4"),
        # How much likelier the two sides are as this kind of link than by chance.
        ("ratio", "f4"),
        # The same, if the words merely stand in one place.
        ("by_place", "f4"),
        ("certainty", "f4"),
    ],
    align=True,
)
Edges = NDArray[Any]
NO_EDGES: Edges = np.empty(0, EDGE)

# Kinds. Shortenings with a mark and without one are apart because they are not equally common.
(
    SAME,
    SPELLING,
    ABBREVIATION,
    BARE_ABBREVIATION,
    FRAGMENT,
    ACRONYM,
    BARE_ACRONYM,
    NUMBER,
    JOINED,
    LISTED,
    VECTORS,
    RECURRING,
    SUBSTITUTION,
    PHRASE,
) = range(14)
KINDS = PHRASE + 1

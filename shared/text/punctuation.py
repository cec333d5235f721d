"""Folding drops punctuation, so a match would stop short of its own full stop."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
import regex

from pecia.shared.compute.arrays import Int64s
from pecia.shared.text.characters import STOPS
from pecia.shared.text.held import HeldText

_OPENING = frozenset("\"'“‘„«‹([¿¡「『（《")
_closes = cache(regex.compile(rf"[{STOPS}\"'”’»›)\]」』）》]").match)


def with_shared_punctuation(texts: Sequence[HeldText], pairs: Int64s, offsets: Int64s) -> Int64s:
    """Widen each match over the stops, quotation marks and brackets that both sides have."""
    widened: list[int] = []
    # Matches come in the order of their first texts, and each read from disk is slow.
    whole = lru_cache(maxsize=1)(lambda number: texts[number][:])
    for a, b, start_a, end_a, start_b, end_b in zip(
        *pairs.T.tolist(), *offsets.reshape(-1, 4).T.tolist(), strict=True
    ):
        one, other = whole(a), texts[b]
        while _closes(mark := one[end_a : end_a + 1]) and other[end_b : end_b + 1] == mark:
            end_a, end_b = end_a + 1, end_b + 1
        while (mark := one[start_a - 1 : start_a]) in _OPENING and other[
            start_b - 1 : start_b
        ] == mark:
            start_a, start_b = start_a - 1, start_b - 1
        widened += start_a, end_a, start_b, end_b
    return np.array(widened, np.int64).reshape(-1, 2, 2)

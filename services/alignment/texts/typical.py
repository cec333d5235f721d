"""Rank each family's copies by how typical and legible they are."""

import string
from collections.abc import Sequence
from functools import cache

import numpy as np

from pecia.services.alignment.texts import fitted
from pecia.services.alignment.texts.wording import Wording
from pecia.shared.compute.arrays import Float64s, Int64s, UInt8s
from pecia.shared.compute.kernels import kernel

_CHARACTERS_A_WORD = 6


def typicality(texts: Sequence[str], wording: Wording) -> Float64s:
    """A copy gains by wording that other copies have, and loses by what only it has and by
    blemishes. So the best is a full copy with few misreadings and nothing of its neighbours."""
    plain = np.frombuffer("".join(texts).encode("ascii", "replace"), np.uint8)
    bounds = np.cumsum([0, *map(len, texts)], dtype=np.int64)
    return _typicality(wording, plain, bounds, _blemishes())


@cache
def _blemishes() -> UInt8s:
    """[character, next]: 1 where OCR of Latin type has them far more often than print does."""
    lower, upper, digits = string.ascii_lowercase, string.ascii_uppercase, string.digits
    table = np.zeros((128, 128), np.uint8)
    table[:, list(b"\\^|~_{}<>*#=")] = 1
    for before, after in ((lower, upper + digits), (upper, digits), (",;:!)", lower + upper)):
        table[np.ix_(list(before.encode()), list(after.encode()))] = 1
    return table


@kernel
def _typicality(wording: Wording, plain: UInt8s, bounds: Int64s, blemishes: UInt8s) -> Float64s:
    copies, families = wording.copies, wording.families
    scores = np.zeros(len(copies) - 1)
    for family in range(len(families) - 1):
        enough = max(fitted.WELL_ATTESTED * (families[family + 1] - families[family] - 1), 1)
        for copy in range(families[family], families[family + 1]):
            for word in range(copies[copy], copies[copy + 1]):
                others = wording.holders[wording.pairs[word]] - 1
                attested = min(others / enough, 1)
                opening = word - copies[copy] < fitted.OPENING_WORDS
                cost = fitted.UNATTESTED * (fitted.OPENING_WEIGHT if opening else 1)
                scores[copy] += attested - cost * (1 - attested)
            for at in range(bounds[copy] + 1, bounds[copy + 1]):
                if blemishes[plain[at - 1], plain[at]]:
                    opening = at - bounds[copy] < fitted.OPENING_WORDS * _CHARACTERS_A_WORD
                    scores[copy] -= fitted.BLEMISH * (fitted.OPENING_WEIGHT if opening else 1)
    return scores
